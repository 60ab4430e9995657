// What <timra-search> loads, shows and reports.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gate, recordEvents, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, serve } from "./support/host.js";
import { article, builtSample, lanternPages, searchPage } from "./support/timra.js";

const filler = Array.from({ length: 120 }, (_, n) => `<p>Line ${n} of the harbour log.</p>`).join(
  "",
);
const site = await builtSample({
  ...lanternPages(23),
  "log.html": article(
    "Harbour log",
    `<h2 id="log">Entries</h2>${filler}
    <p id="passage">At dawn, a well-fed narwhal swam past the pier &amp; left.</p>${filler}
    <pre id="code">let tide = 3;\nfeed the\nmanatee\ntwice daily;\nreturn tide;</pre>${filler}
    <p>Nothing more is known of it.</p>${filler}
    <h2 id="end"><span id="heading">Dugong</span></h2><p>Nothing more is known of it.</p>${filler}
    <h2 id="a"><span id="pilcrow">Beluga</span><a href="#a" style="opacity:0">¶</a></h2>
    <p>Nothing more is known of it.</p>${filler}
    <h2 id="b">Porpoise <a href="edit.html">[edit]</a><a href="#b">#</a></h2>
    <p id="opening">It came in with the tide on three mornings of the same week.</p>${filler}
    <p>The log says to look out for the sturgeon.</p>${filler}
    <h2 id="c">Sturgeon</h2>
    <p id="repeated">The log says to look out for the sturgeon. It was not seen again.</p>${filler}`,
  ),
  "steps.html": article("Walrus steps", "<ul><li>Call os.path.join<li>Check the result</ul>"),
  "box.html": searchPage(),
  "inline.html": searchPage({ box: "inline" }),
  "recipes.html": searchPage({ box: `filters='{"topic":"Recipes"}'` }),
});

async function visit(t, page = "box.html") {
  const host = await serve(t, site);
  return { host, tab: await openTab(t, host.url + page) };
}

for (const page of ["box.html", "inline.html"]) {
  test(`${page} loads only the element's script until the visitor shows intent`, async (t) => {
    const { host, tab } = await visit(t, page);
    await tab.waitForLoadState("networkidle");
    const loaded = () => host.requests.map((r) => r.path).filter((p) => p.startsWith("/timra/"));
    assert.deepEqual(loaded(), ["/timra/timra-ui.js"]);

    await Promise.all([tab.waitForResponse(/timra\.js/), tab.keyboard.press("Tab")]);
    assert.equal(loaded()[1], "/timra/timra.js");
  });
}

test("a search asks no other origin for anything", async (t) => {
  const { host, tab } = await visit(t);
  const origins = new Set();
  tab.on("request", (request) => origins.add(new URL(request.url()).origin));
  await search(tab, "coffee");
  assert.deepEqual([...origins], [new URL(host.url).origin]);
});

test("a hit shows its title, section, marked excerpt, breadcrumb and date", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "popcorn");
  const text = (part) => tab.locator(`.hit ${part}`).first().textContent();
  assert.equal(await text(".title"), "Roasting at home");
  assert.equal(await text(".section"), "First crack");
  assert.equal(await text(".excerpt mark"), "popcorn");
  assert.equal(await text(".breadcrumb"), "beans › roasting");
  assert.equal(await text(".date"), "2026-01-12");
  assert.equal(await tab.locator(".badge").count(), 0);
  assert.equal(await tab.getByRole("status").textContent(), "1 result");
});

test("an excerpt joins neighbouring marks, parts list items, and repeats no heading", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "os.path.join");
  assert.deepEqual(await tab.locator(".excerpt mark").allTextContents(), ["os.path.join"]);
  assert.equal(await tab.locator(".excerpt").textContent(), "Call os.path.join · Check the result");
  await search(tab, "walrus");
  assert.equal(await tab.locator(".title mark").textContent(), "Walrus");
  assert.doesNotMatch(await tab.locator(".excerpt").textContent(), /Walrus/);
});

test("a PDF has a badge, and links to its page", async (t) => {
  const { host, tab } = await visit(t);
  await search(tab, "doses and times");
  const hit = tab.locator(".hit", { hasText: "Brewing chart" }).first();
  assert.equal(await hit.locator(".badge").textContent(), "pdf");
  assert.equal(await hit.getAttribute("href"), `${host.url}brewing/chart.pdf#page=2`);
});

test("corrections, missing words and no results are each said in words", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "colnader");
  assert.equal(await tab.locator(".correction").textContent(), "Showing results for colander");

  await search(tab, "popcorn narwhal");
  const missing = await tab.locator(".missing").allTextContents();
  assert.deepEqual(missing.sort(), ["Missing: narwhal", "Missing: popcorn"]);

  await search(tab, "qqqjjjxxx");
  assert.match(await tab.getByRole("status").textContent(), /^No results for qqqjjjxxx/);
  assert.equal(await tab.getByRole("alert").textContent(), "");
  assert.equal(await tab.getByRole("combobox").getAttribute("aria-expanded"), "false");
});

test("what was typed can be searched instead, and a suggestion is a link", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "colnader");
  assert.equal(await tab.locator(".instead").textContent(), "Search instead for colnader");
  await tab.getByRole("link", { name: "colnader" }).click();
  await tab.locator(".empty").waitFor();
  assert.equal(await tab.locator(".suggestion").textContent(), "Did you mean colander?");
  assert.match(await tab.locator(".all").getAttribute("href"), /q=colnader&verbatim=1/);

  await tab.getByRole("link", { name: "colander" }).press("Enter");
  await tab.locator(".hit").first().waitFor();
  assert.equal(await tab.locator("input:focus").inputValue(), "colander");
  await search(tab, "colnader");
  assert.equal(await tab.locator(".correction").count(), 1);
});

test("a page's other sections open and close on request", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "water");
  const row = tab.locator(".result", { hasText: "Brewing with a phin" });
  assert.equal(await row.locator(".toggle").textContent(), "2 more sections");
  await row.locator(".toggle").click();
  await row.locator(".nested").first().waitFor();
  const anchors = await row
    .locator(".hit")
    .evaluateAll((hits) => hits.map((hit) => hit.hash.split(":~:")[0]));
  assert.deepEqual(anchors.sort(), ["#bloom", "#grind", "#temperature"]);

  await row.locator(".toggle").click();
  assert.equal(await row.locator(".nested").count(), 0);
});

test("more results are added below, each page once", async (t) => {
  const { tab } = await visit(t);
  await search(tab, "lantern");
  const first = await titles(tab);
  for (const count of [20, 23]) {
    await tab.getByRole("option", { name: "Show more" }).click();
    await settled(tab);
    assert.equal(new Set(await titles(tab)).size, count);
  }
  assert.deepEqual((await titles(tab)).slice(0, 10), first);
  assert.equal(await tab.locator(".more").count(), 0);
});

for (const [query, id] of [
  ["narwhal", "passage"],
  ["manatee", "code"],
  ["dugong", "heading"],
  ["beluga", "pilcrow"],
  ["porpoise", "opening"],
  ["sturgeon", "repeated"],
]) {
  test(`a result lands on its ${id} and highlights it, with no script there`, async (t) => {
    const { tab } = await visit(t);
    await search(tab, query);
    await tab.locator(".hit").click();
    // The browser makes the element around a highlighted text its target.
    const target = await tab.waitForSelector(`#${id}:target`);
    await tab.waitForFunction((element) => {
      const { top } = element.getBoundingClientRect();
      return top >= 0 && top < innerHeight;
    }, target);
    assert.match(tab.url(), /log\.html#/);
  });
}

test("old results stay while a search waits, and a late answer is dropped", async (t) => {
  const { tab } = await visit(t);
  // Holds back one query's answer, and ignores its cancellation.
  await tab.evaluate(() => {
    customElements.get("timra-search").openIndex = async () => {
      const index = await (await import("/timra/timra.js")).open();
      const search = async (query) => {
        const result = await index.search(query);
        if (query === "narwhal") await new Promise((release) => Object.assign(window, { release }));
        return result;
      };
      return { search };
    };
  });
  await search(tab, "popcorn");
  await tab.getByRole("combobox").fill("narwhal");
  await tab.waitForFunction(() => window.release);
  assert.deepEqual(await titles(tab), ["Roasting at home"]);

  await search(tab, "fridge");
  await tab.evaluate(() => window.release());
  assert.deepEqual(await titles(tab), ["Cold brew"]);
});

test("Enter before the results arrive follows the first of them", async (t) => {
  const { host, tab } = await visit(t);
  const { opened, open } = gate();
  host.tamper = (_, request) => isBlock(request) && opened;
  await tab.keyboard.press("/");
  await tab.keyboard.type("fridge");
  await tab.keyboard.press("Enter");
  open();
  await tab.waitForURL(/cold-brew\.html#strain/);
  assert.equal(await tab.locator("h1").textContent(), "Cold brew");
});

test("events report settled queries, empty ones and followed results", async (t) => {
  const { tab } = await visit(t);
  await tab.clock.install();
  await tab.clock.pauseAt(Date.now() + 60_000);
  await recordEvents(tab);
  await tab.evaluate(() => addEventListener("timra-select", (event) => event.preventDefault()));

  for (const typed of ["q", "qqq", "qqqjjjxxx"]) await search(tab, typed);
  await tab.clock.runFor(1000);
  await search(tab, "fridge");
  await tab.locator(".hit").click();

  const events = await tab.evaluate(() => window.events);
  const [name, { hit, ...selection }] = events.pop();
  assert.deepEqual(events, [
    ["timra-query", { query: "qqqjjjxxx", total: 0 }],
    ["timra-no-results", { query: "qqqjjjxxx" }],
    ["timra-query", { query: "fridge", total: 1 }],
  ]);
  assert.deepEqual([name, hit.title], ["timra-select", "Cold brew"]);
  assert.deepEqual(selection, { query: "fridge", position: 1 });
  assert.match(tab.url(), /box\.html$/);
});

test("the filters attribute narrows the box, and its link to all results", async (t) => {
  const { tab } = await visit(t, "recipes.html");
  await search(tab, "phin");
  const recipes = ["Cà phê trứng", "Egg coffee", "Iced milk coffee"];
  assert.deepEqual((await titles(tab)).sort(), recipes);

  await tab.getByRole("link", { name: "All results" }).click();
  await tab.locator("timra-results .hit").first().waitFor();
  assert.deepEqual((await titles(tab)).sort(), recipes);
});
