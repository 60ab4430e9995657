// The elements in other people's layouts, and in little room.
import assert from "node:assert/strict";
import { test } from "node:test";
import { search, settled } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { article, built, folderOf, searchPage } from "./support/timra.js";

const LONG = "estimated_delivery_time_in_working_days_after_payment";
const PHONE = { viewport: { width: 320, height: 640 }, reducedMotion: "reduce" };
const RESULTS = "<timra-results></timra-results>";
const host = (body) => `<!doctype html><html lang="vi"><title>Host</title>
  <meta name="robots" content="noindex"><script type="module" src="timra/timra-ui.js"></script>
  <script type="module" src="timra/timra-page.js"></script>${body}`;

const LAYOUTS = [
  `<div style="display: flex">${RESULTS}</div>`,
  `<div style="display: flex; flex-direction: column; align-items: center">${RESULTS}</div>`,
  `<div style="display: flex"><nav>Menu</nav><div>${RESULTS}</div></div>`,
  `<div style="display: grid; place-items: center">${RESULTS}</div>`,
];
const files = {
  ...Object.fromEntries(LAYOUTS.map((body, at) => [`${at}.html`, host(body)])),
  "box.html": searchPage({ html: 'lang="vi"' }),
  "sidebar.html": host(`<aside style="display: grid; width: 280px">
    <timra-search inline></timra-search></aside>`),
};
for (const version of ["1.0", "2.0", "next"]) {
  const section = (id) => `<h2 id="${id}">Bay ${id}</h2><p>The kelp grows in bay ${id}.</p>`;
  files[`docs/${version}/seaside-guides/northern-shore/walks.html`] = article(
    "Shore walks",
    `<meta data-timra-sort="${LONG}:3"><meta data-timra-filter="${LONG}:${LONG}${version}">
    <meta data-timra-meta="date:2024-05-06">${["a", "b", "c"].map(section).join("")}`,
  );
}
const site = await built(folderOf(files));

const width = async (tab, selector) => (await tab.locator(selector).first().boundingBox()).width;
const scrollsSideways = (tab) =>
  tab.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

test("the results page fills a flex or grid layout, and does not overflow it", async (t) => {
  const { url } = await serve(t, site);
  const tab = await openTab(t);
  for (const [at, layout] of LAYOUTS.entries()) {
    await tab.goto(`${url}${at}.html?q=kelp`);
    await settled(tab);
    for (const room of [1000, 320]) {
      await tab.setViewportSize({ width: room, height: 640 });
      assert.ok((await width(tab, ".panel")) > room - 80, `${layout} at ${room}`);
      assert.equal(await scrollsSideways(tab), false, `${layout} at ${room}`);
    }
  }
});

for (const [page, contextOptions, room] of [
  ["box.html", PHONE, 320],
  ["timra/?lang=vi", PHONE, 320],
  ["sidebar.html", {}, 288],
]) {
  test(`every part of a hit can be read in ${page}, in ${room} px`, async (t) => {
    const tab = await openTab(t, (await serve(t, site)).url + page, contextOptions);
    await search(tab, "kelp bay đèn");
    assert.deepEqual(await tab.locator(".missing, .cause").allTextContents(), ["Thiếu: đèn"]);
    assert.equal(await tab.locator(".toggle").textContent(), "2 mục khác, 2 phiên bản khác");
    await tab.locator(".toggle").click();
    await tab.locator(".nested").first().waitFor();
    if (page.startsWith("timra/")) await tab.locator(".facets-button").click();

    const misfits = await tab.locator(".panel, .panel *").evaluateAll((all, room) => {
      const isCut = (it) => it.scrollWidth > it.clientWidth + 1;
      const mustBeWhole = ".missing, .date, .toggle, .heading, .footer, .facet";
      return all
        .filter(
          (it) => it.getBoundingClientRect().right > room || (it.matches(mustBeWhole) && isCut(it)),
        )
        .map((it) => it.className);
    }, room);
    assert.deepEqual(misfits, []);
    assert.ok((await width(tab, ".breadcrumb")) > 140);
    assert.equal(await scrollsSideways(tab), false);
  });
}
