import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { installAstroSite } from "../support/astro.js";
import { followHit, part, screenshot, search, serve, visit } from "../support/visit.js";

const { site, build, start } = await installAstroSite("astro");
const write = (file, text) => {
  fs.mkdirSync(path.dirname(path.join(site, file)), { recursive: true });
  fs.writeFileSync(path.join(site, file), text);
};

/** The arguments for the site's config with other `keys`, which are code. */
function configWith(keys) {
  write(
    "other.config.mjs",
    `import node from "@astrojs/node";
     import timra from "timra/astro";
     import config from "./astro.config.mjs";
     export default { ...config, ${keys} };`,
  );
  return ["--config", "other.config.mjs"];
}

test("a build is searched under its base, and hits go through the router", async (t) => {
  await build();
  const host = await serve(t, path.join(site, "dist"), { prefix: "/shop/" });
  const page = await visit(t, host.url);
  assert.deepEqual(await search(page, "rota"), []);
  assert.deepEqual(await search(page, "charcoal"), ["/shop/teas/oolong/#roasting"]);
  await screenshot(page, "astro");
  assert.deepEqual(await followHit(page, "#roasting"), { reloaded: false });

  assert.deepEqual(await search(page, "cloth"), ["/shop/teas/oolong/#rolling"]);
  assert.deepEqual(await followHit(page, "#rolling"), { reloaded: false });
  await page.goBack();
  await page.goBack();
  await page.getByRole("heading", { name: "Leaf shop" }).waitFor();
  await page.keyboard.press("Control+k");
  await part(page, "input").waitFor();
  assert.deepEqual(page.errors, []);

  const plain = await visit(t, `${host.url}plain/`);
  await search(plain, "charcoal");
  assert.deepEqual(await followHit(plain, "#roasting"), { reloaded: true });
});

const FORMS = [
  ["preview", "directory", "never", "/shop/teas", "/shop/teas/oolong"],
  ["preview", "file", "always", "/shop/teas.html", "/shop/teas/oolong.html"],
  ["preview", "file", "never", "/shop/teas", "/shop/teas/oolong"],
  ["preview", "preserve", "ignore", "/shop/teas/", "/shop/teas/oolong.html"],
  ["dev", "directory", "never", "/shop/teas", "/shop/teas/oolong"],
  ["dev", "file", "always", "/shop/teas/", "/shop/teas/oolong/"],
  ["dev", "preserve", "ignore", "/shop/teas/", "/shop/teas/oolong.html"],
];
for (const [command, format, trailingSlash, folder, leaf] of FORMS) {
  test(`links in ${command}, with format ${format} and trailingSlash ${trailingSlash}`, async (t) => {
    const args = configWith(`build: { format: "${format}" }, trailingSlash: "${trailingSlash}"`);
    if (command === "preview") await build(...args);
    const origin = await start(t, command, ...args);
    const page = await visit(t, `${origin}/shop${trailingSlash === "never" ? "" : "/"}`);
    assert.deepEqual(await search(page, "harvest"), [folder]);
    assert.deepEqual(await search(page, "charcoal"), [`${leaf}#roasting`]);
    assert.equal((await fetch(origin + folder)).status, 200);
    assert.equal((await fetch(origin + leaf)).status, 200);
    assert.deepEqual(await followHit(page, "#roasting"), { reloaded: false });
    assert.equal(new URL(page.url()).pathname, leaf);

    await search(page, "harvest");
    await part(page, "all").click();
    const hit = page.locator("timra-results [part~=hit]");
    assert.equal(await hit.evaluate((link) => link.pathname), folder);
  });
}

test("a server build has the index of its prerendered pages in the client folder", async (t) => {
  write("src/pages/basket.astro", "---\nexport const prerender = false;\n---\n<p>Voucher</p>");
  t.after(() => fs.rmSync(path.join(site, "src/pages/basket.astro")));
  const args = configWith(`adapter: node({ mode: "standalone" }),
    security: { csp: { scriptDirective: { resources: ["'self'", "'wasm-unsafe-eval'"] } } }`);
  await build(...args);
  assert.ok(fs.existsSync(path.join(site, "dist/client/timra/timra.js")));
  const page = await visit(t, `${await start(t, "preview", ...args)}/shop/`);
  assert.deepEqual(await search(page, "voucher"), []);
  assert.deepEqual(await search(page, "charcoal"), ["/shop/teas/oolong/#roasting"]);
  assert.deepEqual(await followHit(page, "#roasting"), { reloaded: false });
});

test("a locale's fallback pages add no results, and options apply", async (t) => {
  await build(
    ...configWith(`base: "/", integrations: [timra({ exclude: "*/plain/" })], i18n: {
      locales: ["en", "de"], defaultLocale: "en",
      fallback: { de: "en" }, routing: { fallbackType: "rewrite" },
    }`),
  );
  assert.ok(fs.existsSync(path.join(site, "dist/de/teas/oolong/index.html")));
  const page = await visit(t, (await serve(t, path.join(site, "dist"))).url);
  assert.deepEqual(await search(page, "charcoal"), ["/teas/oolong/#roasting"]);
  assert.deepEqual(await search(page, "counter"), []);
});

test("the dev server searches unlinked pages, and follows edits", async (t) => {
  fs.rmSync(path.join(site, "dist"), { recursive: true, force: true });
  const page = await visit(t, `${await start(t, "dev")}/shop/`);
  assert.deepEqual(await search(page, "gooseneck"), [encodeURI("/shop/notes/ấm-trà/")]);
  assert.deepEqual(await search(page, "rota"), []);

  const reloaded = page.waitForEvent("load");
  write("src/content/notes/cups.md", "---\ntitle: Cups\n---\n\nPorcelain keeps no smell.\n");
  await reloaded;
  assert.deepEqual(await search(page, "porcelain"), ["/shop/notes/cups/"]);
  assert.deepEqual(page.errors, []);
});

test("with dev: false and no build, the box says what to run", async (t) => {
  fs.rmSync(path.join(site, "dist"), { recursive: true, force: true });
  const origin = await start(t, "dev", ...configWith("integrations: [timra({ dev: false })]"));
  await assert.rejects(search(await visit(t, `${origin}/shop/`), "leaves"), /Run "astro build"/);
});
