/** The entry point of the one-file edition. The builder puts its data in place of the markers. */

import { type Engine, openArchive } from "timra:wasm";
import { fromBase64, start } from "./runtime.ts";
import { createIndex } from "./searcher.ts";
import type { Index, OpenOptions } from "./timra.js";

const ARCHIVE: string = "@timra-archive@";
const DISK: string = "@timra-disk@";
/** The endings of the files that a build reads; see `Kind::of_path`. */
const FILE_ENDING = /\.([sx]?html?|pdf|(doc|pp[ts]|xls)[xm]?|md|markdown|txt)$/i;

const script = (document.currentScript as HTMLScriptElement | null)?.src;
const folder = new URL(".", script || location.href);
let engine: Promise<Engine> | undefined;

async function open(options: OpenOptions = {}): Promise<Index> {
  engine ??= start("timra-offline.js", () => openArchive(fromBase64(ARCHIVE)));
  if (folder.protocol !== "file:") return createIndex(await engine, folder, options);

  const disk: { root: string; hasCleanLinks: boolean } = JSON.parse(
    new TextDecoder().decode(fromBase64(DISK)),
  );
  /** A disk has no host to find the file that an address stands for. */
  const toFile = (link: string): string =>
    link.replace(/^file:[^?#]*/, (path) => {
      if (path.endsWith("/")) return `${path}index.html`;
      return disk.hasCleanLinks && !FILE_ENDING.test(path) ? `${path}.html` : path;
    });
  const root = options.root || new URL(disk.root, folder);
  return createIndex(await engine, folder, { ...options, root }, undefined, toFile);
}

Object.assign(globalThis, { timra: { open } });
Object.assign(customElements.get("timra-search") ?? {}, { openIndex: open });
