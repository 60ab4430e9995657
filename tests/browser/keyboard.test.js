import assert from "node:assert/strict";
import { test } from "node:test";
import { activeTitle, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { builtSample, KELP_PAGE, searchPage } from "./support/timra.js";

const site = await builtSample({
  "kelp.html": KELP_PAGE,
  "box.html": searchPage({ body: '<textarea aria-label="Notes"></textarea>' }),
  "long.html": searchPage({
    body: `<a href="#far">Down</a><h2 id="far" style="margin-top:300vh">Far</h2>
      <a href="#next">Next</a><p style="height:200vh">`,
  }),
  "inline.html": searchPage({ box: "inline" }),
  "quiet.html": searchPage({ box: "no-shortcut" }),
  "three.html": searchPage({
    box: "hidden",
    body: '<timra-search id="seen"></timra-search><timra-search></timra-search>',
  }),
});

const visit = async (t, page = "box.html") => openTab(t, (await serve(t, site)).url + page);
const isOpen = (tab) => tab.getByRole("dialog").isVisible();
const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));

test("each shortcut opens the dialog on its field, and Escape shuts it", async (t) => {
  const tab = await visit(t);
  for (const shortcut of ["Control+k", "Meta+k", "/"]) {
    await tab.keyboard.press(shortcut);
    assert.ok(await hasFocus(tab.getByRole("combobox")), shortcut);
    assert.equal(await tab.getByRole("combobox").inputValue(), "");
    await tab.keyboard.press("Escape");
    assert.ok(!(await isOpen(tab)));
  }
});

test("the backdrop and the Close button shut it, and the focus goes back", async (t) => {
  const tab = await visit(t);
  const button = tab.getByRole("button", { name: "Search" });
  const closers = [() => tab.mouse.click(5, 5), () => tab.getByText("Close").click()];
  for (const close of closers) {
    await button.click();
    assert.ok(await isOpen(tab));
    await close();
    assert.ok(!(await isOpen(tab)));
    assert.ok(await hasFocus(button));
  }
});

test("a slash typed into the page's own field stays there", async (t) => {
  const tab = await visit(t);
  await tab.getByLabel("Notes").pressSequentially("a/b");
  assert.equal(await tab.getByLabel("Notes").inputValue(), "a/b");
  assert.ok(!(await isOpen(tab)));
});

test("typing in the box sets off none of the page's hotkeys", async (t) => {
  const tab = await visit(t);
  await tab.keyboard.press("/");
  await tab.evaluate(() => document.addEventListener("keydown", (event) => event.preventDefault()));
  await tab.keyboard.type("s/n");
  assert.equal(await tab.getByRole("combobox").inputValue(), "s/n");
});

test("no-shortcut leaves the keys to the page", async (t) => {
  const tab = await visit(t, "quiet.html");
  await tab.keyboard.press("/");
  await tab.keyboard.press("Control+k");
  assert.ok(!(await isOpen(tab)));
});

test("of several boxes, the first that can be seen answers", async (t) => {
  const tab = await visit(t, "three.html");
  await tab.keyboard.press("/");
  assert.equal(await tab.locator("dialog[open]").count(), 1);
  assert.equal(await tab.locator("#seen dialog[open]").count(), 1);
});

test("the arrows go round the results, and Enter follows the active one", async (t) => {
  const tab = await visit(t);
  await search(tab, "temperature");
  const shown = await titles(tab);
  const visited = [await activeTitle(tab)];
  for (const key of ["ArrowUp", "ArrowDown", "ArrowDown"]) {
    await tab.keyboard.press(key);
    visited.push(await activeTitle(tab));
  }
  assert.deepEqual(visited, [shown[0], shown.at(-1), shown[0], shown[1]]);
  assert.ok(await hasFocus(tab.getByRole("combobox")));

  const href = await tab.locator(".hit").nth(1).getAttribute("href");
  await tab.keyboard.press("Enter");
  await tab.waitForURL((url) => href.startsWith(url.href));
});

test("Ctrl-Enter opens the result in a new tab, and keeps the dialog", async (t) => {
  const tab = await visit(t);
  await search(tab, "fridge");
  const [opened] = await Promise.all([
    tab.context().waitForEvent("page"),
    tab.keyboard.press("ControlOrMeta+Enter"),
  ]);
  await opened.waitForURL(/cold-brew\.html/);
  assert.ok(await isOpen(tab));
});

test("the forward arrow opens a page's sections, and Down steps into them", async (t) => {
  const tab = await visit(t);
  await search(tab, "kelp");
  assert.equal(await activeTitle(tab), "Shore walks");
  await tab.keyboard.press("ArrowRight");
  const section = await tab.locator(".nested .title").first().textContent();
  await tab.keyboard.press("ArrowDown");
  assert.equal(await activeTitle(tab), section);

  await tab.keyboard.press("ArrowRight");
  assert.equal(await tab.locator(".nested").count(), 0);
  assert.equal(await activeTitle(tab), "Shore walks");
});

test("keys do not act on the results while an input method is composing", async (t) => {
  const tab = await visit(t);
  await search(tab, "cà ");
  const session = await tab.context().newCDPSession(tab);
  for (const key of ["ArrowDown", "ArrowUp", "Enter", "Escape"]) {
    const composition = { text: "phê", selectionStart: 3, selectionEnd: 3 };
    await session.send("Input.imeSetComposition", composition);
    await settled(tab);
    await tab.keyboard.press(key);
    await settled(tab);
    assert.ok(await isOpen(tab), key);
    assert.equal(await activeTitle(tab), (await titles(tab))[0], key);
  }
  assert.match(tab.url(), /box\.html$/);
});

test("Escape empties an inline box", async (t) => {
  const tab = await visit(t, "inline.html");
  await search(tab, "fridge");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
  await tab.keyboard.press("Escape");
  assert.equal(await tab.getByRole("combobox").inputValue(), "");
  assert.deepEqual(await titles(tab), []);
});

test("Tab goes on from an in-page link's target after the dialog has been open", async (t) => {
  const tab = await visit(t, "long.html");
  await tab.getByRole("link", { name: "Down" }).click();
  for (const key of ["/", "Escape", "Tab"]) await tab.keyboard.press(key);
  assert.ok(await hasFocus(tab.getByRole("link", { name: "Next" })));
  assert.equal(await tab.locator("#far").getAttribute("tabindex"), null);
});

for (const page of ["box.html", "inline.html", "timra/"]) {
  test(`${page}: a click on the count leaves the keys with the field`, async (t) => {
    const tab = await visit(t, page);
    await search(tab, "temperature");
    await tab.locator(".count").click();
    assert.ok(await hasFocus(tab.locator("input.input")));
  });

  test(`${page}: no event of a typed key reaches the page`, async (t) => {
    const tab = await visit(t, page);
    await search(tab, "fri");
    await tab.evaluate(() => {
      window.seen = [];
      for (const type of ["keydown", "keypress", "keyup"]) {
        document.addEventListener(type, ({ key }) => window.seen.push([type, key]));
      }
    });
    for (const key of ["d", "Escape"]) await tab.keyboard.press(key);
    assert.deepEqual(await tab.evaluate(() => window.seen), []);
  });
}

test("the forward arrow brings the sections that it opens into view", async (t) => {
  const tab = await visit(t);
  await tab.setViewportSize({ width: 900, height: 560 });
  await search(tab, "water");
  const row = tab.locator(".result:has(.toggle)").last();
  const title = await row.locator(".title").textContent();
  await row.evaluate((row) => row.scrollIntoView({ block: "end" }));
  while ((await activeTitle(tab)) !== title) await tab.keyboard.press("ArrowDown");
  await tab.keyboard.press("ArrowRight");
  const section = await row.locator(".nested").first().boundingBox();
  const list = await tab.locator(".results").boundingBox();
  assert.ok(list.y + list.height >= section.y + section.height);
});
