// The settings that each form offers. The server checks the values.

export interface Field {
  /** The key in timra.toml, which may be dotted. */
  key: string;
  /** The key of its words, where that differs. */
  words?: string;
  /** `lines` and `checks` hold lists, and `pairs` a table. */
  input: "text" | "number" | "lines" | "pairs" | "select" | "checks" | "switch";
  choices?: string[];
  /** What an absent setting means. A `select` defaults to its first choice. */
  usual?: string | string[];
  example?: string;
  /** Whether a `number` may have decimals. */
  isFraction?: boolean;
  required?: boolean;
  advanced?: boolean;
}

export const LOCATIONS = ["url", "folder", "records", "warc"] as const;
export type Location = (typeof LOCATIONS)[number];

const advanced = (...fields: Field[]): Field[] =>
  fields.map((field) => ({ ...field, advanced: true }));

const NAME: Field = { key: "name", input: "text" };
const EXCLUDE: Field = { key: "exclude", input: "lines" };
const NOINDEX: Field = { key: "noindex", input: "lines" };
const TYPES: Field = {
  key: "types",
  input: "checks",
  choices: ["html", "pdf", "word", "powerpoint", "excel", "markdown", "text"],
  usual: ["html", "pdf", "word"],
  required: true,
};
const PUBLIC_URL: Field = { key: "public_url", input: "text" };
const PAGE_URL: Field = { key: "url", words: "pageUrl", input: "text", required: true };

const READING = advanced(
  { key: "include", input: "lines" },
  { key: "weight", input: "number", isFraction: true, usual: "1" },
  { key: "language", input: "text" },
  { key: "selectors.content", input: "text" },
  { key: "selectors.exclude", input: "lines" },
  { key: "selectors.title", input: "text" },
  { key: "selectors.date", input: "text" },
  { key: "selectors.filters", input: "pairs" },
  { key: "charset", input: "text" },
);

export function sourceFields(location: Location): Field[] {
  if (location !== "url") {
    // Files have no address of their own for results to link to.
    const address =
      location === "folder"
        ? { ...PUBLIC_URL, words: "folderUrl" }
        : { ...PUBLIC_URL, advanced: true };
    const place: Field = { key: location, input: "text", required: true };
    return [place, address, NAME, TYPES, EXCLUDE, ...advanced(NOINDEX), ...READING];
  }
  return [
    { key: "url", input: "lines", example: "https://example.com/" },
    NAME,
    { key: "scope", input: "select", choices: ["path", "host", "domain"] },
    TYPES,
    NOINDEX,
    EXCLUDE,
    ...advanced(
      { key: "sitemap", input: "lines" },
      { key: "max_depth", input: "number" },
      { key: "max_pages", input: "number" },
      { key: "external_hops", input: "number", usual: "0" },
      PUBLIC_URL,
    ),
    ...READING,
    ...advanced(
      { key: "headers", input: "pairs" },
      { key: "publish_private_pages", input: "switch" },
    ),
  ];
}

export const CRAWL_FIELDS: Field[] = [
  { key: "mode", input: "select", choices: ["incremental", "batch"] },
  { key: "revisit", input: "select", choices: ["always", "adaptive"] },
  { key: "order", input: "select", choices: ["breadth-first", "depth-first", "best-first"] },
  { key: "concurrency", input: "number", usual: "4" },
  { key: "delay", input: "text", usual: "0s" },
  { key: "contact", input: "text" },
  ...advanced(
    { key: "bandwidth", input: "text" },
    { key: "timeout", input: "text", usual: "30s" },
    { key: "retries", input: "number", usual: "3" },
    { key: "keep_failing", input: "text", usual: "7d" },
  ),
];

export const OUTPUT_FIELDS: Field[] = [
  { key: "out", input: "text" },
  { key: "base_url", input: "text" },
  { key: "single_file", input: "switch" },
  ...advanced(
    { key: "links", input: "select", choices: ["usual", "clean", "files"] },
    { key: "recency", input: "number", isFraction: true, usual: "1" },
  ),
];

export const TUNING_FIELDS = {
  pin: [{ key: "query", input: "lines", required: true }, PAGE_URL],
  synonyms: [{ key: "synonyms", words: "words", input: "lines", required: true }],
  entry: [
    { key: "title", input: "text", required: true },
    PAGE_URL,
    { key: "description", input: "text" },
  ],
  boost: [
    { key: "path", input: "lines", required: true },
    { key: "weight", input: "number", isFraction: true, required: true },
  ],
} satisfies Record<string, Field[]>;
