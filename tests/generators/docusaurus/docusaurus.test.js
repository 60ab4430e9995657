import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { installSite, run, startServer } from "../support/project.js";
import { followHit, part, screenshot, search, serve, visit } from "../support/visit.js";

let folder;
const build = (...options) => run(folder, "npx", "docusaurus", "build", ...options);
const start = (t, command, ...options) =>
  startServer(t, folder, (port) => ["docusaurus", command, "--no-open", "-p", port, ...options]);

async function hydrated(t, url, options) {
  const page = await visit(t, "about:blank", options);
  // Docusaurus only logs a failed hydration.
  page.on("console", (it) => /React/.test(it.text()) && page.errors.push(it.text()));
  await page.goto(url);
  await page.locator("[data-has-hydrated=true]").waitFor();
  return page;
}

async function open(t, address, options) {
  const host = await serve(t, path.join(folder, "build"), { prefix: "/manual/" });
  return hydrated(t, host.url + address, options);
}

/** Writes a copy of the site's configuration with more keys, and returns the option that names it. */
function configWith(keys) {
  const text = `import config from "./docusaurus.config.js";
    export default { ...config, ...${JSON.stringify(keys)} };`;
  fs.writeFileSync(path.join(folder, "other.config.js"), text);
  return "--config=other.config.js";
}

before(async () => {
  folder = await installSite("docusaurus");
  await build();
});

test("the box is in the navbar of every kind of page", async (t) => {
  for (const address of ["", "docs/hives/", "blog/", "404.html"]) {
    const page = await open(t, address);
    assert.equal(await page.locator(".navbar timra-search").count(), 1);
    assert.deepEqual(await search(page, "frost"), ["/manual/blog/2026/11/02/winter/"]);
    assert.deepEqual(page.errors, []);
  }
});

test("the router follows a hit to its section or tab, at its own address", async (t) => {
  const page = await open(t, "");
  await search(page, "fondant");
  assert.deepEqual(await followHit(page, "[role=tabpanel]:last-child"), { reloaded: false });
  assert.deepEqual(await search(page, "smoker"), ["/manual/docs/hives/#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: false });
  assert.match(page.url(), /\/manual\/docs\/hives#smoker$/);
  assert.deepEqual(page.errors, []);
});

test("a page from static/ loads without the router", async (t) => {
  const page = await open(t, "");
  await search(page, "lavender");
  assert.deepEqual(await followHit(page, "#calendar"), { reloaded: true });
});

test("drafts, unlisted pages and noindex pages are not found", async (t) => {
  assert.deepEqual(await search(await open(t, ""), "confidential"), []);
});

test("the version that the router has led to comes first", async (t) => {
  const page = await open(t, "docs/hives/");
  assert.deepEqual(await search(page, "smoker"), ["/manual/docs/hives/#smoker"]);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Old guide" }).click();
  await page.getByText("old sacking").waitFor();
  await part(page, "button").click();
  assert.equal(await part(page, "hit").count(), 0);
  assert.deepEqual(await search(page, "smoker"), ["/manual/docs/1.0/hives/#smoker"]);
});

test("each locale searches its own pages", async (t) => {
  const page = await open(t, "vi/");
  assert.equal(await part(page, "label").textContent(), "Tìm kiếm");
  const hits = await search(page, "smoker");
  assert.deepEqual(hits.map(decodeURI), ["/manual/vi/docs/hives/#bình-khói"]);
  assert.deepEqual(await followHit(page, "#bình-khói"), { reloaded: false });
});

test("timra.toml applies to every locale", async (t) => {
  for (const locale of ["", "vi/"]) {
    const page = await open(t, locale);
    assert.deepEqual(await search(page, "postbox"), []);
    assert.deepEqual(await search(page, "beeyard"), [`/manual/${locale}`]);
  }
});

test("the box has the theme's colours, and fits a phone", async (t) => {
  for (const [device, width] of Object.entries({ desktop: 1280, phone: 375 })) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(t, "docs/hives/", { viewport: { width, height: 720 }, colorScheme });
      await screenshot(page, `docusaurus-${device}-${colorScheme}-bar`);
      const title = await page.locator(".navbar__title").first().boundingBox();
      assert.ok((await part(page, "button").boundingBox()).x > title.x + title.width);
      await search(page, "smoker frost");
      await screenshot(page, `docusaurus-${device}-${colorScheme}`);
      const background = (it) => it.evaluate((it) => getComputedStyle(it).backgroundColor);
      assert.equal(
        await background(part(page, "panel")),
        await background(page.locator(".navbar")),
      );
    }
  }
});

test("the dev server searches the last build, or says what to run", async (t) => {
  const page = await visit(t, `${await start(t, "start")}/manual/`);
  assert.deepEqual(await search(page, "smoker"), ["/manual/docs/hives/#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: false });

  fs.rmSync(path.join(folder, "build"), { recursive: true });
  await page.reload();
  await assert.rejects(search(page, "smoker"), /npx docusaurus build/);
  await screenshot(page, "docusaurus-dev");
  assert.deepEqual(page.errors, []);
});

test("webpack builds one locale alone, with options and no trailing slashes", async (t) => {
  const options = { exclude: "/blog", strings: { vi: { search: "Tra cứu" } } };
  const plugins = [["timra/docusaurus", options]];
  const config = configWith({ future: {}, trailingSlash: false, plugins });
  await build(config, "--locale", "vi", "--no-minify");

  const page = await hydrated(t, `${await start(t, "serve", config)}/manual/`);
  assert.equal(await part(page, "label").textContent(), "Tra cứu");
  assert.deepEqual(await search(page, "frost"), []);
  const hits = await search(page, "smoker");
  assert.deepEqual(hits.map(decodeURI), ["/manual/docs/hives#bình-khói"]);
  assert.deepEqual(await followHit(page, "#bình-khói"), { reloaded: false });

  await search(page, "smoker");
  await part(page, "all").click();
  await page.locator("timra-results [part~=hit]").getByText("Tổ ong").first().waitFor();
});

test("a locale on another host has its index at that host's root", async (t) => {
  const localeConfigs = { vi: { url: "https://ong.example", baseUrl: "/" } };
  const i18n = { defaultLocale: "en", locales: ["en", "vi"], localeConfigs };
  await build(configWith({ i18n }), "--locale", "vi", "--out-dir", "vi-host");

  const page = await hydrated(t, (await serve(t, path.join(folder, "vi-host"))).url);
  assert.deepEqual((await search(page, "smoker")).map(decodeURI), ["/docs/hives/#bình-khói"]);
  assert.deepEqual(await followHit(page, "#bình-khói"), { reloaded: false });
});

test("a site with noIndex is told that it gets no search", async () => {
  const command = ["docusaurus", "write-translations", configWith({ noIndex: true })];
  const { stderr } = await run(folder, "npx", ...command);
  assert.match(stderr, /gets no search, because noIndex is set/);
});
