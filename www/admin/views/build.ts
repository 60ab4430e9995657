// Starts, pauses and stops a build, and shows its four queues.

import { create, fill } from "../../ui/common/dom.ts";
import { type Build, QUEUES } from "../api.ts";
import { build, config, isBuilding, needsBuild, steer, tablesOf } from "../state.ts";
import { formatNumber, formatSize, text } from "../strings.ts";
import { button, hint, problem } from "../widgets.ts";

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
    element.dataset.state = status.state;
    const title = text.buildStates[status.state];
    if (heading.textContent !== title) heading.textContent = title;
    detail.textContent = building || sources.length ? describe(status) : text.addSourceFirst;
    main.textContent = text.buildActions[mainAction()];
    main.disabled = building ? status.state === "stopping" : !sources.length;
    stop.hidden = bar.hidden = !building;
    showProgress(bar, status);
    fill(failure, ...(status.state === "failed" ? explainFailure(status) : []));

    queues.hidden = !sources.some(({ values }) => values.url || values.sitemap);
    for (const [at, queue] of QUEUES.entries()) counters[at]?.show(status.queues[queue] ?? 0);
    rate.show(status.state === "running" ? (status.queues.rate ?? 0) : 0);
  };
  build.watch(show);
  config.watch(show);
  needsBuild.watch(show);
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
  if (needsBuild.value) return text.needsBuild;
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

function explainFailure({ outcome }: Build): HTMLElement[] {
  const error = outcome?.error ?? "";
  // The server's advice is to pass a flag, which here is a button.
  const [cause = "", override] = error.split(/[^.\n]*pass --allow-loss\./);
  const anyway = button(text.allowLoss, () => steer("start", true), "danger");
  return override === undefined ? [problem(error)] : [problem(cause), anyway];
}
