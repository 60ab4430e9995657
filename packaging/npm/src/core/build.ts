// `build`: hands settings and records to the binary, and returns its report.

import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { run } from "./binary.ts";
import type { BuildOptions } from "./options.ts";
import { BuildError, type Report } from "./report.ts";
import { loadProject, overlay, type Project, resolve } from "./settings.ts";

/** Records are written in pieces of about this many characters. */
const CHUNK_LENGTH = 1 << 16;

/** Indexes the sources and records. Rejects with a `BuildError` if nothing was published. */
export async function build(options: BuildOptions = {}): Promise<Report> {
  return buildProject(await loadProject(options), options);
}

export async function buildProject(project: Project, options: BuildOptions): Promise<Report> {
  const { records, config: _, cwd = ".", offline, allow_loss, ...keys } = options;
  const named = resolve(keys, cwd);
  if (records && !named.source.some((it) => it.records === "-")) {
    const listed = named.source.length > 0 ? [] : project.settings.source;
    named.source.push(...listed.filter((it) => !it.disabled && it.records !== "-"));
    named.source.push({ records: "-" });
  }
  const settings = overlay(project.settings, named);

  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "timra-"));
  const reportFile = path.join(scratch, "report.json");
  const settingsFile = path.join(scratch, "settings.json");
  try {
    await fs.writeFile(settingsFile, JSON.stringify(settings));
    const args = ["build", "--quiet", "--settings", settingsFile, "--report", reportFile];
    if (offline) args.push("--offline");
    if (allow_loss) args.push("--allow-loss");
    const { status, message } = await run(args, project.home, jsonLines(records ?? []));
    const report = await fs.readFile(reportFile, "utf8").then(JSON.parse, () => undefined);
    if (status !== 0) throw new BuildError(message, status, report);
    return { ...report, out: path.resolve(project.home, report.out) };
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

async function* jsonLines(records: NonNullable<BuildOptions["records"]>): AsyncIterable<string> {
  let chunk = "";
  for await (const record of records) {
    chunk += `${JSON.stringify(record)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
