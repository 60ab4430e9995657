import type { Hit, Index, Result, SearchOptions } from "../timra.js";
import type { BaseElement } from "./base-element.ts";
import { create, fill } from "./dom.ts";
import { onFollow } from "./follow.ts";
import { pause, SLICE_MS } from "./pace.ts";
import { hasFields, isRefusal } from "./refusal.ts";
import { renderRow } from "./row.ts";
import type { Translator } from "./strings.ts";
import { renderSummary, type SummaryOwner } from "./summary.ts";

export const PAGE_SIZE = 10;
/** A query is reported once it has stood this long, so that analytics do not get every letter. */
const SETTLED_MS = 700;
/** After this long, the hits of an earlier query would pass for the answer to the new one. */
const STALE_MS = 2000;

interface Search {
  /** As it was typed: a space at its end says that the last word is whole. */
  query: string;
  options: SearchOptions;
}

export interface ListOwner extends SummaryOwner {
  readonly input: HTMLInputElement;
  /** Stands in for `index.search`. */
  find?(index: Index, query: string, options: SearchOptions): Promise<Result>;
  /** Sees each link and button before it is shown. */
  decorate?(control: HTMLElement): void;
  /** The list has changed. `firstNew` is the first hit that "Show more" has added. */
  shown(result?: Result, firstNew?: HTMLElement): void;
  /** A hit is being followed in this tab. */
  followed(): void;
}

/** Runs searches and shows the latest one: its hits, a summary, or its failure. */
export class ResultList {
  readonly status = create("div", "status", { role: "status" });
  readonly alert = create("div", "alert", { role: "alert" });
  readonly list = create("div", "results");
  /** Settles when the latest search is on show. */
  pending: Promise<void> = Promise.resolve();

  readonly #host: BaseElement;
  readonly #strings: Translator;
  readonly #owner: ListOwner;
  #latest?: Search;
  #running?: AbortController;
  /** The rows on show, by their hit's content. */
  #rows = new Map<string, HTMLElement>();
  #staleTimer?: number;
  #reportQuery?: () => void;
  #reportTimer?: number;

  constructor(host: BaseElement, strings: Translator, owner: ListOwner) {
    this.#host = host;
    this.#strings = strings;
    this.#owner = owner;
    // The keys work through the focus, which a click here would take. Safari gives a link none.
    this.status.onmousedown = (event) => event.preventDefault();
  }

  /** What is on show stays a moment, for the new results to replace it. Null empties the list. */
  search(query: string | null, options: SearchOptions = {}): void {
    this.#reportQuery = undefined;
    this.#running?.abort();
    this.#latest = query === null ? undefined : { query, options };
    if (!this.#latest) {
      this.#finish();
      this.#empty();
      return;
    }
    clearTimeout(this.#staleTimer);
    this.#staleTimer = setTimeout(() => {
      this.#empty();
      fill(this.status, this.#strings.text("searching"));
    }, STALE_MS);
    this.#start(this.#latest, 0);
  }

  /** Sends the query's events now, if they are still waiting. */
  settle(): void {
    const report = this.#reportQuery;
    this.#reportQuery = undefined;
    report?.();
  }

  /** The buttons of a search are still on show, but do nothing, once another has started. */
  #start(search: Search, kept: number): void {
    if (search === this.#latest) this.pending = this.#run(search, kept);
  }

  /** `kept` is the number of hits already on show, when this search only lengthens the list. */
  async #run(search: Search, kept: number): Promise<void> {
    const { query, options } = search;
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const limit = kept ? kept + PAGE_SIZE : (options.limit ?? PAGE_SIZE);
    const language = this.#host.language || undefined;
    const onOutdated = (): unknown => signal.aborted || this.#start(search, kept);
    const request = { ...options, limit, language, signal, onOutdated };
    let index: Index | undefined;

    this.list.ariaBusy = "true";
    try {
      index = await this.#host.loadIndex();
      const result = await (this.#owner.find?.(index, query, request) ??
        index.search(query, request));
      // Ranking and drawing are a task each, which lets a key in between them.
      await pause();
      if (!signal.aborted) await this.#show(index, search, request, result, kept);
    } catch (error) {
      // The engine refuses only a field that it lacks, and a query past its limits.
      const isTooLong = index && isRefusal(error as Error) && (await hasFields(index, request));
      if (signal.aborted) return;
      this.#finish();
      if (!kept) this.#empty();
      if (isTooLong) fill(this.status, create("div", "empty", {}, this.#strings.text("tooLong")));
      else this.#fail(query, error as Error, () => this.#start(search, kept));
    }
  }

  #finish(): void {
    clearTimeout(this.#staleTimer);
    this.list.ariaBusy = null;
  }

  #empty(): void {
    this.#rows = new Map();
    for (const element of [this.status, this.alert, this.list]) fill(element);
    this.#owner.shown();
  }

  async #show(
    index: Index,
    search: Search,
    { limit, signal }: { limit: number; signal: AbortSignal },
    result: Result,
    kept: number,
  ): Promise<void> {
    const { hits, total } = result;
    const oldRows = this.#rows;
    const rows = new Map<string, HTMLElement>();
    this.#rows = rows;
    clearTimeout(this.#staleTimer);
    // Done first, as afterwards it would force a layout of the new rows.
    if (!kept) this.list.scrollTop = 0;
    fill(this.alert);
    fill(this.status, ...renderSummary(search.query, result, this.#strings, this.#owner));

    // On a slow phone the rows replace the old ones over several tasks, which lets keys in between.
    const { children } = this.list;
    let deadline = performance.now() + SLICE_MS;
    for (const [at, hit] of hits.entries()) {
      // Rows are kept for the sake of their open sections.
      const key = JSON.stringify(hit);
      const row = (kept && oldRows.get(key)) || this.#row(index, search, hit, at + 1);
      rows.set(key, row);
      if (performance.now() > deadline) {
        await pause();
        if (this.#rows !== rows) return;
        deadline = performance.now() + SLICE_MS;
      }
      if (children[at] !== row) {
        children[at]?.remove();
        this.list.insertBefore(row, children[at] ?? null);
        if (at < PAGE_SIZE || at % PAGE_SIZE === 0) row.getBoundingClientRect();
      }
    }
    while (children[hits.length]) this.list.lastChild?.remove();
    if (hits.length < total && hits.length >= limit) {
      this.list.append(this.#moreButton(search, hits.length));
    }
    this.#owner.shown(result, kept ? (children[kept]?.firstChild as HTMLElement) : undefined);
    if (signal.aborted) return;
    this.#finish();
    const query = search.query.trim();
    if (kept || !query) return;

    this.#reportQuery = () => {
      this.#host.emit("timra-query", { query, total });
      if (!total) this.#host.emit("timra-no-results", { query });
    };
    clearTimeout(this.#reportTimer);
    this.#reportTimer = setTimeout(() => this.settle(), SETTLED_MS);
  }

  /** Whatever hits are on show stay. */
  #fail(query: string, error: Error, tryAgain: () => void): void {
    const retry = create("button", "retry", {}, this.#strings.text("retry"));
    retry.onclick = () => {
      // The button is about to go, and the focus must not go with it.
      this.#owner.input.focus({ preventScroll: true });
      fill(this.alert);
      tryAgain();
    };
    fill(
      this.alert,
      create("strong", "", {}, this.#strings.text("failed")),
      create("div", "cause", { lang: "en", dir: "ltr" }, error.message),
      retry,
    );
    if (this.#rows.size > 0) this.alert.scrollIntoView({ block: "nearest" });
    this.#host.emit("timra-error", { query: query.trim(), error });
  }

  #moreButton(search: Search, shown: number): HTMLElement {
    const more = this.#control(create("button", "more", {}, this.#strings.text("more")));
    // The list is asked for from its start, so that it cannot mix two builds of the index.
    more.onclick = () => this.#start(search, shown);
    return more;
  }

  #row(index: Index, search: Search, hit: Hit, position: number): HTMLElement {
    const { query, options } = search;
    return renderRow(hit, query, this.#strings, {
      link: (link, hit) => this.#link(link, query.trim(), hit, position),
      control: (control) => this.#control(control),
      sections: async (limit, retry) => {
        try {
          const hits = await index.sections(query, hit, { limit, verbatim: options.verbatim });
          // The promised sections are gone only when a new build has replaced the one on show.
          if (hits.length === 0 && search === this.#latest) this.search(query, options);
          return hits;
        } catch (error) {
          if (search === this.#latest) this.#fail(query, error as Error, retry);
        }
      },
    });
  }

  #link(link: HTMLAnchorElement, query: string, hit: Hit, position: number): HTMLElement {
    onFollow(link, (inThisTab) => {
      this.settle();
      const proceeds = this.#host.emit("timra-select", { query, hit, position });
      if (inThisTab) this.#owner.followed();
      return proceeds;
    });
    return this.#control(link);
  }

  #control(control: HTMLElement): HTMLElement {
    this.#owner.decorate?.(control);
    return control;
  }
}
