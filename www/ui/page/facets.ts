import { CHEVRON_ICON, create, fill, icon } from "../common/dom.ts";
import { isSame } from "../common/excerpt.ts";
import type { Translator } from "../common/strings.ts";
import type { Range, Result } from "../timra.js";
import type { Selection } from "./address.ts";
import { orderOf } from "./value-order.ts";

const VALUES_AT_FIRST = 8;
const FILE_TYPES = ["PDF", "Word", "PowerPoint", "Excel", "Markdown", "Text"];

function rangeLabel({ min, max }: Range): string {
  if (min && max) return `${min} – ${max}`;
  return min ? `≥ ${min}` : `≤ ${max}`;
}

/** A group of check boxes, with counts, for each filter that can narrow the results. */
export class Facets {
  readonly element: HTMLElement;

  readonly #strings: Translator;
  readonly #onChange: (selection: Selection) => void;
  readonly #groups = create("div", "facet-groups", { id: "facets" });
  readonly #chosenCount = create("span", "badge");
  readonly #unfolded = new Set<string>();
  #counts: Result["facets"] = {};
  #selection: Selection = {};

  constructor(strings: Translator, onChange: (selection: Selection) => void) {
    this.#strings = strings;
    this.#onChange = onChange;
    // Narrow screens keep the groups behind this button.
    const opener = create(
      "button",
      "facets-button",
      { "aria-expanded": false, "aria-controls": "facets" },
      strings.text("filters"),
      this.#chosenCount,
      icon(CHEVRON_ICON),
    );
    opener.onclick = () => {
      opener.ariaExpanded = `${opener.classList.toggle("open")}`;
    };
    this.element = create("div", "facets", { hidden: "" }, opener, this.#groups);
  }

  show(counts: Result["facets"], selection: Selection): void {
    this.#counts = counts;
    this.#selection = selection;
    this.#render();
  }

  #render(focusedKey = this.#groups.querySelector<HTMLElement>(":focus")?.dataset.key): void {
    const names = new Set([...Object.keys(this.#counts), ...Object.keys(this.#selection)]);
    const groups = [...names].map((name) => this.#group(name)).filter(Boolean);
    const chosen = Object.values(this.#selection).flat().length;
    const clear = create("button", "link", {}, this.#strings.text("clearFilters"));
    clear.onclick = () => {
      this.#groups.querySelector("input")?.focus();
      this.#onChange({});
    };
    fill(this.#groups, ...groups, chosen > 0 && clear);
    fill(this.#chosenCount, chosen > 0 && `${chosen}`);
    this.element.hidden = groups.length === 0;

    const boxes = [...this.#groups.querySelectorAll("input")];
    // A box that was only there to be unticked is gone.
    if (focusedKey) (boxes.find((box) => box.dataset.key === focusedKey) ?? boxes[0])?.focus();
  }

  #group(name: string): HTMLElement | undefined {
    const chosen = this.#chosen(name);
    const legend = create("legend", "facet-name", {}, this.#strings.text(`filter.${name}`) || name);
    if (!Array.isArray(chosen)) {
      const box = this.#checkBox(name, rangeLabel(chosen), true);
      return create("fieldset", "facet", {}, legend, box);
    }
    // A chosen value stays on show when nothing has it, or it could not be unchosen.
    const counts = new Map([
      ...chosen.map((value) => [value, 0] as const),
      ...Object.entries(this.#counts[name] ?? {}).filter(([, count]) => count > 0),
    ]);
    if (counts.size < 2 && chosen.length === 0) return;

    const values = [...counts].sort(
      ([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1),
    );
    const isShown = ([value]: [string, number], at: number): boolean =>
      at < VALUES_AT_FIRST || chosen.includes(value) || this.#unfolded.has(name);
    const shown = values.filter(isShown);
    const firstHidden = values.find((entry, at) => !isShown(entry, at))?.[0];
    const order = orderOf(name, [...counts.keys()]);
    if (order) shown.sort(([a], [b]) => order(a, b));
    const unfold = create("button", "link", {}, this.#strings.text("allValues", values.length));
    unfold.onclick = () => {
      this.#unfolded.add(name);
      this.#render(JSON.stringify([name, firstHidden]));
    };
    return create(
      "fieldset",
      "facet",
      {},
      legend,
      ...shown.map(([value, count]) => this.#checkBox(name, value, chosen.includes(value), count)),
      shown.length < values.length && unfold,
    );
  }

  #checkBox(name: string, value: string, isChosen: boolean, count?: number): HTMLElement {
    const box = create("input", "", {
      type: "checkbox",
      "data-key": JSON.stringify([name, value]),
    });
    box.checked = isChosen;
    box.onchange = () => {
      const chosen = this.#chosen(name);
      const values = Array.isArray(chosen) ? chosen.filter((other) => other !== value) : [];
      // A range has no count. Its box can only remove it.
      if (box.checked && count !== undefined) values.push(value);
      this.#selection = { ...this.#selection, [name]: values };
      if (values.length === 0) delete this.#selection[name];
      this.#onChange(this.#selection);
    };
    return create(
      "label",
      "facet-value",
      {},
      box,
      create("bdi", "", {}, this.#label(name, value)),
      count !== undefined && create("span", "facet-count", {}, this.#strings.number(count)),
    );
  }

  #chosen(name: string): string[] | Range {
    return (Object.hasOwn(this.#selection, name) && this.#selection[name]) || [];
  }

  #label(name: string, value: string): string {
    if (name === "type") {
      if (value === "html") return this.#strings.text("webPage");
      return FILE_TYPES.find((type) => isSame(type, value)) ?? value;
    }
    if (name === "lang" && /^[a-z]{2,3}$/.test(value)) {
      return new Intl.DisplayNames(this.#strings.locale, { type: "language" }).of(value) ?? value;
    }
    return value;
  }
}
