/** What `scripts/build-engine` supplies to the bundles: the exports of `wasm-search`, and its bytes. */

declare module "timra:wasm" {
  export class Engine {
    constructor(sealed: Uint8Array, content: Uint8Array);
    settings(): string;
    verify(id: number, sealed: Uint8Array): Uint8Array<ArrayBuffer>;
    accept(id: number, content: Uint8Array): void;
    step(query: Query): string;
  }

  export const Part: Record<
    "Text" | "Sort" | "Language" | "Version" | "Facet" | "Filter" | "Value" | "Min" | "Max",
    number
  >;

  export class Query {
    constructor(limit: number, offset: number, within: number, verbatim: boolean);
    add(part: number, text: string): void;
    free(): void;
  }

  /** In the one-file edition only. */
  export function openArchive(compressed: Uint8Array): Engine;

  /** Adds the functions of the extension to the engine. */
  export function link(module: BufferSource): void;

  export function instantiate(bytes: BufferSource): Promise<void>;
}

/** Import this first: gzip packs base64 and code better when they do not alternate. */
declare module "timra:bytes" {
  /** The WebAssembly module: deflated, in base64. */
  export const WASM: string;
  /** A marker, which the builder replaces with the root block in base64. */
  export const ROOT: string;
}
