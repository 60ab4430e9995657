// What a build did, as `timra build --report` writes it.

export interface Report {
  /** Whether the output folder now holds this build. */
  published: boolean;
  error: string | null;
  /** Why it failed, as data. */
  causes: { kind: string; [detail: string]: unknown }[];
  /** Whether any output file was written. */
  changed: boolean;
  /** The output folder's absolute path. */
  out: string;
  pages: number;
  files: number;
  bytes: number;
  seconds: number;
  sources: { name: string; crawled: boolean; private: boolean; pages: number }[];
  /** What the crawl took, if there was one. */
  crawl: Record<string, unknown> | null;
  /** The documents that were left out, by reason. */
  skipped: { reason: string; fault: boolean; count: number; documents: SkippedDocument[] }[];
  /** The documents that are indexed, though a part was not read. */
  incomplete: SkippedDocument[];
  warnings: string[];
}

export interface SkippedDocument {
  url: string;
  detail: string;
}

/** A build that published nothing. The message is the binary's. */
export class BuildError extends Error {
  override name = "BuildError";
  /** The binary's exit status, which is 2 for a mistake in the settings. */
  status: number | null;
  report?: Report;

  constructor(message: string, status: number | null, report?: Report) {
    super(message);
    this.status = status;
    this.report = report;
  }
}
