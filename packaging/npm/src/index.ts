// `timra` in Node. Its types also stand for browser.ts.

export { build } from "./core/build.ts";
export type * from "./core/options.ts";
export { BuildError, type Report, type SkippedDocument } from "./core/report.ts";
export { open } from "./open/disk.ts";
export type { OpenOptions } from "./open/options.ts";
export type {
  ExcerptPart,
  Filter,
  Hit,
  Index,
  Range,
  Result,
  SearchOptions,
  TimraError,
} from "./timra.js";
