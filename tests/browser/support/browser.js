// Tabs for tests, in one Chromium for each file of them.
import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { launchChromium } from "./launch.js";

let chromium;
after(async () => (await chromium)?.close());

/** A tab with an empty cache, closed when the test `t` ends. An uncaught error fails the test. */
export async function openTab(t, url, contextOptions = {}) {
  chromium ??= launchChromium();
  const context = await (await chromium).newContext(contextOptions);
  context.setDefaultTimeout(20_000);
  const tab = await context.newPage();
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (url) await tab.goto(url);
  return tab;
}

/** Fails when axe-core finds anything wrong with the page as it stands. */
export async function assertAccessible(tab) {
  await tab.evaluate(axe.source);
  const { violations } = await tab.evaluate(() => window.axe.run());
  const found = violations.map(({ id, nodes }) => [id, nodes.map((node) => node.failureSummary)]);
  assert.deepEqual(found, []);
}
