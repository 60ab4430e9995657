/** Timra's JavaScript API: `import { open } from "/timra/timra.js"`. */

export interface OpenOptions {
  /** The site's root, for links to its pages. Default: the parent of the folder of `timra.js`. */
  root?: string | URL;
}

/** Both ends count. Numbers compare as numbers, and dates are written as `2027-01-31`. */
export interface Range {
  min?: string | number;
  max?: string | number;
}

/** One value, any of several values, or a range. */
export type Filter = string | number | (string | number)[] | Range;

export interface SearchOptions {
  /** How many hits to return. Default: 10. */
  limit?: number;
  /** How many hits to skip. Default: 0. */
  offset?: number;
  /** A page must pass every filter. With a filter or a sort, the query may be empty. */
  filters?: Record<string, Filter>;
  /** A field to order by in place of relevance: `date` ascends, `-date` descends. */
  sort?: string;
  /** Count the results by the values of these filters, or of all of them. */
  facets?: boolean | string[];
  /** Prefer pages in this language. Default: the `lang` of the visitor's page. */
  language?: string;
  /** Prefer this version of a manual: its name, or an address in it. Default: the visitor's address. */
  version?: string;
  /** Search the words as they were typed. A correction is then only a `suggestion`. */
  verbatim?: boolean;
  /** Abandons the search, and the requests that no other search waits for. */
  signal?: AbortSignal;
  /** Called if the result proves to be of a build that the host has replaced. Search again then. */
  onOutdated?: () => void;
}

/** A run of plain text, never markup. */
export interface ExcerptPart {
  text: string;
  match: boolean;
}

export interface Hit {
  /** The page's number in this build of the index. */
  id: number;
  /** Points at the best section. */
  url: string;
  title: string;
  /** The heading over the excerpt, or "". */
  section: string;
  excerpt: ExcerptPart[];
  meta: Record<string, string>;
  score: number;
  /** The query's words that this page lacks. */
  missing: string[];
  /** How many more of the page's sections match; `sections` returns them. */
  otherSections: number;
  /** The same page in the other versions of its manual. `meta.version` names the hit's own. */
  otherVersions: { name: string; url: string }[];
}

export interface Result {
  total: number;
  /** False when only the best part of a very long list was read. */
  totalIsExact: boolean;
  hits: Hit[];
  /** For each filter asked for, the number of results with each value. */
  facets: Record<string, Record<string, number>>;
  /** The query that was searched in place of a misspelt one. */
  correction: string | null;
  /** A query that may have been meant, and was not searched: "Did you mean". */
  suggestion: string | null;
}

export interface Index {
  /** The names that `filters` and `sort` accept. */
  readonly fields: { filters: string[]; sorts: string[] };
  search(query: string, options?: SearchOptions): Promise<Result>;
  /** The other sections of a hit's page that match the query, best first. */
  sections(
    query: string,
    hit: Hit,
    options?: Pick<SearchOptions, "limit" | "verbatim" | "signal">,
  ): Promise<Hit[]>;
}

/** What `open` and searches reject with. The message names the cause and the remedy. */
export interface TimraError extends Error {
  name: "TimraError";
}

export function open(options?: OpenOptions): Promise<Index>;
