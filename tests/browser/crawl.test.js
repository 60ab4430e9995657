// The main job, from a live site to a followed result.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { builtSample, sampleFolder, timra } from "./support/timra.js";

test("a crawled site is searched, and a result leads to its section", async (t) => {
  const site = sampleFolder();
  const host = await serve(t, site);
  await timra(["build", host.url, "--out", path.join(site, "timra")]);

  const tab = await openTab(t, host.url);
  await tab.keyboard.press("/");
  await tab.keyboard.type("first crack");
  await settled(tab);
  assert.equal((await titles(tab))[0], "Roasting at home");

  await tab.keyboard.press("Enter");
  await tab.waitForURL(/\/beans\/roasting\.html#first-crack/);
  assert.equal(await tab.locator("h1").textContent(), "Roasting at home");
});

test("the browser and the command line give the same results", async (t) => {
  const site = await builtSample();
  const tab = await openTab(t, (await serve(t, site)).url);
  const comparable = ({ hits, total, correction }) => ({
    total,
    correction,
    hits: hits.map(({ url, title, section, excerpt, meta, missing, score }) => {
      const { pathname, hash } = new URL(url, "http://host");
      return {
        link: pathname + hash,
        title,
        section,
        excerpt,
        meta,
        missing,
        score: score.toFixed(3),
      };
    }),
  });

  const queries = [
    "water temp",
    "tempreature",
    '"paper filter"',
    "ca phe",
    "ĐÀ NẴNG",
    "c",
    "beans -roast",
  ];
  for (const query of queries) {
    const { stdout } = await timra([
      "search",
      query,
      "--json",
      "--index",
      path.join(site, "timra"),
    ]);
    const inBrowser = await tab.evaluate(async (query) => {
      const index = await (await import("/timra/timra.js")).open();
      return index.search(query, { language: "" });
    }, query);
    assert.ok(inBrowser.total > 0, query);
    assert.deepEqual(comparable(inBrowser), comparable(JSON.parse(stdout)), query);
  }
});
