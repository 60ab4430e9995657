// The words above a list of results: its count, a correction, or why it is empty.

import type { Result } from "../timra.js";
import { type Child, create } from "./dom.ts";
import type { Translator } from "./strings.ts";

export interface SummaryOwner {
  /** Where the results page has another query. */
  addressFor(query: string, verbatim: boolean): URL | string | undefined;
  /** The visitor has chosen another query, or their own as they typed it. */
  chosen(query: string, verbatim: boolean): void;
  /** What to do about an empty list, when other words are not the remedy. */
  advice?(): Child;
}

export function renderSummary(
  query: string,
  { total, totalIsExact, correction, suggestion }: Result,
  strings: Translator,
  owner: SummaryOwner,
): Child[] {
  const quoting = (key: string, text: string): Child[] =>
    strings.around(key, create("bdi", "query", {}, text));
  /** A text around a link to another search. */
  const offer = (key: string, other: string, verbatim: boolean): HTMLElement => {
    const href = owner.addressFor(other, verbatim) ?? "#";
    const link = create("a", "offer", { href, dir: "auto" }, other.trim());
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      owner.chosen(other, verbatim);
    };
    return create("span", key, {}, ...strings.around(key, link));
  };

  const words = query.trim();
  const suggested = suggestion && offer("suggestion", suggestion, false);
  if (words && !total) {
    const hint = owner.advice?.() || suggested || strings.text("noResultsHint");
    return [
      create("div", "empty", {}, create("div", "", {}, ...quoting("noResults", words)), hint),
    ];
  }
  return [
    correction && create("div", "correction", {}, ...quoting("corrected", correction)),
    correction && offer("instead", query, true),
    suggested,
    create("bdi", "count", {}, strings.text(totalIsExact ? "results" : "aboutResults", total)),
  ];
}
