// Starts, pauses and stops a build, and shows its four queues.

import { type Child, create, fill } from "../../ui/common/dom.ts";
import { type Build, type Problem, QUEUES } from "../api.ts";
import { describeProblem, explainFailure } from "../problems.ts";
import { build, config, isBuilding, steer, tablesOf } from "../state.ts";
import { formatNumber, formatSize, text } from "../strings.ts";
import { button, confirmed, hint } from "../widgets.ts";

const GAPS = ["stale", "start-failed", "empty-source"];

export function buildPanel(): HTMLElement {
  const heading = create("h2", "", { "aria-live": "polite" });
  const detail = hint("");
  const failure = create("div", "failure");
  const bar = create("progress", "", { "aria-label": text.build });
  const counters = QUEUES.map((queue) => counter(text.queues[queue], `#links?state=${queue}`));
  const rate = counter(text.rate);
  const queues = create("div", "queues", {}, ...[...counters, rate].map((it) => it.element));

  // One button in turn starts, pauses and resumes, so that it keeps the focus.
  const mainAction = (): "start" | "pause" | "resume" => {
    if (!isBuilding()) return "start";
    return build.value.state === "paused" ? "resume" : "pause";
  };
  const main = button("", () => steer(mainAction()), "primary");
  const stop = button(text.buildActions.stop, () => steer("stop"));
  const summary = create("div", "", {}, heading, detail);
  const header = create("header", "", {}, summary, create("div", "actions", {}, stop, main));
  const element = create("section", "card build", { "aria-label": text.build }, header);
  element.append(bar, failure, queues);

  const show = (): void => {
    const status = build.value;
    const sources = tablesOf("source").filter((source) => !source.values.disabled);
    const building = isBuilding();
    const isBroken = !building && !config.value.output;
    const gaps = status.state === "published" ? gapsOf(status) : [];
    element.dataset.state = gaps.length || isBroken ? "doubtful" : status.state;
    const isStale = gaps.some(({ kind }) => kind === "stale");
    const standing = isStale ? text.builtStale : text.buildStates[status.state];
    const title = isBroken ? text.cannotBuild : standing;
    if (heading.textContent !== title) heading.textContent = title;
    const obstacle = isBroken ? text.mendConfig : !sources.length && text.addSourceFirst;
    detail.textContent = (!building && obstacle) || describe(status);
    main.textContent = text.buildActions[mainAction()];
    main.disabled = building ? status.state === "stopping" : !!obstacle;
    stop.hidden = bar.hidden = !building;
    showProgress(bar, status);
    const cautions = gaps.map((gap) => create("p", "caution", {}, describeProblem(gap)));
    fill(failure, ...(status.state === "failed" ? failureAndWayOn(status) : cautions));

    const isCrawled = sources.some(({ values }) => values.url || values.sitemap);
    queues.hidden = !isCrawled || isBroken;
    for (const [at, queue] of QUEUES.entries()) counters[at]?.show(status.queues[queue] ?? 0);
    rate.show(status.state === "running" ? (status.queues.rate ?? 0) : 0);
  };
  build.watch(show);
  config.watch(show);
  return element;
}

function counter(label: string, href?: string): { element: HTMLElement; show(n: number): void } {
  const number = create("strong", "");
  const element = create(href ? "a" : "div", "counter", { href }, number, " ", label);
  const show = (value: number): void => {
    number.textContent = formatNumber(value, value < 10 ? 1 : 0);
  };
  return { element, show };
}

function describe(status: Build): string {
  const { state, outcome, documents = 0, queues } = status;
  if (isBuilding(status)) {
    if (status.phase === "indexing") return text.indexing;
    if (queues.bytes) return text.downloaded(formatSize(queues.bytes));
    return text.reading(formatNumber(documents));
  }
  if (status.needsBuild) return text.needsBuild;
  if (state === "stopped") return text.stoppedDetail;
  if (state === "failed") return "";
  if (!outcome) return text.idleDetail;
  const { pages, bytes, seconds } = outcome;
  return text.built(formatNumber(pages), formatSize(bytes), formatNumber(seconds, 2));
}

function showProgress(
  bar: HTMLProgressElement,
  { phase, queues, documents, expected }: Build,
): void {
  const { waiting = 0, running = 0, complete = 0, error = 0 } = queues;
  const isCrawling = waiting + running > 0;
  const done = isCrawling ? complete + error : (documents ?? 0);
  const total = isCrawling ? done + waiting + running : expected;
  if (total && phase === "reading") bar.value = done / total;
  else bar.removeAttribute("value");
}

/** Why a published search is less than it seems. */
function gapsOf({ outcome }: Build): Problem[] {
  return (outcome?.warnings ?? []).filter(({ kind }) => GAPS.includes(kind));
}

function failureAndWayOn(status: Build): Child[] {
  const anyway = async (): Promise<void> => {
    if (await confirmed(text.allowLoss, text.confirmLoss)) await steer("start", true);
  };
  const isRefused = status.outcome?.causes.some(({ kind }) => kind === "loss-refused");
  return [...explainFailure(status), isRefused && button(text.allowLoss, anyway, "danger")];
}
