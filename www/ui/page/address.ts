// The page's whole state lives in its address: ?q=backup&f.type=pdf&sort=-date&n=20

import { PAGE_SIZE } from "../common/result-list.ts";

const FILTER_PREFIX = "f.";
/** A link must not make its visitor download the whole index. */
const MAX_RESTORED_HITS = 200;

export type Selection = Record<string, string[]>;

export interface PageState {
  query: string;
  /** The query is not to be corrected. */
  verbatim: boolean;
  filters: Selection;
  sort: string;
  /** How many hits are on show. */
  limit: number;
}

export function readAddress(): PageState {
  const parameters = new URLSearchParams(location.search);
  const filters = [...parameters.keys()]
    .filter((key) => key.startsWith(FILTER_PREFIX))
    .map((key) => [key.slice(FILTER_PREFIX.length), parameters.getAll(key)]);
  const limit = Math.trunc(Number(parameters.get("n"))) || 0;
  return {
    query: parameters.get("q") ?? "",
    verbatim: parameters.get("verbatim") === "1",
    filters: Object.fromEntries(filters),
    sort: parameters.get("sort") ?? "",
    limit: Math.min(Math.max(limit, PAGE_SIZE), MAX_RESTORED_HITS),
  };
}

/** Parameters that are not ours stay as they are. */
export function addressOf({ query, verbatim, filters, sort, limit }: PageState): string {
  const url = new URL(location.href);
  const parameters = url.searchParams;
  for (const key of [...parameters.keys()]) {
    if (key.startsWith(FILTER_PREFIX) || ["q", "verbatim", "sort", "n"].includes(key))
      parameters.delete(key);
  }
  if (query) parameters.set("q", query);
  if (verbatim) parameters.set("verbatim", "1");
  for (const [name, values] of Object.entries(filters)) {
    for (const value of values) parameters.append(FILTER_PREFIX + name, value);
  }
  if (sort) parameters.set("sort", sort);
  if (limit > PAGE_SIZE) parameters.set("n", `${limit}`);
  return url.href;
}
