// The controls that narrow the list of links.

import { create, fill } from "../../ui/common/dom.ts";
import { type LinkFilter, QUEUES } from "../api.ts";
import { config } from "../state.ts";
import { formatNumber, text } from "../strings.ts";

type Choice = [value: string, label: string];

export class LinkFilters {
  readonly element = create("div", "filters");
  readonly #controls = {
    text: create("input", "", { type: "search", spellcheck: false }),
    state: create("select", ""),
    reason: create("select", ""),
    source: create("select", ""),
    status: create("input", "", { inputmode: "numeric", maxlength: 3, size: 4 }),
  };

  constructor(changed: () => void) {
    const { text: address, state, reason, source, status } = this.#controls;
    const labelled: [string, HTMLElement][] = [
      [text.filterText, address],
      [text.filterState, state],
      [text.filterReason, reason],
      [text.filterSource, source],
      [text.filterStatus, status],
    ];
    for (const [at, [label, control]] of labelled.entries()) {
      control.id = `filter-${at}`;
      this.element.append(
        create("div", "field", {}, create("label", "", { for: control.id }, label), control),
      );
    }
    offer(
      state,
      QUEUES.map((queue) => [queue, text.queues[queue]]),
    );
    config.watch(({ sourceNames }) =>
      offer(
        source,
        sourceNames.map((name) => [name, name]),
      ),
    );
    this.element.addEventListener("input", changed);
  }

  get value(): LinkFilter {
    const { text, state, reason, source, status } = this.#controls;
    return {
      text: text.value.trim() || undefined,
      state: state.value || undefined,
      reason: reason.value || undefined,
      source: source.value || undefined,
      status: /^\d{3}$/.test(status.value) ? Number(status.value) : undefined,
    };
  }

  /** What `load` takes. */
  get query(): URLSearchParams {
    const pairs = Object.entries(this.#controls).map(([name, { value }]) => [name, value]);
    return new URLSearchParams(pairs.filter(([, value]) => value));
  }

  /** Sets every control from the query of an address. */
  load(query: URLSearchParams): void {
    this.showReasons({}, query.get("reason") ?? "");
    for (const [name, control] of Object.entries(this.#controls)) {
      control.value = query.get(name) ?? "";
    }
  }

  /** Offers the reasons that occur, with their counts, and the chosen one in any case. */
  showReasons(counts: Record<string, number>, chosen = this.#controls.reason.value): void {
    const offered = Object.entries(text.reasons).filter(([it]) => counts[it] || it === chosen);
    const withCount = ([reason, label]: Choice): Choice => [
      reason,
      `${label} (${formatNumber(counts[reason] ?? 0)})`,
    ];
    offer(this.#controls.reason, offered.map(withCount));
  }
}

function offer(select: HTMLSelectElement, choices: Choice[]): void {
  const chosen = select.value;
  const all: Choice[] = [["", text.any], ...choices];
  fill(select, ...all.map(([value, label]) => create("option", "", { value }, label)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}
