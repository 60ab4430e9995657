// `build` and `open` in Node, from the installed package.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../browser/support/host.js";
import { article, folderOf, sampleFolder, timra } from "../../browser/support/timra.js";
import { run, tarball } from "../support/project.js";

const project = folderOf({ "package.json": "{}" });
await run(project, "npm", "install", "--offline", "--no-audit", await tarball());
const load = (file) => import(pathToFileURL(path.join(project, "node_modules/timra/lib", file)));
const { build, open, BuildError } = await load("index.js");
const { indexSite } = await load("core/site.js");

const PAGES = {
  "site/a.html": article("Tides", "<p>The sandbar is covered.</p>"),
  "site/b.html": article("Staff", "<p>The sandbar key hangs here.</p>"),
  "site/c.html": article("Rota", "<p>Ada watches the sandbar.</p>"),
};
const quiet = { info() {}, warn() {} };

async function found({ out }, query) {
  const { hits } = await (await open({ index: out })).search(query);
  return hits.map((hit) => hit.url).sort();
}

function* boats(count) {
  for (let n = 0; n < count; n++)
    yield { url: `/boats/${n}`, title: `Boat ${n}`, text: `hull${n}` };
}

test("build takes a folder and the keys of timra.toml, and leaves only the index", async () => {
  const cwd = folderOf(PAGES);
  const report = await build({
    cwd,
    source: "site",
    links: "clean",
    synonyms: [["shoal", "sandbar"]],
  });
  assert.deepEqual([report.pages, report.out], [3, path.join(cwd, "site/timra")]);
  assert.deepEqual(await found(report, "shoal"), ["/a", "/b", "/c"]);
  assert.deepEqual(fs.readdirSync(cwd), ["site"]);
});

test("records come from an iterable or an async one", async () => {
  async function* later() {
    yield* boats(3000);
  }
  for (const records of [boats(3000), later()]) {
    const cwd = folderOf();
    const report = await build({ cwd, records });
    assert.deepEqual([report.pages, report.out], [3000, path.join(cwd, "timra")]);
    assert.equal((await found(report, '"hull2999"'))[0], "/boats/2999");
  }
});

test("records that fail half way publish nothing", async () => {
  const cwd = folderOf();
  function* broken() {
    yield* boats(3000);
    throw new Error("the database has gone");
  }
  await assert.rejects(build({ cwd, records: broken() }), /the database has gone/);
  assert.equal(fs.existsSync(path.join(cwd, "timra/timra.js")), false);
});

test("a program that exits half way through its records publishes nothing", async () => {
  const program = `import { build } from "timra";
    function* records() {
      for (let n = 0; n < 9000; n++) yield { url: "/" + n, title: "Boat " + n };
      process.exit();
    }
    await build({ records: records(), out: "cut" });`;
  await run(project, process.execPath, "--input-type=module", "--eval", program);
  // Without the signal, the binary would have had a head start on this build.
  await build({ cwd: project, records: boats(9000), out: "whole" });
  assert.equal(fs.existsSync(path.join(project, "cut/timra.js")), false);
});

test("a failure has the binary's message, even while records are endless", async () => {
  const cwd = folderOf({ "bad.toml": "\nrecncy = 1" });
  const error = await build({ cwd, recncy: 1, records: boats(Infinity) }).catch((it) => it);
  assert.ok(error instanceof BuildError);
  assert.match(error.message, /did you mean `recency`/);
  assert.deepEqual([error.status, error.report.published], [2, false]);
  await assert.rejects(build({ cwd, config: "bad.toml" }), /bad\.toml(:|, line )2/);
  await assert.rejects(build({ cwd, source: "nowhere" }), /nowhere/);
});

test("a loss of pages needs allow_loss", async () => {
  const cwd = folderOf();
  await build({ cwd, records: boats(100) });
  await assert.rejects(build({ cwd, records: boats(2) }), /allow.loss/);
  assert.equal((await build({ cwd, records: boats(2), allow_loss: true })).pages, 2);
});

test("options add to timra.toml, and what it excludes stays out", async () => {
  const cwd = folderOf({
    ...PAGES,
    "more.jsonl": JSON.stringify({ url: "/more", title: "More", text: "sandbar" }),
    "timra.toml": `out = "index"\nlinks = "clean"\n[[source]]\nfolder = "site"\nexclude = "/b"
      [[source]]\nrecords = "more.jsonl"`,
  });
  const sandbar = async (options) => found(await build({ cwd, ...options }), "sandbar");
  assert.deepEqual(await sandbar({}), ["/a", "/c", "/more"]);
  const records = [{ url: "/new", title: "Sandbar" }];
  assert.deepEqual(await sandbar({ records }), ["/a", "/c", "/more", "/new"]);
  assert.deepEqual(await sandbar({ source: { folder: "./site/", exclude: "/c" }, out: "one" }), [
    "/a",
  ]);
  assert.equal((await sandbar({ source: "site", config: false, out: "two" })).length, 3);

  const site = { root: cwd, folder: "site", exclude: "/c" };
  const extra = { source: { folder: folderOf({ "d.html": article("D", "<p>A sandbar.</p>") }) } };
  assert.deepEqual(await found(await indexSite(site, extra, quiet), "sandbar"), [
    "/a",
    "/d",
    "/more",
  ]);
});

test("a crawl keeps its state in the project, and a dev server's index makes none", async (t) => {
  const host = await serve(t, folderOf({ "index.html": article("Wiki", "<p>Dredging.</p>") }));
  const cwd = folderOf({ ...PAGES, "timra.toml": `[[source]]\nurl = "${host.url}"` });
  const site = { root: cwd, folder: "site" };
  assert.equal((await indexSite({ ...site, preview: "site" }, {}, quiet)).pages, 3);
  assert.equal(host.requests.length, 0);
  assert.equal((await indexSite(site, {}, quiet)).pages, 4);
  assert.equal((await build({ cwd, offline: true })).pages, 1);
  assert.deepEqual(fs.readdirSync(cwd).sort(), [".timra", "site", "timra", "timra.toml"]);
});

test("open gives the hits that the command gives", async () => {
  const { out } = await build({ source: sampleFolder(), config: false });
  const index = await open({ index: pathToFileURL(out) });
  for (const query of ["coffee", "watr temperature", "ca phe", '"cold brew"']) {
    const expected = JSON.parse((await timra(["search", query, "--index", out, "--json"])).stdout);
    const { hits } = await index.search(query);
    assert.ok(hits.length > 0);
    assert.deepEqual(
      hits.map((it) => it.url),
      expected.hits.map((it) => it.url),
    );
  }
  const rooted = await open({ index: out, root: "https://example.com/docs/" });
  assert.match((await rooted.search("robusta")).hits[0].url, /^https:\/\/example.com\/docs\/beans/);
  assert.equal(globalThis.location, undefined);
});

test("an open index follows a rebuild, and names a file that is missing", async () => {
  const cwd = folderOf();
  const { out } = await build({ cwd, records: boats(1) });
  const index = await open({ index: out });
  assert.equal((await index.search("boat")).total, 1);
  await build({ cwd, records: boats(3000) });
  assert.equal((await index.search("boat")).total, 3000);

  const blocks = fs.readdirSync(out, { recursive: true }).filter((it) => it.endsWith(".bin"));
  for (const block of blocks) fs.rmSync(path.join(out, block));
  const namesFolder = (error) => error.name === "TimraError" && error.message.includes(out);
  await assert.rejects((await open({ index: out })).search("hull7"), namesFolder);
  await assert.rejects(open({ index: path.join(out, "none") }), namesFolder);
  await assert.rejects(open({ index: "https://example.com/timra/" }), /a folder on disk/);
  await assert.rejects(open(), /needs the index's folder/);
});
