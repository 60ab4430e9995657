// Hosts that are unusual, but not broken.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { links, search, settled, titles } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { isBlock, serve } from "./support/host.js";
import { article, builtSample, folderOf, searchPage } from "./support/timra.js";

const STRICT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'; " +
  "trusted-types 'none'";

const site = await builtSample(
  {
    // French brings in a stemmer, which is a module of its own.
    "fr.html": article("Les chevaux", "<p>Les chevaux mangeaient des pommes.</p>", "fr"),
    "box.html": searchPage(),
    "offline.html": searchPage({ script: '<script src="timra/timra-offline.js"></script>' }),
  },
  "--single-file",
);

async function assertSearches(tab) {
  await search(tab, "fridge");
  assert.equal(await tab.getByRole("alert").textContent(), "");
  assert.deepEqual(await titles(tab), ["Cold brew"]);
  await search(tab, "cheval");
  assert.deepEqual(await titles(tab), ["Les chevaux"]);
  await search(tab, "fridge");
}

test("under a sub-path, with no setting", async (t) => {
  const host = await serve(t, site, { prefix: "/team/handbook/" });
  for (const page of ["box.html", "timra/"]) {
    const tab = await openTab(t, host.url + page);
    await assertSearches(tab);
    assert.deepEqual(await links(tab), [`${host.url}brewing/cold-brew.html`]);
  }
});

test("with the index on another origin that allows CORS", async (t) => {
  const cdn = await serve(t, site, { headers: { "access-control-allow-origin": "*" } });
  const script = `<script type="module" src="${cdn.url}timra/timra-ui.js"></script>`;
  const host = await serve(t, folderOf({ "index.html": searchPage({ script, box: 'root="/"' }) }));
  const tab = await openTab(t, host.url);
  await assertSearches(tab);
  assert.deepEqual(await links(tab), [`${host.url}brewing/cold-brew.html`]);
});

test("another origin that does not allow CORS is a failure that names the script", async (t) => {
  const other = await serve(t, site);
  const tab = await openTab(t, `${(await serve(t, site)).url}box.html`);
  await tab.evaluate(
    `document.querySelector("timra-search").setAttribute("index", "${other.url}timra")`,
  );
  await search(tab, "fridge");
  assert.ok((await tab.getByRole("alert").textContent()).includes(`${other.url}timra/timra.js`));
});

test("with the index attribute naming another site's index", async (t) => {
  const other = await serve(t, site, { headers: { "access-control-allow-origin": "*" } });
  const host = await serve(t, site);
  const tab = await openTab(t, `${host.url}box.html`);
  await tab.locator("timra-search").evaluate((box, url) => {
    box.setAttribute("index", `${url}timra`);
  }, other.url);
  await assertSearches(tab);
  assert.deepEqual(await links(tab), [`${other.url}brewing/cold-brew.html`]);
  assert.ok(!host.requests.some(isBlock));
});

test("with a wrong MIME type for everything but pages, styles and scripts", async (t) => {
  const host = await serve(t, site, { headers: { "x-content-type-options": "nosniff" } });
  host.tamper = (reply, request) => {
    if (!/\.(html|css|js)$/.test(request.path)) reply.headers["content-type"] = "text/plain";
  };
  await assertSearches(await openTab(t, `${host.url}box.html`));
});

test("with a host that gzips every file", async (t) => {
  const host = await serve(t, site, { headers: { "content-encoding": "gzip" } });
  host.tamper = (reply) => {
    reply.body = gzipSync(reply.body);
  };
  await assertSearches(await openTab(t, `${host.url}box.html`));
});

test("with a host that offers Range and then ignores it", async (t) => {
  const host = await serve(t, site, { headers: { "accept-ranges": "bytes" } });
  await assertSearches(await openTab(t, `${host.url}box.html`));
});

for (const page of ["box.html", "timra/"]) {
  test(`${page} under a strict CSP with Trusted Types, without one violation`, async (t) => {
    const host = await serve(t, site, { headers: { "content-security-policy": STRICT_POLICY } });
    const tab = await openTab(t);
    await tab.addInitScript(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => {
        window.violations.push(event.violatedDirective);
      });
    });
    await tab.goto(host.url + page);
    await assertSearches(tab);
    const weight = await tab
      .locator(".title")
      .evaluate((title) => getComputedStyle(title).fontWeight);
    assert.equal(weight, "600");
    assert.deepEqual(await tab.evaluate(() => window.violations), []);
  });
}

test("a CSP without the wasm keyword gets an error that names it", async (t) => {
  const host = await serve(t, site, {
    headers: { "content-security-policy": "default-src 'self'" },
  });
  const tab = await openTab(t, `${host.url}box.html`);
  await search(tab, "fridge");
  assert.match(await tab.getByRole("alert").textContent(), /'wasm-unsafe-eval'/);
});

for (const page of ["offline.html", "timra/index.html"]) {
  test(`${page} from file://, with the same results as from a host`, async (t) => {
    const tab = await openTab(t, pathToFileURL(path.join(site, page)).href);
    const hosted = await openTab(t, `${(await serve(t, site)).url}box.html`);
    for (const query of ["water tempreature", "ca phe", '"paper filter"']) {
      const shown = [tab, hosted].map(async (each) => {
        await search(each, query);
        return each.locator(".heading, .excerpt").allTextContents();
      });
      assert.deepEqual(...(await Promise.all(shown)));
    }
    await assertSearches(tab);
    await tab.locator(".hit").click();
    await tab.waitForURL(/^file:.*\/brewing\/cold-brew\.html#strain/);
  });
}

test("on file:// without the one-file edition, the page names the flag", async (t) => {
  const page = pathToFileURL(path.join(await builtSample(), "timra/index.html"));
  const tab = await openTab(t, `${page}?q=fridge`);
  await settled(tab);
  assert.match(await tab.getByRole("alert").textContent(), /--single-file/);
});
