// Opens an index on disk in Node. Its own `timra.js` runs, with a `fetch` that reads its folder.

import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Index } from "../timra.js";
import { checked, failure, type OpenOptions } from "./options.ts";

/** Where the script takes itself and its visitor to be, so that links start from the site's root. */
const ORIGIN = "http://timra.invalid/";

/** Opens the index in a folder. Searches move on to a newer build when the folder has one. */
export async function open(options: OpenOptions): Promise<Index> {
  const { index, ...rest } = checked(options);
  if (/^https?:/i.test(`${index}`)) {
    throw failure(`In Node, open takes a folder on disk, and ${index} is an address.`);
  }
  const folder = path.resolve(`${index}`.startsWith("file:") ? fileURLToPath(index) : `${index}`);
  const script = path.join(folder, "timra.js");
  let latest: { stamp: string; opened: Promise<Index> } | undefined;
  let current: Index;

  const newest = async (): Promise<Index> => {
    const { ino, mtimeMs, size } = await fs.stat(script).catch((cause) => {
      throw failure(`There is no index in ${folder}. Check the path, or build one.`, cause);
    });
    const stamp = [ino, mtimeMs, size].join();
    if (latest?.stamp !== stamp) latest = { stamp, opened: load(script, rest) };
    current = await latest.opened;
    return current;
  };
  const withPaths = (error: Error): never => {
    if (error?.name !== "TimraError") throw error;
    throw failure(error.message.replaceAll(ORIGIN, folder + path.sep), error.cause);
  };

  await newest().catch(withPaths);
  return {
    get fields() {
      return current.fields;
    },
    search: (...request) =>
      newest()
        .then((it) => it.search(...request))
        .catch(withPaths),
    sections: (...request) =>
      newest()
        .then((it) => it.sections(...request))
        .catch(withPaths),
  };
}

async function load(script: string, options: Omit<OpenOptions, "index">): Promise<Index> {
  // These names hide the globals from this one module. The path makes it another module than that
  // of a copy of the index, and `sourceURL` keeps the source out of stack traces.
  const source = `let fetch; const location = new URL(import.meta.url = "${ORIGIN}");
    export function useFetch(given) { fetch = given }
    ${await fs.readFile(script, "utf8")}
    // ${encodeURI(script)}
    //# sourceURL=timra.js`;
  const url = `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
  const module = await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch(() => {});
  if (!module?.open) throw failure(`${script} is damaged. Build the index again.`);
  module.useFetch((address: string | URL, init?: RequestInit) => {
    const file = path.join(path.dirname(script), new URL(address).pathname);
    return read(file, new Headers(init?.headers).get("range"));
  });
  return module.open(options);
}

async function read(file: string, range: string | null): Promise<Response> {
  if (!range) return new Response(new Uint8Array(await fs.readFile(file)));
  const [first = 0, last = 0] = range.slice("bytes=".length).split("-").map(Number);
  const handle = await fs.open(file);
  try {
    const bytes = new Uint8Array(last - first + 1);
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, first);
    return new Response(bytes.subarray(0, bytesRead), { status: 206 });
  } finally {
    await handle.close();
  }
}
