import type { BaseElement } from "../common/base-element.ts";
import { create, isComposing, isTouchScreen, setAttributes } from "../common/dom.ts";
import { createField } from "../common/field.ts";
import { rehearse } from "../common/pace.ts";
import { writeSearch } from "../common/parameters.ts";
import { type ListOwner, ResultList } from "../common/result-list.ts";
import type { Translator } from "../common/strings.ts";
import type { Result, SearchOptions } from "../timra.js";

/** The field and its list, by the ARIA combobox pattern: the focus never leaves the field. */
export class Combobox implements ListOwner {
  readonly panel: HTMLElement;
  readonly field: HTMLElement;
  readonly input: HTMLInputElement;
  readonly results: ResultList;
  readonly followed: () => void;

  readonly #host: BaseElement;
  readonly #allResults: HTMLAnchorElement;
  /** Runs once, with the first search. */
  #rehearse?: () => void;
  #active?: HTMLElement;
  #optionCount = 0;
  /** The query that the visitor wants as they typed it. */
  #verbatim?: string;
  #hasVersions = false;

  constructor(host: BaseElement, strings: Translator, followed: () => void) {
    this.#host = host;
    this.followed = followed;
    this.results = new ResultList(host, strings, this);
    [this.field, this.input] = createField(strings, () => this.search());
    this.#rehearse = () => rehearse(this.results.list, strings);
    const { list, status, alert } = this.results;
    const label = strings.text("search");

    setAttributes(this.input, {
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": "results",
      "aria-expanded": false,
    });
    setAttributes(list, { id: "results", role: "listbox", "aria-label": label, tabindex: -1 });
    this.input.addEventListener("keydown", (event) => this.#onKey(event));
    // Not on entering: a list that moves under a resting pointer must not change the choice.
    list.onpointermove = ({ target, pointerType, movementX, movementY }) => {
      const option = (target as Element).closest<HTMLElement>(".hit,.more");
      if (option && pointerType === "mouse" && (movementX || movementY)) this.#activate(option);
    };

    const hint = (key: string, ...caps: string[]): HTMLElement =>
      create(
        "span",
        "hint",
        { "aria-hidden": true },
        ...caps.map((cap) => create("kbd", "key", {}, cap)),
        strings.text(key),
      );
    this.#allResults = create("a", "all", {}, strings.text("all"));
    const footer = create(
      "div",
      "footer",
      {},
      hint("keyMove", "↑", "↓"),
      hint("keyOpen", "↵"),
      hint("keySections", this.#forwardKey() === "ArrowLeft" ? "←" : "→"),
      this.#allResults,
    );
    this.panel = create("div", "panel", {}, this.field, status, alert, list, footer);
    this.panel.onmousedown = (event) => {
      // A failure's cause is there to be copied.
      if (!(event.target as Element).matches(".input,.cause")) event.preventDefault();
    };
  }

  search(): void {
    this.#rehearse?.();
    this.#rehearse = undefined;
    const query = this.input.value;
    if (query !== this.#verbatim) this.#verbatim = undefined;
    this.results.search(query.trim() ? query : null, this.#searchOptions(!!this.#verbatim));
  }

  /** Takes over the query of the box that this one replaces. */
  succeed(old: Combobox): void {
    if (!old.input.value) return;
    this.input.value = old.input.value;
    this.input.setSelectionRange(old.input.selectionStart, old.input.selectionEnd);
    this.#verbatim = old.#verbatim;
    old.results.search(null);
    this.search();
  }

  chosen(query: string, verbatim: boolean): void {
    this.input.value = query;
    this.input.focus();
    this.#verbatim = verbatim ? query : undefined;
    this.search();
  }

  decorate(control: HTMLElement): void {
    setAttributes(control, {
      id: `option-${this.#optionCount++}`,
      role: "option",
      tabindex: -1,
      // An option cannot be expanded; its sections just follow it in the list.
      "aria-expanded": undefined,
    });
  }

  shown(result?: Result, firstNew?: HTMLElement): void {
    this.input.ariaExpanded = `${!!result?.hits.length}`;
    this.#activate(firstNew ?? this.#options()[0]);
    firstNew?.scrollIntoView({ block: "nearest" });
    this.#hasVersions ||= !!result?.hits.some((hit) => hit.meta.version);
    const href = this.addressFor(this.input.value, !!this.#verbatim);
    setAttributes(this.#allResults, { href });
  }

  addressFor(query: string, verbatim: boolean): URL | undefined {
    const host = this.#host;
    const page = host.getAttribute("results-page") ?? (host.folder && `${host.folder}index.html`);
    if (!page) return;
    const url = new URL(page, document.baseURI);
    writeSearch(url.searchParams, query, this.#searchOptions(verbatim));
    if (host.language) url.searchParams.set("lang", host.language);
    if (this.#hasVersions) url.searchParams.set("version", location.origin + location.pathname);
    return url;
  }

  #searchOptions(verbatim: boolean): SearchOptions {
    return { filters: this.#host.jsonAttribute("filters"), verbatim };
  }

  /** What Up and Down step through. The forward arrow reaches a hit's toggle. */
  #options(): HTMLElement[] {
    return [...this.results.list.querySelectorAll<HTMLElement>(".hit,.more")];
  }

  #forwardKey(): string {
    return getComputedStyle(this.#host).direction === "rtl" ? "ArrowLeft" : "ArrowRight";
  }

  #activate(option?: HTMLElement): void {
    this.#active?.part.remove("active");
    this.#active?.removeAttribute("aria-selected");
    this.#active = option;
    option?.part.add("active");
    option?.setAttribute("aria-selected", "true");
    setAttributes(this.input, { "aria-activedescendant": option?.id });
  }

  #onKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const { key, ctrlKey, metaKey, shiftKey } = event;
    if (key === "Enter") {
      event.preventDefault();
      // On a touch screen the key says "search", and is how one puts the keyboard away.
      const isUnmoved = this.#active === this.#options()[0];
      if (isUnmoved && isTouchScreen()) this.input.blur();
      else this.#follow({ ctrlKey, metaKey, shiftKey });
    } else if (ctrlKey || metaKey || shiftKey || !this.#active) {
      return;
    } else if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      const options = this.#options();
      const step = key === "ArrowDown" ? 1 : -1;
      this.#activate(options.at((options.indexOf(this.#active) + step) % options.length));
      this.#active?.scrollIntoView({ block: "nearest" });
    } else if (
      key === this.#forwardKey() &&
      this.input.selectionStart === this.input.value.length
    ) {
      const row = this.#active.closest(".result");
      this.#activate((row?.firstChild as HTMLElement) ?? this.#active);
      row?.querySelector<HTMLElement>(".toggle")?.click();
    }
  }

  /** Enter means the results of what was typed, even when they have yet to arrive. */
  async #follow(modifiers: MouseEventInit): Promise<void> {
    const { pending } = this.results;
    await pending;
    if (pending === this.results.pending && this.input.matches(":focus")) {
      this.#active?.dispatchEvent(
        new MouseEvent("click", { ...modifiers, cancelable: true, composed: true }),
      );
    }
  }
}
