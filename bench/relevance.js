// Scores Timra with `timra eval`: everyday queries by kind, names and collections.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { COMMON_OPTIONS, measureBuild, timraBinary } from "./lib/build.js";
import { ENGINES } from "./lib/engines.js";
import { figure, mean, table } from "./lib/figures.js";
import { asTelex, judgedQueries, pageOf, withoutMarks } from "./lib/judging.js";
import { atLeast } from "./lib/report.js";
import { EVERYDAY_SITES, EVERYDAY_SUFFIX, prepareSites, SITE_OPTIONS } from "./lib/sites.js";
import { EVERYDAY, EVERYDAY_MEAN, MANUALS, RELEVANCE, SAME_FIRST_PAGE } from "./lib/targets.js";

const KINDS = { topic: "Topic", task: "Task", question: "Question", paraphrase: "Own words" };
const VIETNAMESE_SITE = "office-vi";

const { values: options } = parseArgs({ options: { ...COMMON_OPTIONS, ...SITE_OPTIONS } });
const timra = timraBinary(options.timra);
const score = (value) => figure(value, 3);

function evaluate(index, queries) {
  const file = `${index}.queries.json`;
  fs.writeFileSync(file, JSON.stringify(queries));
  const command = ["eval", file, "--index", index, "--json", "--worst", `${queries.length}`];
  return JSON.parse(execFileSync(timra, command, { maxBuffer: 1 << 28 }));
}

/** MRR@10 of each kind, then of all. */
function scoresByKind(index, queries) {
  const ofKind = (kind) => queries.filter((query) => query.kind === kind);
  return [...Object.keys(KINDS).map(ofKind), queries].map((set) => evaluate(index, set).mrr);
}

function firstPages(index, texts) {
  // `timra eval` names the first hit only of a query that fails, so every query is made to fail.
  const queries = texts.map((query) => ({ query, pages: ["no such page"] }));
  const { worst } = evaluate(index, queries);
  const pages = new Map(worst.map(({ query, first }) => [query, first && pageOf(first)]));
  return texts.map((text) => pages.get(text));
}

function typingRows(index, queries) {
  const texts = queries.map(({ query }) => query);
  const [marked, bare, telex] = [texts, texts.map(withoutMarks), texts.map(asTelex)].map((typed) =>
    firstPages(index, typed),
  );
  const share = (...others) =>
    mean(marked.map((page, n) => Number(Boolean(page) && others.every((p) => p[n] === page))));
  const all = share(bare, telex);
  return [
    ["without marks", figure(share(bare), 2), ""],
    ["as Telex", figure(share(telex), 2), ""],
    ["both", figure(all, 2), atLeast(all, SAME_FIRST_PAGE)[0]],
  ];
}

function everydayRow(label, scores, bounds) {
  return [label, ...scores.map(score), ...atLeast(scores.at(-1), bounds)];
}

/** `everyday` is { site: scores }. */
function everydayRows(everyday) {
  const meanRow = (label, sites, bounds) => {
    if (sites.length < 2 || !sites.every((site) => site in everyday)) return [];
    const means = everyday[sites[0]].map((_, n) => mean(sites.map((site) => everyday[site][n])));
    return [everydayRow(label, means, bounds)];
  };
  return [
    ...Object.entries(everyday).map(([site, scores]) => everydayRow(site, scores, EVERYDAY[site])),
    ...meanRow(
      `mean of ${EVERYDAY_MEAN.sites.join(", ")}`,
      EVERYDAY_MEAN.sites,
      EVERYDAY_MEAN.bounds,
    ),
    ...meanRow("mean of all", Object.keys(everyday)),
  ];
}

const everyday = {};
const names = [];
const typing = [];

for (const site of prepareSites(options, [...MANUALS, ...EVERYDAY_SITES])) {
  const name = path.basename(site);
  console.error(name);
  const index = path.resolve(options.work, "indexes", `${name}.timra`);
  measureBuild(ENGINES.timra.command({ site, out: index, timra }), index);
  if (fs.existsSync(site + EVERYDAY_SUFFIX)) {
    const queries = JSON.parse(fs.readFileSync(site + EVERYDAY_SUFFIX));
    everyday[name] = scoresByKind(index, queries);
    if (name === VIETNAMESE_SITE) typing.push(...typingRows(index, queries));
  }
  if (fs.existsSync(`${site}.queries.json`)) {
    const { mrr } = evaluate(index, judgedQueries(site));
    names.push([name, score(mrr), ...atLeast(mrr, RELEVANCE[name])]);
  }
}

const tables = [
  [["Everyday, MRR@10", ...Object.values(KINDS), "All", "Must", "Aim"], everydayRows(everyday)],
  [["Names and collections", "MRR@10", "Must", "Aim"], names],
  [[`${VIETNAMESE_SITE}: same first page as with marks`, "Share", "Must"], typing],
].filter(([, rows]) => rows.length > 0);
console.log(tables.map(([header, rows]) => table(header, rows)).join("\n"));
