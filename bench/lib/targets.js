// What Timra must reach, and what it aims at.

export const MANUALS = ["postgres", "python", "office-vi", "jdk"];

/**
 * Lower is better in every row. `ratio` bounds the geometric mean of Timra's figure over Pagefind's,
 * and `limit` bounds Timra's own figure. Both are [must, aim]. No one site's ratio may be over
 * `ceiling`, which is a half unless given.
 */
export const SPEED = [
  { label: "first search, median KB", key: "coldKB", ratio: ["1/3", "1/4"] },
  { label: "first search, p90 KB", key: "coldKBp90", ratio: ["1/2", "1/3"] },
  { label: "first search on slow 4G, ms", key: "slow4gMs", ratio: ["2/5", "1/3"] },
  { label: "first search, round trips", key: "roundTrips", limit: [3], digits: 0 },
  { label: "typing, KB", key: "typingKB", ratio: ["1/3", "1/5"] },
  { label: "warm keystroke, p95 ms", key: "warmMsP95", ratio: ["1/20", "1/50"] },
  { label: "build, s", key: "buildS", ratio: ["1/5", "1/8"] },
  { label: "build, peak MB", key: "buildMB", ratio: ["1/6", "1/8"] },
  { label: "output, MB", key: "indexMB", ratio: ["4/5", "2/3"], ceiling: "1/1" },
  { label: "output, files", key: "files", limit: [4999], digits: 0 },
  { label: "runtime (script and wasm), KB sent", key: "runtimeKB", limit: [48, 35] },
  { label: "search box (script and CSS), KB sent", key: "searchBoxKB", limit: [12, 8] },
];

/** MRR@10 on names and collections, as [must, aim]. */
export const RELEVANCE = {
  postgres: [0.875, 0.92],
  python: [0.95, 0.98],
  "office-vi": [0.64, 0.74],
  jdk: [0.983, 0.998],
  cranfield: [0.55, 0.58],
  scifact: [0.666, 0.7],
  "xquad-vi": [0.95, 0.965],
  "xquad-zh": [0.95, 0.965],
};

/** MRR@10 on everyday queries. */
export const EVERYDAY = {
  python: [0.646],
  postgres: [0.666],
  git: [0.6],
  "office-vi": [0.58, 0.7],
};

/** The mean of that score over three of the sites. */
export const EVERYDAY_MEAN = { sites: ["python", "postgres", "git"], bounds: [0.7, 0.76] };

/** MRR@10 on the WordPress site, crawled with no settings. */
export const WORDPRESS = [0.9];

/** The share of Vietnamese queries that lead to one page, however they are typed. */
export const SAME_FIRST_PAGE = [0.9];

/** On the manuals, the mistyped score as a share of the clean one. */
export const MISTYPED_SHARE = [0.95, 0.99];

export const COMPLETE_HITS = [0.95];
