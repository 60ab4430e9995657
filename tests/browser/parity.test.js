// The browser takes Unicode data and stemmers from elsewhere than the command line does, and the
// one-file edition takes its blocks from elsewhere. All three must answer alike.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { article, built, builtSample, folderOf, timra } from "./support/timra.js";

const SITE = {
  "fr.html": article("École", "<p>Les œuvres de l'école ferment à Noël.</p>", "fr"),
  "ru.html": article("Книги", "<p>Новые книги и ёлки.</p>", "ru"),
  "tr.html": article("İstanbul", "<p>Işıklı kitaplar.</p>", "tr"),
  "ja.html": article("旅行", "<p>明日は新幹線でガスを運びます。한국어 검색.</p>", "ja"),
  "hi.html": article("भाषा", "<p>हिन्दी भाषा और กินข้าว ΟΔΟΣ ﬁle.</p>", "hi"),
  "code.html": article("C++", "<p>Call os.path.join or addFruit with --dry-run in 15.2.</p>"),
};

const QUERIES = [
  ...["coffee", "c", "roa", "grinded beans", "cofee filtr", "how do I store the beans?", "the"],
  ...['"cold brew" -milk', "phin OR kettle", "title:egg", "type:pdf", "lang:vi-VN phin"],
  ...["cà phê trứng", "ca phe", "ca\u0300 phe\u0302", "caf phee", "tru7ng1"],
  ...["écoles", "oeuvre noel", "книгами", "елки", "istanbul kitapları", "新幹線", "ｶﾞｽ", "검색"],
  ...["हिन्दी", "ข้าว", "οδός", "ＦＩＬＥ", "c++", "path.join", "fruit", "--dry-run", "15.2"],
];

async function assertSameAsCommandLine(tab, folder, queries) {
  for (const query of queries) {
    const index = path.join(folder, "timra");
    const { stdout } = await timra(["search", "--index", index, "--json", "--", query]);
    const expected = JSON.parse(stdout);
    assert.ok(expected.total > 0, query);
    const result = await tab.evaluate(
      (query) => window.index.search(query, { language: "" }),
      query,
    );
    assert.deepEqual(result, expected, query);
  }
}

async function tabWithIndex(t, folder) {
  const tab = await openTab(t, `${(await serve(t, folder)).url}timra/`);
  await tab.evaluate(async () => {
    window.index = await (await import("/timra/timra.js")).open();
  });
  return tab;
}

test("the browser, the one-file edition and the command line give the same results", async (t) => {
  const folder = await builtSample(SITE, "--single-file");
  const tab = await tabWithIndex(t, folder);
  await assertSameAsCommandLine(tab, folder, QUERIES);

  await tab.addScriptTag({ url: "/timra/timra-offline.js" });
  await tab.route("**", (route) => route.abort());
  await tab.evaluate(async () => {
    window.index = await window.timra.open();
  });
  await assertSameAsCommandLine(tab, folder, QUERIES);
});

test("the browser cuts and folds letters of every script as the builder does", async (t) => {
  const letters = [];
  for (let code = 0xa1; code < 0x2_0100; code += code < 0x2200 ? 3 : 61) {
    // Characters new to Unicode may be known to one side only, so only long-assigned ranges count.
    const letter = String.fromCodePoint(code);
    if (
      /[\p{L}\p{N}]/u.test(letter) &&
      (code < 0x860 ||
        (code >= 0x900 && code < 0xa700) ||
        (code >= 0xac00 && code < 0xfb50) ||
        (code >= 0xff00 && code < 0xffe0) ||
        (code >= 0x1d400 && code < 0x1d800))
    ) {
      letters.push(letter);
    }
  }
  const phrases = [];
  while (letters.length)
    phrases.push(
      letters
        .splice(0, 40)
        .map((letter) => `q${letter}`)
        .join(" "),
    );
  const folder = await built(
    folderOf({ "a.html": article("Letters", `<p>${phrases.join("<p>")}`) }),
  );
  const tab = await tabWithIndex(t, folder);
  const unfound = await tab.evaluate(async (phrases) => {
    const results = await Promise.all(phrases.map((phrase) => window.index.search(`"${phrase}"`)));
    return phrases.filter((_, n) => results[n].total !== 1);
  }, phrases);
  assert.ok(phrases.length > 50);
  assert.deepEqual(unfound, []);
});
