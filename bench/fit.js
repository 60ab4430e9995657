// Builds the judged sites, and runs engine/examples/fit on them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { COMMON_OPTIONS, measureBuild, PROJECT, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { EVERYDAY_SITES, EVERYDAY_SUFFIX, prepareSites, SITE_OPTIONS } from "./lib/sites.js";
import { MANUALS } from "./lib/targets.js";

/** How much a set counts, where not 2. These are the sets nearest to their targets. */
const EMPHASIS = {
  "office-vi-everyday.json": 4,
  "postgres.queries.json": 4,
  "python.queries.json": 3,
  "git.queries.json": 3,
  "scifact.queries.json": 7,
};
const UNFINISHED_EMPHASIS = 0.3;

const { values: options, positionals } = parseArgs({
  options: { ...COMMON_OPTIONS, ...SITE_OPTIONS },
  allowPositionals: true,
});
const timra = timraBinary(options.timra);

/** Topics with their last word cut short, so that a fit does not trade away search as you type. */
function unfinished(file) {
  return JSON.parse(fs.readFileSync(file)).flatMap(({ query, kind, pages }) => {
    const letters = query.split(" ").at(-1).length;
    const typed = query.slice(0, -Math.floor(letters * 0.4));
    return kind === "topic" && letters >= 6 ? [{ query: typed, pages }] : [];
  });
}

const sets = prepareSites(options, [...MANUALS, ...EVERYDAY_SITES]).flatMap((site) => {
  const index = path.resolve(options.work, "indexes", path.basename(site));
  measureBuild(ENGINES.timra.command({ site, out: index, timra }), index);
  const files = [site + EVERYDAY_SUFFIX, `${site}.queries.json`].filter(fs.existsSync);
  const judged = files.map((file) => [file, EMPHASIS[path.basename(file)] ?? 2]);
  const typing = files.flatMap(unfinished);
  if (typing.length > 0) {
    fs.writeFileSync(`${index}-unfinished.json`, JSON.stringify(typing));
    judged.push([`${index}-unfinished.json`, UNFINISHED_EMPHASIS]);
  }
  return judged.map((set) => [index, ...set].join(":"));
});

const example = ["-p", "timra-engine", "--features", "fitting", "--example", "fit"];
execFileSync("cargo", ["run", "--release", "--locked", ...example, "--", ...positionals, ...sets], {
  cwd: PROJECT,
  stdio: "inherit",
});
