import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./support/host.js";
import { launchFirefox } from "./support/launch.js";
import { builtSample } from "./support/timra.js";

async function textOf(tab, selector) {
  // Waiting for a visible element polls, and so sees changes within a shadow root.
  const found = await tab.waitForSelector(selector, { visible: true });
  return found.evaluate((element) => element.textContent);
}

test("in Firefox, the results page and the box search, and a result is followed", async (t) => {
  const host = await serve(t, await builtSample());
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const tab = await browser.newPage();

  await tab.goto(`${host.url}timra/?q=da+nang`);
  assert.equal(await textOf(tab, "timra-results >>> .title"), "Các vùng trồng cà phê");

  await tab.goto(host.url);
  await tab.keyboard.type("/fridge");
  await Promise.all([tab.waitForNavigation(), tab.keyboard.press("Enter")]);
  assert.match(tab.url(), /\/brewing\/cold-brew\.html#strain/);
  assert.equal(await textOf(tab, "h1"), "Cold brew");
});
