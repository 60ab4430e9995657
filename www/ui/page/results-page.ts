import type { BaseElement } from "../common/base-element.ts";
import { create, fill, isComposing, isTouchScreen } from "../common/dom.ts";
import { createField } from "../common/field.ts";
import { type ListOwner, PAGE_SIZE, ResultList } from "../common/result-list.ts";
import type { Translator } from "../common/strings.ts";
import type { Index, Result, SearchOptions } from "../timra.js";
import { addressOf, type PageState, readAddress } from "./address.ts";
import { Facets } from "./facets.ts";

/** Safari throws after a hundred changes of the address in ten seconds. */
const ADDRESS_DELAY_MS = 150;

/** The field, facets, sort order and results, kept in step with the address and its history. */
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
  #state = readAddress();
  /** One run of typing makes one entry in the history. */
  #isTyping = false;
  #addressTimer?: number;
  #scrollToRestore?: number;

  constructor(host: BaseElement, strings: Translator, onQuery: (query: string) => void) {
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
    const column = create("div", "column", {}, toolbar, alert, list);
    this.panel = create("div", "panel", {}, field, this.#facets.element, column);
    this.panel.onkeydown = (event) => this.#onKey(event);
  }

  /** Shows what the address says: on arrival, and after Back or Forward. */
  restore(): void {
    clearTimeout(this.#addressTimer);
    this.#state = readAddress();
    this.#isTyping = false;
    this.#scrollToRestore = history.state?.timraScroll;
    this.input.value = this.#state.query;
    this.#search();
    // Arriving here is intent enough, and a failure is shown by the first search.
    this.#host.loadIndex().catch(() => {});
  }

  /** Leaves out what an old link asks for and the index no longer has. */
  find(index: Index, query: string, options: SearchOptions): Promise<Result> {
    const { fields } = index;
    const state = this.#state;
    const known = Object.entries(state.filters).filter(([name]) => fields.filters.includes(name));
    state.filters = Object.fromEntries(known);
    if (!fields.sorts.includes(state.sort.replace(/^-/, ""))) state.sort = "";
    this.#offerSorts(fields.sorts);
    const sort = state.sort || undefined;
    const version = new URLSearchParams(location.search).get("version") ?? "";
    return index.search(query, { ...options, filters: state.filters, sort, version, facets: true });
  }

  shown(result?: Result, firstNew?: HTMLElement): void {
    this.#facets.show(result?.facets ?? {}, this.#state.filters);
    this.#sorting.hidden = !result?.total || this.#sort.length < 2;
    if (result && firstNew) {
      this.#state.limit = result.hits.length;
      history.replaceState(history.state, "", addressOf(this.#state));
      firstNew.focus({ preventScroll: true });
    }
    if (result && this.#scrollToRestore) scrollTo(0, this.#scrollToRestore);
    this.#scrollToRestore = undefined;
  }

  addressFor(query: string, verbatim: boolean): string {
    return addressOf({ ...this.#state, query, verbatim, limit: PAGE_SIZE });
  }

  chosen(query: string, verbatim: boolean): void {
    this.input.value = query;
    this.#change({ query, verbatim });
  }

  /** The browser restores the scroll position before the results are there to scroll through. */
  followed(): void {
    clearTimeout(this.#addressTimer);
    this.#isTyping = false;
    history.replaceState({ ...history.state, timraScroll: scrollY }, "", addressOf(this.#state));
  }

  #change(change: Partial<PageState>, isTyping = false): void {
    clearTimeout(this.#addressTimer);
    const continuesEntry = isTyping && this.#isTyping;
    // The entry that is being left may still wait for its last letters.
    if (this.#isTyping && !isTyping) history.replaceState(null, "", addressOf(this.#state));
    this.#state = { ...this.#state, ...change, limit: PAGE_SIZE };
    this.#isTyping = isTyping;
    const address = addressOf(this.#state);
    if (continuesEntry) {
      const write = (): void => history.replaceState(null, "", address);
      this.#addressTimer = setTimeout(write, ADDRESS_DELAY_MS);
    } else {
      history.pushState(null, "", address);
    }
    this.#search();
  }

  #search(): void {
    const { filters, limit, verbatim } = this.#state;
    const query = this.#state.query.trim();
    const isBlank = !query && Object.keys(filters).length === 0;
    this.#onQuery(query);
    this.#results.search(isBlank ? null : query, { limit, verbatim });
  }

  #offerSorts(names: string[]): void {
    const option = (value: string, fallback: string): HTMLElement =>
      new Option(this.#strings.text(`sort.${value}`) || fallback, value);
    fill(
      this.#sort,
      option("", this.#strings.text("relevance")),
      ...names.flatMap((name) => [option(`-${name}`, `${name} ↓`), option(name, `${name} ↑`)]),
    );
    this.#sort.value = this.#state.sort;
  }

  /** Up and Down move the focus between the field and the results. */
  #onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (target === this.input) event.stopPropagation();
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
