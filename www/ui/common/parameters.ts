// How the results page's address holds a search: ?q=backup&f.type=pdf&min.date=2026-01-01

import type { SearchOptions } from "../timra.js";

export function writeSearch(
  parameters: URLSearchParams,
  query: string,
  { verbatim, filters }: SearchOptions,
): void {
  if (query) parameters.set("q", query);
  if (verbatim) parameters.set("verbatim", "1");
  for (const [name, filter] of Object.entries(filters ?? {})) {
    for (const value of [filter ?? []].flat()) {
      if (typeof value !== "object") parameters.append(`f.${name}`, `${value}`);
      for (const end of ["min", "max"] as const) {
        const bound = `${Object(value)[end] ?? ""}`;
        if (bound) parameters.set(`${end}.${name}`, bound);
      }
    }
  }
}
