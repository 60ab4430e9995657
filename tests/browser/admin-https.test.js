// From the admin page to a visitor's search, on an HTTPS site that redirects to its www. twin.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openAdmin } from "./support/admin.js";
import { links, search } from "./support/box.js";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { serveHttps } from "./support/https.js";
import { article, folderOf, writeFiles } from "./support/timra.js";

const PAGES = {
  "index.html": article(
    "Tea shop",
    `<p>Welcome to our shop.</p><a href="green.html">Green</a>
    <a href="https://shop.test/black.html">Black</a>`,
  ),
  "green.html": article("Green tea", "<p>Sencha is steeped for a minute.</p>"),
  "black.html": article("Black tea", "<p>Assam is steeped for longer.</p>"),
};

for (const [name, publicAddress] of [
  ["no public address", undefined],
  ["a public address on another host", "https://live.test/"],
  ["a public address that has a path", "https://live.test/tea/"],
]) {
  test(`a site that redirects to www., with ${name}`, async (t) => {
    const home = new URL(publicAddress ?? "https://www.shop.test/");
    const published = folderOf();
    const site = path.join(published, home.pathname);
    writeFiles(site, PAGES);
    const { env, contextOptions } = await serveHttps(t, {
      "shop.test": "https://www.shop.test",
      "www.shop.test": await serve(t, site),
      "live.test": await serve(t, published),
    });
    const folder = folderOf();
    const admin = await openAdmin(t, folder, { env, ...contextOptions });
    const { tab, dialog, press, go, field, sees } = admin;

    await press("Add a website");
    await field("Start addresses").fill("https://shop.test/");
    if (publicAddress) {
      await dialog.getByText("More options").click();
      await field("Public address").fill(publicAddress);
    }
    await admin.save();
    await admin.build();
    await sees(/^3 pages/);
    await go("Needs attention");
    await sees("Nothing needs attention");

    await go("Try a search");
    await tab.getByRole("searchbox").fill("assam");
    const hit = tab.getByRole("link", { name: "Black tea" });
    assert.equal(await hit.getAttribute("href"), `${home}black.html`);

    // The owner does as the page says: publishes the folder at that address, and pastes the tags.
    await go("Add to your site");
    const tags = await tab.getByText("<timra-search>").textContent();
    const script = new URL(/src="(.*?)"/.exec(tags)[1], home);
    const served = script.host === "live.test" ? published : site;
    const out = path.join(served, path.dirname(script.pathname));
    fs.cpSync(path.join(folder, "timra"), out, { recursive: true });
    writeFiles(site, { "search.html": `<!doctype html><title>Search</title>${tags}` });

    const visitor = await openTab(t, `${home}search.html`, contextOptions);
    await search(visitor, "steeped");
    assert.deepEqual((await links(visitor)).sort(), [`${home}black.html`, `${home}green.html`]);
    await search(visitor, "sencha");
    await visitor.keyboard.press("Enter");
    await visitor.getByRole("heading", { name: "Green tea" }).waitFor();
  });
}
