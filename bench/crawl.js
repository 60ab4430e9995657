// Times crawls of the PostgreSQL manual: from nginx beside wget and Pagefind, and from 20 slow hosts
// beside Scrapy. Timra's times include indexing.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs, promisify } from "node:util";
import { serveSlowly, serveWithNginx } from "./crawl/hosts.js";
import { COMMON_OPTIONS, PROJECT, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { figure, hardware, quantile, table } from "./lib/figures.js";
import { prepareSites, SITE_OPTIONS } from "./lib/sites.js";

const SCRAPY = "scrapy==2.20.0";
const HOSTS = 20;
const LATENCY_MS = 100;
const PAGES_PER_HOST = 200;

const { values: options } = parseArgs({
  options: { ...COMMON_OPTIONS, ...SITE_OPTIONS, runs: { type: "string", default: "5" } },
});
const timra = timraBinary(options.timra);
const [site] = prepareSites({ ...options, sites: "postgres" });
const scratch = path.resolve(options.work, "crawl");
const python = path.resolve(options.work, "scrapy/bin/python");

/** Runs a program in the scratch folder, and gives its wall time in seconds. */
async function time([program, ...parameters], tolerated = 0) {
  const started = performance.now();
  await promisify(execFile)(program, parameters, { cwd: scratch }).catch((error) => {
    if (error.code !== tolerated) throw error;
  });
  return (performance.now() - started) / 1000;
}

function emptyScratch() {
  fs.rmSync(scratch, { recursive: true, force: true });
  fs.mkdirSync(scratch, { recursive: true });
}

const read = (name) => fs.readFileSync(path.join(scratch, name), "utf8");

async function timraAgain(urls) {
  const seconds = await time([timra, "build", ...urls, "--report", "report.json"]);
  return { seconds, pages: JSON.parse(read("report.json")).pages };
}

async function wgetAndPagefind([url]) {
  // wget ends with status 8 when any link is broken.
  const fetching = await time(["wget", "-q", "-r", "-l", "inf", "-nH", "-P", "site", url], 8);
  fs.copyFileSync(`${site}.pagefind-flags`, path.join(scratch, "site.pagefind-flags"));
  const copy = path.join(scratch, "site");
  const indexing = await time(ENGINES.pagefind.command({ site: copy, out: "pagefind" }));
  const pages = fs.readdirSync(path.join(scratch, "pagefind/fragment")).length;
  return { seconds: fetching + indexing, pages };
}

async function scrapy(urls) {
  const spider = path.join(PROJECT, "bench/crawl/spider.py");
  const seconds = await time([python, spider, "pages.jsonl", ...urls]);
  return { seconds, pages: read("pages.jsonl").split("\n").length - 1 };
}

/** Takes turns between the peer and Timra's first and second run, and prints the medians. */
async function compare(title, urls, peerName, peer) {
  const results = { [peerName]: [], Timra: [], "Timra again, nothing changed": [] };
  const [peers, firsts, seconds] = Object.values(results);
  for (let run = 0; run < Number(options.runs); run++) {
    emptyScratch();
    peers.push(await peer(urls));
    emptyScratch();
    firsts.push(await timraAgain(urls));
    seconds.push(await timraAgain(urls));
  }
  const median = (runs) =>
    quantile(
      runs.map((run) => run.seconds),
      0.5,
    );
  const rows = Object.entries(results).map(([name, runs]) => [
    name,
    figure(runs[0].pages, 0),
    figure(median(runs), 2),
    figure(median(runs) / median(peers), 2),
  ]);
  console.log(table([title, "Pages", "Seconds", "Ratio"], rows));
}

emptyScratch();
if (!fs.existsSync(python)) await time(["python3", "-m", "venv", path.resolve(python, "../..")]);
await time([python, "-m", "pip", "install", "--quiet", SCRAPY]);
console.log(`Measured on ${hardware()}; medians of ${options.runs} runs.\n`);

const nginx = await serveWithNginx(site, path.resolve(options.work, "nginx"));
await compare("postgres from nginx", nginx.urls, "wget, then Pagefind", wgetAndPagefind).finally(
  nginx.stop,
);

const slow = await serveSlowly(site, { hosts: HOSTS, pages: PAGES_PER_HOST, latency: LATENCY_MS });
const title = `${HOSTS} hosts, ${LATENCY_MS} ms, 4 requests each`;
await compare(title, slow.urls, "Scrapy, no indexing", scrapy).finally(slow.stop);
