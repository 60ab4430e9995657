// The admin page, from an empty folder to a searched index.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openAdmin } from "./support/admin.js";
import { serve } from "./support/host.js";
import { article, folderOf, timra, writeFiles } from "./support/timra.js";

const MARKUP = "<img src=x onerror=alert(1)>";

function school() {
  const notices = Array.from({ length: 60 }, (_, n) => `notices/${n}.html`);
  const pages = [
    "fees.html",
    "library.html",
    "copy.html",
    "staff/pay.html",
    "gone.html",
    "form.pdf",
  ];
  const links = [...pages, ...notices].map((url) => `<a href="${url}">more</a>`).join(" ");
  const library = article("Library", "<p>The library opens at eight, and charges late fees.</p>");
  const escaped = MARKUP.replace("<", "&lt;");
  return folderOf({
    "index.html": article("Riverside School", `<p>Welcome to our school.</p>${links}`),
    "fees.html": article("Fees", `<p>Fees are due in May.</p><h2 id=a>Aid</h2><p>${escaped}</p>`),
    "library.html": library,
    "copy.html": library,
    "staff/pay.html": article("Pay", "<p>Private.</p>"),
    "form.pdf": "%PDF-1.4 cut short",
    "robots.txt": "User-agent: *\nDisallow: /staff/",
    ...Object.fromEntries(
      notices.map((url, n) => [url, article(`Notice ${n}`, `<p>Day ${n}.</p>`)]),
    ),
  });
}

test("from an empty folder to a searched index", async (t) => {
  const site = await serve(t, school());
  const folder = folderOf();
  const admin = await openAdmin(t, folder, { viewport: { width: 1200, height: 860 } });
  const { tab, dialog, press, go, field, sees, config, inspect } = admin;
  const counter = (name) => tab.locator(".counter", { hasText: name }).locator("strong");
  const rows = tab.locator(".links tbody tr");

  await t.test("a mistake is explained beside its field", async () => {
    await sees("Add a website or a folder first.");
    await inspect("empty");
    await press("Add a website");
    await field("Start addresses").fill("example.com");
    await press("Save");
    await sees("did you mean “https://example.com”?", tab.locator(".field", { hasText: "Start" }));
    await inspect("mistake");
    await field("Start addresses").fill(site.url);
    await field("Name").fill("School");
    await dialog.getByText("More options").click();
    await field("Most pages").fill("many");
    await press("Save");
    await sees("must be a whole number", tab.locator(".field", { hasText: "Most pages" }));
    assert.equal(fs.existsSync(path.join(folder, "timra.toml")), false);
    await field("Most pages").fill("1,000");
    await admin.save();
    assert.equal(
      config(),
      `[[source]]\nname = "School"\nurl = ["${site.url}"]\nmax_pages = 1000\n`,
    );
  });

  await t.test("a build is watched, paused, resumed and stopped", async () => {
    const held = [];
    site.tamper = (_, { path }) => path.includes("notices") && new Promise((go) => held.push(go));
    await press("Build now");
    await counter("Running")
      .filter({ hasText: /^[1-9]/ })
      .waitFor();
    await counter("Waiting")
      .filter({ hasText: /^[1-9]/ })
      .waitFor();
    await inspect("building");
    await assert.rejects(timra(["build"], folder), new RegExp(`in use by .*${admin.child.pid}`));

    await press("Pause");
    await sees("Paused");
    for (const release of held.splice(0)) release();
    await counter("Running").filter({ hasText: /^0$/ }).waitFor();
    assert.equal(held.length, 0);
    await press("Resume");
    await counter("Running")
      .filter({ hasText: /^[1-9]/ })
      .waitFor();
    await press("Stop");
    await sees("Nothing was published.");
    assert.equal(fs.existsSync(path.join(folder, "timra")), false);

    site.tamper = undefined;
    await admin.build();
    await sees("63 pages");
    await inspect("sources");
  });

  await t.test("what needs attention is listed", async () => {
    await go("Needs attention");
    for (const [title, url] of [
      ["Broken link", "gone.html"],
      ["Unreadable file", "form.pdf"],
      ["Blocked by robots.txt", "staff/pay.html"],
      ["Duplicate", "library.html"],
    ]) {
      await sees(url, tab.locator(".card", { hasText: title }));
    }
    await inspect("attention");
    await tab.locator(".card", { hasText: "Broken link" }).getByText("Show in Links").click();
    await sees("1–1 of 1");
    await tab.getByLabel("Select all on this page").check();
    await press("Retry");
    await sees("retries 1 failed link");
  });

  await t.test("links are browsed, and crawled text stays text", async () => {
    await go("Links");
    await sees("1–50 of");
    await rows.getByRole("checkbox").nth(2).check();
    await inspect("links");
    await press("Next");
    await sees("51–");
    await tab.getByLabel("Address contains").fill("fees");
    await sees("1–1 of 1");
    await press(`${site.url}fees.html`);
    await sees(MARKUP, dialog);
    await dialog.getByRole("link", { name: site.url, exact: true }).waitFor();
    assert.equal(await tab.locator("img").count(), 0);
    await inspect("link");
    await press("Refetch", dialog);
    await sees("downloads 1 link again");
  });

  await t.test("many links are excluded or deleted at once", async () => {
    await tab.getByLabel("Address contains").fill("notices/");
    await sees("1–50 of 60");
    await tab.getByLabel("Select all on this page").check();
    await press("Select all 60");
    await sees("60 selected");
    await press("Exclude");
    await sees("Added 60 links");
    await tab.getByLabel("Address contains").fill("notices/1");
    await sees("1–11 of 11");
    await tab.getByLabel("Select all on this page").check();
    await press("Delete");
    await press("Delete", dialog);
    await sees("No links to show");
    await admin.build();
    await sees(/^3 pages/);
  });

  await t.test("a search is explained and tuned", async () => {
    await go("Try a search");
    const search = tab.getByRole("searchbox");
    const hits = tab.locator(".hits > li");
    await search.fill("fees");
    await sees("Fees are due", hits.first());
    await hits.first().getByText("Why here?").click();
    await sees("Words in the title");
    const [score, ...terms] = (await hits.first().locator("details").innerText()).match(
      /([+×] )?\d[\d.]*/g,
    );
    const apply = (total, term) =>
      term[0] === "+" ? total + +term.slice(2) : total * term.slice(2);
    assert.ok(Math.abs(terms.reduce(apply, 0) - score) < 0.1, `${terms} explains ${score}`);
    await press("Pin to the top: Library");
    await admin.save();

    await search.fill("tuition");
    await sees("0 results");
    await press("Add synonyms");
    await field("Words that mean the same").fill("tuition, fees");
    await admin.save();
    await press("Add an entry");
    await field("Title").fill("Webmail");
    await field("Page address").fill("https://mail.example.com/");
    await admin.save();
    await admin.build();
    await sees("Fees are due", hits);
    await search.fill("webmail");
    await sees("mail.example.com", hits);
    await search.fill("fees");
    await sees("Pinned", hits.first().filter({ hasText: "Library" }));
    await hits.nth(1).getByText("Why here?").click();
    await inspect("search");
  });

  await t.test("the two tags are copied", async () => {
    await go("Add to your site");
    await press("Copy: 2. Add two tags to your pages");
    await sees("Copied.");
    assert.equal(
      await tab.evaluate(() => navigator.clipboard.readText()),
      '<script type="module" src="/timra/timra-ui.js"></script>\n<timra-search></timra-search>',
    );
    await inspect("install");
  });
});

test("edits keep comments, and yield to an editor", async (t) => {
  const written = "# Ours.\n[[source]]\nfolder = 'site' # built by make\n";
  const folder = folderOf({ "timra.toml": written, "site/a.html": article("A", "<p>Tea.</p>") });
  const { tab, press, field, sees, config, save } = await openAdmin(t, folder);

  await tab.getByRole("switch").click();
  await tab.locator("li.off").waitFor();
  await press("Edit: Crawl options");
  await field("Pause between requests").fill("2s");
  await save();
  assert.equal(config(), `${written}disabled = true\n\n[crawl]\ndelay = "2s"\n`);

  await press("Edit: site");
  await field("Name").fill("Ours");
  writeFiles(folder, { "timra.toml": `${written}name = 'Theirs'\n` });
  await press("Save");
  await sees("changed in timra.toml meanwhile");
  await press("Cancel");
  await press("Remove: Theirs");
  await press("Remove");
  await sees("What should visitors be able to search?");
  assert.equal(config(), "# Ours.\n");

  writeFiles(folder, { "timra.toml": "[crawl]\ndelya = 1" });
  await sees("mistake on line 2");
});

test("a crawl that would lose pages is published only on request", async (t) => {
  const site = await serve(t, school());
  const folder = folderOf({ "timra.toml": `[[source]]\nurl = "${site.url}"` });
  await timra(["build"], folder);
  writeFiles(site.folder, { "index.html": article("Maintenance", "<p>Back soon.</p>") });
  const admin = await openAdmin(t, folder);
  await admin.build("The build failed");
  await admin.inspect("failed");
  await admin.sees(/lacks 62 of the 63 pages/);
  await admin.go("Needs attention");
  await admin.sees("Why the last build did not finish");
  await admin.press("Build without those pages");
  await admin.press("Cancel");
  await admin.sees("The build failed");
  await admin.press("Build without those pages");
  await admin.press("Build without those pages", admin.dialog);
  await admin.sees(/^1 page,/);
});

test("it speaks Vietnamese, on a phone and in the dark", async (t) => {
  const folder = folderOf({
    "tài liệu/a.html": article("Học phí", "<p>Học phí đóng vào tháng năm.</p>", "vi"),
    "tài liệu/đơn.pdf": "%PDF-1.4 cut short",
  });
  const phone = { locale: "vi-VN", colorScheme: "dark", viewport: { width: 390, height: 800 } };
  const { tab, press, go, field, sees, save, build, inspect } = await openAdmin(t, folder, phone);
  await press("Thêm thư mục");
  await field("Thư mục").fill("tai lieu");
  await press("Lưu");
  await sees("Không có thư mục nào");
  await inspect("vi-mistake");
  await field("Thư mục").fill("tài liệu");
  await save("Lưu");
  await build("Đã tạo xong", "Tạo chỉ mục");
  await inspect("vi-sources");
  await go("Cần chú ý");
  await sees("/đơn.pdf", tab.locator(".card", { hasText: "Tệp không đọc được" }));
  await go("Tìm thử");
  await tab.getByRole("searchbox").fill("hoc phi");
  await sees("1 kết quả");
  await tab.getByText("Vì sao ở đây?").click();
  await inspect("vi-search");
  assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  await press("English");
  await sees("Try a search");
});
