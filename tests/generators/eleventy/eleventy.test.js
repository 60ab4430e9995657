import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { installSite, run, startServer } from "../support/project.js";
import { followHit, screenshot, search, serve, visit } from "../support/visit.js";

const site = await installSite("eleventy");
const eleventy = (...args) => run(site, "node_modules/.bin/eleventy", ...args);

test("the dev server searches, and follows an edit", async (t) => {
  const origin = await startServer(t, site, (port) => ["eleventy", "--serve", `--port=${port}`]);
  const page = await visit(t, `${origin}/harbour/`);
  assert.deepEqual(await search(page, "sandbar"), ["/harbour/posts/tides/#neap"]);

  fs.appendFileSync(path.join(site, "index.md"), "\nThe chandlery sells rope.\n");
  await page.getByText("The chandlery sells rope.").waitFor();
  const later = await visit(t, `${origin}/harbour/`);
  assert.deepEqual(await search(later, "chandlery"), ["/harbour/"]);
});

test("a build has a box on every page, and leaves out drafts and hidden pages", async (t) => {
  // What the dev server wrote for this draft stays in the output folder.
  fs.rmSync(path.join(site, "posts/draft.md"));
  assert.match((await eleventy()).stdout, /indexed 3 pages/);
  const host = await serve(t, path.join(site, "_site"), { prefix: "/harbour/" });
  const phone = { viewport: { width: 375, height: 667 }, colorScheme: "dark" };
  const page = await visit(t, `${host.url}posts/staff/`, phone);
  assert.equal(await page.locator("header > timra-search").count(), 1);
  await screenshot(page, "eleventy-phone");
  assert.deepEqual(await search(page, "sandbar"), ["/harbour/posts/tides/#neap"]);
  await followHit(page, "#neap");

  await page.goto(`${host.url}bare/`);
  assert.equal(await page.locator("body > timra-search:first-child").count(), 1);
  assert.deepEqual(await search(page, "moorings"), ["/harbour/"]);
  assert.deepEqual(page.errors, []);
  assert.doesNotMatch(fs.readFileSync(path.join(site, "_site/feed.xml"), "utf8"), /timra/);
});

test("a CommonJS config's options count, as do the command line's prefix and output", async (t) => {
  // Eleventy would read the old output as templates.
  fs.rmSync(path.join(site, "_site"), { recursive: true, force: true });
  const options = ["--config=common.config.cjs", "--pathprefix=quay", "--output=public"];
  assert.match((await eleventy(...options)).stdout, /indexed 2 pages/);
  const host = await serve(t, path.join(site, "public"), { prefix: "/quay/" });
  assert.deepEqual(await search(await visit(t, host.url), "neap"), ["/quay/posts/tides/#neap"]);
});
