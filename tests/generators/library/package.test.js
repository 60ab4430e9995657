// The package in a user's project: its install, its types, and `open` under bundlers.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { article, PROJECT, writeFiles } from "../../browser/support/timra.js";
import { installSite, run, startServer } from "../support/project.js";
import { followHit, part, search, serve, visit } from "../support/visit.js";

const app = await installSite("library");
const inApp = (file) => path.join(app, file);
const vite = (...args) => run(app, "node_modules/.bin/vite", ...args);
const output = (page) => page.locator("output:not(:empty)").textContent();

async function webpack(options) {
  const compile = promisify(createRequire(inApp("package.json"))("webpack"));
  const stats = await compile({ context: app, mode: "none", ...options });
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings], []);
}

test("the package depends on nothing, and npm ci installs it beside Vite", async () => {
  const { packages } = JSON.parse(fs.readFileSync(inApp("package-lock.json")));
  const keys = Object.keys(packages["node_modules/timra"]);
  assert.deepEqual(
    keys.filter((key) => /dependencies|script/i.test(key)),
    [],
  );
  await run(app, "npm", "ci", "--prefer-offline", "--no-audit");
  assert.match((await run(app, "npx", "--no", "--", "timra", "--version")).stdout, /^timra \d/);
  await assert.rejects(run(app, "npx", "--no", "timra", "build", "nowhere"), { code: 2 });
});

test("the types fit Vite, React, Preact and Vue", () =>
  run(app, path.join(PROJECT, "node_modules/.bin/tsc")));

test("with no index, the bundled box shows and names what is missing", async (t) => {
  const page = await visit(t, await startServer(t, app, (port) => ["vite", "--port", port]));
  assert.match(await output(page), /^TimraError: .*\/timra\/timra.js is unreachable/);
  await assert.rejects(search(page, "sandbar"), /\/timra\/timra.js is unreachable/);
});

test("open and the elements work under Vite's dev server", async (t) => {
  const far = '<h2 id="neap" style="margin-top: 300vh">Neap</h2><p>The sandbar is covered.</p>';
  writeFiles(inApp("public"), { "tides.html": article("Tides", `<p>Twice a day.</p>${far}`) });
  await run(app, "node_modules/.bin/timra", "build", "public");
  const page = await visit(t, await startServer(t, app, (port) => ["vite", "--port", port]));
  assert.equal(await output(page), "/tides.html#neap");
  assert.deepEqual(await search(page, "sandbar"), ["/tides.html#neap"]);
});

test("in Vite's build, a hit goes through the router unless it is for a new tab", async (t) => {
  assert.equal((await vite("build")).stderr, "");
  const host = await serve(t, inApp("dist"));
  const page = await visit(t, host.url);
  assert.equal(await output(page), "/tides.html#neap");
  await search(page, "sandbar");
  const tab = page.context().waitForEvent("page");
  await part(page, "hit").click({ modifiers: ["ControlOrMeta"] });
  await (await tab).close();
  assert.equal(page.url(), host.url);
  const enter = () => page.getByRole("combobox").press("Enter");
  assert.deepEqual(await followHit(page, "#neap", enter), { reloaded: false });
  assert.equal(page.url(), `${host.url}tides.html#neap`);
  assert.deepEqual(page.errors, []);
});

test("open and the elements work in webpack's bundle", async (t) => {
  await webpack({
    entry: "./app.js",
    output: { path: inApp("packed"), filename: "app.js", publicPath: "/" },
  });
  fs.cpSync(inApp("public"), inApp("packed"), { recursive: true });
  fs.copyFileSync(inApp("index.html"), inApp("packed/index.html"));
  const page = await visit(t, (await serve(t, inApp("packed"))).url);
  assert.equal(await output(page), "/tides.html#neap");
  assert.deepEqual(await search(page, "sandbar"), ["/tides.html#neap"]);
});

test("a server imports the same modules, bundled or not", async () => {
  await vite("build", "--ssr", "server.js", "--outDir", "ssr");
  await webpack({
    entry: "./server.js",
    target: "node",
    output: { path: inApp("ssr"), filename: "[name].cjs" },
  });
  for (const file of ["server.js", "ssr/server.js", "ssr/main.cjs"]) {
    const { stdout, stderr } = await run(app, process.execPath, file);
    assert.deepEqual([stdout, stderr], ["/tides.html#neap\n", ""], file);
  }
});
