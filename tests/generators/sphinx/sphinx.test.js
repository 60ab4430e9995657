import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { writeFiles } from "../../browser/support/timra.js";
import { pictures } from "../support/pictures.js";
import { run, startServer } from "../support/project.js";
import { hitsIn, installPythonSite, venvProgram, visitFile } from "../support/python.js";
import { followHit, part, screenshot, search, serve, visit } from "../support/visit.js";

const folder = await installPythonSite("sphinx");
const HIDDEN =
  "zebrawood quillwort flowerpot staff barometer doubloons barnacles lighthouse marzipan";

async function build(name, ...options) {
  await run(folder, ".venv/bin/sphinx-build", "-W", ...options, "source", name);
  return path.join(folder, name);
}

async function assertNotFound(site, words) {
  for (const word of words.split(" ")) assert.deepEqual(await hitsIn(folder, site, word), [], word);
}

for (const [theme, builder] of [
  ["alabaster", "html"],
  ["classic", "dirhtml"],
  ["sphinx_rtd_theme", "html"],
  ["furo", "dirhtml"],
  ["pydata_sphinx_theme", "html"],
]) {
  test(`${theme}, built as ${builder}`, async (t) => {
    const site = await build(theme, "-b", builder, "-D", `html_theme=${theme}`);
    await assertNotFound(site, HIDDEN);
    const host = await serve(t, site, { prefix: "/en/1.0/" });
    const address = (name) =>
      `/en/1.0/${builder === "html" ? `${name}.html` : `${name}/`.replace(/\bindex\/$/, "")}`;
    const open = (name) => page.goto(new URL(address(name), host.url).href);
    await pictures(t, host.url, `sphinx-${theme}`);

    const page = await visit(t, host.url);
    for (const name of ["genindex", "_modules/harbour", "staff"]) {
      await open(name);
      assert.equal(await page.locator("input[name=q]").count(), 0);
      assert.equal(await part(page, "button").count(), 1);
    }
    for (const key of ["/", "Control+k"]) {
      await page.keyboard.press(key);
      assert.equal(await part(page, "input").inputValue(), "");
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(await search(page, "slack"), [address("guide/index")]);
    assert.deepEqual(await search(page, "berth_length"), [
      `${address("api")}#harbour.berth_length`,
    ]);
    await search(page, "pontoon");
    await followHit(page, "#fenders");

    await search(page, "slack");
    await part(page, "all").click();
    const hit = page.locator("timra-results [part~=hit]");
    assert.equal(await hit.evaluate((link) => link.pathname), address("guide/index"));
    assert.equal(new URL(page.url()).pathname, address("search"));
    await screenshot(page, `sphinx-${theme}-results`);
    assert.deepEqual(page.errors, []);
    const missing = ({ path: name }) => !fs.existsSync(site + name.slice("/en/1.0".length));
    assert.deepEqual(host.requests.filter((it) => it.path.endsWith(".js")).filter(missing), []);
  });
}

test("a translated site searches from a disk", async (t) => {
  const site = await build("french", "-D", "language=fr", "-j", "2");
  const page = await visitFile(t, `${site}/guide/mooring.html`);
  assert.equal(await part(page, "label").textContent(), "Recherche");
  assert.deepEqual(await search(page, "slack"), [`${site}/guide/index.html`]);
  await part(page, "all").click();
  await page.locator("timra-results [part~=hit]").waitFor();
  assert.deepEqual(page.errors, []);
});

test("a second build forgets a deleted page, and keeps the others as they were", async () => {
  writeFiles(folder, { "source/old.rst": ":orphan:\n\nOld\n===\n\nSteamers burn anthracite.\n" });
  const site = await build("twice", "-D", "html_link_suffix=");
  assert.deepEqual(await hitsIn(folder, site, "anthracite"), ["/old"]);
  fs.rmSync(path.join(folder, "source/old.rst"));
  await build("twice", "-D", "html_link_suffix=");
  await assertNotFound(site, "anthracite barometer");
  assert.deepEqual(await hitsIn(folder, site, "pontoon"), ["/guide/mooring#fenders"]);
});

test("options reach the build, and other builders are left alone", async () => {
  const site = await build("options", "-D", "timra_options.exclude=/api");
  await assertNotFound(site, "berth_length barnacles");
  await assert.rejects(build("options", "-D", "timra_options.prunes=1"), /did you mean `prune`/);
  const single = await build("single", "-b", "singlehtml");
  assert.doesNotMatch(fs.readFileSync(path.join(single, "index.html"), "utf8"), /timra/);
});

test("sphinx-autobuild searches, and finds an edit", async (t) => {
  const origin = await startServer(t, folder, (port) => [
    venvProgram("sphinx-autobuild"),
    ...["--port", port, "--host", "localhost", "source", "live"],
  ]);
  const page = await visit(t, origin);
  assert.deepEqual(await search(page, "pontoon"), ["/guide/mooring.html#fenders"]);
  fs.appendFileSync(path.join(folder, "source/index.rst"), "\nBeware of the walrus.\n");
  await page.locator("[role=main]", { hasText: "walrus" }).waitFor();
  assert.deepEqual(await search(page, "walrus"), ["/index.html"]);
});
