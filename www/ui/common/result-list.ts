import type { Hit, Index, Result, SearchOptions } from "../timra.js";
import type { BaseElement } from "./base-element.ts";
import { CHEVRON_ICON, create, fill, icon } from "./dom.ts";
import { onFollow } from "./follow.ts";
import { renderHit, renderVersion } from "./hit.ts";
import { pause, rehearse, SLICE_MS } from "./pace.ts";
import type { Translator } from "./strings.ts";

export const PAGE_SIZE = 10;
/** A query is reported once it has stood this long, so that analytics do not get every letter. */
const SETTLED_MS = 700;
/** Each section is a download, and a long reference page can have hundreds that match. */
const MAX_SECTIONS = 12;

export interface ListOwner {
  /** Stands in for `index.search`. */
  find?(index: Index, query: string, options: SearchOptions): Promise<Result>;
  /** Sees each link and button before it is shown. */
  decorate?(control: HTMLElement): void;
  /** The list has changed. `firstNew` is the first hit that "Show more" has added. */
  shown(result?: Result, firstNew?: HTMLElement): void;
  /** Where the results page has another query. */
  addressFor(query: string, verbatim: boolean): URL | string | undefined;
  /** The visitor has chosen another query, or their own as they typed it. */
  chosen(query: string, verbatim: boolean): void;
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
  #running?: AbortController;
  /** The rows on show, by their hit's content. */
  #rows = new Map<string, HTMLElement>();
  #reportQuery?: () => void;
  #reportTimer?: number;

  constructor(host: BaseElement, strings: Translator, owner: ListOwner) {
    this.#host = host;
    this.#strings = strings;
    this.#owner = owner;
  }

  /** What is on show stays until the new results replace it. A null query empties the list. */
  search(query: string | null, options: SearchOptions = {}): void {
    this.pending = this.#run(query, options, 0);
  }

  /** Sends the query's events now, if they are still waiting. */
  settle(): void {
    const report = this.#reportQuery;
    this.#reportQuery = undefined;
    report?.();
  }

  /** `kept` is the number of hits already on show, when this search only lengthens the list. */
  async #run(query: string | null, options: SearchOptions, kept: number): Promise<void> {
    if (!this.#running) rehearse(this.list, this.#strings);
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    if (!kept) this.#reportQuery = undefined;
    if (query === null) return this.#empty();

    this.list.ariaBusy = "true";
    try {
      const index = await this.#host.loadIndex();
      const language = this.#host.language || undefined;
      const request = { limit: PAGE_SIZE, language, ...options, signal };
      const result = await (this.#owner.find?.(index, query, request) ??
        index.search(query, request));
      // Ranking and drawing are a task each, which lets a key in between them.
      await pause();
      if (!signal.aborted) await this.#show(index, query, options, result, kept, signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(query, options, error as Error);
    }
  }

  #empty(): void {
    this.#rows = new Map();
    for (const element of [this.status, this.alert, this.list]) fill(element);
    this.list.ariaBusy = null;
    this.#owner.shown();
  }

  async #show(
    index: Index,
    query: string,
    options: SearchOptions,
    result: Result,
    kept: number,
    signal: AbortSignal,
  ): Promise<void> {
    const { hits, total } = result;
    const oldRows = this.#rows;
    const rows = new Map<string, HTMLElement>();
    this.#rows = rows;
    // Done first, as afterwards it would force a layout of the new rows.
    if (!kept) this.list.scrollTop = 0;
    fill(this.alert);
    this.#summarise(query, result);

    // On a slow phone the rows replace the old ones over several tasks, which lets keys in between.
    const { children } = this.list;
    let deadline = performance.now() + SLICE_MS;
    for (const [at, hit] of hits.entries()) {
      // Rows are kept for the sake of their open sections.
      const key = JSON.stringify(hit);
      const row = (kept && oldRows.get(key)) || this.#row(index, query, options, hit, at + 1);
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
    if (hits.length < total && hits.length >= (options.limit ?? PAGE_SIZE)) {
      this.list.append(this.#moreButton(query, options, hits.length));
    }
    this.#owner.shown(result, kept ? (children[kept]?.firstChild as HTMLElement) : undefined);
    if (signal.aborted) return;
    this.list.ariaBusy = null;
    if (kept || !query) return;

    this.#reportQuery = () => {
      this.#host.emit("timra-query", { query, total });
      if (!total) this.#host.emit("timra-no-results", { query });
    };
    clearTimeout(this.#reportTimer);
    this.#reportTimer = setTimeout(() => this.settle(), SETTLED_MS);
  }

  #summarise(query: string, { total, totalIsExact, correction, suggestion }: Result): void {
    const strings = this.#strings;
    const quoting = (name: string, key: string, text: string): HTMLElement =>
      create("div", name, {}, ...strings.around(key, create("bdi", "query", {}, text)));
    const count = strings.text(totalIsExact ? "results" : "aboutResults", total);
    const suggested = suggestion && this.#offer("suggestion", suggestion, false);
    if (total || !query) {
      const corrected = correction && quoting("correction", "corrected", correction);
      const instead = correction && this.#offer("instead", query, true);
      fill(this.status, corrected, instead, suggested, create("bdi", "count", {}, count));
    } else {
      const hint = suggested || strings.text("noResultsHint");
      fill(this.status, create("div", "empty", {}, quoting("", "noResults", query), hint));
    }
  }

  /** A text around a link to another search. */
  #offer(key: string, query: string, verbatim: boolean): HTMLElement {
    const href = this.#owner.addressFor(query, verbatim) ?? "#";
    const link = create("a", "offer", { href, dir: "auto" }, query);
    // Safari gives a link no focus, and an inline box that loses it shuts.
    link.onmousedown = (event) => event.preventDefault();
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#host.shadowRoot?.querySelector("input")?.focus();
      this.#owner.chosen(query, verbatim);
    };
    return create("span", key, {}, ...this.#strings.around(key, link));
  }

  #fail(query: string, options: SearchOptions, error: Error): void {
    this.#empty();
    const retry = create("button", "retry", {}, this.#strings.text("retry"));
    retry.onclick = () => {
      // The button is about to go, and the focus must not go with it.
      this.#host.shadowRoot?.querySelector("input")?.focus();
      fill(this.alert);
      this.search(query, options);
    };
    fill(
      this.alert,
      create("strong", "", {}, this.#strings.text("failed")),
      create("div", "cause", { lang: "en", dir: "ltr" }, error.message),
      retry,
    );
    this.#host.emit("timra-error", { query, error });
  }

  #moreButton(query: string, options: SearchOptions, shown: number): HTMLElement {
    const more = this.#control(create("button", "more", {}, this.#strings.text("more")));
    // The list is asked for from its start, so that it cannot mix two builds of the index.
    more.onclick = () => {
      this.pending = this.#run(query, { ...options, limit: shown + PAGE_SIZE }, shown);
    };
    return more;
  }

  #row(
    index: Index,
    query: string,
    options: SearchOptions,
    hit: Hit,
    position: number,
  ): HTMLElement {
    const strings = this.#strings;
    const link = (hit: Hit, nested: boolean): HTMLElement =>
      this.#link(renderHit(hit, query, strings, nested), query, hit, position);
    const row = create("div", "result", { dir: "auto" }, link(hit, false));
    const limit = Math.min(hit.otherSections, MAX_SECTIONS);
    const label = Object.entries({ sections: limit, versions: hit.otherVersions.length })
      .flatMap(([key, count]) => (count ? strings.text(key, count) : []))
      .join(", ");
    if (!label) return row;

    const toggle = create(
      "button",
      "toggle",
      { "aria-expanded": false },
      label,
      icon(CHEVRON_ICON),
    );
    const sections = create("div", "sections");
    toggle.onclick = async () => {
      const isOpen = toggle.classList.toggle("open");
      if (toggle.ariaExpanded) toggle.ariaExpanded = `${isOpen}`;
      if (!isOpen) return fill(sections);
      const versions = hit.otherVersions.map(({ name, url }) => {
        const other = { ...hit, url };
        return this.#link(renderVersion(other, name), query, other, position);
      });
      fill(sections, ...versions);
      if (!limit) return;
      try {
        const hits = await index.sections(query, hit, { limit, verbatim: options.verbatim });
        if (!row.isConnected || !toggle.matches(".open")) return;
        // The promised sections are gone only when a new build has replaced the one on show.
        if (hits.length === 0) return this.search(query, options);
        fill(sections, ...versions, ...hits.map((section) => link(section, true)));
      } catch (error) {
        if (row.isConnected) this.#fail(query, options, error as Error);
      }
    };
    row.append(this.#control(toggle), sections);
    return row;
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
