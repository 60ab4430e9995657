/** Starts the WebAssembly that travels inside the script, which saves a round trip. */

import { instantiate } from "timra:wasm";

let started: Promise<void> | undefined;

export function failure(message: string): Error {
  return Object.assign(new Error(message), { name: "TimraError" });
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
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
    started ??= inflate(fromBase64(WASM), "deflate").then(instantiate);
    await started;
    return await open();
  } catch (error) {
    throw failure(
      /CSP|unsafe-eval|Security/.test(`${error}`)
        ? "The page's Content-Security-Policy blocks WebAssembly: add 'wasm-unsafe-eval' to script-src."
        : `${script} is damaged (${error}). Build and publish the index again.`,
    );
  }
}
