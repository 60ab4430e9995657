import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { writeFiles } from "../../browser/support/timra.js";
import { installSite, run, startServer } from "../support/project.js";
import { followHit, screenshot, search, serve, visit } from "../support/visit.js";

const site = await installSite("vite");
const vite = (...args) => run(site, "node_modules/.bin/vite", ...args);
const firstByApi = (page) => page.locator("output:not(:empty)").textContent();

test("the dev server searches the pages as they are now", async (t) => {
  const origin = await startServer(t, site, (port) => ["vite", "--base=/docs/", "--port", port]);
  const page = await visit(t, `${origin}/docs/`);
  assert.deepEqual(await search(page, "sandbar"), ["/docs/guide/tides.html#neap"]);
  assert.equal(await firstByApi(page), "/docs/guide/tides.html#neap");
  await screenshot(page, "vite-dev");

  const file = path.join(site, "guide/tides.html");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("water", "estuary"));
  const later = await visit(t, `${origin}/docs/`);
  assert.deepEqual(await search(later, "estuary"), ["/docs/guide/tides.html"]);
});

for (const base of ["/docs/", "./"]) {
  test(`a build with the base ${base} has one box on each page, and obeys timra.toml`, async (t) => {
    assert.match((await vite("build", "--base", base)).stdout, /indexed 2 pages/);
    const host = await serve(t, path.join(site, "dist"), { prefix: "/docs/" });
    const page = await visit(t, `${host.url}guide/staff.html`);
    assert.equal(await page.locator("header > timra-search").count(), 1);
    assert.deepEqual(await search(page, "sandbar"), ["/docs/guide/tides.html#neap"]);
    await followHit(page, "#neap");
    assert.equal(await page.locator("timra-search").count(), 1);
    assert.deepEqual(await search(page, "moorings"), ["/docs/"]);
    await page.goto(host.url);
    assert.equal(await firstByApi(page), "/docs/guide/tides.html#neap");
    assert.deepEqual(page.errors, []);
  });
}

test("timra.toml's source for dist also holds for a build into another folder", async () => {
  assert.match((await vite("build", "--outDir", "elsewhere")).stdout, /indexed 2 pages/);
});

/** An app whose page is empty until its script runs. */
function writeApp(name, options) {
  writeFiles(path.join(site, name), {
    "index.html": '<head><script type="module" src="/main.js"></script></head><body></body>',
    "main.js": 'document.body.append(document.createElement("timra-search"));',
    "vite.config.js": `import timra from "timra/vite";
      export default { plugins: [timra(${options})] };`,
  });
}

test("with nothing to index, the dev server's box says what to run", async (t) => {
  writeApp("empty", "");
  const origin = await startServer(t, site, (port) => ["vite", "empty", "--port", port]);
  const page = await visit(t, origin);
  await assert.rejects(search(page, "sandbar"), /Run "npm run build"/);
  await screenshot(page, "vite-no-index");
  await assert.rejects(vite("build", "empty"), /no page|nothing/i);
});

test("an app is searched by its records, in the dev server and after a build", async (t) => {
  writeApp(
    "app",
    '{ records: async () => [{ url: "/boats/7", title: "Ketch", text: "Two masts" }] }',
  );
  const origin = await startServer(t, site, (port) => ["vite", "app", "--port", port]);
  assert.deepEqual(await search(await visit(t, origin), "masts"), ["/boats/7"]);
  await vite("build", "app");
  const host = await serve(t, path.join(site, "app/dist"));
  assert.deepEqual(await search(await visit(t, host.url), "masts"), ["/boats/7"]);
});

test("a build for a server is not indexed", async () => {
  await vite("build", "app", "--ssr", "main.js", "--outDir", "server");
  assert.deepEqual(fs.readdirSync(path.join(site, "app/server")), ["main.js"]);
});
