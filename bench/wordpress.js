// Scores a crawl of a university's WordPress site with no settings, beside wget and Pagefind.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { withBrowser } from "./lib/browser.js";
import { COMMON_OPTIONS, measureBuild, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { figure, mean, table } from "./lib/figures.js";
import { pageOf, reciprocalRank } from "./lib/judging.js";
import { searchIn } from "./lib/measure.js";
import { atLeast } from "./lib/report.js";
import { WORDPRESS } from "./lib/targets.js";
import { serveWordPress } from "./wordpress/server.js";

const KINDS = {
  latest: "This year's",
  year: "With a year",
  news: "News",
  guide: "Guide",
  file: "File",
  category: "Category",
};

const { values: options } = parseArgs({
  options: {
    ...COMMON_OPTIONS,
    port: { type: "string", default: "8716" },
    theme: { type: "string", default: "twentytwentyone" },
    serve: { type: "boolean" },
  },
});
const folder = path.resolve(options.work, "wordpress");

function judgedQueries(addresses) {
  const queries = JSON.parse(fs.readFileSync(new URL("wordpress/queries.json", import.meta.url)));
  return queries.map((entry) => ({ ...entry, pages: entry.pages.map((id) => addresses[id]) }));
}

function mirror(url) {
  const site = path.join(folder, "mirror");
  const { status } = spawnSync("wget", ["-q", "-r", "-l", "inf", "-nH", "-P", site, url]);
  // wget ends with status 8 when any link is broken.
  if (status !== 0 && status !== 8) throw new Error(`wget ended with status ${status}`);
  return site;
}

/** Each query with its `rank`, the reciprocal one, and its `first` hit. */
function results(name, site, timra, queries) {
  const out = path.join(folder, name);
  measureBuild(ENGINES[name].command({ site, out, timra }), out);
  const searchAll = async (tab) => {
    const found = [];
    for (const entry of queries) {
      const { hits } = await searchIn(tab, ENGINES[name], entry.query);
      const rank = reciprocalRank(hits, entry.pages.map(pageOf));
      found.push({ ...entry, rank, first: hits[0] ? pageOf(hits[0].url) : "" });
    }
    return found;
  };
  return withBrowser(out, name, ({ visit }) => visit(searchAll));
}

function row(label, found, bounds) {
  const mrr = (set) => mean(set.map(({ rank }) => rank));
  const byKind = Object.keys(KINDS).map((kind) => mrr(found.filter((it) => it.kind === kind)));
  const scores = [...byKind, mrr(found)].map((score) => figure(score, 3));
  return [label, ...scores, atLeast(mrr(found), bounds)[0]];
}

async function compare(url, queries) {
  const timra = await results("timra", url, timraBinary(options.timra), queries);
  const pagefind = await results("pagefind", mirror(url), undefined, queries);
  const rows = [row("Timra", timra, WORDPRESS), row("wget, then Pagefind", pagefind)];
  console.log(table(["WordPress, MRR@10", ...Object.values(KINDS), "All", "Must"], rows));
  const misses = timra
    .filter(({ rank }) => rank < 1)
    .map(({ query, rank, first }) => [query, figure(1 / rank, 0), first]);
  console.log(table(["Timra's misses", "Rank", "First hit"], misses));
}

const { url, addresses, stop } = await serveWordPress(folder, options);
try {
  const queries = judgedQueries(addresses);
  if (options.serve) {
    const file = path.join(folder, "queries.json");
    fs.writeFileSync(file, JSON.stringify(queries));
    console.log(`Serving ${url} until Ctrl+C. The queries for \`timra eval\` are in ${file}`);
    await Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  } else {
    await compare(url, queries);
  }
} finally {
  await stop();
}
