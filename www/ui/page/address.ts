// The page's whole state lives in its address: ?q=backup&f.type=pdf&min.price=5&sort=-date&n=20

import { writeSearch } from "../common/parameters.ts";
import { PAGE_SIZE } from "../common/result-list.ts";
import type { Range } from "../timra.js";

/** A link must not make its visitor download the whole index. */
const MAX_LINKED_HITS = 200;

/** The chosen values of each filter, or its range. */
export type Selection = Record<string, string[] | Range>;

export interface PageState {
  query: string;
  /** The query is not to be corrected. */
  verbatim: boolean;
  filters: Selection;
  sort: string;
  /** How many hits are on show. */
  limit: number;
}

/** `seenHits` is how many hits the visitor has had on show at this address. */
export function readAddress(seenHits = 0): PageState {
  const parameters = new URLSearchParams(location.search);
  const filters = [...parameters.keys()].flatMap((key): unknown[][] => {
    const [, kind, name] = /^(f|min|max)\.(.+)/s.exec(key) ?? [];
    const [min, max] = ["min", "max"].map((end) => parameters.get(`${end}.${name}`) ?? "");
    if (kind === "f") return [[name, parameters.getAll(key)]];
    return kind && (min || max) ? [[name, { min, max }]] : [];
  });
  const limit = Math.trunc(Number(parameters.get("n"))) || 0;
  return {
    query: parameters.get("q") ?? "",
    verbatim: parameters.get("verbatim") === "1",
    filters: Object.fromEntries(filters),
    sort: parameters.get("sort") ?? "",
    limit: Math.min(Math.max(limit, PAGE_SIZE), Math.max(seenHits, MAX_LINKED_HITS)),
  };
}

/** Parameters that are not ours stay as they are. */
export function addressOf(state: PageState): string {
  const url = new URL(location.href);
  const parameters = url.searchParams;
  for (const key of [...parameters.keys()]) {
    if (/^(f|min|max)\.|^(q|verbatim|sort|n)$/.test(key)) parameters.delete(key);
  }
  writeSearch(parameters, state.query, state);
  if (state.sort) parameters.set("sort", state.sort);
  if (state.limit > PAGE_SIZE) parameters.set("n", `${state.limit}`);
  return url.href;
}
