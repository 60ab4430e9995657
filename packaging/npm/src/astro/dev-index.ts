// The index of the dev server. It is made when the search is used, and again after an edit.

import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Shorter than the box's own deadline, whose message would blame the connection. */
const PATIENCE_MS = 12_000;

export interface Progress {
  done: number;
  total: number;
}

export class DevIndex {
  readonly #pages: string;
  readonly #make: (progress: Progress) => Promise<void>;
  #progress: Progress = { done: 0, total: 0 };
  #latest?: Promise<string>;
  #isStale = true;

  /** `make` writes the pages into the empty folder `pages`, and their index into its `timra`. */
  constructor(pages: string, make: (progress: Progress) => Promise<void>) {
    this.#pages = pages;
    this.#make = make;
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** The index's folder, once it is up to date. */
  folder(): Promise<string> {
    if (this.#isStale || !this.#latest) {
      this.#isStale = false;
      this.#latest = this.#rebuild(this.#latest);
      this.#latest.catch(() => this.invalidate());
    }
    const tooSlow = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
      const { done, total } = this.#progress;
      throw new Error(`The dev server has rendered ${done} of ${total} pages for the search.`);
    });
    return Promise.race([this.#latest, tooSlow]);
  }

  async #rebuild(previous?: Promise<string>): Promise<string> {
    await previous?.catch(() => {});
    await fs.rm(this.#pages, { recursive: true, force: true });
    await fs.mkdir(this.#pages, { recursive: true });
    this.#progress = { done: 0, total: 0 };
    await this.#make(this.#progress);
    return path.join(this.#pages, "timra");
  }
}
