/** The entry point of `timra.js`. The builder puts a build's name and root in place of the markers. */

import { ROOT } from "timra:bytes";
import { Engine } from "timra:wasm";
import { blockLoader } from "./blocks.ts";
import { fromBase64, inflate, start } from "./runtime.ts";
import { createIndex } from "./searcher.ts";
import type { Index, OpenOptions } from "./timra.js";

export const build: string = "@timra-build@";
/** The length of a block's header; see docs/internals/format.md. */
const HEADER_BYTES = 22;
const SUCCESSOR_DEADLINE_MS = 10_000;
/** The host is asked at most this often whether it still has this build. */
const CHECK_INTERVAL_MS = 5000;

const folder = new URL(".", import.meta.url);
const script = `${folder}timra.js`;

const ignore = (): void => {};

/** Whether the host has dropped this build's files. Some answer with a page for any missing file. */
async function isReplaced(): Promise<boolean> {
  const { ok, headers } = await fetch(`${folder}${build}/r0.bin`, {
    method: "HEAD",
    cache: "reload",
  });
  return !ok || /html/.test(`${headers.get("content-type")}`);
}

/** The index that the host has now, if it is another build than this one. */
async function openSuccessor(options: OpenOptions): Promise<Index | undefined> {
  const newest = await Promise.race([
    import(`${script}?${Date.now()}`).catch(ignore),
    new Promise((giveUp) => setTimeout(giveUp, SUCCESSOR_DEADLINE_MS)),
  ]);
  if (!newest?.open || newest.build === build) return;
  // Or else each new page would start with the cached old build, and have to fail first.
  fetch(script, { cache: "reload" })
    .then((response) => response.blob())
    .catch(ignore);
  return newest.open(options).catch(ignore);
}

export async function open(options: OpenOptions = {}): Promise<Index> {
  const engine = await start(script, async () => {
    const sealed = fromBase64(ROOT);
    return new Engine(sealed, await inflate(sealed.subarray(HEADER_BYTES)));
  });
  const own = createIndex(
    engine,
    folder,
    options,
    blockLoader(engine, new URL(`${build}/`, folder)),
  );
  let current = own;
  /** Shared by the searches that fail together, as those of one run of typing do. */
  let successor: Promise<Index | undefined> | undefined;

  const searched = new Set<string>();
  let nextCheck = 0;

  /** Whether a newer build has replaced this one. Its own runtime then takes over. */
  const moveOn = async (): Promise<boolean> => {
    successor ??= openSuccessor(options);
    const newest = await successor;
    if (newest) current = newest;
    else successor = undefined;
    return !!newest;
  };

  /** A block that is gone is a sign of a newer build. */
  const withNewest = async <T>(search: (index: Index) => Promise<T>): Promise<T> => {
    const used = current;
    try {
      return await search(used);
    } catch (error) {
      if (used === own && (error as Error)?.cause && (await moveOn())) return search(current);
      throw error;
    }
  };

  return {
    get fields() {
      return current.fields;
    },
    async search(text, options) {
      const result = await withNewest((index) => index.search(text, options));
      // A repeated query is answered from memory, and would never notice a newer build.
      if (current === own && searched.has(text) && Date.now() > nextCheck) {
        nextCheck = Date.now() + CHECK_INTERVAL_MS;
        isReplaced()
          .then((isGone) => isGone && moveOn())
          .then((hasMoved) => hasMoved && options?.onOutdated?.(), ignore);
      }
      searched.add(text);
      return result;
    },
    async sections(...request) {
      // A hit of the old build gets no sections of the new one.
      const asked = current;
      return withNewest(async (index) => (index === asked ? index.sections(...request) : []));
    },
  };
}
