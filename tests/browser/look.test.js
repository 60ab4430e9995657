// Accessibility, themes, layouts and languages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { search, settled } from "./support/box.js";
import { assertAccessible, openTab } from "./support/browser.js";
import { isBlock, serve } from "./support/host.js";
import { builtSample, KELP_PAGE, lanternPages, searchPage } from "./support/timra.js";

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const style = (css) => `<style>${css}</style>`;
const french = JSON.stringify({
  search: "Rechercher",
  results: { one: "{} résultat", other: "{} résultats" },
});

const site = await builtSample({
  ...lanternPages(12),
  "kelp.html": KELP_PAGE,
  "box.html": searchPage({ head: style("html { color-scheme: light dark }") }),
  "inline.html": searchPage({ box: "inline" }),
  "old.html": searchPage().replace(/<meta name="viewport".*?>/, ""),
  "wide.html": searchPage({ body: `<pre>${"a long line of code ".repeat(8)}</pre>` }),
  "rtl.html": searchPage({ html: 'lang="ar" dir="rtl"' }),
  "vi.html": searchPage({ html: 'lang="vi-VN"' }),
  "fr.html": searchPage({ box: `lang="fr" strings='${french}'` }),
  "broken-lang.html": searchPage({ html: 'lang="{{ lang }}"' }),
  "themed.html": searchPage({
    head: style(`timra-search { --timra-background: rgb(1, 2, 3) }
      timra-search::part(title) { color: rgb(4, 5, 6) }
      timra-search::part(active) { background: rgb(7, 8, 9) }`),
  }),
  "hostile.html": searchPage({
    head: style(`html { font-size: 62.5%; --text: red; --radius: 0 }
      * { font: italic 31px/3 serif !important; letter-spacing: 4px; text-transform: uppercase;
          text-align: right; color: red; white-space: nowrap }
      main { overflow: hidden; height: 260px; transform: scale(1) }
      a, button, input, mark, dialog, .hit, .title { display: none !important }`),
  }),
});

async function visit(t, page, contextOptions) {
  const host = await serve(t, site);
  return Object.assign(await openTab(t, host.url + page, contextOptions), { host });
}

function computed(tab, selector, property) {
  const element = tab.locator(selector).first();
  return element.evaluate((found, name) => getComputedStyle(found)[name], property);
}

for (const [page, name, contextOptions] of [
  ["box.html", "the dialog", {}],
  ["box.html", "the dialog on a dark phone", { ...PHONE, colorScheme: "dark" }],
  ["inline.html", "the inline box", {}],
  ["timra/", "the results page", {}],
  ["timra/?lang=vi", "the results page on a dark phone", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`axe-core finds nothing wrong with ${name}, in any state`, async (t) => {
    const tab = await visit(t, page, contextOptions);
    await assertAccessible(tab);

    tab.host.tamper = (reply, request) => Object.assign(reply, { drop: isBlock(request) });
    await search(tab, "water");
    await tab.locator(".retry").waitFor();
    await assertAccessible(tab);
    tab.host.tamper = undefined;

    await search(tab, "kelp grwos");
    await tab.locator(".toggle").first().click();
    await tab.locator(".nested").first().waitFor();
    await assertAccessible(tab);

    for (const query of ["lantern", "qqqjjjxxx"]) {
      await search(tab, query);
      await assertAccessible(tab);
    }
  });
}

test("variables and parts theme it", async (t) => {
  const tab = await visit(t, "themed.html");
  await search(tab, "fridge");
  assert.equal(await computed(tab, ".panel", "backgroundColor"), "rgb(1, 2, 3)");
  assert.equal(await computed(tab, ".title", "color"), "rgb(4, 5, 6)");
  assert.equal(await computed(tab, ".hit", "backgroundColor"), "rgb(7, 8, 9)");
});

test("the page's own CSS changes nothing in the dialog", async (t) => {
  const stylesOn = async (page) => {
    const tab = await visit(t, page, { reducedMotion: "reduce" });
    await tab.keyboard.press("/");
    await search(tab, "water");
    return tab.locator(".panel, .panel *").evaluateAll((elements) =>
      elements.map((element) => {
        const { color, font, textTransform } = getComputedStyle(element);
        return [color, font, textTransform, element.getBoundingClientRect().toJSON()];
      }),
    );
  };
  assert.deepEqual(await stylesOn("hostile.html"), await stylesOn("box.html"));
});

test("on a phone the dialog fills the screen, and nothing overflows", async (t) => {
  const tab = await visit(t, "box.html", { ...PHONE, reducedMotion: "reduce" });
  await search(tab, "water");
  assert.deepEqual(await tab.getByRole("dialog").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
  assert.ok(
    await tab.getByRole("listbox").evaluate((list) => list.scrollWidth <= list.clientWidth),
  );

  await tab.goto(`${tab.host.url}timra/?q=water`);
  await settled(tab);
  assert.equal(
    await tab.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});

for (const page of ["old.html", "wide.html"]) {
  test(`on a phone, ${page} too gets a dialog of the screen's size`, async (t) => {
    const tab = await visit(t, page, { ...PHONE, reducedMotion: "reduce" });
    await tab.locator("timra-search").evaluate((box) => box.show("water"));
    await settled(tab);
    const scale = await tab.evaluate(() => visualViewport.scale);
    const onScreen = async (property, selector) =>
      Math.round(Number.parseFloat(await computed(tab, selector, property)) * scale);
    assert.equal(await onScreen("width", "dialog"), PHONE.viewport.width);
    assert.ok((await onScreen("fontSize", ".title")) >= 14);
  });
}

test("on a touch screen, the keyboard's search key only puts it away", async (t) => {
  const tab = await visit(t, "box.html", PHONE);
  await search(tab, "kelp");
  await tab.keyboard.press("Enter");
  assert.equal(await tab.locator("input:focus").count(), 0);
  await tab.locator(".toggle").first().tap();
  await tab.locator(".nested").first().tap();
  await tab.waitForURL(/kelp\.html/);
});

test("reduced motion stops the animation", async (t) => {
  const animation = async (reducedMotion) =>
    computed(await visit(t, "box.html", { reducedMotion }), "dialog", "animationName");
  assert.equal(await animation("no-preference"), "appear");
  assert.equal(await animation("reduce"), "none");
});

test("right to left mirrors the box and its arrow, and leaves English hits alone", async (t) => {
  const tab = await visit(t, "rtl.html");
  await search(tab, "kelp");
  const left = async (selector) => (await tab.locator(selector).boundingBox()).x;
  assert.ok((await left(".close")) < (await left("input")));
  assert.equal(await computed(tab, ".excerpt", "direction"), "ltr");
  await tab.keyboard.press("ArrowLeft");
  await tab.locator(".nested").first().waitFor();
});

for (const [page, button, count, close] of [
  ["vi.html", "Tìm kiếm", "1 kết quả", "Đóng"],
  ["fr.html", "Rechercher", "1 résultat", "Close"],
  ["broken-lang.html", "Search", "1 result", "Close"],
]) {
  test(`${page} says "${count}"`, async (t) => {
    const tab = await visit(t, page);
    await tab.getByRole("button", { name: button }).click();
    await search(tab, "fridge");
    assert.equal(await tab.getByRole("status").textContent(), count);
    assert.equal(await tab.locator(".close").textContent(), close);
  });
}
