// Hosts that fail: one retry past the cache, then an alert and a way to try again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gate, recordEvents, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, isLoader, serve } from "./support/host.js";
import { builtSample, searchPage } from "./support/timra.js";

const site = await builtSample({ "box.html": searchPage() });

/** Each leaves the reply cacheable, as a careless host would. */
const FAULTS = {
  missing: () => ({ status: 404, body: "Not found" }),
  "a server error": () => ({ status: 503, body: "Try later" }),
  empty: () => ({ body: "" }),
  truncated: ({ body }) => ({ body: body.subarray(0, body.length >> 1) }),
  corrupt: ({ body }) => ({
    body: body.map((byte, at) => (at === body.length >> 1 ? byte ^ 1 : byte)),
  }),
  "HTML with status 200": ({ headers }) => ({
    headers: { ...headers, "content-type": "text/html" },
    body: "<!doctype html><title>Our single-page app</title>",
  }),
};

async function assertFailureShown(tab) {
  assert.match(await tab.getByRole("alert").textContent(), /Search is not working.*Try again/);
  assert.equal(await tab.getByRole("status").textContent(), "");
  assert.deepEqual(await titles(tab), []);
}

async function assertTryingAgainWorks(tab) {
  await tab.getByRole("button", { name: "Try again" }).click();
  await settled(tab);
  assert.equal(await tab.getByRole("alert").textContent(), "");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
}

for (const [kind, isAffected] of [
  ["a block", isBlock],
  ["timra.js", isLoader],
]) {
  for (const [name, damage] of Object.entries(FAULTS)) {
    test(`${kind} that is ${name} once is fetched again, unnoticed`, async (t) => {
      const host = await serve(t, site);
      const damaged = new Set();
      host.tamper = (reply, request) => {
        if (!isAffected(request) || damaged.has(request.path)) return;
        damaged.add(request.path);
        Object.assign(reply, damage(reply));
      };
      const tab = await openTab(t, `${host.url}box.html`);
      await search(tab, "fridge");
      assert.deepEqual(await titles(tab), ["Cold brew"]);
      assert.ok(damaged.size > 0);
      for (const path of damaged) {
        assert.equal(host.requests.filter((request) => request.path === path).length, 2, path);
      }
    });

    test(`${kind} that stays ${name} is shown as a failure`, async (t) => {
      const host = await serve(t, site);
      host.tamper = (reply, request) => isAffected(request) && Object.assign(reply, damage(reply));
      const tab = await openTab(t, `${host.url}box.html`);
      await search(tab, "fridge");
      await assertFailureShown(tab);
      assert.match(await tab.locator(".cause").textContent(), /\.bin|timra\.js/);

      host.tamper = undefined;
      await assertTryingAgainWorks(tab);
    });
  }
}

for (const page of ["box.html", "timra/"]) {
  for (const isLoaded of [false, true]) {
    test(`${page} with the network down ${isLoaded ? "later" : "from the start"}`, async (t) => {
      const host = await serve(t, site);
      const goDown = () => {
        host.tamper = (reply, request) => {
          reply.drop = isBlock(request) || isLoader(request);
        };
      };
      if (!isLoaded) goDown();
      const tab = await openTab(t, host.url + page);
      await recordEvents(tab);
      if (isLoaded) {
        await tab.locator("timra-search, timra-results").evaluate((box) => box.loadIndex());
        goDown();
      }
      await search(tab, "fridge");
      await assertFailureShown(tab);
      assert.deepEqual(await tab.evaluate(() => window.events.map(([name]) => name)), [
        "timra-error",
      ]);

      host.tamper = undefined;
      await assertTryingAgainWorks(tab);
    });
  }
}

for (const [kind, isAffected] of [
  ["a block", isBlock],
  ["timra.js", isLoader],
]) {
  test(`${kind} that never arrives is given up`, async (t) => {
    const host = await serve(t, site);
    const stalled = gate();
    host.tamper = (_, request) => isAffected(request) && stalled.opened;
    const tab = await openTab(t);
    // Deadlines pass a hundred times sooner.
    await tab.addInitScript(() => {
      const realSetTimeout = window.setTimeout;
      window.haste = 100;
      window.setTimeout = (task, ms, ...rest) => realSetTimeout(task, ms / window.haste, ...rest);
    });
    await tab.goto(`${host.url}box.html`);
    await search(tab, "fridge");
    await assertFailureShown(tab);

    stalled.open();
    await tab.evaluate(() => Object.assign(window, { haste: 1 }) && undefined);
    await assertTryingAgainWorks(tab);
  });
}
