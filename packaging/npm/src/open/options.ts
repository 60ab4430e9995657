import type { OpenOptions as RuntimeOptions } from "../timra.js";

export interface OpenOptions extends RuntimeOptions {
  /** The folder that the build wrote: its address in a browser, and its path in Node. */
  index: string | URL;
}

export function failure(message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, { cause }), { name: "TimraError" });
}

export function checked(options: OpenOptions | undefined): OpenOptions {
  if (options?.index) return options;
  throw failure('open needs the index\'s folder, as in open({ index: "/timra/" }).');
}
