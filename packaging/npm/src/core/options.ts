// The settings of a build. The keys of timra.toml keep their names; see docs/configuration.md.

export type OneOrMany<T> = T | T[];

export type DocumentType = "html" | "pdf" | "word" | "powerpoint" | "excel" | "markdown" | "text";

export interface Selectors {
  content?: string;
  exclude?: OneOrMany<string>;
  title?: string;
  date?: string;
  filters?: Record<string, string>;
}

/** How a source's documents are chosen and read. */
export interface SourceSettings {
  name?: string;
  include?: OneOrMany<string>;
  exclude?: OneOrMany<string>;
  noindex?: OneOrMany<string>;
  types?: OneOrMany<DocumentType>;
  weight?: number;
  language?: string;
  charset?: string;
  selectors?: Selectors;
  public_url?: string;
  publish_private_pages?: boolean;
}

/** A `[[source]]` table. It has one location: `url` or `sitemap`, `folder`, `records` or `warc`. */
export interface Source extends SourceSettings {
  url?: OneOrMany<string>;
  sitemap?: OneOrMany<string>;
  folder?: string;
  records?: string;
  warc?: string;
  disabled?: boolean;
  scope?: "path" | "host" | "domain";
  external_hops?: number;
  max_depth?: number;
  max_pages?: number;
  /** Each header with the name of the environment variable that holds its value. */
  headers?: Record<string, string>;
}

export interface CrawlSettings {
  mode?: "incremental" | "batch";
  revisit?: "always" | "adaptive";
  order?: "breadth-first" | "depth-first" | "best-first";
  concurrency?: number;
  delay?: string | number;
  bandwidth?: string | number;
  timeout?: string | number;
  retries?: number;
  keep_failing?: string | number;
  contact?: string;
}

/** The top level of timra.toml. */
export interface Settings {
  /** Folders, URLs, `.jsonl` or `.warc` files, or tables. Default: those in timra.toml. */
  source?: OneOrMany<string | Source>;
  /** The output folder. Default: `FOLDER/timra` for one folder, else `timra`. */
  out?: string;
  base_url?: string;
  links?: "clean" | "files";
  memory?: string | number;
  prune?: number;
  recency?: number;
  single_file?: boolean;
  synonyms?: string[][];
  crawl?: CrawlSettings;
  boost?: { path: OneOrMany<string>; weight: number }[];
  pin?: { query: OneOrMany<string>; url: string }[];
  entry?: { url: string; title: string; description?: string }[];
}

/** A page that no file holds; see docs/content.md. */
export interface PageRecord {
  /** An http(s) address, or a path from the site's root. */
  url: string;
  title?: string;
  /** Plain text. Blank lines separate paragraphs. */
  text?: string;
  html?: string;
  language?: string;
  meta?: RecordValues;
  filters?: RecordValues;
  sort?: RecordValues;
}

export type RecordValues = Record<string, OneOrMany<string | number | boolean>>;

export type Records = Iterable<PageRecord> | AsyncIterable<PageRecord>;

export interface BuildOptions extends Settings {
  /** Pages to index besides the sources. They are read one at a time. */
  records?: Records;
  /** The file that these options add to, or `false` for none. Default: `timra.toml`, if any. */
  config?: string | false;
  /** Where relative paths start, and timra.toml is. Default: the working directory. */
  cwd?: string;
  /** Rebuild crawled sources from what the last crawl stored, with no request. */
  offline?: boolean;
  /** Publish even if visitors would lose many pages. */
  allow_loss?: boolean;
}
