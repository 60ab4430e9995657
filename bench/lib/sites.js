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

export const EVERYDAY_SUFFIX = "-everyday.json";
export const EVERYDAY_SITES = fs
  .readdirSync(path.join(PROJECT, "bench/queries"))
  .map((file) => path.basename(file, EVERYDAY_SUFFIX));

function subfolders(folder) {
  return fs
    .readdirSync(folder)
    .filter((name) => fs.statSync(path.join(folder, name)).isDirectory());
}

/**
 * Fetches the chosen sites that are not there yet, and returns their folders. When none is chosen,
 * they are `defaults`, the collections, and any other site in the folder that has judged queries.
 */
export function prepareSites(options, defaults = MANUALS) {
  const folder = path.resolve(options["sites-dir"] ?? path.join(options.work, "sites"));
  const chosen = options.sites?.split(",") ?? [];
  const collections = options.collections ? ["--collections", options.collections] : [];
  const judged = options.collections ? subfolders(options.collections) : [];
  const wanted = chosen.length > 0 ? chosen : [...defaults, ...judged];
  const script = path.join(PROJECT, "bench/sites.py");
  execFileSync("python3", [script, folder, ...wanted, ...collections], { stdio: "inherit" });

  const present = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".queries.json"))
    .map((name) => name.replace(".queries.json", ""));
  const names = chosen.length > 0 ? chosen : new Set([...wanted, ...present]);
  return [...names].map((name) => path.join(folder, name));
}
