// The full results page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { builtSample, lanternPages } from "./support/timra.js";

const site = await builtSample({
  ...lanternPages(25),
  "own.html": `<!doctype html><html lang="en"><title>Our search</title>
    <meta name="robots" content="noindex"><script type="module" src="timra/timra-page.js"></script>
    <timra-results strings='{"filter.topic": "Subject"}'></timra-results>`,
});

async function visit(t, address, contextOptions) {
  const tab = await openTab(t, (await serve(t, site)).url + address, contextOptions);
  await settled(tab);
  return tab;
}

async function choose(tab, value) {
  await tab.getByRole("checkbox", { name: value }).click();
  await settled(tab);
}

const facet = (tab, name) => tab.getByRole("group", { name }).locator("label").allTextContents();
const sortedTitles = async (tab) => (await titles(tab)).sort();
const parameters = (tab) => new URL(tab.url()).search;

test("a link with ?q= shows its results, and names them in the title", async (t) => {
  const tab = await visit(t, "timra/?q=fridge");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
  assert.equal(await tab.getByRole("searchbox").inputValue(), "fridge");
  assert.equal(await tab.title(), "fridge – Search");
});

test("facets count the results, narrow them, and add up within a group", async (t) => {
  const tab = await visit(t, "timra/?q=%2Bstir");
  const topics = ["Beans1", "Brewing1", "Recipes1"];
  assert.deepEqual(await facet(tab, "topic"), topics);

  await choose(tab, "Beans");
  assert.deepEqual(await titles(tab), ["Roasting at home"]);
  assert.deepEqual(await facet(tab, "topic"), topics);
  assert.equal(await tab.locator(".facet-value:focus-within").textContent(), "Beans1");

  await choose(tab, "Brewing");
  await tab.reload();
  await settled(tab);
  assert.equal(parameters(tab), "?q=%2Bstir&f.topic=Beans&f.topic=Brewing");
  assert.deepEqual(await sortedTitles(tab), ["Cold brew", "Roasting at home"]);

  await tab.getByRole("button", { name: "Clear filters" }).click();
  await settled(tab);
  assert.equal((await titles(tab)).length, 3);
});

test("types and languages have readable names", async (t) => {
  const tab = await visit(t, "timra/?q=phin");
  const names = async (name) => (await facet(tab, name)).map((text) => text.replace(/\d+$/, ""));
  assert.deepEqual(await names("Type"), ["Web page", "PDF"]);
  assert.deepEqual(await names("Language"), ["English", "Vietnamese"]);
});

test("sorting goes both ways, and survives a reload", async (t) => {
  const tab = await visit(t, "timra/?q=%2Bstir");
  const newestFirst = ["Iced milk coffee", "Cold brew", "Roasting at home"];
  await tab.getByLabel("Sort by").selectOption("Newest first");
  await settled(tab);
  assert.deepEqual(await titles(tab), newestFirst);

  await tab.getByLabel("Sort by").selectOption("Oldest first");
  await tab.reload();
  await settled(tab);
  assert.deepEqual(await titles(tab), newestFirst.toReversed());
  assert.equal(await tab.getByLabel("Sort by").inputValue(), "date");
});

test("Back undoes a filter, and then a whole run of typing", async (t) => {
  const tab = await visit(t, "timra/?q=fridge");
  await tab.getByRole("searchbox").clear();
  await tab.keyboard.type("+stir");
  await settled(tab);
  await choose(tab, "Beans");

  await tab.goBack();
  await settled(tab);
  assert.equal(parameters(tab), "?q=%2Bstir");
  assert.equal((await titles(tab)).length, 3);
  await tab.goBack();
  await settled(tab);
  assert.deepEqual(await titles(tab), ["Cold brew"]);
  assert.equal(await tab.getByRole("searchbox").inputValue(), "fridge");
});

test("Back from a result returns to the same long list, at the same place", async (t) => {
  const tab = await visit(t, "timra/?q=lantern");
  await tab.getByRole("button", { name: "Show more" }).click();
  await settled(tab);
  const shown = await titles(tab);
  assert.equal(shown.length, 20);
  assert.equal(await tab.locator(".hit:focus .title").textContent(), shown[10]);

  const last = tab.locator(".hit").last();
  await last.scrollIntoViewIfNeeded();
  const scroll = await tab.evaluate(() => scrollY);
  await last.click();
  await tab.waitForURL(/lanterns/);
  await tab.goBack();
  await settled(tab);
  assert.deepEqual(await titles(tab), shown);
  assert.ok(scroll > 0);
  assert.equal(await tab.evaluate(() => scrollY), scroll);
});

test("the arrows move between the field and the results", async (t) => {
  const tab = await visit(t, "timra/");
  await tab.keyboard.type("fridge");
  await settled(tab);
  await tab.keyboard.press("ArrowDown");
  assert.equal(await tab.locator(".hit:focus .title").textContent(), "Cold brew");
  await tab.keyboard.press("ArrowUp");
  assert.equal(await tab.locator("input:focus").inputValue(), "fridge");
});

test("an old link's filter and sort, which the index no longer has, are left out", async (t) => {
  const tab = await visit(t, "timra/?q=fridge&f.colour=red&f.__proto__=x&sort=-price&n=abc");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
});

test("a chosen value that finds nothing can still be unchosen", async (t) => {
  const tab = await visit(t, "timra/?q=fridge&f.topic=Gone");
  assert.deepEqual(await titles(tab), []);
  await choose(tab, "Gone");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
});

test("its language is that of the link, or else of the browser", async (t) => {
  for (const [address, locale, lang, heading] of [
    ["timra/?lang=vi", "en-US", "vi", "Tìm kiếm"],
    ["timra/", "vi-VN", "vi-VN", "Tìm kiếm"],
    ["timra/", "de-DE", "en", "Search"],
  ]) {
    const tab = await visit(t, address, { locale });
    assert.equal(await tab.getByRole("heading").textContent(), heading);
    assert.equal(await tab.locator("html").getAttribute("lang"), lang);
  }
});

test("<timra-results> works within an owner's page, and leaves its title alone", async (t) => {
  const tab = await visit(t, "own.html?theme=1");
  await search(tab, "+stir");
  assert.equal((await facet(tab, "Subject")).length, 3);
  assert.equal(parameters(tab), "?theme=1&q=%2Bstir");
  assert.equal(await tab.title(), "Our search");
});

test("the address keeps the choice to search what was typed, until the query changes", async (t) => {
  const tab = await visit(t, "timra/?q=colnader");
  await tab.getByRole("link", { name: "colnader" }).click();
  await tab.locator(".empty").waitFor();
  assert.equal(parameters(tab), "?q=colnader&verbatim=1");
  await tab.reload();
  await tab.getByRole("link", { name: "colander", exact: true }).click();
  await tab.locator(".hit").first().waitFor();
  assert.equal(parameters(tab), "?q=colander");
  await tab.goBack();
  await tab.locator(".empty").waitFor();
  await search(tab, "colnade r");
  assert.doesNotMatch(parameters(tab), /verbatim/);
});
