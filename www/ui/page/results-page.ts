import type { BaseElement } from "../common/base-element.ts";
import { type Child, create, fill, isComposing, isTouchScreen, keepKeys } from "../common/dom.ts";
import { createField } from "../common/field.ts";
import { hasFields } from "../common/refusal.ts";
import { type ListOwner, PAGE_SIZE, ResultList } from "../common/result-list.ts";
import type { Translator } from "../common/strings.ts";
import type { Index, Result, SearchOptions } from "../timra.js";
import { addressOf, type PageState } from "./address.ts";
import { Facets } from "./facets.ts";
import { PageHistory } from "./history.ts";

/** The field, facets, sort order and results, kept in step with the address. */
export class ResultsPage implements ListOwner {
  readonly panel: HTMLElement;
  readonly input: HTMLInputElement;

  readonly #host: BaseElement;
  readonly #strings: Translator;
  readonly #onQuery: (query: string) => void;
  readonly #results: ResultList;
  readonly #facets: Facets;
  readonly #sort = create("select", "select");
  readonly #sorting: HTMLElement;
  readonly #history: PageHistory;
  /** The latest query has matches, but none that passes the filters. */
  #isFilteredOut = false;

  /** Follows the history until `signal` is aborted. */
  constructor(
    host: BaseElement,
    strings: Translator,
    signal: AbortSignal,
    onQuery: (query: string) => void,
  ) {
    this.#history = new PageHistory(host, signal);
    this.#host = host;
    this.#strings = strings;
    this.#onQuery = onQuery;
    this.#results = new ResultList(host, strings, this);
    this.#facets = new Facets(strings, (filters) => this.#change({ filters }));
    this.#sort.onchange = () => this.#change({ sort: this.#sort.value });
    this.#sorting = create("label", "sort", { hidden: "" }, strings.text("sortBy"), this.#sort);

    const [field, input] = createField(strings, () =>
      this.#change({ query: input.value, verbatim: false }, true),
    );
    this.input = input;
    input.role = "searchbox";
    field.role = "search";
    const { status, alert, list } = this.#results;
    const toolbar = create("div", "toolbar", {}, status, this.#sorting);
    const column = create("div", "column", {}, toolbar, list, alert);
    this.panel = create("div", "panel", {}, field, this.#facets.element, column);
    keepKeys(input);
    keepKeys(this.#sort);
    for (const part of [input, list]) part.onkeydown = (event) => this.#onKey(event);
    addEventListener("popstate", () => this.restore(), { signal });
  }

  /** Shows what the address says: on arrival, and after Back or Forward. */
  restore(): void {
    this.#history.read();
    this.input.value = this.#history.state.query;
    this.#search();
    // Arriving here is intent enough, and a failure is shown by the first search.
    this.#host.loadIndex().catch(() => {});
  }

  /** Leaves out what an old link asks for and the index no longer has. */
  async find(index: Index, query: string, options: SearchOptions): Promise<Result> {
    const { fields } = index;
    const { state } = this.#history;
    for (const [name, filter] of Object.entries(state.filters)) {
      // Sort and metadata fields can filter too.
      const isKnown =
        fields.filters.includes(name) ||
        (await hasFields(index, { ...options, filters: { [name]: filter } }));
      if (!isKnown) delete state.filters[name];
    }
    if (!fields.sorts.includes(state.sort.replace(/^-/, ""))) state.sort = "";
    this.#offerSorts(fields.sorts);
    const { filters, sort } = state;
    const version = new URLSearchParams(location.search).get("version") ?? "";
    const result = await index.search(query, { ...options, filters, sort, version, facets: true });
    const mayBeFilteredOut = !result.total && Object.keys(filters).length > 0;
    const unfiltered = mayBeFilteredOut && (await index.search(query, { ...options, limit: 1 }));
    options.signal?.throwIfAborted();
    this.#isFilteredOut = !!unfiltered && unfiltered.total > 0;
    return result;
  }

  advice(): Child {
    const strings = this.#strings;
    const clear = create("button", "link", {}, strings.text("clearFilters"));
    clear.onclick = () => {
      this.input.focus();
      this.#change({ filters: {} });
    };
    return this.#isFilteredOut && create("span", "", {}, strings.text("filteredOut"), " ", clear);
  }

  shown(result?: Result, firstNew?: HTMLElement): void {
    const { state } = this.#history;
    // A slow search leaves the controls under the visitor's hand.
    if (!result && this.#results.list.ariaBusy) return;
    this.#facets.show(result?.facets ?? {}, state.filters);
    this.#sorting.hidden = !result?.total || this.#sort.length < 2;
    if (!result) return;
    if (state.sort) this.#markPartialMatches(result);
    this.#history.returnToPlace();
    if (firstNew) {
      state.limit = result.hits.length;
      this.#history.save();
      firstNew.focus({ preventScroll: true });
    }
  }

  addressFor(query: string, verbatim: boolean): string {
    return addressOf({ ...this.#history.state, query, verbatim, limit: PAGE_SIZE });
  }

  chosen(query: string, verbatim: boolean): void {
    this.input.value = query;
    this.input.focus();
    this.#change({ query, verbatim });
  }

  followed(): void {
    this.#history.close();
  }

  #change(change: Partial<PageState>, isTyping = false): void {
    this.#history.change(change, isTyping);
    this.#search();
  }

  #search(): void {
    const { query, filters, limit, verbatim } = this.#history.state;
    const isBlank = !query.trim() && Object.keys(filters).length === 0;
    this.#onQuery(query.trim());
    this.#results.search(isBlank ? null : query, { limit, verbatim });
  }

  /** Pages with all the words come first, and the order starts again after them. */
  #markPartialMatches({ hits }: Result): void {
    const start = hits.findLastIndex((hit) => hit.missing.length === 0) + 1;
    if (start === 0 || start === hits.length) return;
    const note = create("div", "partial", {}, this.#strings.text("partial"));
    this.#results.list.children[start]?.before(note);
  }

  #offerSorts(names: string[]): void {
    const option = (value: string, fallback: string): HTMLElement =>
      new Option(this.#strings.text(`sort.${value}`) || fallback, value);
    fill(
      this.#sort,
      option("", this.#strings.text("relevance")),
      ...names.flatMap((name) => [option(`-${name}`, `${name} ↓`), option(name, `${name} ↑`)]),
    );
    this.#sort.value = this.#history.state.sort;
  }

  /** Up and Down move the focus between the field and the results. */
  #onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (isComposing(event)) return;
    const stops = [this.input, ...this.panel.querySelectorAll<HTMLElement>(".hit[href],.more")];
    const at = stops.indexOf(target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && at >= 0) {
      event.preventDefault();
      stops[at + step]?.focus();
    } else if (event.key === "Enter" && target === this.input) {
      this.followed();
      this.#results.settle();
      // Puts away the keyboard of a phone.
      if (isTouchScreen()) this.input.blur();
    }
  }
}
