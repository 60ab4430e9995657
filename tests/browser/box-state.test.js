// What both elements show while searches overlap, fail or are refused, and as attributes change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gate, recordEvents, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, serve } from "./support/host.js";
import { article, builtSample, KELP_PAGE, lanternPages, searchPage } from "./support/timra.js";

const site = await builtSample({
  ...lanternPages(25),
  "kelp.html": KELP_PAGE,
  "tea.html": article("Leaves", "<p>A note on oolong.</p>"),
  "pot.html": article("Pots", "<p>A note on the oolongware of the south.</p>"),
  "box.html": searchPage(),
  "inline.html": searchPage({ box: "inline" }),
  "colour.html": searchPage({ box: `filters='{"colour":"red"}'` }),
  "narrow.html": searchPage({
    head: "<style>@media (width < 900px) { timra-search { display: none } }</style>",
    body: '<a href="tea.html">Tea</a>',
  }),
});

async function visit(t, page) {
  const host = await serve(t, site);
  return { host, tab: await openTab(t, host.url + page) };
}

const setAttribute = (tab, ...attribute) =>
  tab.locator("timra-search").evaluate((box, pair) => box.setAttribute(...pair), attribute);

/** Makes the index fail as it does on a lost connection, for as long as `window.isDown` is set. */
const makeFallible = (tab) =>
  tab.locator("timra-search, timra-results").evaluate(async (element) => {
    const index = await element.loadIndex();
    for (const name of ["search", "sections"]) {
      const real = index[name];
      index[name] = (...request) =>
        window.isDown ? Promise.reject(new Error("down", { cause: 1 })) : real(...request);
    }
  });

for (const page of ["box.html", "timra/"]) {
  test(`${page}: "Show more" of an earlier query does not displace the new one`, async (t) => {
    const { host, tab } = await visit(t, page);
    await search(tab, "lantern");
    const { opened, open } = gate();
    host.tamper = (_, request) => isBlock(request) && opened;
    await tab.locator("input.input").evaluate((input) => {
      input.value = "fridge";
      input.dispatchEvent(new Event("input"));
      input.getRootNode().querySelector(".more").click();
    });
    open();
    await settled(tab);
    assert.deepEqual(await titles(tab), ["Cold brew"]);
  });

  test(`${page}: a space after the last word turns its completion off`, async (t) => {
    const { tab } = await visit(t, page);
    await search(tab, "oolong");
    assert.deepEqual(await titles(tab), ["Leaves", "Pots"]);
    await recordEvents(tab);
    await search(tab, "oolong ");
    assert.deepEqual(await titles(tab), ["Leaves"]);
    await tab.waitForFunction(() => window.events.some(([, { total }]) => total === 1));
    assert.equal(await tab.evaluate(() => window.events.at(-1)[1].query), "oolong");
  });

  test(`${page}: hits stay when more of them, or their sections, fail to load`, async (t) => {
    const { tab } = await visit(t, page);
    await search(tab, "lantern");
    await makeFallible(tab);
    for (const [query, button, count] of [
      ["lantern", ".more", 20],
      ["kelp", ".toggle", 2],
    ]) {
      await search(tab, query);
      const shown = await titles(tab);
      await tab.evaluate("window.isDown = true");
      await tab.locator(button).click();
      await tab.locator(".retry").waitFor();
      assert.deepEqual(await titles(tab), shown);
      await tab.evaluate("window.isDown = false");
      await tab.locator(".retry").click();
      await tab
        .locator(".hit")
        .nth(count - 1)
        .waitFor();
      assert.equal(await tab.getByRole("alert").textContent(), "");
    }
  });

  test(`${page}: on a hung host the old hits give way to a notice`, async (t) => {
    const { host, tab } = await visit(t, page);
    await search(tab, "lantern");
    const { opened, open } = gate();
    host.tamper = (_, request) => isBlock(request) && opened;
    await tab.locator("input.input").fill("fridge");
    await tab.getByRole("status").getByText("Searching…").waitFor();
    assert.deepEqual(await titles(tab), []);
    open();
    await settled(tab);
    assert.deepEqual(await titles(tab), ["Cold brew"]);
  });

  test(`${page}: a query past either limit is called too long, and is no failure`, async (t) => {
    const { tab } = await visit(t, page);
    await recordEvents(tab);
    for (const query of [
      Array.from({ length: 140 }, (_, n) => `w${n}`).join(" "),
      "ế".repeat(700),
    ]) {
      await search(tab, "fridge");
      await search(tab, query);
      assert.match(await tab.getByRole("status").textContent(), /^This search is too long/);
      assert.equal(await tab.getByRole("alert").textContent(), "");
      assert.deepEqual(await titles(tab), []);
    }
    assert.ok(await tab.evaluate(() => window.events.every(([name]) => name !== "timra-error")));
  });
}

test("a filter that the index lacks is still a failure", async (t) => {
  const { tab } = await visit(t, "colour.html");
  await search(tab, "fridge");
  assert.match(await tab.getByRole("alert").textContent(), /no page has that filter field/);
});

for (const page of ["box.html", "inline.html"]) {
  test(`${page}: new filters apply at once, and a new language keeps the search`, async (t) => {
    const { tab } = await visit(t, page);
    await search(tab, "+stir");
    await setAttribute(tab, "filters", '{"topic":"Beans"}');
    await settled(tab);
    assert.deepEqual(await titles(tab), ["Roasting at home"]);

    await setAttribute(tab, "lang", "vi");
    await settled(tab);
    assert.equal(await tab.getByRole("status").textContent(), "1 kết quả");
    assert.equal(await tab.locator("input:focus").inputValue(), "+stir");
    assert.equal(await tab.locator("dialog:modal").count(), page === "box.html" ? 1 : 0);
  });
}

test("a dialog that a breakpoint hides is shut, and the page works", async (t) => {
  const { tab } = await visit(t, "narrow.html");
  await search(tab, "fridge");
  await tab.setViewportSize({ width: 600, height: 700 });
  await tab.getByRole("link", { name: "Tea" }).click();
  await tab.waitForURL(/tea\.html/);
});
