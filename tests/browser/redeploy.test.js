// A new build replaces the old one under a visitor's feet.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gate, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, isLoader, serve } from "./support/host.js";
import { article, built, folderOf, searchPage } from "./support/timra.js";

/** Text that does not compress, so that each page's text is a download of its own. */
function bulk(page) {
  const word = (n) => (Math.imul(page * 5000 + n, 0x9e3779b1) >>> 0).toString(36);
  return Array.from({ length: 1500 }, (_, n) => word(n)).join(" ");
}

/** The editions number their pages differently, and say in every title and text which they are. */
function edition(name, first) {
  const files = { "box.html": searchPage() };
  for (let n = first; n < 25; n++) {
    files[`${n}.html`] = article(
      `${name} lantern ${n}`,
      `<h2 id="a">Front</h2><p>The ${name} wick of lamp ${n}.</p>
      <h2 id="b">Stock</h2><p>${bulk(n)}</p>
      <h2 id="c">Back</h2><p>A spare ${name} wick for lamp ${n}.</p>
      <h2 id="d">Orders</h2><p>${bulk(n + 100)}</p>`,
    );
  }
  return built(folderOf(files));
}

const [winter, summer] = await Promise.all([edition("winter", 0), edition("summer", 3)]);

async function editionsOnShow(tab) {
  const text = (await tab.locator(".hit").allTextContents()).join(" ");
  return [...new Set(text.match(/winter|summer/g))];
}

async function openOnWinter(t, query) {
  const host = await serve(t, winter);
  const tab = await openTab(t, `${host.url}box.html`);
  await search(tab, query);
  assert.deepEqual(await editionsOnShow(tab), ["winter"]);
  return { host, tab };
}

const REPLIES_FOR_GONE_FILES = {
  404: () => {},
  "the home page": (reply) => {
    if (reply.status === 404) Object.assign(reply, { status: 200, body: "<!doctype html>Home" });
  },
};

for (const [name, tamper] of Object.entries(REPLIES_FOR_GONE_FILES)) {
  test(`an open tab moves to the new build, where old files give ${name}`, async (t) => {
    const { host, tab } = await openOnWinter(t, '"lamp 20"');
    Object.assign(host, { folder: summer, tamper });
    await search(tab, "wick");
    assert.deepEqual(await editionsOnShow(tab), ["summer"]);
    assert.equal(await tab.getByRole("status").textContent(), "22 results");
  });
}

test("it follows one redeploy after another", async (t) => {
  const { host, tab } = await openOnWinter(t, '"lamp 20"');
  host.folder = summer;
  await search(tab, '"lamp 10"');
  assert.deepEqual(await editionsOnShow(tab), ["summer"]);
  host.folder = winter;
  await search(tab, '"lamp 5"');
  assert.deepEqual(await editionsOnShow(tab), ["winter"]);
});

test("a cached timra.js whose files are gone is replaced, and not used again", async (t) => {
  const { host, tab } = await openOnWinter(t, '"lamp 20"');
  host.folder = summer;
  const visitAgain = async () => {
    host.requests.length = 0;
    await tab.goto(`${host.url}box.html?again`);
    await search(tab, "wick");
    assert.deepEqual(await editionsOnShow(tab), ["summer"]);
  };
  const refreshed = tab.waitForEvent(
    "requestfinished",
    (request) => request.resourceType() === "fetch" && request.url().endsWith("/timra.js"),
  );
  await visitAgain();
  await refreshed;
  assert.ok(isBlock(host.requests.find((request) => isBlock(request) || isLoader(request))));
  await visitAgain();
  assert.deepEqual(host.requests.filter(isBlock), []);
});

test("a CDN that keeps serving the old timra.js at its plain address is passed", async (t) => {
  const host = await serve(t, summer);
  host.tamper = (reply, request) => {
    if (isLoader(request) && !request.query) {
      reply.body = fs.readFileSync(path.join(winter, "timra/timra.js"));
    }
  };
  const tab = await openTab(t, `${host.url}box.html`);
  await search(tab, "wick");
  assert.deepEqual(await editionsOnShow(tab), ["summer"]);
});

test("a block of another build, under this build's name, is refused", async (t) => {
  const host = await serve(t, summer);
  const output = path.join(winter, "timra");
  const oldBuild = fs.readdirSync(output).find((name) => /^[0-9a-f]{16}$/.test(name));
  host.tamper = (reply, request) => {
    const twin = path.join(output, oldBuild, path.basename(request.path));
    if (isBlock(request) && fs.existsSync(twin)) reply.body = fs.readFileSync(twin);
  };
  const tab = await openTab(t, `${host.url}box.html`);
  await search(tab, "wick");
  assert.match(await tab.getByRole("alert").textContent(), /Try again/);
  assert.deepEqual(await titles(tab), []);
});

test("more results after a redeploy are all of the new build", async (t) => {
  const { host, tab } = await openOnWinter(t, "wick");
  host.folder = summer;
  await tab.locator(".more").click();
  await settled(tab);
  assert.deepEqual(await editionsOnShow(tab), ["summer"]);
  assert.equal(new Set(await titles(tab)).size, 20);
});

test("other sections after a redeploy never come from another page or build", async (t) => {
  const { host, tab } = await openOnWinter(t, "wick");
  host.folder = summer;
  await tab.locator(".toggle").nth(5).click();
  await tab.locator(".hit", { hasText: "summer" }).first().waitFor();
  assert.deepEqual(await editionsOnShow(tab), ["summer"]);
});

test("a repeated query is answered at once, and then moves to the new build", async (t) => {
  const host = await serve(t, winter);
  const tab = await openTab(t, `${host.url}box.html`);
  const firstTitle = () =>
    tab.evaluate(async () => {
      window.index ??= await (await import("/timra/timra.js")).open();
      const onOutdated = () => {
        window.isOutdated = true;
      };
      return (await window.index.search('"lamp 1"', { onOutdated })).hits[0]?.title;
    });
  assert.equal(await firstTitle(), "winter lantern 1");
  assert.equal(host.requests.filter(isLoader).length, 1);

  const { opened, open } = gate();
  Object.assign(host, { folder: summer, tamper: () => opened });
  assert.equal(await firstTitle(), "winter lantern 1");
  open();
  await tab.waitForFunction(() => window.isOutdated);
  assert.equal(await firstTitle(), undefined);
});

test("a deleted page leaves the list of a query that was already searched", async (t) => {
  const { host, tab } = await openOnWinter(t, '"lamp 1"');
  host.folder = summer;
  await search(tab, "");
  await search(tab, '"lamp 1"');
  await tab.locator(".empty").waitFor();
  assert.deepEqual(await titles(tab), []);
});
