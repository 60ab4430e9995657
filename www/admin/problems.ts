// Words what the server reports as data: why a build failed or warned.

import { type Child, create } from "../ui/common/dom.ts";
import type { Build, Problem } from "./api.ts";
import { formatNumber, text } from "./strings.ts";
import { problem, readableUrl } from "./widgets.ts";

/** Causes whose sentence cannot tell what the system said. */
const VAGUE = ["unreadable", "unwritable", "headers", "start-failed"];

export function describeProblem(cause: Problem): string {
  const { count = 0, total = 0, url = "", reason, status, examples = [] } = cause;
  const answer = status && status >= 400 ? `HTTP ${status}` : "";
  const sentence = text.problems[cause.kind]({
    path: "",
    source: "",
    written: "",
    meant: "",
    ...cause,
    url: readableUrl(url),
    count: formatNumber(count),
    total: formatNumber(total),
    reason: [text.reasons[reason ?? "unreadable"], answer].filter(Boolean).join(", "),
  });
  if (cause.kind === "start-failed") return `${sentence} ${remedy(cause)}`;
  const such = examples.length ? `\n${text.suchAs} ${examples.map(readableUrl).join(", ")}` : "";
  return sentence + such;
}

function remedy({ reason, status }: Problem): string {
  if (reason === "robots" || reason === "outside" || reason === "type")
    return text.remedies[reason];
  return status === 401 || status === 403 ? text.remedies.denied : text.remedies.other;
}

export function explainFailure({ outcome }: Build): Child[] {
  const causes = outcome?.causes ?? [];
  const sentences = causes.length ? causes.map(describeProblem) : [text.unknownFailure];
  const isVague = !causes.length || causes.some(({ kind }) => VAGUE.includes(kind));
  const summary = create("summary", "", {}, text.technicalDetails);
  const details = create("pre", "", { lang: "en" }, outcome?.error);
  return [problem(sentences.join("\n")), isVague && create("details", "", {}, summary, details)];
}
