// Prints `results[site][engine]`, as `measure` gives them, against the targets.
import { figure, geometricMean, table } from "./figures.js";
import { COMPLETE_HITS, MANUALS, MISTYPED_SHARE, RELEVANCE, SPEED } from "./targets.js";

const score = (value) => figure(value, 3);
const percent = (share) => (Number.isFinite(share) ? `${figure(share * 100, 1)}%` : "–");
const isMeasured = (row) => row.slice(1).some((cell) => /^\d/.test(cell));

function fraction(text) {
  const [numerator, denominator] = text.split("/");
  return numerator / denominator;
}

/** A cell for each of must and aim. `values` is { site: figure }. */
function verdicts(values, bounds, passes) {
  const measured = Object.entries(values).filter(([, value]) => Number.isFinite(value));
  return [bounds?.[0], bounds?.[1]].map((bound) => {
    if (bound === undefined) return "";
    if (measured.length === 0) return `${bound}: not measured`;
    const missed = measured.filter(([, value]) => !passes(value, bound)).map(([site]) => site);
    if (missed.length === 0) return `${bound}: met`;
    return `${bound}: **missed**${measured.length > 1 ? ` on ${missed.join(", ")}` : ""}`;
  });
}

/** The cells for must and aim, where higher is better. */
export function atLeast(value, bounds) {
  return verdicts({ value }, bounds, (measured, bound) => measured >= bound);
}

function speedRow(results, { label, key, ratio, limit, ceiling = "1/2", digits }) {
  const own = {};
  const ratios = {};
  const cells = Object.entries(results).map(([site, { timra, pagefind }]) => {
    own[site] = timra?.[key];
    ratios[site] = timra?.[key] / pagefind?.[key];
    const pair = `${figure(timra?.[key], digits)} / ${figure(pagefind?.[key], digits)}`;
    return Number.isFinite(ratios[site]) ? `${pair} = **${figure(ratios[site], 2)}**` : pair;
  });
  if (cells.every((cell) => cell === "– / –")) return [];
  if (limit) return [[label, ...cells, ...verdicts(own, limit, (value, most) => value <= most)]];

  const mean = geometricMean(Object.values(ratios));
  const passes = (value, most) => value <= fraction(most);
  const [must, aim] = verdicts({ mean }, ratio, passes);
  const [each] = verdicts(ratios, [ceiling], passes);
  return [[`${label} (geometric mean ${figure(mean, 2)})`, ...cells, `${must}; each ${each}`, aim]];
}

/** The targets are for the manuals, so other sites are shown only when there is none. */
export function speedTable(results) {
  const manuals = Object.entries(results).filter(([site]) => MANUALS.includes(site));
  const shown = manuals.length > 0 ? Object.fromEntries(manuals) : results;
  const rows = SPEED.flatMap((target) => speedRow(shown, target));
  return table(["Timra / Pagefind = ratio", ...Object.keys(shown), "Must", "Aim"], rows);
}

export function relevanceTable(results) {
  const rows = Object.entries(results).map(([site, { timra, pagefind }]) => [
    site,
    score(pagefind?.mrr?.all),
    ...["all", "even", "odd"].map((half) => score(timra?.mrr?.[half])),
    figure(timra?.mrr?.all / pagefind?.mrr?.all, 2),
    ...(timra?.mrr ? atLeast(timra.mrr.all, RELEVANCE[site]) : ["", ""]),
    percent(timra?.completeHits),
    timra?.mrr ? atLeast(timra.completeHits, COMPLETE_HITS)[0] : "",
  ]);
  const scores = ["Pagefind", "Timra", "Even half", "Odd half", "Ratio"];
  const header = ["MRR@10", ...scores, "Must", "Aim", "Complete hits", "Must"];
  return rows.some(isMeasured) ? table(header, rows) : "";
}

export function mistypedTable(results) {
  const rows = Object.entries(results).map(([site, { timra, pagefind }]) => {
    const share = timra?.mrrMistyped?.all / timra?.mrr?.all;
    const hasTarget = MANUALS.includes(site) && Number.isFinite(share);
    return [
      site,
      score(pagefind?.mrrMistyped?.all),
      ...["all", "even", "odd"].map((half) => score(timra?.mrrMistyped?.[half])),
      percent(share),
      ...atLeast(share, hasTarget ? MISTYPED_SHARE : []),
    ];
  });
  const scores = ["Pagefind", "Timra", "Even half", "Odd half", "Share of clean"];
  const measured = rows.filter(isMeasured);
  return measured.length > 0 ? table(["MRR@10, mistyped", ...scores, "Must", "Aim"], measured) : "";
}
