// What is missing from the search, and what to do about it.

import { type Child, create, fill } from "../../ui/common/dom.ts";
import { api, type Link, type Problem, type Report } from "../api.ts";
import { describeProblem } from "../problems.ts";
import { build, dataVersion } from "../state.ts";
import { formatNumber, text } from "../strings.ts";
import { card, hint, latestOnly, outsideLink, problem, readableUrl } from "../widgets.ts";
import { linkButton } from "./link-detail.ts";
import type { View } from "./view.ts";

const LINKS_SHOWN = 5;
const DOCUMENTS_SHOWN = 100;
/** Rules that may keep out a page which its owner wants found. */
const DOUBTFUL_RULES = /duplicate|robots|encrypted/;

export function attentionView(): View {
  const element = create("div", "stack");
  const load = latestOnly(
    findings,
    (cards) => fill(element, ...cards),
    (message) => fill(element, problem(message)),
  );
  dataVersion.watch(() => element.isConnected && load());
  return { element, enter: load };
}

async function findings(): Promise<Child[]> {
  const [stored, report] = await Promise.all([api.links({}, 0, 0), api.report()]);
  const reasons = Object.keys(text.advice).filter((reason) => stored.reasons[reason]);
  const { state, outcome } = build.value;
  const cards = [
    ...(state === "failed" ? [failureCard(outcome?.causes ?? [])] : []),
    ...(report?.warnings.length ? [warningsCard(report.warnings)] : []),
    ...(report?.incomplete.length
      ? [listCard(text.incomplete, report.incomplete, report.incomplete.length)]
      : []),
    ...(await Promise.all(reasons.map(linksCard))),
    ...(report?.skipped ?? []).flatMap((group) => documentsCard(group, stored.total > 0)),
  ];
  // Only a whole build has looked at every source.
  const verdict = report && state === "published" ? text.allWell : text.buildToSee;
  return cards.length ? cards : [create("p", "card empty", {}, verdict)];
}

function counted(title: string, count: number): HTMLElement {
  return create("span", "", {}, title, " ", create("span", "badge", {}, formatNumber(count)));
}

function rows(items: Child[][]): HTMLElement {
  const row = (item: Child[]): HTMLElement =>
    create("li", "", {}, create("div", "grow", {}, ...item));
  return create("ul", "rows", {}, ...items.map(row));
}

function failureCard(causes: Problem[]): HTMLElement {
  const sentences = causes.length ? causes.map(describeProblem) : [text.unknownFailure];
  return card(text.lastBuildFailed, [], rows(sentences.map((it) => [it])));
}

function warningsCard(warnings: Report["warnings"]): HTMLElement {
  const items = warnings.map(({ message, cause }) => [cause ? describeProblem(cause) : message]);
  return card(counted(text.warnings, warnings.length), [], rows(items));
}

async function linksCard(reason: string): Promise<HTMLElement> {
  const { links, total } = await api.links({ reason }, 0, LINKS_SHOWN);
  const all = create("a", "", { href: `#links?reason=${reason}` }, text.showAll);
  const title = counted(text.reasons[reason] ?? reason, total);
  return card(title, [all], hint(text.advice[reason]), rows(links.map(describeLink)));
}

function describeLink(link: Link): Child[] {
  const note = hint(link.detail);
  if (link.referrer) {
    note.append(`${link.detail && " · "}${text.linkedFrom} `, outsideLink(link.referrer) as Node);
  }
  return [linkButton(link), note];
}

/** Crawled documents are left to the cards of the store, where they can be acted on. */
function documentsCard(group: Report["skipped"][number], hasStore: boolean): HTMLElement[] {
  const documents = group.documents.filter(({ url }) => !(hasStore && /^https?:/.test(url)));
  if (!documents.length || !(group.fault || DOUBTFUL_RULES.test(group.reason))) return [];
  const count = documents.length === group.documents.length ? group.count : documents.length;
  const { reason } = group;
  const title = text.skipLabels[reason] ?? reason.charAt(0).toUpperCase() + reason.slice(1);
  return [listCard(title, documents, count)];
}

function listCard(title: string, documents: Report["incomplete"], count: number): HTMLElement {
  const shown = documents.slice(0, DOCUMENTS_SHOWN);
  const list = rows(shown.map(({ url, detail }) => [readableUrl(url), hint(detail)]));
  const more = count > shown.length && hint(text.andMore(formatNumber(count - shown.length)));
  return card(counted(title, count), [], list, more);
}
