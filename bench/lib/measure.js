// Measures one engine on one site, in Chromium, through its public JavaScript API.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { withBrowser } from "./browser.js";
import { measureBuild } from "./build.js";
import { ENGINES } from "./engines.js";
import { mean, quantile } from "./figures.js";
import { kilobytes, SLOW_4G } from "./host.js";
import { isComplete, judgedQueries, reciprocalRank, withoutMarks, withTypo } from "./judging.js";

const COLD_QUERIES = 30;
const SLOW_QUERIES = 9;
const TYPED_QUERIES = 10;
const INSPECTED_QUERIES = 50;
const RUNTIME_FILE = /\.js$|wasm[^/]*$/;

/** Each takes `{ site, judged, server, visit }`, where `visit(task)` runs `task(search)`. */
const BROWSER_PARTS = {
  async quality({ site, judged, visit }) {
    const results = await searchAll(visit, judged);
    const hits = results.slice(0, INSPECTED_QUERIES).flatMap((result) => result.hits);
    return {
      mrr: meanReciprocalRanks(results),
      completeHits: mean(hits.map((hit) => Number(isComplete(site, hit)))),
    };
  },

  async typos({ site, judged, visit }) {
    const mistype = site.endsWith("-vi") ? withoutMarks : withTypo;
    const mistyped = judged
      .map((entry) => ({ ...entry, query: mistype(entry.query, entry.n) }))
      .filter(({ query, n }) => query !== judged[n].query);
    return { mrrMistyped: meanReciprocalRanks(await searchAll(visit, mistyped)) };
  },

  async cold(run) {
    const searches = await firstSearches(run, COLD_QUERIES);
    const sizes = searches.map(({ responses }) => kilobytes(responses));
    const runtimeSizes = searches.map(({ responses }) =>
      kilobytes(responses.filter((response) => RUNTIME_FILE.test(response.path))),
    );
    return {
      coldKB: quantile(sizes, 0.5),
      coldKBp90: quantile(sizes, 0.9),
      coldRequests: median(searches, ({ responses }) => responses.length),
      runtimeKB: quantile(runtimeSizes, 0.5),
    };
  },

  async slow(run) {
    run.server.link = SLOW_4G;
    const searches = await firstSearches(run, SLOW_QUERIES);
    run.server.link = null;
    return {
      slow4gMs: median(searches, ({ ms }) => ms),
      roundTrips: median(searches, ({ responses }) => Math.max(...responses.map((r) => r.trip))),
    };
  },

  /** Types a letter at a time in one tab, then again with everything loaded. */
  typing({ judged, server, visit }) {
    const keystrokes = judged
      .slice(0, TYPED_QUERIES)
      .flatMap(({ query }) => [...query].map((_, at) => query.slice(0, at + 1)).slice(1));
    return visit(async (search) => {
      for (const typed of keystrokes) await search(typed);
      const typingKB = kilobytes(server.responses);
      const times = [];
      for (const typed of keystrokes) times.push((await search(typed)).ms);
      return { typingKB, warmMs: quantile(times, 0.5), warmMsP95: quantile(times, 0.95) };
    });
  },
};

export const PARTS = ["build", ...Object.keys(BROWSER_PARTS)];

function median(searches, valueIn) {
  return quantile(searches.map(valueIn), 0.5);
}

function searchAll(visit, queries) {
  return visit(async (search) => {
    const results = [];
    for (const entry of queries) results.push({ ...entry, ...(await search(entry.query)) });
    return results;
  });
}

/** Ranking is tuned on one half of the queries, so the halves are reported apart too. */
function meanReciprocalRanks(results) {
  const over = (isCounted) =>
    mean(results.filter(isCounted).map(({ hits, pages }) => reciprocalRank(hits, pages)));
  return {
    all: over(() => true),
    even: over(({ n }) => n % 2 === 0),
    odd: over(({ n }) => n % 2 === 1),
  };
}

async function firstSearches({ judged, server, visit }, count) {
  const searches = [];
  for (const { query } of judged.slice(0, count)) {
    const { ms } = await visit((search) => search(query));
    searches.push({ ms, responses: server.responses });
  }
  return searches;
}

export function searchIn(tab, engine, query) {
  return tab.evaluate(`(async () => {
    const start = performance.now();
    window.search ??= await ({ ${engine.open} }).open();
    const hits = await window.search(${JSON.stringify(query)});
    return { hits, ms: performance.now() - start };
  })()`);
}

/** Builds into `out`, unless it is there and "build" is not among `parts`. */
export async function measure(name, { site, out, timra, parts, maxQueries }) {
  const engine = ENGINES[name];
  const figures = {};
  if (parts.includes("build") || !fs.existsSync(out)) {
    Object.assign(figures, measureBuild(engine.command({ site, out, timra }), out));
  }
  const gzippedSize = (file) => zlib.gzipSync(fs.readFileSync(path.join(out, file))).length;
  figures.searchBoxKB = engine.searchBox.reduce((sum, file) => sum + gzippedSize(file), 0) / 1000;

  const browserParts = parts.filter((part) => part in BROWSER_PARTS);
  if (browserParts.length === 0) return figures;
  const judged = judgedQueries(site)
    .slice(0, maxQueries)
    .map((entry, n) => ({ ...entry, n }));
  await withBrowser(out, name, async ({ server, visit: visitTab }) => {
    const visit = (task) => visitTab((tab) => task((query) => searchIn(tab, engine, query)));
    for (const part of browserParts) {
      Object.assign(figures, await BROWSER_PARTS[part]({ site, judged, server, visit }));
    }
  });
  return figures;
}
