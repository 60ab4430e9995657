// Tells a request that the engine refuses from a search that has failed.

import type { Index, SearchOptions } from "../timra.js";

/** A file that did not load is a `TimraError` too, but has a `cause`. */
export function isRefusal(error: Error): boolean {
  return error.name === "TimraError" && !error.cause;
}

/** Whether the index has the fields that these options name. */
export function hasFields(index: Index, options: SearchOptions): Promise<boolean> {
  return index.search("", { ...options, limit: 0 }).then(
    () => true,
    (error) => !isRefusal(error),
  );
}
