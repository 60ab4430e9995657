// What the sentences for a build's problems are made from.

export type ProblemKind =
  | "no-source"
  | "no-page"
  | "out-is-file"
  | "older-index"
  | "pattern-names-folder"
  | "unreadable"
  | "unwritable"
  | "headers"
  | "store-busy"
  | "store-damaged"
  | "store-newer"
  | "start-failed"
  | "sign-in"
  | "loss"
  | "failing"
  | "loss-refused"
  | "stale"
  | "empty-source"
  | "resumed"
  | "unused-pin"
  | "unused-pattern";

type Part = "path" | "source" | "url" | "written" | "meant" | "count" | "total" | "reason";

export type ProblemWords = Record<ProblemKind, (parts: Record<Part, string>) => string>;
/** What to do about a start address, by why it failed. */
export type Remedies = Record<"robots" | "outside" | "type" | "denied" | "other", string>;
/** By the kind of a refused request. */
export type RefusalWords = Record<string, (subject: string) => string>;
