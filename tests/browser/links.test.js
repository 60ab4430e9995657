// Where a hit leads from a disk, on hosts with their own addresses, under a router and in tabs.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import serveHandler from "serve-handler";
import { search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { article, built, folderOf, PROJECT, searchPage } from "./support/timra.js";

const BOX = '<script type="module" src="/timra/timra-ui.js"></script>';
const TURBO = '<script src="/turbo.js"></script>';
const filler = Array.from({ length: 80 }, (_, n) => `<p>Line ${n} of the tide table.</p>`).join("");

const TREES = {
  "index.html": article("Alder", "<p>The alder likes wet ground.</p>"),
  "birch/index.html": article(
    "Birch",
    `<h2 id="a">Bark</h2><p>The birch sheds paper.</p><h2 id="b">Sap</h2><p>Tap a birch in March.</p>`,
  ),
  "cedar.v2.html": article("Cedar", "<p>The cedar keeps moths away.</p>"),
};

async function builtInto(out, ...options) {
  const site = folderOf(TREES);
  return built(site, "--out", path.join(site, out), ...options);
}

/** The file server of `npx serve`, which drops `.html` and a folder's final slash. */
async function serveCleanly(t, folder, settings) {
  const server = http.createServer((request, response) =>
    serveHandler(request, response, { public: folder, ...settings }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

const homeLink = (tab) => tab.getByRole("link", { name: "Back to the site" }).getAttribute("href");

async function assertInView(tab, selector) {
  await tab.waitForFunction(
    (element) => {
      const { top, height } = element.getBoundingClientRect();
      return height > 0 && top > -1 && top < innerHeight;
    },
    await tab.waitForSelector(selector),
  );
}

for (const options of [[], ["--base-url", "https://trees.invalid/a/"], ["--links", "clean"]]) {
  test(`from a disk, hits open their files [${options.join(" ")}]`, async (t) => {
    const site = await builtInto("assets/search", "--single-file", ...options);
    const root = `${pathToFileURL(site)}/`;
    const tab = await openTab(t);
    for (const [title, file] of [
      ["Alder", "index.html"],
      ["Cedar", "cedar.v2.html"],
      ["Birch", "birch/index.html"],
    ]) {
      await tab.goto(`${root}assets/search/index.html?q=${title}`);
      await tab.locator(".hit").click();
      await tab.waitForURL((url) => url.href.split("#")[0] === root + file);
      assert.equal(await tab.title(), title);
    }
    await tab.goto(`${root}assets/search/index.html?q=birch`);
    await tab.locator(".toggle").click();
    const other = await tab.locator(".nested").first().getAttribute("href");
    assert.ok(other.startsWith(`${root}birch/index.html#`), other);
    assert.equal(await homeLink(tab), `${root}index.html`);
  });
}

for (const [out, trailingSlash] of [
  ["timra", undefined],
  ["assets/search", false],
]) {
  test(`the results page works at /${out}, with no final slash`, async (t) => {
    const url = await serveCleanly(t, await builtInto(out, "--links", "clean"), { trailingSlash });
    const tab = await openTab(t, `${url}${out}?q=cedar`);
    await tab.locator(".hit").waitFor();
    assert.equal(await homeLink(tab), url);
    await tab.reload();
    await tab.waitForFunction(() => [...document.styleSheets].at(-1).cssRules.length > 0);
    await tab.locator(".hit").click();
    await tab.waitForURL((address) => address.pathname === "/cedar.v2");
    assert.equal(await tab.title(), "Cedar");
    await tab.goBack();
    await tab.locator(".hit").waitFor();
    await settled(tab);
    assert.deepEqual(await titles(tab), ["Cedar"]);
  });
}

const radio = (n) => `<input type="radio" name="os" id="r${n}" ${n ? "" : "checked"}>`;
const tabs = `<ul role="tablist"><li role="tab">One<li role="tab">Two</ul>`;
const site = await built(
  folderOf({
    "turbo.js": fs.readFileSync(
      path.join(PROJECT, "node_modules/@hotwired/turbo/dist/turbo.es2017-umd.js"),
    ),
    "box.html": searchPage(),
    "turbo.html": searchPage({ head: TURBO }),
    "log.html": article(
      "Log",
      `${TURBO}<h2 id="a">Entries</h2>${filler}<p id="seen">A narwhal swam past the pier.</p>${filler}`,
    ),
    "numbered.html": `<!doctype html><meta charset="utf-8"><title>5. Tidal Pools</title>
      <nav><a href="#">5. Tidal Pools</a></nav><main><h1 id="title"><span>5. </span>Tidal Pools<a
      href="#title">¶</a></h1><p>This chapter is about what stays behind at low water.</p></main>`,
    "code.html": article(
      "Code",
      `<h2 id="a">Calls</h2>${filler}<pre id="first">parrot(1000)      # one argument
parrot(volts=9)   # one keyword</pre>${filler}`,
    ),
    "roles.html": article(
      "Roles",
      `${BOX}<timra-search></timra-search><h2 id="a">Install</h2>${filler}<div id="set">${tabs}<div>
      <div role="tabpanel"><p>Unpack the archive anywhere.</p></div>
      <div role="tabpanel" hidden><p id="hidden">Ask the gannet for a copy of it.</p></div>
      </div></div>${filler}<script type="module">
        const panels = document.querySelectorAll("[role=tabpanel]");
        document.querySelectorAll("[role=tab]").forEach((tab, chosen) => {
          tab.onclick = () => panels.forEach((panel, at) => (panel.hidden = at !== chosen));
        });
      </script>`,
    ),
    "radios.html": article(
      "Radios",
      `${BOX}<style>input:not(:checked) + label + div { display: none }</style>${filler}<div>
      ${radio(0)}<label for="r0">One</label><div><p>Run the installer twice.</p></div>
      ${radio(1)}<label for="r1">Two</label><div><pre id="hidden">fetch puffin\n  --now</pre></div>
      </div>${filler}`,
    ),
  }),
);

for (const [name, page, query, selector] of [
  ["under Turbo, on its passage", "turbo.html", "narwhal", "#seen:target"],
  ["on a numbered title", "box.html", "tidal pools", "#title:target"],
  ["on aligned code", "box.html", "parrot", "#first:target"],
  ["in a tab that a script selects", "box.html", "gannet", "#hidden"],
  ["in a tab of the page that it is on", "roles.html", "gannet", "#hidden"],
  ["in a tab that a radio button selects", "box.html", "puffin", "#hidden"],
]) {
  test(`a hit lands ${name}`, async (t) => {
    const tab = await openTab(t, (await serve(t, site)).url + page);
    await search(tab, query);
    await tab.locator(".hit").click();
    await assertInView(tab, selector);
  });
}

test("a router takes over by cancelling timra-select", async (t) => {
  const tab = await openTab(t, `${(await serve(t, site)).url}turbo.html`);
  await tab.evaluate(() => {
    window.isSameDocument = true;
    addEventListener("timra-select", (event) => {
      event.preventDefault();
      window.Turbo.visit(event.detail.hit.url);
    });
  });
  await search(tab, "narwhal");
  await tab.locator(".hit").click();
  await assertInView(tab, "#a");
  assert.ok(await tab.evaluate(() => window.isSameDocument));
});
