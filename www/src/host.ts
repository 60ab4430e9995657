/** What the engine borrows from the browser. `engine/src/native.rs` gives the same from crates. */

export { link } from "timra:wasm";

interface StemmerExports {
  memory: WebAssembly.Memory;
  word(length: number): number;
  stem(): number;
}

const KINDS = [/\p{M}/u, /\p{N}/u, /\p{Uppercase}/u, /\p{Alphabetic}/u];
const stemmers = new Map<string, StemmerExports>();

/** The index of the first of `KINDS` that the character belongs to, or -1. */
export function charKind(codePoint: number): number {
  return KINDS.findIndex((kind) => kind.test(String.fromCodePoint(codePoint)));
}

export function decompose(codePoint: number): string {
  return String.fromCodePoint(codePoint).normalize("NFKD").toLowerCase();
}

export function compose(text: string): string {
  return text.normalize();
}

export function stem(language: string, module: Uint8Array<ArrayBuffer>, word: string): string {
  const stemmer =
    stemmers.get(language) ??
    (new WebAssembly.Instance(new WebAssembly.Module(module)).exports as unknown as StemmerExports);
  stemmers.set(language, stemmer);
  const bytes = (length: number): Uint8Array => {
    // The call may grow the memory, and so replace its buffer.
    const address = stemmer.word(length);
    return new Uint8Array(stemmer.memory.buffer, address, length);
  };
  const encoded = new TextEncoder().encode(word.normalize("NFKC").toLowerCase());
  bytes(encoded.length).set(encoded);
  return new TextDecoder().decode(bytes(stemmer.stem()));
}
