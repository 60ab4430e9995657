import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { installAstroSite } from "../support/astro.js";
import { followHit, part, screenshot, search, serve, visit } from "../support/visit.js";

const { site, build, start } = await installAstroSite("starlight");
const dist = path.join(site, "dist");

/** The arguments for the site's config with more keys for Astro and for Starlight, as code. */
function configWith(astro, starlight = "", options = "") {
  const config = fs
    .readFileSync(path.join(site, "astro.config.mjs"), "utf8")
    .replace("base:", `${astro}, base:`)
    .replace("timra()", `timra(${options})`)
    .replace("title:", `${starlight} title:`);
  fs.writeFileSync(path.join(site, "other.config.mjs"), config);
  return ["--config", "other.config.mjs"];
}

async function assertSearches(t, url) {
  const page = await visit(t, url);
  assert.deepEqual(await search(page, "wholesale"), [], "pagefind: false");
  assert.deepEqual(await search(page, "sawdust"), [], "a draft");
  assert.deepEqual(await search(page, "pyrometer"), ["/manual/guides/firing/#cooling"]);
  await followHit(page, "#cooling");
  assert.equal((await search(page, "celadon"))[0], "/manual/guides/glazes/");

  await page.goto(`${url}vi/guides/firing/`);
  assert.equal((await search(page, "celadon"))[0], "/manual/vi/guides/glazes/");
  assert.deepEqual(await search(page, "pyrometer"), ["/manual/guides/firing/#cooling"]);
  assert.deepEqual(page.errors, []);
}

test("a build", async (t) => {
  await build();
  const { url } = await serve(t, dist, { prefix: "/manual/" });

  await t.test("has the box on every page, and no Pagefind", () => {
    const files = fs.readdirSync(dist, { recursive: true });
    assert.ok(!files.some((file) => file.includes("pagefind")));
    const pages = files.filter((file) => file.endsWith(".html") && !file.startsWith("timra"));
    assert.equal(pages.length, 13);
    for (const file of pages) {
      const html = fs.readFileSync(path.join(dist, file), "utf8");
      assert.deepEqual(html.match(/<(timra|site)-search/g), ["<timra-search"], file);
    }
  });

  await t.test("is searched by locale, less what Starlight hides", (t) => assertSearches(t, url));

  await t.test("has Starlight's translations", async (t) => {
    const page = await visit(t, `${url}es/`);
    assert.equal(await part(page, "label").textContent(), "Buscar");
    await search(page, "zzzz");
    assert.match(await part(page, "empty").textContent(), /^Ningún resultado para/);
  });

  for (const [device, viewport] of Object.entries({
    desktop: { width: 1280, height: 720 },
    phone: { width: 375, height: 667 },
  })) {
    for (const colorScheme of ["light", "dark"]) {
      await t.test(`has Starlight's colours: ${device}, ${colorScheme}`, async (t) => {
        const options = { viewport, colorScheme, reducedMotion: "reduce" };
        const page = await visit(t, `${url}guides/glazes/`, options);
        await part(page, "button").waitFor();
        await screenshot(page, `starlight-${device}-${colorScheme}`);
        await search(page, "kiln");
        await screenshot(page, `starlight-${device}-${colorScheme}-open`);
        const background = (element) => getComputedStyle(element).backgroundColor;
        assert.equal(
          await part(page, "panel").evaluate(background),
          await page.locator("header.header").evaluate(background),
        );
      });
    }
  }
});

test("the dev server searches as a build does", async (t) => {
  fs.rmSync(dist, { recursive: true, force: true });
  const url = `${await start(t, "dev")}/manual/`;
  assert.equal((await fetch(`${url}guides/raku/`)).status, 200);
  await assertSearches(t, url);
});

test("an owner's header with Starlight's search and the router, and no slashes", async (t) => {
  const components = {
    Header: `import Search from "@astrojs/starlight/components/Search.astro";\n---\n<Search />`,
    Head: `import Head from "@astrojs/starlight/components/Head.astro";
           import { ClientRouter } from "astro:transitions";\n---\n<Head /><ClientRouter />`,
  };
  for (const [name, text] of Object.entries(components)) {
    fs.writeFileSync(path.join(site, `src/${name}.astro`), `---\n${text}`);
  }
  const args = configWith(
    `trailingSlash: "never"`,
    `components: { Header: "./src/Header.astro", Head: "./src/Head.astro" },`,
    `{ selectors: { content: "main" } }`,
  );
  await build(...args);
  const page = await visit(t, `${await start(t, "preview", ...args)}/manual`);
  assert.deepEqual(await search(page, "wholesale"), []);
  assert.deepEqual(await search(page, "pyrometer"), ["/manual/guides/firing#cooling"]);
  assert.deepEqual(await followHit(page, "#cooling"), { reloaded: false });
  assert.equal((await search(page, "celadon"))[0], "/manual/guides/glazes");
});

test("with the format file, hits are spelled as the sidebar's links", async (t) => {
  const args = configWith(`build: { format: "file" }, trailingSlash: "never"`);
  await build(...args);
  const page = await visit(t, `${await start(t, "preview", ...args)}/manual/guides/glazes.html`);
  const link = await page.locator("nav.sidebar a", { hasText: "Firing" }).getAttribute("href");
  assert.deepEqual(await search(page, "pyrometer"), [`${link}#cooling`]);
  await followHit(page, "#cooling");
});
