// The versions of a manual, as a visitor of one of them meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { links, search, settled } from "./support/box.js";
import { assertAccessible, openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { article, built, folderOf, KELP_PAGE, searchPage } from "./support/timra.js";

const script = '<script type="module" src="/base/timra/timra-ui.js"></script>';
const files = { "box.html": searchPage({ script }) };
for (const version of ["1.0", "2.0", "next"]) {
  files[`docs/${version}/box.html`] = searchPage({ script });
  files[`docs/${version}/walks.html`] = KELP_PAGE;
  files[`docs/${version}/tides.html`] = article("Tides", `<p>The tide table of ${version}.</p>`);
}
const site = await built(folderOf(files));

async function visit(t, page) {
  const host = await serve(t, site, { prefix: "/base/" });
  const at = (...paths) => paths.map((path) => `${host.url}docs/${path}.html`);
  return { at, tab: await openTab(t, host.url + page) };
}

test("the current version leads, and the keyboard reaches the others", async (t) => {
  const { at, tab } = await visit(t, "box.html");
  await search(tab, "tide table");
  assert.deepEqual(await links(tab), at("2.0/tides"));
  assert.equal(await tab.locator(".version").textContent(), "2.0");
  assert.equal(await tab.locator(".toggle").textContent(), "2 other versions");

  await tab.keyboard.press("ArrowRight");
  assert.deepEqual(await links(tab), at("2.0/tides", "1.0/tides", "next/tides"));
  await assertAccessible(tab);
  await tab.keyboard.press("ArrowDown");
  await tab.keyboard.press("Enter");
  await tab.waitForURL(/1\.0\/tides/);
});

test("the version being read leads, in its sections and on the results page too", async (t) => {
  const { at, tab } = await visit(t, "docs/1.0/box.html");
  await search(tab, "kelp");
  await tab.locator(".toggle").click();
  await tab.locator(".nested").waitFor();
  assert.deepEqual(await links(tab), at("1.0/walks", "2.0/walks", "next/walks", "1.0/walks"));

  await tab.locator(".all").click();
  await tab.locator("timra-results .hit").waitFor();
  await settled(tab);
  assert.deepEqual(await links(tab), at("1.0/walks"));
  await tab.getByLabel("next").check();
  await settled(tab);
  assert.deepEqual(await links(tab), at("next/walks"));
});
