// Measures the one-file edition: its size, and the time from opening a page to its first hits.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launchChromium } from "../tests/browser/support/launch.js";
import { COMMON_OPTIONS, measureBuild, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { figure, hardware, quantile, table } from "./lib/figures.js";
import { judgedQueries } from "./lib/judging.js";
import { prepareSites, SITE_OPTIONS } from "./lib/sites.js";

const LOADS = 5;

const { values: options } = parseArgs({
  options: { ...COMMON_OPTIONS, ...SITE_OPTIONS, sites: { type: "string", default: "postgres" } },
});
const timra = timraBinary(options.timra);
const browser = await launchChromium();

async function timeFirstSearch(page, query) {
  const tab = await browser.newPage();
  await tab.goto(pathToFileURL(page).href);
  const ms = await tab.evaluate(async (query) => {
    await (await window.timra.open()).search(query);
    return performance.now();
  }, query);
  await tab.close();
  return ms;
}

const rows = [];
for (const site of prepareSites(options)) {
  const name = path.basename(site);
  const out = path.resolve(options.work, "indexes", `${name}.offline`);
  const command = ENGINES.timra.command({ site, out, timra });
  const { buildS } = measureBuild([...command, "--single-file"], out);
  const page = path.join(out, "bench.html");
  fs.writeFileSync(page, '<meta charset="utf-8"><script src="timra-offline.js"></script>');

  const times = [];
  for (const { query } of judgedQueries(site).slice(0, LOADS)) {
    times.push(await timeFirstSearch(page, query));
  }
  const { size } = fs.statSync(path.join(out, "timra-offline.js"));
  rows.push([name, figure(size / 1e6), figure(buildS), figure(quantile(times, 0.5))]);
}
await browser.close();

console.log(`Measured on ${hardware()}.\n`);
console.log(table(["One file", "MB", "Build, s", "Page load to first hits, median ms"], rows));
