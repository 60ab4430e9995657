/** The entry point of `timra.js`. The builder puts a build's name and root in place of the markers. */

import { Engine } from "timra:wasm";
import { blockLoader } from "./blocks.ts";
import { fromBase64, inflate, start } from "./runtime.ts";
import { createIndex } from "./searcher.ts";
import type { Index, OpenOptions } from "./timra.js";

export const build: string = "@timra-build@";
const ROOT: string = "@timra-root@";
/** The length of a block's header; see docs/format.md. */
const HEADER_BYTES = 22;

const folder = new URL(".", import.meta.url);

export async function open(options: OpenOptions = {}): Promise<Index> {
  const engine = await start(`${folder}timra.js`, async () => {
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

  /** When a block is gone, a newer build may have replaced this one. Its own runtime then takes over. */
  const withNewest = async <T>(search: (index: Index) => Promise<T>): Promise<T> => {
    const used = current;
    try {
      return await search(used);
    } catch (error) {
      if (used !== own || !(error as Error)?.cause) throw error;
      const newest = await Promise.race([
        import(`${folder}timra.js?${Date.now()}`).catch(() => {}),
        new Promise((giveUp) => setTimeout(giveUp, 5000)),
      ]);
      if (!newest?.open || newest.build === build) throw error;
      current = await newest.open(options);
      return search(current);
    }
  };

  return {
    get fields() {
      return current.fields;
    },
    search: (...request) => withNewest((index) => index.search(...request)),
    sections: (...request) => withNewest((index) => index.sections(...request)),
  };
}
