// Keeps the page's state, and the visitor's place in the list, in the browser's history.

import { PAGE_SIZE } from "../common/result-list.ts";
import { addressOf, type PageState, readAddress } from "./address.ts";

/** Safari throws after a hundred changes of the history in ten seconds. */
const SAVE_DELAY_MS = 150;

/** What an entry holds beside its address. */
interface Place {
  hits: number;
  /** The position of each element around the list, since any of them may be the one that scrolls. */
  scrolls: number[];
}

export class PageHistory {
  state = readAddress();

  readonly #host: Element;
  /** The page that the state belongs to. A router may move to another before it removes the host. */
  #path?: string;
  /** One run of typing makes one entry. */
  #isTyping = false;
  #saveTimer?: number;
  /** The browser restores its own scroll position before there are results to scroll through. */
  #awaited?: Place;

  /** Follows the visitor until `signal` is aborted. */
  constructor(host: Element, signal: AbortSignal) {
    this.#host = host;
    addEventListener("scroll", () => this.#saveSoon(), { signal, capture: true });
    addEventListener("beforeunload", () => this.save(), { signal });
    signal.onabort = () => clearTimeout(this.#saveTimer);
  }

  /** Takes the state from the current entry. */
  read(): void {
    clearTimeout(this.#saveTimer);
    this.#path = location.pathname;
    this.#isTyping = false;
    this.#awaited = history.state?.timra;
    this.state = readAddress(this.#awaited?.hits);
  }

  /** Scrolls to the place of the entry that was read. To be called when its results are on show. */
  returnToPlace(): void {
    const elements = this.#ancestors();
    for (const [at, top] of this.#awaited?.scrolls.entries() ?? []) {
      elements[at]?.scrollTo({ top, behavior: "instant" });
    }
    this.#awaited = undefined;
  }

  change(change: Partial<PageState>, isTyping: boolean): void {
    const continuesEntry = isTyping && this.#isTyping;
    if (!continuesEntry) this.save();
    this.state = { ...this.state, ...change, limit: PAGE_SIZE };
    this.#isTyping = isTyping;
    this.#awaited = undefined;
    if (continuesEntry) this.#saveSoon();
    else this.#write("pushState");
  }

  /** Brings the entry up to date, and makes the next letter start another. */
  close(): void {
    this.#isTyping = false;
    this.save();
  }

  save(): void {
    clearTimeout(this.#saveTimer);
    if (this.#path === location.pathname) this.#write("replaceState");
  }

  #saveSoon(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  #write(method: "pushState" | "replaceState"): void {
    const timra: Place = this.#awaited ?? {
      hits: this.state.limit,
      scrolls: this.#ancestors().map((element) => element.scrollTop),
    };
    this.#path = location.pathname;
    // A router such as Turbo ignores an entry that lacks its own state.
    history[method]({ ...history.state, timra }, "", addressOf(this.state));
  }

  #ancestors(): Element[] {
    const elements = [];
    for (let at: Element | null = this.#host; at; at = at.parentElement) elements.push(at);
    return elements;
  }
}
