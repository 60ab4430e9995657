// Indexed text stays text, and only harmless addresses become links.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { links, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { folderOf, searchPage, timra } from "./support/timra.js";

const MARKUP = '<img src=x onerror="window.ran=true"></script><script>window.ran=true</script>';
const escaped = MARKUP.replaceAll("<", "&lt;");
const SCRIPT_URLS = [
  "javascript:window.ran=true",
  " JaVa\tScript:window.ran=true",
  "data:text/html,x",
];

const records = [
  {
    url: "/markup.html",
    title: `Marmot ${MARKUP}`,
    html: `<h2 id="a">Marmot heading ${escaped}</h2><p>A marmot ${escaped}</p>`,
    meta: { breadcrumb: MARKUP },
    filters: { [MARKUP]: [MARKUP, "plain"] },
  },
  { url: "/heron.html", title: "Honest heron", text: "A heron stands in the reeds." },
  ...SCRIPT_URLS.map((url, n) => ({ url, title: `Heron ${n}`, text: `A heron, number ${n}.` })),
];

const inputs = folderOf({ "pages.jsonl": records.map((r) => JSON.stringify(r)).join("\n") });
const site = folderOf({
  "box.html": searchPage(),
  "otter.html": `<!doctype html><html lang="en"><title>Otter</title>
    <link rel="canonical" href="${SCRIPT_URLS[0]}"><p>An otter swims by.</p>`,
});
await timra(["build", site, path.join(inputs, "pages.jsonl"), "--out", path.join(site, "timra")]);

for (const page of ["box.html", "timra/"]) {
  test(`${page} shows markup in titles, headings, text and queries as text`, async (t) => {
    const tab = await openTab(t, (await serve(t, site)).url + page);
    await search(tab, "marmot");
    assert.deepEqual(await titles(tab), [`Marmot ${MARKUP}`]);
    for (const part of [".section", ".excerpt", ".breadcrumb"]) {
      assert.ok((await tab.locator(part).textContent()).includes(MARKUP), part);
    }
    await search(tab, "<blink>qqqjjj</blink>");
    assert.equal(await tab.locator(".query").textContent(), "<blink>qqqjjj</blink>");
    assert.equal(await tab.locator("img, blink").count(), 0);
    assert.equal(await tab.evaluate(() => window.ran), undefined);
  });
}

test("markup in a facet stays text, also by way of the address", async (t) => {
  const tab = await openTab(t, `${(await serve(t, site)).url}timra/?q=marmot`);
  await tab.getByRole("group", { name: MARKUP }).getByRole("checkbox", { name: MARKUP }).check();
  await tab.reload();
  await settled(tab);
  assert.ok(await tab.getByRole("checkbox", { name: MARKUP }).isChecked());
  assert.deepEqual(await titles(tab), [`Marmot ${MARKUP}`]);
  assert.equal(await tab.evaluate(() => window.ran), undefined);
});

test("a script URL in a record or a canonical link never becomes a link", async (t) => {
  const host = await serve(t, site);
  const tab = await openTab(t, `${host.url}box.html`);
  await search(tab, "heron");
  assert.deepEqual((await links(tab)).filter(Boolean), [`${host.url}heron.html`]);
  await search(tab, "otter");
  assert.deepEqual(await links(tab), [`${host.url}otter.html`]);
});

test("the box links to no script URL even when an index holds one", async (t) => {
  const tab = await openTab(t, `${(await serve(t, site)).url}box.html`);
  await tab.evaluate((urls) => {
    const blank = { section: "", excerpt: [], meta: {}, missing: [], otherVersions: [] };
    const hits = urls.map((url) => ({ ...blank, url, title: url }));
    const search = async () => ({ hits, total: hits.length, totalIsExact: true });
    customElements.get("timra-search").openIndex = async () => ({ search });
  }, SCRIPT_URLS);
  await search(tab, "anything");
  assert.deepEqual(await links(tab), ["", "", ""]);
});
