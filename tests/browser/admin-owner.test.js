// The admin page in the hands of a new owner: slips, double clicks, restarts and failures.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openAdmin } from "./support/admin.js";
import { serve } from "./support/host.js";
import { article, folderOf, lanternPages, PROJECT, writeFiles } from "./support/timra.js";

const FOLDER = '[[source]]\nfolder = "site"\n';
const TEA = { "site/tea.html": article("Tea", "<p>Green tea is steeped briefly.</p>") };
const ENCRYPTED = fs.readFileSync(
  path.join(PROJECT, "builder/tests/fixtures/documents/encrypted.pdf"),
);
const VIETNAMESE = { locale: "vi-VN" };

function website(t, count, files = {}) {
  const pages = { ...lanternPages(count), ...files };
  const links = Object.keys(pages).map((url) => `<a href="${url}">more</a>`);
  const home = article("Home", `<p>Welcome to the lamp shop.</p>${links.join(" ")}`);
  return serve(t, folderOf({ ...pages, "index.html": home }));
}

const crawlOf = (site) => `[crawl]\nretries = 0\n[[source]]\nname = "Shop"\nurl = "${site.url}"\n`;

async function restart(t, admin, folder, options) {
  admin.child.kill("SIGKILL");
  await once(admin.child, "exit");
  return openAdmin(t, folder, options);
}

test("the output folder stays put, and a removed website leaves the search", async (t) => {
  const site = await website(t, 2);
  const folder = folderOf({ ...TEA, "timra.toml": FOLDER });
  const { tab, press, go, field, sees, save, build, config } = await openAdmin(t, folder);
  await build();
  await press("Add a website");
  await field("Start addresses").fill(site.url);
  await field("Name").fill("Shop");
  await save();
  await build();
  await sees(/^4 pages/);
  assert.match(config(), /^out = "site\/timra"/);
  assert.equal(fs.existsSync(path.join(folder, "timra")), false);

  await tab.getByLabel("Enabled: Shop").click();
  await sees("take effect with the next build");
  await build();
  await go("Links");
  await sees("lanterns/1.html");
  assert.equal(await tab.getByText("In the search").count(), 0);

  await go("Sources");
  await press("Remove: Shop");
  await save("Remove");
  await build();
  await go("Links");
  await sees("No links to show");
});

test("an editor's change asks for a build, and does not move the output", async (t) => {
  const site = await website(t, 2);
  const folder = folderOf({ ...TEA, "timra.toml": crawlOf(site) + FOLDER });
  let admin = await openAdmin(t, folder);
  await admin.build();
  writeFiles(folder, { "timra.toml": FOLDER });
  await admin.sees("take effect with the next build");
  admin = await restart(t, admin, folder);
  await admin.sees("take effect with the next build");
  await admin.build();
  await admin.sees(/^1 page,/);
  assert.match(admin.config(), /^out = "timra"/);
  assert.equal(fs.existsSync(path.join(folder, "site/timra")), false);
});

test("a folder's form asks for its address, and its hits open", async (t) => {
  const table = article("CREATE TABLE", "<p>Use create table to define a table.</p>");
  const folder = folderOf({ ...TEA, "site/sql/bảng mới.html": table });
  const admin = await openAdmin(t, folder, { env: { HOME: folder } });
  const { tab, press, go, field, sees, save, build, config, inspect } = admin;
  await press("Add a folder");
  await field("Folder").fill('"~/site"');
  assert.equal(await field("Public address").isVisible(), true);
  await inspect("folder");
  await save();
  assert.equal(config(), `[[source]]\nfolder = "${folder}/site"\n`);
  await sees("no public address");
  await build();

  await go("Try a search");
  await tab.getByRole("searchbox").fill("create table");
  const hit = tab.getByRole("link", { name: "CREATE TABLE" });
  await hit.waitFor();
  const words = await tab.locator(".understood .badge").allTextContents();
  assert.deepEqual(words, ["create in 1 page", "table in 1 page"]);
  await inspect("hit");
  const [opened] = await Promise.all([tab.context().waitForEvent("page"), hit.click()]);
  await opened.getByText("to define a table").waitFor();
  const [viewer, own] = [new URL(opened.url()), new URL(tab.url())];
  assert.notEqual(viewer.origin, own.origin);
  assert.equal(viewer.href.includes(own.pathname), false);
  assert.equal((await fetch(`${viewer.origin}/tea.html`)).status, 401);

  await go("Sources");
  await press("Edit: site");
  await field("Public address").fill("https://example.com/files/");
  await save();
  await build();
  await go("Try a search");
  await tab.locator('.hits a[href^="https://example.com/files/sql/"]').waitFor();
});

test("a trial search offers the suggestion", async (t) => {
  const pages = Object.entries(lanternPages(40)).map(([url, page]) => [`site/${url}`, page]);
  const folder = folderOf({
    ...Object.fromEntries(pages),
    "site/slip.html": article("Slip", "<p>A lantren was seen.</p>"),
    "timra.toml": FOLDER,
  });
  const { tab, press, go, sees, build } = await openAdmin(t, folder);
  await build();
  await go("Try a search");
  await tab.getByRole("searchbox").fill("lantren ");
  await press("Did you mean “lantern”?");
  await sees("40 results");
});

test("problems outlast a restart", async (t) => {
  const site = await website(t, 2, { "locked.pdf": ENCRYPTED });
  const files = { ...TEA, "site/minutes.pdf": ENCRYPTED, "timra.toml": crawlOf(site) + FOLDER };
  const folder = folderOf(files);
  let admin = await openAdmin(t, folder);
  await admin.build();
  admin = await restart(t, admin, folder);
  await admin.sees("The search is built");
  await admin.go("Needs attention");
  await admin.sees("/minutes.pdf", admin.tab.locator(".card", { hasText: "Encrypted" }));
  await admin.sees("locked.pdf");
  await admin.inspect("encrypted");
});

test("a site that is down does not look well", async (t) => {
  const site = await website(t, 8);
  const { tab, sees, build, inspect } = await openAdmin(
    t,
    folderOf({ "timra.toml": crawlOf(site) }),
  );
  await build();
  site.tamper = (reply) => Object.assign(reply, { status: 503 });
  await build("Built, but some pages could not be fetched");
  await sees("Pages that could not be fetched: 9");
  assert.equal(await tab.locator(".build").getAttribute("data-state"), "doubtful");
  await inspect("stale");
});

test("a double click starts one build, and a stopped one has nothing running", async (t) => {
  const site = await website(t, 30);
  site.tamper = (_, { path }) => path.includes("lanterns") && new Promise(() => {});
  const { tab, press, sees } = await openAdmin(t, folderOf({ "timra.toml": crawlOf(site) }));
  const running = tab.locator(".counter", { hasText: "Running" }).locator("strong");
  const orders = [];
  tab.on("request", (it) => it.method() === "POST" && orders.push(it.postDataJSON().action));
  await tab.getByRole("button", { name: "Build now" }).click();
  await tab.getByRole("button", { name: "Pause" }).dispatchEvent("click", { detail: 2 });
  await running.filter({ hasText: /^[1-9]/ }).waitFor();
  await press("Stop");
  await sees("Nothing was published.");
  assert.deepEqual(orders, ["start", "stop"]);
  assert.equal(await running.textContent(), "0");
});

test("a double click removes one pin", async (t) => {
  const pins = ["a", "b", "c"].map((it) => `[[pin]]\nquery = "${it}"\nurl = "/tea.html"\n`);
  const folder = folderOf({ ...TEA, "timra.toml": FOLDER + pins.join("") });
  const { tab, press, go, config } = await openAdmin(t, folder);
  const remove = (name) => tab.getByRole("button", { name: `Remove: ${name}` });
  await go("Try a search");
  await remove("a").click();
  await remove("a").waitFor({ state: "detached" });
  await tab.mouse.down({ clickCount: 2 });
  await tab.mouse.up({ clickCount: 2 });
  await press("Remove: c");
  await remove("c").waitFor({ state: "detached" });
  assert.equal(config(), FOLDER + pins[1]);
});

test("slips are refused beside their field", async (t) => {
  const written = `${FOLDER}[[source]]\nurl = "https://shop.test/"\ndisabled = true\n`;
  const folder = folderOf({ ...TEA, "timra.toml": written });
  const admin = await openAdmin(t, folder, { env: { HOME: folder } });
  const { tab, press, go, field, sees, save, build, config, inspect } = admin;
  for (const [form, label, typed, answer] of [
    ["Edit: Output", "Output folder", "https://shop.test/search", "This is a web address"],
    ["Edit: Crawl options", "Pause between requests", "500", "500ms for milliseconds"],
    ["Add a website", "Start addresses", "https://a.test/ https://b.test/", "several addresses"],
    ["Add a website", "Start addresses", "https://a.test/,https://b.test/", "several addresses"],
    ["Add a website", "Start addresses", "http://www.shop.test", "shop.test has this already"],
    ["Add a folder", "Folder", "./site/", "site has this already"],
  ]) {
    await press(form);
    await field(label).fill(typed);
    await press("Save");
    await sees(answer, tab.locator(".mistake"));
    await press("Cancel");
  }
  assert.equal(config(), written);

  await press("Edit: Output");
  await field("Output folder").fill("~/upload");
  await save();
  await build();
  assert.equal(fs.existsSync(path.join(folder, "upload/timra.js")), true);

  await go("Try a search");
  await press("Add a boost");
  await field("Pages").fill("/tea.html\n/coffee/*");
  await field("Weight").fill("2");
  await save();
  await sees("No page in the search matches /coffee/*.");
  await inspect("boost");
  await build();
  await go("Needs attention");
  await sees("matches /coffee/*.", tab.locator(".card", { hasText: "Warnings" }));
});

test("a broken config shows no defaults", async (t) => {
  const folder = folderOf({ "timra.toml": `out = "www/find"\n${FOLDER}[crawl\n` });
  const { tab, go, sees, inspect } = await openAdmin(t, folder);
  const shown = () => tab.locator("main").innerText();
  await sees("mistake on line 4");
  await sees("Not ready to build");
  await inspect("broken");
  assert.doesNotMatch(await shown(), /Add a website or|What should visitors|Output folder/);
  writeFiles(folder, { "timra.toml": `${FOLDER}[crawl]\ndelya = "2s"` });
  await sees("did you mean");
  assert.doesNotMatch(await shown(), /Pause between requests|Output folder/);
  await go("Add to your site");
  await sees("Mend the mistake", tab.locator(".view"));
  assert.doesNotMatch(await shown(), /timra-ui\.js/);
});

test("failures are worded in the page's language", async (t) => {
  const site = await website(t, 8);
  const folder = folderOf({ ...TEA, "empty/a.png": "", "timra.toml": FOLDER });
  const { tab, sees, build, inspect } = await openAdmin(t, folder, VIETNAMESE);
  const failsWith = async (config, words) => {
    writeFiles(folder, { "timra.toml": config });
    await build("Không tạo được chỉ mục", "Tạo chỉ mục");
    await sees(words, tab.locator(".failure"));
    assert.doesNotMatch(await tab.locator(".failure").innerText(), /`|--|\b(the|is|of)\b/);
  };
  await failsWith('[[source]]\nfolder = "gone"', "không đọc được gone");
  await inspect("vi-unreadable");
  await failsWith('[[source]]\nfolder = "empty"', "Không tìm thấy trang nào");
  await failsWith(`out = "empty/a.png"\n${FOLDER}`, "là một tệp");
  await failsWith(`${crawlOf(site)}headers = { Cookie = "UNSET_COOKIE" }`, "header đăng nhập");
  await failsWith(`[[source]]\nurl = "${site.url}none/"`, "Liên kết hỏng, HTTP 404");
  assert.equal(await tab.locator(".failure button").count(), 0);

  writeFiles(folder, { "timra.toml": crawlOf(site) });
  await build("Đã tạo xong", "Tạo chỉ mục");
  fs.rmSync(path.join(site.folder, "lanterns"), { recursive: true });
  await failsWith(crawlOf(site), "thiếu 8 trong 9 trang");
  await inspect("vi-loss");
});

test("a selection of all links has exceptions, and filters outlast a reload", async (t) => {
  const site = await website(t, 60);
  const folder = folderOf({ "timra.toml": crawlOf(site) });
  const { tab, press, go, sees, save, build } = await openAdmin(t, folder);
  await build();
  await go("Links");
  await tab.getByLabel("Address contains").fill("lanterns/");
  await tab.getByLabel("Source", { exact: true }).selectOption("Shop");
  await tab.reload();
  await sees("1–50 of 60");
  assert.equal(await tab.getByLabel("Source", { exact: true }).inputValue(), "Shop");
  await tab.getByLabel("Select all on this page").check();
  await press("Select all 60");
  await sees("60 selected");
  await tab.getByRole("checkbox", { name: "lanterns/1.html" }).uncheck();
  await sees("59 selected");
  await press("Delete");
  await save("Delete");
  await sees("1–1 of 1");
  await tab.reload();
  await sees("lanterns/1.html");
  await sees("take effect with the next build");
});

test("an edit leaves the other settings as they are written", async (t) => {
  const top = 'recency = 0.5\nlinks = "clean"\n';
  const source = `${FOLDER}noindex = "/tag/*"
selectors.title = "h1"
selectors.date = "time"
selectors.filters.topic = ".crumb a:last-child"
`;
  const folder = folderOf({ ...TEA, "timra.toml": `${top}\n${source}` });
  const { dialog, press, field, save, config } = await openAdmin(t, folder);
  await press("Edit: site");
  await dialog.getByText("More options").click();
  assert.equal(await field("Filters").inputValue(), "topic: .crumb a:last-child");
  await field("Content selector").fill("main");
  await save();
  await press("Edit: Output");
  await field("Also write an edition that works offline").check();
  await save();
  assert.equal(config(), `${top}single_file = true\n\n${source}selectors.content = "main"\n`);
});
