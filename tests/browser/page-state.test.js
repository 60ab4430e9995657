// The results page's ranges, advice and orders, and the visitor's place in its history.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { search, settled, titles } from "./support/box.js";
import { assertAccessible, openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { article, builtSample, lanternPages, searchPage } from "./support/timra.js";

const TURBO = import.meta.resolve("@hotwired/turbo/dist/turbo.es2017-umd.js");
const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Find</title>
  <meta name="robots" content="noindex"><script type="module" src="/timra/timra-page.js"></script>`;

const kettles = [
  ["10", "1.10", 30],
  ["9", "1.9", 10],
  ["100", "2.0", 20],
  ["100", "2.0-rc.1", 40],
  ["1.5", "1.2", 5],
].map(([cups, version, price], n) => [
  `kettles/${n}.html`,
  article(
    `Samovar ${n}`,
    `<p>This samovar number ${n} is ${n < 2 ? "enamelled" : "plain"}.</p>
    <meta data-timra-filter="cups:${cups}"><meta data-timra-filter="version:${version}">
    <meta data-timra-sort="price:${price}">`,
  ),
]);

const site = await builtSample({
  ...lanternPages(230),
  ...Object.fromEntries(kettles),
  "range.html": searchPage({ box: `filters='{"price":{"min":10,"max":20}}'` }),
  "pane.html": `${HEAD}<body style="margin:0"><main style="height:100vh;overflow:auto">
    <timra-results></timra-results></main>`,
  "turbo.js": fs.readFileSync(fileURLToPath(TURBO)),
  "turbo.html": `${HEAD}<script src="/turbo.js"></script><timra-results></timra-results>`,
});

async function visit(t, address) {
  const tab = await openTab(t, (await serve(t, site)).url + address);
  await settled(tab);
  return tab;
}

const values = (tab, name) => tab.getByRole("group", { name }).locator("bdi").allTextContents();
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test("a range comes along from the box, is shown, and can be removed", async (t) => {
  const tab = await visit(t, "range.html");
  await search(tab, "samovar");
  await tab.getByRole("link", { name: "All results" }).click();
  await tab.locator("timra-results .hit").first().waitFor();
  await settled(tab);
  assert.match(tab.url(), /min\.price=10&max\.price=20/);
  assert.deepEqual((await titles(tab)).sort(), ["Samovar 1", "Samovar 2"]);
  await assertAccessible(tab);

  await tab.getByRole("checkbox", { name: "10 – 20" }).click();
  await settled(tab);
  assert.equal((await titles(tab)).length, 5);
  assert.doesNotMatch(tab.url(), /price/);
});

test("a range may have one end, and one on an unknown field is left out", async (t) => {
  const tab = await visit(t, "timra/?q=samovar&max.price=5&min.weight=3");
  assert.deepEqual(await titles(tab), ["Samovar 4"]);
  assert.deepEqual(await values(tab, "price"), ["≤ 5"]);
});

test("filters are blamed for an empty list only when they hide matches", async (t) => {
  const tab = await visit(t, "timra/?q=qqqjjjxxx&f.topic=Beans");
  assert.match(await tab.getByRole("status").textContent(), /Try other words/);
  await search(tab, "fridge");
  assert.match(await tab.getByRole("status").textContent(), /The filters hide every match/);
  await tab.getByRole("status").getByRole("button", { name: "Clear filters" }).click();
  await settled(tab);
  assert.deepEqual(await titles(tab), ["Cold brew"]);
});

test("a sorted list marks where the partial matches begin", async (t) => {
  const tab = await visit(t, "timra/?q=enamelled+samovar+&sort=price");
  assert.deepEqual(await tab.locator(".title, .partial").allTextContents(), [
    ...["Samovar 1", "Samovar 0", "Results with only some of the words"],
    ...["Samovar 4", "Samovar 2", "Samovar 3"],
  ]);
  await tab.getByLabel("Sort by").selectOption("Best match");
  await settled(tab);
  assert.equal(await tab.locator(".partial").count(), 0);
});

test("numbers and versions are listed in their own orders", async (t) => {
  const tab = await visit(t, "timra/?q=samovar");
  assert.deepEqual(await values(tab, "cups"), ["1.5", "9", "10", "100"]);
  assert.deepEqual(await values(tab, "Version"), ["1.2", "1.9", "1.10", "2.0-rc.1", "2.0"]);
});

for (const page of ["timra/", "pane.html"]) {
  test(`${page} keeps its place on reload, and on Back past 200 hits`, async (t) => {
    const tab = await visit(t, `${page}?q=lantern&n=999`);
    assert.equal((await titles(tab)).length, 200);
    await tab.locator(".more").click();
    await settled(tab);

    for (const [at, leave] of [
      [50, () => tab.reload()],
      [205, (hit) => hit.click().then(() => tab.waitForURL(/lanterns/).then(() => tab.goBack()))],
    ]) {
      const hit = tab.locator(".hit").nth(at);
      await hit.scrollIntoViewIfNeeded();
      const top = await topOf(hit);
      await leave(hit);
      await settled(tab);
      assert.equal((await titles(tab)).length, 210);
      assert.equal(await topOf(hit), top);
    }
  });
}

test("under Turbo, Back from a hit shows the results again, at the same place", async (t) => {
  const tab = await visit(t, "turbo.html");
  await tab.evaluate("window.isSameDocument = true");
  await search(tab, "fridge");
  await tab.keyboard.press("Enter");
  await search(tab, "lantern");
  const hit = tab.locator(".hit").nth(9);
  await hit.scrollIntoViewIfNeeded();
  const top = await topOf(hit);
  // A visit to a page with no Turbo of its own is still Turbo's.
  await tab.evaluate(() =>
    addEventListener("timra-select", (event) => {
      event.preventDefault();
      window.Turbo.visit(event.detail.hit.url);
    }),
  );
  await hit.click();
  await tab.getByRole("heading", { name: /Lantern/ }).waitFor();

  await tab.goBack();
  await hit.waitFor();
  await settled(tab);
  assert.equal(await topOf(hit), top);
  await tab.goBack();
  await tab.getByText("Cold brew").waitFor();
  assert.ok(await tab.evaluate("window.isSameDocument"));
});
