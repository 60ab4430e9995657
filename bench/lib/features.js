// The queries that try each feature, drawn from the site itself so that they suit any site.
import { searchTimra } from "./browser.js";
import { withoutMarks, withTypo } from "./judging.js";

const SAMPLES = 5;
const STOP_WORDS = ["the", "of the", "to be or not to be", "it is", "what is this"];
const HAN = /\p{Script=Han}{4,}/u;
const VIETNAMESE = /[ăđơư\u1ea0-\u1ef9]/i;

/** The keys that a Telex typist presses for each mark. */
const TELEX_TONES = { "\u0301": "s", "\u0300": "f", "\u0309": "r", "\u0303": "x", "\u0323": "j" };

function asTelex(text) {
  return text.replace(/[\p{L}\p{M}]+/gu, (syllable) => {
    const letters = [...syllable.toLowerCase().normalize("NFD")];
    const tone = letters.map((letter) => TELEX_TONES[letter] ?? "").join("");
    const toneless = letters.filter((letter) => !TELEX_TONES[letter]).join("");
    const shaped = toneless.replace(/(.)\u0302/g, "$1$1").replace(/\u0306|\u031b/g, "w");
    return shaped.replaceAll("đ", "dd") + tone;
  });
}

/** Runs of text from all over the site, the longest first. */
async function sampleText(tab, seeds) {
  const runs = new Set();
  for (const seed of seeds) {
    for (const { excerpt } of (await searchTimra(tab, seed)).hits) {
      const text = excerpt.map((part) => part.text).join("");
      for (const run of text.split(/[^\p{L}\p{M} ]+/u)) runs.add(run.trim());
    }
  }
  return [...runs].sort((a, b) => b.length - a.length);
}

/**
 * Gives `{ name, queries, options, parameters }` for each feature that the site has a use for.
 * `options` are the API's, and `parameters` the same for the results page.
 */
export async function features(tab, judged) {
  const letters = [..."scptm"];
  const runs = await sampleText(tab, [...judged.slice(0, 20), ...letters]);
  const spaced = runs.filter((run) => run.includes(" ")).map((run) => run.split(" "));
  const words = (start, end) => spaced.map((run) => run.slice(start, end).join(" "));
  const plain = judged.length > 0 ? judged : words(1, 3);
  const longWords = spaced.flat().filter((word) => /^[a-z]{6,}$/.test(word));
  const vietnamese = plain.filter((query) => VIETNAMESE.test(query));
  const { filters, sorts } = await tab.evaluate(() => window.index.fields);

  const all = [
    { name: "plain words", queries: plain },
    { name: "phrases", queries: words(1, 5).map((phrase) => `"${phrase}"`) },
    { name: "typos", queries: longWords.map(withTypo) },
    { name: "one-letter prefixes", queries: letters },
    { name: "long questions", queries: words(0, 16).map((text) => `how do I ${text}?`) },
    { name: "stop words only", queries: STOP_WORDS },
    {
      name: "facets",
      queries: filters.length > 0 ? plain : [],
      options: { facets: filters },
      parameters: {},
    },
    {
      name: "sorting",
      queries: sorts.length > 0 ? plain : [],
      options: { sort: `-${sorts[0]}` },
      parameters: { sort: `-${sorts[0]}` },
    },
    {
      name: "deep paging (hits 191 to 200)",
      queries: letters,
      options: { offset: 190 },
      parameters: { n: 200 },
    },
    { name: "Vietnamese", queries: vietnamese },
    { name: "Vietnamese without marks", queries: vietnamese.map(withoutMarks) },
    { name: "Vietnamese as raw Telex", queries: vietnamese.map(asTelex) },
    { name: "Chinese", queries: plain.filter((query) => HAN.test(query)) },
  ];
  return all
    .map((feature) => ({ ...feature, queries: feature.queries.slice(0, SAMPLES) }))
    .filter((feature) => feature.queries.length > 0);
}
