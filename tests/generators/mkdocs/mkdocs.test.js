import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { writeFiles } from "../../browser/support/timra.js";
import { PHONE, pictures } from "../support/pictures.js";
import { run, startServer } from "../support/project.js";
import { hitsIn, installPythonSite, venvProgram, visitFile } from "../support/python.js";
import { followHit, part, search, serve, visit } from "../support/visit.js";

const folder = await installPythonSite("mkdocs");
const HIDDEN = "zebrawood quillwort marzipan flowerpot gate barometer staff barnacles lighthouse";

/** Builds the site into `name`, with `changes` over its config. JSON is YAML too. */
async function build(name, changes = {}, ...options) {
  writeFiles(folder, {
    [`for-${name}.yml`]: JSON.stringify({ INHERIT: "mkdocs.yml", ...changes }),
  });
  const args = ["build", "--strict", "-f", `for-${name}.yml`, "-d", name, ...options];
  await run(folder, ".venv/bin/mkdocs", ...args);
  return path.join(folder, name);
}

async function assertNotFound(site, words) {
  for (const word of words.split(" ")) assert.deepEqual(await hitsIn(folder, site, word), [], word);
}

test("Material", async (t) => {
  const host = await serve(t, path.join(folder, "material"), { prefix: "/handbook/" });
  // Instant navigation follows only the addresses in the sitemap.
  const site = await build("material", { site_url: host.url });

  await t.test("what its search hides is not in the index", async () => {
    await assertNotFound(site, `${HIDDEN} doubloons accordion surcharge`);
    assert.deepEqual(await hitsIn(folder, site, "spring"), ["/guide/mooring/#lines"]);
    assert.deepEqual(await hitsIn(folder, site, "channel"), ["/blog/2026/03/01/dredging/"]);
  });

  await t.test("a boost puts a page first, and a tag finds it", async () => {
    assert.deepEqual(await hitsIn(folder, site, "navigation"), ["/warnings/"]);
    assert.deepEqual(await hitsIn(folder, site, "current"), ["/warnings/", "/guide/"]);
  });

  await t.test("each kind of page has one box, in its header", async (t) => {
    const page = await visit(t, host.url);
    for (const name of ["blog/", "blog/2026/03/01/dredging/", "crew/pay/", "404.html"]) {
      await page.goto(host.url + name);
      assert.equal(await page.locator("timra-search, .md-search").count(), 1);
      assert.equal(await page.locator(".md-header timra-search").count(), 1);
      assert.deepEqual(await search(page, "pontoon"), ["/handbook/guide/mooring/#fenders"]);
    }
    assert.deepEqual(page.errors, []);
  });

  await t.test("hits go through instant navigation", async (t) => {
    const page = await visit(t, host.url);
    await page.waitForLoadState("networkidle");
    await pictures(t, host.url, "mkdocs-material");
    for (const [query, target] of [
      ["pontoon", "#fenders"],
      ["quay", "#mooring"],
      ["channel", "#dredging"],
      ["spring", "#lines"],
    ]) {
      await search(page, query);
      assert.deepEqual(await followHit(page, target), { reloaded: false });
      assert.equal(await part(page, "input").count(), 0);
    }
    await page.keyboard.press("s");
    await search(page, "ferry");
    const opened = page.context().waitForEvent("page");
    await part(page, "hit").click({ modifiers: ["ControlOrMeta"] });
    await (await opened).waitForURL(/warnings/);
    assert.match(page.url(), /mooring\/#lines$/);
    assert.deepEqual(page.errors, []);
  });

  await t.test("a dirty build keeps a page hidden that it does not read", async () => {
    fs.appendFileSync(path.join(folder, "docs/index.md"), "\nMind the seagulls.\n");
    await run(folder, ".venv/bin/mkdocs", "build", "--dirty", "-d", "material");
    await assertNotFound(site, "barometer doubloons zebrawood");
    assert.deepEqual(await hitsIn(folder, site, "seagulls"), ["/"]);
    assert.equal((await hitsIn(folder, site, "pontoon")).length, 1);
  });
});

for (const name of ["mkdocs", "readthedocs"]) {
  test(`the theme ${name}, with links to files and \`search\` still listed`, async (t) => {
    const theme = { name, highlightjs: false };
    const changes = { theme, use_directory_urls: false, plugins: ["search", "timra"] };
    const site = await build(name, changes);
    await assertNotFound(site, HIDDEN);
    assert.ok(!fs.existsSync(path.join(site, "search")));
    const host = await serve(t, site, { prefix: "/handbook/" });
    await pictures(t, host.url, `mkdocs-${name}`);
    const page = await visit(t, `${host.url}warnings.html`);
    assert.equal(await page.locator("input:visible, a:has(.fa-search)").count(), 0);
    for (const key of ["s", "/", "Control+k"]) {
      await page.keyboard.press(key);
      assert.equal(await part(page, "input").inputValue(), "");
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(await search(page, "slack"), ["/handbook/guide/index.html"]);
    await search(page, "pontoon");
    await followHit(page, "#fenders");
    await page.goto(`${host.url}?q=ferry`);
    await part(page, "hit").waitFor();
    assert.deepEqual(page.errors, []);
  });
}

test("translations share one index, and the box speaks the page's language", async (t) => {
  writeFiles(folder, {
    "translated/index.md": "# Harbour\n\nThe ferry leaves at noon.",
    "translated/index.fr.md": "# Port\n\nLe ferry part à midi.",
    "translated/only.md": "# Fuel\n\nDiesel is sold here.",
    "translated/only.fr.md": "---\nsearch: {exclude: true}\n---\n# Carburant\n\nDu gazole.",
  });
  const languages = [
    { locale: "en", name: "English", default: true },
    { locale: "fr", name: "Français" },
  ];
  const plugins = ["search", "timra", { i18n: { languages } }];
  const site = await build("i18n", { docs_dir: "translated", plugins, theme: { features: [] } });
  await assertNotFound(site, "gazole");
  const host = await serve(t, site, { prefix: "/handbook/" });
  const page = await visit(t, `${host.url}fr/`);
  assert.equal(await part(page, "label").textContent(), "Rechercher");
  assert.deepEqual(await search(page, "ferry"), ["/handbook/fr/#port", "/handbook/#harbour"]);
  await page.goto(host.url);
  assert.deepEqual(await search(page, "ferry"), ["/handbook/#harbour", "/handbook/fr/#port"]);
});

test("with mike, each version and alias searches itself", async (t) => {
  const repository = path.join(folder, "versions");
  const deploy = async (text, ...names) => {
    writeFiles(repository, { "docs/index.md": `# Fees\n\n${text}` });
    const bin = `PATH=${folder}/.venv/bin:${process.env.PATH}`;
    await run(repository, "env", bin, "mike", "deploy", "--alias-type=copy", ...names);
  };
  const config = { site_name: "Fees", site_url: "https://example.com/", theme: "material" };
  writeFiles(repository, { "mkdocs.yml": JSON.stringify({ ...config, plugins: ["timra"] }) });
  const git = (...args) => run(repository, "git", ...args);
  await git("init");
  await git("config", "user.name", "Test");
  await git("config", "user.email", "test@example.com");
  await git("commit", "--allow-empty", "--message", "Start");
  await deploy("A berth costs shillings.", "1.0");
  await deploy("A berth costs euros.", "2.0", "latest");
  await git("worktree", "add", "published", "gh-pages");
  const host = await serve(t, path.join(repository, "published"));
  const page = await visit(t, `${host.url}1.0/`);
  assert.deepEqual(await search(page, "berth"), ["/1.0/"]);
  assert.deepEqual(await search(page, "euros"), []);
  await page.goto(`${host.url}latest/`);
  assert.deepEqual(await search(page, "euros"), ["/latest/"]);
});

test("with Material's offline plugin, a phone searches the site on its disk", async (t) => {
  const site = await build("offline", { plugins: ["timra", "offline"] });
  const page = await visitFile(t, `${site}/warnings.html`, PHONE);
  assert.deepEqual(await search(page, "slack"), [`${site}/guide/index.html`]);
});

test("options and timra.toml add to the plugin's settings, and a mistake is named", async (t) => {
  const source = '[[source]]\nfolder = "site"\nexclude = "/guide/$"';
  writeFiles(folder, { "timra.toml": `synonyms = [["pontoon", "jetty"]]\n${source}` });
  t.after(() => fs.rmSync(path.join(folder, "timra.toml")));
  const site = await build("options", { plugins: [{ timra: { exclude: ["/warnings/"] } }] });
  await assertNotFound(site, "ferry slack barnacles");
  assert.deepEqual(await hitsIn(folder, site, "jetty"), ["/guide/mooring/#fenders"]);
  await assert.rejects(
    build("mistake", { plugins: [{ timra: { synonym: [] } }] }),
    /ERROR.*timra: .*did you mean `synonyms`/,
  );
});

test("a theme of the site's own gets a box, and a page named timra keeps its address", async (t) => {
  writeFiles(folder, {
    "own/main.html":
      "<!doctype html><head><title>Own</title></head><main>{{ page.content }}</main>",
    "own-docs/timra.md": `# Timra\n\n!!! note\n    ## Safe {data-search-exclude}\n    barometer\n\nkettle`,
  });
  const changes = {
    theme: { name: null, custom_dir: "own" },
    docs_dir: "own-docs",
    markdown_extensions: ["admonition", "attr_list"],
  };
  await assert.rejects(build("own-site", { ...changes, plugins: ["timra"] }), /another with `out`/);
  const plugins = [{ timra: { out: "find" } }];
  const host = await serve(t, await build("own-site", { ...changes, plugins }));
  const page = await visit(t, `${host.url}timra/`);
  assert.match((await search(page, "kettle")).join(), /^\/timra\//);
  assert.deepEqual(await search(page, "barometer"), []);

  writeFiles(folder, { "own-docs/robots.txt": "User-agent: *\nDisallow: /" });
  await assert.rejects(build("own-site", { ...changes, plugins }), /1 left out: .*robots\.txt/);
});

test("mkdocs serve searches, finds an edit, and keeps hits on its own server", async (t) => {
  writeFiles(folder, { "timra.toml": 'base_url = "/elsewhere/"\n[[source]]\nfolder = "site"' });
  const origin = await startServer(t, folder, (port) => [
    venvProgram("mkdocs"),
    ...["serve", "--livereload", "--dev-addr", `localhost:${port}`],
  ]);
  const page = await visit(t, `${origin}/handbook/`);
  assert.deepEqual(await search(page, "pontoon"), ["/handbook/guide/mooring/#fenders"]);
  fs.appendFileSync(path.join(folder, "docs/index.md"), "\nBeware of the walrus.\n");
  await page.locator("article", { hasText: "walrus" }).waitFor();
  assert.deepEqual(await search(page, "walrus"), ["/handbook/"]);
});
