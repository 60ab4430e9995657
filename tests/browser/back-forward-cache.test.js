// Pages that Chromium freezes when a hit is followed, and revives on Back.
import { test } from "node:test";
import { drivePuppeteer } from "./support/drivers.js";
import { isBlock, serve } from "./support/host.js";
import { launchCachingChromium } from "./support/launch.js";
import { builtSample, lanternPages, searchPage } from "./support/timra.js";
import { visitorOf } from "./support/visitor.js";

const files = { ...lanternPages(25), "box.html": searchPage() };
const site = await builtSample(files);

test("a page from the back/forward cache", async (t) => {
  const visitor = visitorOf(await drivePuppeteer(await launchCachingChromium()));
  t.after(() => visitor.close());

  /** Fails unless the very same document comes back. */
  async function followAndReturn(hit, whileAway) {
    await visitor.run(() => {
      addEventListener("pageshow", (event) => Object.assign(window, { revived: event.persisted }));
    });
    await visitor.click(hit);
    await visitor.reaches(/\/(lanterns|brewing)\//);
    whileAway?.();
    await visitor.back();
    await visitor.finds(() => visitor.run(() => window.revived), true);
  }

  await t.test("has its dialog shut, and searches again", async (t) => {
    const { url } = await serve(t, site);
    await visitor.goto(`${url}box.html`);
    await visitor.type("/fridge");
    await visitor.sees(".title", ["Cold brew"]);
    await followAndReturn(".hit");
    await visitor.counts("dialog[open]", 0);
    await visitor.type("/lantern");
    await visitor.sees(".count", ["25 results"]);
  });

  await t.test("keeps its list and place with no download, and its history", async (t) => {
    const host = await serve(t, site);
    await visitor.goto(`${host.url}timra/?q=fridge`);
    await visitor.click(".clear");
    await visitor.type("lantern");
    await visitor.counts(".hit", 10);
    await visitor.click(".more");
    await visitor.counts(".hit", 20);
    const hit = ".result:nth-child(18) .hit";
    await visitor.read(hit, ([link]) => link.scrollIntoView({ block: "center" }));
    const state = async () => [await visitor.texts(".title"), await visitor.run(() => scrollY)];
    const before = await state();

    await followAndReturn(hit, () => host.requests.splice(0));
    await visitor.finds(state, before);
    await visitor.finds(() => host.requests.filter(isBlock), []);
    await visitor.back();
    await visitor.sees(".title", ["Cold brew"]);
  });

  await t.test("finds the pages of a build that was published meanwhile", async (t) => {
    const host = await serve(t, site);
    const rebuilt = await builtSample({ ...files, ...lanternPages(30) });
    await visitor.goto(`${host.url}box.html`);
    await visitor.type("/fridge");
    await visitor.sees(".title", ["Cold brew"]);
    await followAndReturn(".hit", () => Object.assign(host, { folder: rebuilt }));
    await visitor.type("/lantern");
    await visitor.sees(".count", ["30 results"]);
  });
});
