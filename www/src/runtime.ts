/** Starts the WebAssembly that travels inside the script, which saves a round trip. */

import { WASM } from "timra:bytes";
import { instantiate } from "timra:wasm";

let started: Promise<void> | undefined;

export function failure(message: string): Error {
  return Object.assign(new Error(message), { name: "TimraError" });
}

/** Gives the browser a turn. */
export function pause(): Promise<unknown> {
  return globalThis.scheduler?.yield?.() ?? new Promise((resume) => setTimeout(resume));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Browsers from before 2025 lack the method, which is ten times as fast.
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function inflate(
  stream: Uint8Array<ArrayBuffer>,
  format: CompressionFormat = "deflate-raw",
): Promise<Uint8Array<ArrayBuffer>> {
  const inflated = new Response(stream).body?.pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/** Runs `open` once the engine is ready. `script` names the file to blame if it throws. */
export async function start<T>(script: string, open: () => T | Promise<T>): Promise<T> {
  try {
    // This format has a checksum. A module with one bit changed may well run, and rank wrongly.
    started ??= pause()
      .then(() => inflate(fromBase64(WASM), "deflate"))
      .then(instantiate);
    await started;
    const opened = await open();
    // Opening and a first search each make the browser compile a part of the module.
    await pause();
    return opened;
  } catch (error) {
    throw failure(
      /CSP|unsafe-eval|Security/.test(`${error}`)
        ? "The page's Content-Security-Policy blocks WebAssembly: add 'wasm-unsafe-eval' to script-src."
        : `${script} is damaged (${error}). Build and publish the index again.`,
    );
  }
}
