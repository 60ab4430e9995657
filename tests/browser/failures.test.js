// Hosts that fail: one retry past the cache, then an alert and a way to try again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { gate, recordEvents, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, isLoader, serve } from "./support/host.js";
import { builtSample, searchPage } from "./support/timra.js";

const site = await builtSample({ "box.html": searchPage() });

const FILES = [
  ["a block", isBlock],
  ["timra.js", isLoader],
];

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

const loadRuntime = (tab) =>
  tab.locator("timra-search, timra-results").evaluate((box) => box.loadIndex());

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

for (const [kind, isAffected] of FILES) {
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
      for (const file of damaged) {
        assert.equal(host.requests.filter((request) => request.path === file).length, 2, file);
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

/** A change to a zlib stream can, rarely, leave its content and so its checksum as they were. */
function isSoundZlib(base64) {
  try {
    return Boolean(inflateSync(Buffer.from(base64, "base64")));
  } catch {
    return false;
  }
}

test("a changed letter anywhere in the wasm or root within timra.js is refused", async (t) => {
  const script = fs.readFileSync(path.join(site, "timra/timra.js"), "utf8");
  const damaged = script.match(/[\w+/]{100,}=*/g).flatMap((base64) =>
    Array.from({ length: 20 }, (_, n) => {
      const at = Math.floor(((n + 0.5) * (base64.length - 8)) / 20);
      return base64.slice(0, at) + (base64[at] === "A" ? "B" : "A") + base64.slice(at + 1);
    })
      .filter((changed) => !isSoundZlib(changed))
      .map((changed) => script.replace(base64, changed)),
  );
  assert.ok(damaged.length > 30);

  const host = await serve(t, site);
  host.tamper = (reply, request) => {
    if (isLoader(request)) reply.body = damaged[request.query.slice(1)];
  };
  const tab = await openTab(t, `${host.url}box.html`);
  for (const n of damaged.keys()) {
    const opening = tab.evaluate(`import("/timra/timra.js?${n}").then(({ open }) => open())`);
    await assert.rejects(opening, /timra\.js is damaged/);
  }
});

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
        await loadRuntime(tab);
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

/** A tab whose timers, and so its deadlines, can be sped up with `setHaste`. */
async function hastyTab(t, host) {
  const tab = await openTab(t, `${host.url}box.html`);
  await tab.evaluate(() => {
    const realSetTimeout = window.setTimeout;
    window.haste = 1;
    window.setTimeout = (task, ms) => realSetTimeout(task, ms / window.haste);
  });
  return tab;
}

const setHaste = (tab, haste) => tab.evaluate(`window.haste = ${haste}`);

for (const [kind, isAffected] of FILES) {
  for (const sentBytes of [0, 10]) {
    test(`${kind} that stalls after ${sentBytes} bytes is given up`, async (t) => {
      const host = await serve(t, site);
      const stall = gate();
      async function* stalling(body) {
        if (sentBytes > 0) yield body.subarray(0, sentBytes);
        await stall.opened;
        yield body.subarray(sentBytes);
      }
      host.tamper = (reply, request) => {
        if (isAffected(request)) reply.body = stalling(reply.body);
      };
      const tab = await hastyTab(t, host);
      if (isAffected === isBlock) await loadRuntime(tab);
      await setHaste(tab, 100);
      await search(tab, "fridge");
      await assertFailureShown(tab);

      stall.open();
      await setHaste(tab, 1);
      await assertTryingAgainWorks(tab);
    });
  }
}

test("a block that drips in for longer than the deadline is waited for", async (t) => {
  const host = await serve(t, site);
  const tab = await hastyTab(t, host);
  await loadRuntime(tab);
  async function* dripping(body) {
    const step = Math.ceil(body.length / 30);
    for (let at = 0; at < body.length; at += step) yield sleep(100, body.subarray(at, at + step));
  }
  host.tamper = (reply, request) => {
    if (request === host.requests.find(isBlock)) reply.body = dripping(reply.body);
  };
  await setHaste(tab, 5);
  await search(tab, "fridge");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
  const paths = host.requests.map((request) => request.path);
  assert.deepEqual(paths, [...new Set(paths)]);
});

test("a search that is superseded drops its requests, and is no failure", async (t) => {
  const host = await serve(t, site);
  host.tamper = (_, request) => isBlock(request) && gate().opened;
  const tab = await openTab(t, `${host.url}box.html`);
  await tab.keyboard.press("/");
  await Promise.all([tab.waitForRequest(/\.bin$/), tab.keyboard.insertText("fridge")]);
  const [dropped] = await Promise.all([
    tab.waitForEvent("requestfailed", { timeout: 5000 }),
    tab.getByRole("button", { name: "Clear" }).click(),
  ]);
  assert.equal(dropped.failure().errorText, "net::ERR_ABORTED");
  assert.equal(await tab.getByRole("alert").textContent(), "");
});
