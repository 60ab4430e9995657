// The main flows in the browsers other than Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drivePuppeteer, driveWebKit } from "./support/drivers.js";
import { serve } from "./support/host.js";
import { launchFirefox } from "./support/launch.js";
import { builtSample, KELP_PAGE, lanternPages, searchPage } from "./support/timra.js";
import { visitorOf } from "./support/visitor.js";

const TITLES = ".hit:not(.nested) .title";

const site = await builtSample(
  {
    ...lanternPages(25),
    "kelp.html": KELP_PAGE,
    "box.html": searchPage(),
    "dark.html": searchPage({
      box: "inline",
      head: "<style>.night { background: oklch(0.2 0.03 260) }</style>",
    }),
    "offline.html": searchPage({ script: '<script src="timra/timra-offline.js"></script>' }),
  },
  "--single-file",
);
const onDisk = (page) => pathToFileURL(path.join(site, page)).href;

const FLOWS = {
  async "the box opens, searches, shows sections and follows one"(visitor, url) {
    await visitor.goto(`${url}box.html`);
    await visitor.click(".button");
    await visitor.counts("dialog[open]", 1);
    await visitor.type("fridge");
    await visitor.sees(TITLES, ["Cold brew"]);
    await visitor.press("Escape");
    await visitor.counts("dialog[open]", 0);

    await visitor.type("/kelp");
    await visitor.sees("[aria-selected] .section", ["North bay"]);
    await visitor.press("ArrowRight");
    await visitor.sees(".nested .title", ["South bay"]);
    await visitor.press("ArrowDown");
    await visitor.sees("[aria-selected] .title", ["South bay"]);
    await visitor.press("Enter");
    await visitor.reaches(/\/kelp\.html#south/);
  },

  async "the box corrects a word, and leads to all results"(visitor, url) {
    await visitor.goto(`${url}box.html`);
    await visitor.type("/lantren");
    await visitor.sees(".correction .query", ["lantern"]);
    await visitor.press("ArrowUp");
    await visitor.press("Enter");
    await visitor.counts(".hit", 20);
    await visitor.click(".all");
    await visitor.reaches(/\/timra\/.*q=lantren/);
    await visitor.sees(".count", ["25 results"]);
  },

  async "Vietnamese is found without its marks"(visitor, url) {
    await visitor.goto(`${url}timra/?q=da+nang&lang=vi`);
    await visitor.sees(`.result:first-child ${TITLES}, .cause`, ["Các vùng trồng cà phê"]);
  },

  async "the results page filters and sorts, and Back undoes each"(visitor, url) {
    const newestFirst = ["Iced milk coffee", "Cold brew", "Roasting at home"];
    await visitor.goto(`${url}timra/?q=%2Bstir`);
    await visitor.counts(TITLES, 3);
    await visitor.read("select", ([select]) => select.focus());
    await visitor.type("n");
    await visitor.reaches(/sort=-date/);
    await visitor.sees(TITLES, newestFirst);

    await visitor.click("[data-key*=Beans]");
    await visitor.sees(TITLES, ["Roasting at home"]);
    await visitor.back();
    await visitor.sees(TITLES, newestFirst);
    await visitor.back();
    await visitor.finds(() => visitor.read("select", ([select]) => select.value), "");
  },

  async "Back from a hit returns to the long list, at the same place"(visitor, url) {
    await visitor.goto(`${url}timra/`);
    await visitor.counts("input:focus", 1);
    await visitor.type("lantern");
    await visitor.counts(".hit", 10);
    await visitor.click(".more");
    await visitor.counts(".hit", 20);
    const shown = await visitor.texts(TITLES);
    const hit = ".result:nth-child(18) .hit";
    const top = () => visitor.read(hit, ([link]) => Math.round(link.getBoundingClientRect().top));
    await visitor.read(hit, ([link]) => link.scrollIntoView({ block: "center" }));
    const before = await top();

    await visitor.click(hit);
    await visitor.reaches(/\/lanterns\//);
    await visitor.back();
    await visitor.sees(TITLES, shown);
    await visitor.finds(top, before);
  },

  async "the colours follow a theme that is switched"(visitor, url) {
    const background = () =>
      visitor.read(".panel", ([panel]) => getComputedStyle(panel).backgroundColor);
    await visitor.goto(`${url}dark.html`);
    assert.equal(await background(), "rgb(255, 255, 255)");
    await visitor.run(() => document.body.classList.add("night"));
    await visitor.finds(background, "rgb(23, 27, 32)");
  },

  async "the one-file edition searches from a disk"(visitor) {
    await visitor.goto(onDisk("offline.html"));
    await visitor.type("/fridge");
    await visitor.sees(TITLES, ["Cold brew"]);
    await visitor.press("Enter");
    await visitor.reaches(/^file:.*\/brewing\/cold-brew\.html#strain/);

    await visitor.goto(`${onDisk("timra/index.html")}?q=%2Bstir`);
    await visitor.click("[data-key*=Beans]");
    await visitor.sees(TITLES, ["Roasting at home"]);
    await visitor.click(".hit");
    await visitor.reaches(/^file:.*\/roasting.*\.html/);
  },
};

for (const [browser, drive, skip] of [
  ["Firefox", async () => drivePuppeteer(await launchFirefox()), false],
  ["WebKit", driveWebKit, process.platform !== "linux" && "WebKitGTK is for Linux"],
]) {
  test(`in ${browser}`, { skip }, async (t) => {
    const { url } = await serve(t, site);
    const visitor = visitorOf(await drive());
    t.after(() => visitor.close());
    for (const [name, flow] of Object.entries(FLOWS)) await t.test(name, () => flow(visitor, url));
  });
}
