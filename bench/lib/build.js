import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** The options that every benchmark takes, for `parseArgs`. */
export const COMMON_OPTIONS = {
  timra: { type: "string" },
  work: { type: "string", default: path.join(PROJECT, "target/bench") },
};

/** The binary that was named, or else a fresh release build. */
export function timraBinary(named) {
  if (named) return path.resolve(named);
  const build = ["build", "--release", "--locked", "--package", "timra"];
  execFileSync("cargo", build, { cwd: PROJECT, stdio: "inherit" });
  return path.join(PROJECT, "target/release/timra");
}

/** Measures a whole process that builds into an empty `out`, with no state from an earlier run. */
export function measureBuild(command, out) {
  fs.rmSync(out, { recursive: true, force: true });
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "timra-bench-"));
  const options = { encoding: "utf8", cwd, maxBuffer: 1 << 28 };
  const run = spawnSync("/usr/bin/time", ["-f", "%e %U %S %M", ...command], options);
  fs.rmSync(cwd, { recursive: true });
  if (run.error) throw new Error(`GNU time is needed at /usr/bin/time: ${run.error.message}`);
  if (run.status !== 0) throw new Error(`the build failed: ${run.stderr.slice(-600)}`);

  const [wall, user, system, peakKb] = run.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  const sizes = fs
    .readdirSync(out, { recursive: true })
    .map((name) => fs.statSync(path.join(out, name)))
    .filter((entry) => entry.isFile())
    .map((entry) => entry.size);
  return {
    buildS: wall,
    buildCpuS: user + system,
    buildMB: peakKb / 1024,
    files: sizes.length,
    indexMB: sizes.reduce((sum, size) => sum + size, 0) / 1e6,
    largestFileMB: sizes.reduce((a, b) => Math.max(a, b)) / 1e6,
  };
}
