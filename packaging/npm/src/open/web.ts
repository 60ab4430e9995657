// Opens an index from a bundled app. The engine belongs to the index, so it is loaded from there.

import type { Index } from "../timra.js";
import { checked, failure, type OpenOptions } from "./options.ts";

export async function open(options: OpenOptions): Promise<Index> {
  const { index, ...rest } = checked(options);
  const base = document.baseURI;
  const folder = new URL(`${index}`.replace(/\/?$/, "/"), base);
  // The loader reads the document as it starts, and a server may import this file.
  const { openFromFolder } = await import("../../../../www/ui/common/loader.ts");
  return openFromFolder(folder.href, rest).catch((error: Error) => {
    throw error.name === "TimraError" ? error : failure(error.message, error);
  });
}
