import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { installSite, run, startServer } from "../support/project.js";
import { followHit, part, screenshot, search, serve, visit } from "../support/visit.js";

let folder;
const dist = () => path.join(folder, "docs/.vitepress/dist");
const build = (...options) => run(folder, "npx", "vitepress", "build", "docs", ...options);

async function open(t, address, options) {
  const host = await serve(t, dist(), { prefix: "/manual/" });
  const page = await visit(t, "about:blank", options);
  // Vue only logs a failed hydration.
  page.on("console", (it) => /hydration/i.test(it.text()) && page.errors.push(it.text()));
  await page.goto(host.url + address);
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  return page;
}

before(async () => {
  folder = await installSite("vitepress");
  await build();
});

test("the box replaces the theme's search on every kind of page", async (t) => {
  for (const address of ["", "guide/hives.html", "prices.html", "404.html"]) {
    const page = await open(t, address);
    assert.equal(await page.locator(".VPNavBar timra-search").count(), 1);
    assert.equal(await page.locator(".DocSearch-Button").count(), 0);
    await page.keyboard.press("Control+k");
    assert.deepEqual(await search(page, "frost"), ["/manual/guide/winter"]);
    assert.deepEqual(page.errors, []);
  }
});

test("the router follows a hit to its section, on another page and on this one", async (t) => {
  const page = await open(t, "");
  assert.deepEqual(await search(page, "smoker"), ["/manual/guide/hives#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: false });
  await search(page, "wax");
  assert.deepEqual(await followHit(page, "#frames"), { reloaded: false });
  assert.match(page.url(), /\/manual\/guide\/hives#frames$/);
  const [heading, bar] = await Promise.all(
    ["#frames", ".VPNavBar"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(heading.y >= bar.height, "the header covers the heading");
  assert.deepEqual(page.errors, []);
});

test("a page from public/ loads without the router", async (t) => {
  const page = await open(t, "");
  assert.deepEqual(await search(page, "lavender"), ["/manual/calendar"]);
  const loading = page.waitForRequest((request) => request.isNavigationRequest());
  await part(page, "hit").click();
  assert.match((await loading).url(), /\/manual\/calendar\b/);
});

test("hidden pages and the theme's own words are not found", async (t) => {
  const page = await open(t, "");
  for (const query of ["confidential", "ruby", "skip"]) {
    assert.deepEqual(await search(page, query), []);
  }
  assert.deepEqual(await search(page, "apiary"), ["/manual/"]);
  assert.match(fs.readFileSync(path.join(dist(), "prices.html"), "utf8"), /The keepers/);
});

test("the box follows the version and the locale that the router leads to", async (t) => {
  const page = await open(t, "guide/hives.html");
  assert.deepEqual(await search(page, "smoker"), ["/manual/guide/hives#smoker"]);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Old guide" }).click();
  await page.getByText("old sacking").waitFor();
  assert.deepEqual(await search(page, "smoker"), ["/manual/v1/guide/hives#smoker"]);

  await page.goBack();
  await page.getByText("pine needles").waitFor();
  await page.locator(".VPNavBarTranslations button").hover();
  await page.getByRole("link", { name: "Tiếng Việt" }).click();
  await part(page, "label").getByText("Tìm kiếm").waitFor();
  const [hit, ...others] = await search(page, "smoker");
  assert.match(hit, /^\/manual\/vi\/guide\/hives#/);
  assert.deepEqual(others, []);
});

test("the box has the theme's colours, and fits a phone", async (t) => {
  for (const [device, width] of Object.entries({ desktop: 1280, phone: 375 })) {
    for (const colorScheme of ["light", "dark"]) {
      const viewport = { width, height: 720 };
      const page = await open(t, "guide/hives.html", { viewport, colorScheme });
      await screenshot(page, `vitepress-${device}-${colorScheme}-bar`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      await search(page, "smoker frost");
      await screenshot(page, `vitepress-${device}-${colorScheme}`);
      const background = (it) => it.evaluate((it) => getComputedStyle(it).backgroundColor);
      assert.equal(await background(part(page, "panel")), await background(page.locator("body")));
    }
  }
});

test("the dev server searches the last build, or says what to run", async (t) => {
  const origin = await startServer(t, folder, (port) => [
    "vitepress",
    "dev",
    "docs",
    "--port",
    port,
  ]);
  const page = await visit(t, `${origin}/manual/`);
  assert.deepEqual(await search(page, "smoker"), ["/manual/guide/hives#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: false });

  fs.rmSync(dist(), { recursive: true });
  await page.reload();
  await assert.rejects(search(page, "smoker"), /npx vitepress build docs/);
  await screenshot(page, "vitepress-dev");
  assert.deepEqual(page.errors, []);
});

test("options, --base, --outDir and --mpa apply, and links keep .html by default", async (t) => {
  const config = path.join(folder, "docs/.vitepress/config.js");
  const options = `{ exclude: "/v1", strings: { en: { search: "Look up" } } }`;
  const text = fs.readFileSync(config, "utf8");
  fs.writeFileSync(config, text.replace("cleanUrls: true,", "").replace("timra(", `$&${options}`));
  await build("--base", "/a/b/", "--outDir", "out", "--mpa");

  const host = await serve(t, path.join(folder, "out"), { prefix: "/a/b/" });
  const page = await visit(t, host.url);
  assert.equal(await part(page, "label").textContent(), "Look up");
  assert.deepEqual(await search(page, "sacking"), []);
  assert.deepEqual(await search(page, "smoker"), ["/a/b/guide/hives.html#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: true });
});

test("a theme of one's own places the box", async (t) => {
  const theme = path.join(folder, "docs/.vitepress/theme");
  const layout = `<script setup>
    import { VPNavBarSearch } from "vitepress/theme-without-fonts";
    </script>
    <template><VPNavBarSearch /><main><Content /></main></template>`;
  fs.mkdirSync(theme);
  fs.writeFileSync(path.join(theme, "Layout.vue"), layout);
  const entry = `import Layout from "./Layout.vue"; export default { Layout };`;
  fs.writeFileSync(path.join(theme, "index.js"), entry);
  await build();

  const page = await open(t, "");
  assert.deepEqual(await search(page, "smoker"), ["/manual/guide/hives.html#smoker"]);
  assert.deepEqual(await followHit(page, "#smoker"), { reloaded: false });
  assert.deepEqual(page.errors, []);
});
