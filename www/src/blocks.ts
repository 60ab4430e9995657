/** Fetches blocks: once for all the searches that wait, and no longer when none does. */

import type { Engine } from "timra:wasm";
import { failure, inflate } from "./runtime.ts";
import type { Load, Want } from "./searcher.ts";

/** A download is given up after this long without a byte. A slow one may take all it needs. */
const SILENCE_MS = 10_000;
/** How many files to keep from a host that ignores `Range`. */
const MAX_WHOLE_FILES = 32;

interface Transfer {
  done: Promise<void>;
  controller: AbortController;
  waiting: number;
}

type Bytes = Uint8Array<ArrayBuffer>;

/** Returns the body, and whether it is only the range that was asked for. */
async function get(url: URL, init: RequestInit): Promise<[bytes: Bytes, isPart: boolean]> {
  const controller = new AbortController();
  let timer: number | undefined;
  const restartTimer = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort("no answer"), SILENCE_MS);
  };
  init.signal?.throwIfAborted();
  init.signal?.addEventListener("abort", () => controller.abort());
  restartTimer();
  try {
    const response = await fetch(url, { ...init, signal: controller.signal });
    if (!response.ok) throw `status ${response.status}`;
    const reader = (response.body as ReadableStream<Bytes>).getReader();
    const chunks: Bytes[] = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      restartTimer();
      chunks.push(read.value);
    }
    return [concatenate(chunks), response.status === 206];
  } finally {
    clearTimeout(timer);
  }
}

function concatenate(chunks: Bytes[]): Bytes {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

export function blockLoader(engine: Engine, folder: URL): Load {
  const transfers = new Map<number, Transfer>();
  /** For files that blocks share: the first request's answer, if it was the whole file. */
  const wholeFiles = new Map<string, Promise<Bytes | undefined>>();
  let honoursRange = false;

  const download = async ([, file, start, length]: Want, init: RequestInit): Promise<Bytes> => {
    const request = (): Promise<[bytes: Bytes, isPart: boolean]> => {
      // A second try asks for all of the file, as some hosts apply a range to its gzipped bytes.
      const range =
        length && !init.cache ? { Range: `bytes=${start}-${start + length - 1}` } : undefined;
      return get(new URL(file, folder), { ...init, headers: range });
    };
    if (!length) return (await request())[0];
    // Until the host has shown that it honours ranges, one request for a file goes first.
    const first = honoursRange || init.cache ? undefined : wholeFiles.get(file);
    let whole = first && (await first);
    if (!whole) {
      const answer = request();
      wholeFiles.set(
        file,
        answer.then(
          ([bytes, isPart]) => (isPart ? undefined : bytes),
          () => undefined,
        ),
      );
      if (wholeFiles.size > MAX_WHOLE_FILES) wholeFiles.delete([...wholeFiles.keys()][0] as string);
      const [bytes, isPart] = await answer;
      honoursRange = isPart;
      if (isPart) return bytes;
      whole = bytes;
    }
    return whole.subarray(start, start + length);
  };

  const transfer = async (want: Want, signal: AbortSignal): Promise<void> => {
    const attempt = async (cache?: RequestCache): Promise<void> => {
      const sealed = await download(want, { cache, signal });
      engine.accept(want[0], await inflate(engine.verify(want[0], sealed)));
    };
    try {
      await attempt().catch(() => attempt("reload"));
    } catch (cause) {
      const message = `${new URL(want[1], folder)} did not load (${cause}).`;
      throw Object.assign(failure(`${message} Check the connection, or publish the index again.`), {
        cause,
      });
    }
  };

  return async (want, signal) => {
    const [id] = want;
    let shared = transfers.get(id);
    if (!shared) {
      const controller = new AbortController();
      shared = { controller, waiting: 0, done: transfer(want, controller.signal) };
      transfers.set(id, shared);
    }
    const joined = shared;
    const forget = (): boolean => transfers.get(id) === joined && transfers.delete(id);
    let leave = (): void => {};
    joined.waiting++;
    try {
      await new Promise((resolve, reject) => {
        leave = () => reject(signal?.reason);
        signal?.addEventListener("abort", leave);
        joined.done.finally(forget).then(resolve, reject);
      });
    } finally {
      signal?.removeEventListener("abort", leave);
      joined.waiting--;
      // The search that replaces this one often wants the same block, so it gets a moment to ask.
      setTimeout(() => joined.waiting || !forget() || joined.controller.abort(), 30);
    }
  };
}
