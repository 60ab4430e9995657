/** The entry point of `timra.js`. The builder puts a build's name and root in place of the markers. */

import { ROOT } from "timra:bytes";
import { Engine } from "timra:wasm";
import { blockLoader } from "./blocks.ts";
import { fromBase64, inflate, start } from "./runtime.ts";
import { createIndex } from "./searcher.ts";
import type { Index, OpenOptions } from "./timra.js";

export const build: string = "@timra-build@";
/** The length of a block's header; see docs/format.md. */
const HEADER_BYTES = 22;
const SUCCESSOR_DEADLINE_MS = 10_000;

const folder = new URL(".", import.meta.url);
const script = `${folder}timra.js`;

/** The index that the host has now, if it is another build than this one. */
async function openSuccessor(options: OpenOptions): Promise<Index | undefined> {
  const ignore = (): void => {};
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

  /** When a block is gone, a newer build may have replaced this one. Its own runtime then takes over. */
  const withNewest = async <T>(search: (index: Index) => Promise<T>): Promise<T> => {
    const used = current;
    try {
      return await search(used);
    } catch (error) {
      if (used !== own || !(error as Error)?.cause) throw error;
      successor ??= openSuccessor(options);
      const newest = await successor;
      if (!newest) {
        successor = undefined;
        throw error;
      }
      current = newest;
      return search(current);
    }
  };

  return {
    get fields() {
      return current.fields;
    },
    search: (...request) => withNewest((index) => index.search(...request)),
    async sections(...request) {
      // A hit of the old build gets no sections of the new one.
      const asked = current;
      return withNewest(async (index) => (index === asked ? index.sections(...request) : []));
    },
  };
}
