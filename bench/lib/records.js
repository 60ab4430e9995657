// Seeded JSON Lines records at any scale, and queries whose right answers are known.
import fs from "node:fs";
import { drawRank, drawTopicRank, seededRandom, wordOf } from "./vocabulary.js";

const MEAN_TEXT_BYTES = 3000;
/** Of the log-normal page length. */
const LENGTH_SPREAD = 0.7;
const TOPIC_WORDS = 12;
/** Real pages repeat their own words. */
const TOPIC_SHARE = 0.12;
const CATEGORIES = 24;
const FIRST_DAY = Date.UTC(2015, 0, 1);
const DAYS = 4000;
const DAY_MS = 86_400_000;

/** Words that stand on every so-manyth page and nowhere else, so that their results are known. */
const PLANTED = [
  { word: "quixazz", every: 97 },
  { word: "zyxquor", every: 1009 },
  { word: "xuqzint", every: 9973 },
];

const urlOf = (n) => `/${Math.floor(n / 1000)}/${n}.html`;

/** Page `n` is the same at every scale. */
export function record(n, seed) {
  const random = seededRandom(Math.imul(n + 1, 0x297a2d39) ^ Math.imul(seed, 0x5bd1e995));
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  const topics = Array.from({ length: TOPIC_WORDS }, () => wordOf(drawTopicRank(random)));
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const length = MEAN_TEXT_BYTES * Math.exp(LENGTH_SPREAD * normal - LENGTH_SPREAD ** 2 / 2);
  const nextWord = () =>
    random() < TOPIC_SHARE ? topics[between(0, TOPIC_WORDS - 1)] : wordOf(drawRank(random));

  const words = [];
  for (let bytes = 0; bytes < length; ) {
    for (let left = between(8, 24); left > 0; left--) {
      const word = nextWord();
      words.push(word, left > 1 ? " " : random() < 0.25 ? ".\n\n" : ". ");
      bytes += word.length + 1;
    }
  }
  for (const { word, every } of PLANTED) if (n % every === 0) words.push(word, ". ");

  const date = new Date(FIRST_DAY + between(0, DAYS) * DAY_MS).toISOString().slice(0, 10);
  return {
    url: urlOf(n),
    title: topics.slice(0, between(3, 6)).join(" "),
    text: words.join("").trim(),
    meta: { date },
    filters: { category: wordOf(100 + Math.floor(CATEGORIES * random() ** 2)) },
  };
}

/** Writes the file, unless an earlier run has. */
export function writeRecords(file, count, seed) {
  if (fs.existsSync(file)) return;
  const unfinished = `${file}.part`;
  const descriptor = fs.openSync(unfinished, "w");
  for (let start = 0; start < count; start += 100) {
    const batch = Array.from({ length: Math.min(100, count - start) }, (_, at) => start + at);
    fs.writeFileSync(descriptor, batch.map((n) => `${JSON.stringify(record(n, seed))}\n`).join(""));
  }
  fs.closeSync(descriptor);
  fs.renameSync(unfinished, file);
}

/** Pages from all over the site, each with three words of its title and a phrase of its text. */
export function knownItems(count, seed, wanted) {
  return Array.from({ length: wanted }, (_, at) => {
    const { url, title, text } = record(Math.floor(((at + 0.5) * count) / wanted), seed);
    const sentences = text.split(/\.\s*/);
    const sentence = sentences[Math.floor(sentences.length / 3)];
    return {
      url,
      words: title.split(" ").slice(0, 3).join(" "),
      phrase: `"${sentence.split(" ").slice(0, 8).join(" ")}"`,
    };
  });
}

/** Each planted word, with every page that holds it. */
export function plantedWords(count) {
  return PLANTED.map(({ word, every }) => ({
    word,
    urls: Array.from({ length: Math.ceil(count / every) }, (_, at) => urlOf(at * every)),
  }));
}
