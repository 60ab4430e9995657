import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PROJECT } from "./build.js";
import { MANUALS } from "./targets.js";

/** The options of the benchmarks that run on real sites, for `parseArgs`. */
export const SITE_OPTIONS = {
  "sites-dir": { type: "string" },
  collections: { type: "string" },
  sites: { type: "string" },
};

/** Fetches the chosen sites that are not there yet, and returns their folders. */
export function prepareSites(options) {
  const folder = path.resolve(options["sites-dir"] ?? path.join(options.work, "sites"));
  const chosen = options.sites?.split(",") ?? [];
  const collections = options.collections ? ["--collections", options.collections] : [];
  const script = path.join(PROJECT, "bench/sites.py");
  execFileSync("python3", [script, folder, ...chosen, ...collections], { stdio: "inherit" });

  const present = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".queries.json"))
    .map((name) => name.replace(".queries.json", ""));
  const names = chosen.length > 0 ? chosen : new Set([...MANUALS, ...present]);
  return [...names].map((name) => path.join(folder, name));
}
