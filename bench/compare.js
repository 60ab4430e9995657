// Runs Timra and Pagefind side by side, and prints the speed and relevance tables.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { COMMON_OPTIONS, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { hardware } from "./lib/figures.js";
import { measure, PARTS } from "./lib/measure.js";
import { mistypedTable, relevanceTable, speedTable } from "./lib/report.js";
import { prepareSites, SITE_OPTIONS } from "./lib/sites.js";
import { MANUALS } from "./lib/targets.js";

const { values: options } = parseArgs({
  options: {
    ...COMMON_OPTIONS,
    ...SITE_OPTIONS,
    engines: { type: "string" },
    parts: { type: "string" },
    queries: { type: "string" },
    update: { type: "boolean" },
  },
});

function choose(option, known) {
  const chosen = options[option]?.split(",");
  const unknown = chosen?.find((name) => !known.includes(name));
  if (unknown) throw new Error(`--${option} takes ${known.join(", ")}; not ${unknown}`);
  return chosen;
}

const engines = choose("engines", Object.keys(ENGINES)) ?? Object.keys(ENGINES);
const chosenParts = choose("parts", PARTS);
const timra = engines.includes("timra") ? timraBinary(options.timra) : undefined;
const maxQueries = Number(options.queries ?? Number.POSITIVE_INFINITY);

const resultsFile = path.resolve(options.work, "compare.json");
fs.mkdirSync(options.work, { recursive: true });
const results = options.update ? JSON.parse(fs.readFileSync(resultsFile)) : {};

for (const site of prepareSites(options)) {
  const name = path.basename(site);
  const parts = chosenParts ?? (MANUALS.includes(name) ? PARTS : ["build", "quality"]);
  results[name] ??= {};
  for (const engine of engines) {
    console.error(`${name}: ${engine}`);
    const out = path.resolve(options.work, "indexes", `${name}.${engine}`);
    const figures = await measure(engine, { site, out, timra, parts, maxQueries });
    results[name][engine] = { ...results[name][engine], ...figures };
    fs.writeFileSync(resultsFile, JSON.stringify(results, null, 2));
  }
}

const tables = [speedTable, relevanceTable, mistypedTable].map((print) => print(results));
console.log([`Measured on ${hardware()}.\n`, ...tables].filter(Boolean).join("\n"));
