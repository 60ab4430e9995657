// Tries a query on the published index, and explains the order of its hits.

import { type Child, create, fill, icon, SEARCH_ICON } from "../../ui/common/dom.ts";
import {
  api,
  type ExplainedHit,
  type ExplainedResult,
  SCORE_FACTORS,
  SCORE_PARTS,
} from "../api.ts";
import { dataVersion } from "../state.ts";
import { formatNumber, text } from "../strings.ts";
import { button, hint, latestOnly, outsideLink, problem, readableUrl } from "../widgets.ts";
import { addPin, tuningCards } from "./tuning.ts";
import type { View } from "./view.ts";

export function searchView(): View {
  const label = text.searchLabel;
  const input = create("input", "", { type: "search", "aria-label": label, placeholder: label });
  const query = (): string => input.value.trim();
  const status = create("div", "understood", { role: "status" });
  const hits = create("ol", "hits");

  const show = (result: ExplainedResult | null): void => {
    if (!result) fill(status, hint(text.noIndex));
    else fill(status, ...(query() ? summary(result, searchFor) : []));
    const shown = query() ? (result?.hits ?? []) : [];
    const best = Math.max(...shown.flatMap((hit) => SCORE_PARTS.map((part) => hit.explain[part])));
    fill(hits, ...shown.map((hit) => hitRow(hit, query(), best, result?.viewer)));
  };
  const fail = (message: string): void => {
    fill(status, problem(message));
    fill(hits);
  };
  const search = latestOnly(() => api.search(input.value), show, fail);
  const searchFor = (words: string): Promise<void> => {
    input.value = words;
    input.focus();
    return search();
  };
  input.addEventListener("input", search);

  const field = create("div", "search-field", {}, icon(SEARCH_ICON), input);
  const results = create(
    "section",
    "card",
    { "aria-label": text.tabs.search },
    field,
    status,
    hits,
  );
  const element = create("div", "trial", {}, results, tuningCards(query));
  dataVersion.watch(() => element.isConnected && search());
  return { element, enter: search };
}

function summary(
  { total, totalIsExact, correction, suggestion, terms }: ExplainedResult,
  searchFor: (words: string) => unknown,
): Child[] {
  const count = text.results(formatNumber(total) + (totalIsExact ? "" : "+"));
  // A bonus is another spelling of typed words, such as create_table, and has a count of its own.
  const typed = terms.filter(({ role }) => role !== "bonus");
  const offer =
    suggestion && button(text.didYouMean(suggestion.trim()), () => searchFor(suggestion), "quiet");
  const words = typed.map(({ word, role, pages }) => {
    const use = role === "skipped" ? text.termSkipped : text.termPages(formatNumber(pages));
    return create("span", "badge", {}, create("strong", "", {}, word), ` ${use}`);
  });
  return [hint(correction ? `${count}, ${text.corrected(correction)}` : count), ...words, offer];
}

function hitRow(hit: ExplainedHit, query: string, bestPart: number, viewer = ""): HTMLElement {
  const excerpt = hit.excerpt.map((part) =>
    part.match ? create("mark", "", {}, part.text) : part.text,
  );
  const address = hit.url.startsWith("/") ? viewer + hit.url : hit.url;
  const title = create("strong", "grow", {}, outsideLink(address, hit.title));
  if (hit.section && hit.section !== hit.title) title.append(` › ${hit.section}`);
  const pin = hit.explain.pinned
    ? create("span", "badge good", {}, text.pinned)
    : button(text.pinThis, () => addPin(query, hit.url.split("#")[0]), "quiet", hit.title);
  return create(
    "li",
    "",
    {},
    create("header", "", {}, title, pin),
    hint(readableUrl(hit.url)),
    create("p", "", { dir: "auto" }, ...excerpt),
    hit.missing.length > 0 && hint(text.missing(hit.missing.join(", "))),
    explanation(hit, bestPart),
  );
}

/** All bars share one scale, so that hits can be compared. */
function explanation({ score, explain }: ExplainedHit, bestPart: number): HTMLElement {
  const line = (label: string, value: string, bar?: Child): HTMLElement => {
    const cells = [value, bar].map((cell) => create("td", "", {}, cell));
    return create("tr", "", {}, create("th", "", { scope: "row" }, label), ...cells);
  };
  const parts = SCORE_PARTS.map((part) => {
    const attributes = { value: explain[part], max: bestPart || 1, "aria-hidden": true };
    const value = `+ ${formatNumber(explain[part], 2)}`;
    return line(text.scoreTerms[part], value, create("progress", "", attributes));
  });
  const factors = SCORE_FACTORS.map((factor) =>
    line(text.scoreTerms[factor], `× ${formatNumber(explain[factor], 2)}`),
  );
  const table = create("table", "score", {}, create("tbody", "", {}, ...parts, ...factors));
  return create(
    "details",
    "",
    {},
    create("summary", "", {}, text.why(formatNumber(score, 2))),
    table,
  );
}
