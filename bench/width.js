// Times each search feature through the command line, the JavaScript API and the UI.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";
import { searchTimra, withBrowser } from "./lib/browser.js";
import { COMMON_OPTIONS, measureBuild, PROJECT, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { features } from "./lib/features.js";
import { figure, hardware, quantile, table } from "./lib/figures.js";
import { generateSite } from "./lib/generated-site.js";
import { kilobytes } from "./lib/host.js";
import { judgedQueries } from "./lib/judging.js";
import { prepareSites, SITE_OPTIONS } from "./lib/sites.js";
import { mountUi, timeUi } from "./lib/ui.js";

const COLUMNS = {
  total: "Results",
  kb: "KB",
  firstMs: "API, first, ms",
  warmMs: "API, warm, ms",
  uiMs: "UI, warm, ms",
  cliMs: "CLI, ms",
};

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { ...COMMON_OPTIONS, ...SITE_OPTIONS, records: { type: "string" } },
});
const timra = timraBinary(options.timra);

function folderSite(site, judged = []) {
  const name = path.basename(site);
  const out = path.resolve(options.work, "indexes", `${name}.timra`);
  return { name, out, judged, command: ENGINES.timra.command({ site, out, timra }) };
}

/** What was named; or else the sample, the manuals and 10,000 records with facets and dates. */
function chosenSites() {
  const isDefault = !options.sites && !options.records && folders.length === 0;
  const unjudged = isDefault ? [path.join(PROJECT, "www/sample")] : folders;
  const sites = unjudged.map((folder) => folderSite(path.resolve(folder)));
  for (const site of isDefault || options.sites ? prepareSites(options) : []) {
    const queries = judgedQueries(site).map(({ query }) => query);
    sites.push(folderSite(site, queries));
  }
  const count = Number(options.records ?? (isDefault ? 10_000 : 0));
  if (count > 0) {
    const generated = generateSite({ work: options.work, timra, count, seed: 1 });
    sites.push({ name: `${figure(count, 0)} records`, judged: [], ...generated });
  }
  return sites;
}

function timeCommandLine(index, query, { facets = [], sort, offset } = {}) {
  const flags = [
    ...facets.map((name) => `--facet=${name}`),
    sort && `--sort=${sort}`,
    offset && `--offset=${offset}`,
  ];
  const start = performance.now();
  execFileSync(timra, [
    "search",
    "--index",
    index,
    "--json",
    ...flags.filter(Boolean),
    "--",
    query,
  ]);
  return performance.now() - start;
}

/** In a new tab with the runtime loaded, so that the bytes are the query's own. */
function timeQuery({ server, visit }, index, query, feature) {
  return visit(async (tab) => {
    await searchTimra(tab, "");
    server.responses = [];
    const { total, ms: firstMs } = await searchTimra(tab, query, feature.options);
    const kb = kilobytes(server.responses);
    const { ms: warmMs } = await searchTimra(tab, query, feature.options);

    await mountUi(tab, feature.parameters ? "page" : "box");
    await timeUi(tab, query, feature.parameters);
    const uiMs = await timeUi(tab, query, feature.parameters);
    const cliMs = timeCommandLine(index, query, feature.options);
    return { total, kb, firstMs, warmMs, uiMs, cliMs };
  });
}

async function featureRow(browser, index, feature) {
  const timings = [];
  for (const query of feature.queries)
    timings.push(await timeQuery(browser, index, query, feature));
  const cells = Object.keys(COLUMNS).map((key) => {
    const values = timings.map((timing) => timing[key]);
    const median = quantile(values, 0.5);
    return key === "total"
      ? figure(median, 0)
      : `${figure(median)} (${figure(Math.max(...values))})`;
  });
  return [feature.name, ...cells];
}

console.log(`Measured on ${hardware()}. Median (and worst) of five queries.\n`);
for (const { name, out, judged, command } of chosenSites()) {
  measureBuild(command, out);
  await withBrowser(out, "timra", async (browser) => {
    const rows = [];
    for (const feature of await browser.visit((tab) => features(tab, judged))) {
      rows.push(await featureRow(browser, out, feature));
    }
    console.log(table([name, ...Object.values(COLUMNS)], rows));
  });
}
