// What the server last said about the config and the build, kept fresh by polling.

import { api, type Build, type Config, type Edit, type Table, type TableKind } from "./api.ts";
import { describeProblem } from "./problems.ts";
import { notify } from "./widgets.ts";

const BUSY_POLL_MS = 300;
const IDLE_POLL_MS = 1500;

/** Tells its listeners only of real changes, so that polling does not disturb focus. */
class Watched<Value> {
  #listeners: ((value: Value) => void)[] = [];

  constructor(public value: Value) {}

  set(value: Value): void {
    if (JSON.stringify(value) === JSON.stringify(this.value)) return;
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  /** Calls `listener` now, and after each change. */
  watch(listener: (value: Value) => void): void {
    this.#listeners.push(listener);
    listener(this.value);
  }
}

export const config = new Watched<Config>({
  file: "",
  mistake: null,
  tables: [],
  sourceNames: [],
  output: null,
});
export const build = new Watched<Build>({ number: 0, state: "idle", queues: {} });
/** Changes when a build ends, or the stored links are edited. */
export const dataVersion = new Watched(0);
/** Why the server cannot be polled. Empty while all is well. */
export const outage = new Watched("");

/** Counts the user's own changes, so that a poll that was overtaken by one is dropped. */
let changes = 0;
let lastEndedBuild = 0;
let timer: number | undefined;

export function isBuilding({ state }: Build = build.value): boolean {
  return state === "running" || state === "paused" || state === "stopping";
}

export function tablesOf(kind: TableKind): Table[] {
  return config.value.tables.filter((table) => table.id.kind === kind);
}

export async function save(edit: Edit): Promise<void> {
  const { unusedPatterns, ...saved } = await api.edit(edit);
  changes++;
  config.set(saved);
  const written = unusedPatterns.join(", ");
  if (written) notify(describeProblem({ kind: "unused-pattern", written }), "failed");
  poll();
}

export async function steer(...order: Parameters<typeof api.steer>): Promise<void> {
  const status = await api.steer(...order);
  changes++;
  showBuild(status);
  pollSoon();
}

export async function poll(): Promise<void> {
  const changesBefore = changes;
  try {
    const [latestConfig, latestBuild] = await Promise.all([api.config(), api.build()]);
    if (changes === changesBefore) {
      config.set(latestConfig);
      showBuild(latestBuild);
    }
    outage.set("");
  } catch (error) {
    outage.set((error as Error).message);
  }
  pollSoon();
}

function pollSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(poll, isBuilding() ? BUSY_POLL_MS : IDLE_POLL_MS);
}

function showBuild(status: Build): void {
  build.set(status);
  if (!isBuilding() && status.number !== lastEndedBuild) {
    lastEndedBuild = status.number;
    dataVersion.set(dataVersion.value + 1);
  }
}
