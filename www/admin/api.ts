// The admin server's JSON API. URLs are relative, because the page's own path holds the token.

import type { Hit, Result } from "../src/timra.d.ts";
import type { ProblemKind } from "./strings/problems.ts";
import { text } from "./strings.ts";

export type TableKind = "top" | "crawl" | "source" | "boost" | "pin" | "entry";
export type Values = Record<string, unknown>;

/** One table of timra.toml. An edit names it by `id`, which changes when its values do. */
export interface Table {
  id: { kind: TableKind; revision: string };
  position: number;
  values: Values;
}

export interface Config {
  file: string;
  mistake: { line: number; message: string } | null;
  tables: Table[];
  sourceNames: string[];
  /** Not known while the file has a mistake. */
  output: { folder: string; url: string; tags: string[] } | null;
}

export type Edit =
  | { action: "add"; kind: TableKind; values: Values }
  | { action: "set"; table: Table["id"]; values: Values }
  | { action: "remove"; table: Table["id"] };

export const QUEUES = ["waiting", "running", "complete", "error"] as const;
export type Queue = (typeof QUEUES)[number];

/** Why a build failed or warned. Which parts it has depends on its kind. */
export interface Problem {
  kind: ProblemKind;
  path?: string;
  source?: string;
  url?: string;
  written?: string;
  meant?: string;
  count?: number;
  total?: number;
  reason?: string | null;
  status?: number | null;
  examples?: string[];
}

export interface Outcome {
  error: string | null;
  causes: Problem[];
  warnings: Problem[];
  pages: number;
  bytes: number;
  seconds: number;
}

export interface Build {
  number: number;
  state: "idle" | "running" | "paused" | "stopping" | "stopped" | "failed" | "published";
  phase?: "reading" | "indexing" | "done";
  documents?: number;
  expected?: number | null;
  queues: Partial<Record<Queue | "rate" | "bytes", number>>;
  outcome?: Outcome | null;
  /** Whether there are changes that only a new build will put in the index. */
  needsBuild?: boolean;
}

export interface Report {
  warnings: { message: string; cause: Problem | null }[];
  incomplete: { url: string; detail: string }[];
  skipped: {
    reason: string;
    fault: boolean;
    count: number;
    documents: { url: string; detail: string }[];
  }[];
}

export interface Link {
  id: number;
  url: string;
  source: string;
  state: Queue;
  status: number | null;
  reason: string | null;
  detail: string;
  indexed: boolean;
  depth: number;
  in_links: number;
  referrer: string | null;
  size: number | null;
  checked_at: number | null;
  changed_at: number | null;
}

export interface LinkFilter {
  text?: string;
  state?: string;
  reason?: string;
  source?: string;
  status?: number;
}

export interface LinkList {
  links: Link[];
  total: number;
  reasons: Record<string, number>;
}

export interface LinkDetail {
  link: Link;
  referrers: string[];
  text: { title: string; blocks: { text: string; isHeading: boolean }[]; isCut: boolean } | null;
}

export const LINK_ACTIONS = ["refetch", "retry", "exclude", "delete"] as const;
export type LinkAction = (typeof LINK_ACTIONS)[number];
export type LinkChoice = { ids: number[] } | { query: LinkFilter; except: number[] };

/** A score is the sum of these, times the factors. */
export const SCORE_PARTS = ["title", "heading", "passage", "page", "links"] as const;
export const SCORE_FACTORS = ["coverage", "prior"] as const;
export type ScoreTerm = (typeof SCORE_PARTS | typeof SCORE_FACTORS)[number];

export interface ExplainedHit extends Hit {
  explain: Record<ScoreTerm, number> & { pinned: boolean };
}

export interface ExplainedResult extends Result {
  hits: ExplainedHit[];
  terms: { word: string; role: string; pages: number }[];
  /** Where a hit whose URL is only a path can be opened. */
  viewer: string;
}

/** A refusal by the server. `key` is the dotted key of the setting at fault, if there is one. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly key = "",
    /** Whether the message is in the page's own words. */
    readonly isWorded = false,
  ) {
    super(message);
  }
}

async function request<Answer>(path: string, options?: RequestInit): Promise<Answer> {
  const response = await fetch(`api/${path}`, options).catch(() => undefined);
  if (!response || response.status === 401) throw new Refusal(text.serverGone);
  if (response.ok) return response.json();
  if (response.status === 409) throw new Refusal(text.conflict);
  const isJson = response.headers.get("content-type") === "application/json";
  const answer = isJson ? await response.json() : { message: await response.text() };
  const { message, key, kind, subject, cause } = answer;
  const words = cause
    ? text.problems[cause.kind as ProblemKind](cause)
    : text.refusals[kind]?.(subject);
  throw new Refusal(words ?? message, key, !!words);
}

function get<Answer>(path: string, query: object = {}): Promise<Answer> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return request(`${path}?${new URLSearchParams(given)}`);
}

function post<Answer>(path: string, body: object): Promise<Answer> {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export const api = {
  config: () => get<Config>("config"),
  edit: (edit: Edit) => post<Config & { unusedPatterns: string[] }>("config/edit", edit),
  build: () => get<Build>("build"),
  report: () => get<Report | null>("build/report"),
  steer: (action: "start" | "pause" | "resume" | "stop", allowLoss = false) =>
    post<Build>("build/steer", { action, allowLoss }),
  links: (filter: LinkFilter, offset: number, limit: number) =>
    get<LinkList>("links", { ...filter, offset, limit }),
  link: (id: number) => get<LinkDetail>("links/one", { id }),
  editLinks: (action: LinkAction, choice: LinkChoice) =>
    post<{ changed: number }>("links/edit", { action, ...choice }),
  search: (query: string) => get<ExplainedResult | null>("search", { query }),
};
