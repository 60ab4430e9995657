/** The entry point of the one-file edition. The builder puts the index in place of the marker. */

import { type Engine, openArchive } from "timra:wasm";
import { fromBase64, start } from "./runtime.ts";
import { createIndex } from "./searcher.ts";
import type { Index, OpenOptions } from "./timra.js";

const ARCHIVE: string = "@timra-archive@";

const script = (document.currentScript as HTMLScriptElement | null)?.src;
const folder = new URL(".", script || location.href);
let engine: Promise<Engine> | undefined;

async function open(options: OpenOptions = {}): Promise<Index> {
  engine ??= start("timra-offline.js", () => openArchive(fromBase64(ARCHIVE)));
  return createIndex(await engine, folder, options);
}

Object.assign(globalThis, { timra: { open } });
Object.assign(customElements.get("timra-search") ?? {}, { openIndex: open });
