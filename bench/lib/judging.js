// Judged queries, their mistyped twins, and what counts as a right and complete hit.
import fs from "node:fs";
import path from "node:path";

export function judgedQueries(site) {
  return JSON.parse(fs.readFileSync(`${site}.queries.json`));
}

/** The file that a hit links to, from the site's root. */
export function pageOf(url) {
  const file = decodeURIComponent(new URL(url, "https://x").pathname).slice(1);
  return file.replace(/(^|\/)$/, "$1index.html");
}

export function reciprocalRank(hits, pages) {
  const rank = hits.findIndex((hit) => pages.includes(pageOf(hit.url)));
  return rank < 0 ? 0 : 1 / (rank + 1);
}

export function withoutMarks(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replace(/đ/g, "d").replace(/Đ/g, "D");
}

const TELEX_TONES = { "\u0301": "s", "\u0300": "f", "\u0309": "r", "\u0303": "x", "\u0323": "j" };

/** The keys that type lower-case Vietnamese in Telex, with each tone at the end of its syllable. */
export function asTelex(text) {
  return text
    .normalize("NFD")
    .replace(/([\u0300\u0301\u0303\u0309\u0323])([\p{L}\p{M}]*)/gu, (_, tone, rest) => {
      return rest + TELEX_TONES[tone];
    })
    .replace(/(.)\u0302/g, "$1$1")
    .replace(/[\u0306\u031b]/g, "w")
    .replaceAll("đ", "dd");
}

/** Gives the longest word one edit. `n` picks its place and its kind. */
export function withTypo(query, n) {
  const word = (query.match(/[A-Za-z]{5,}/g) ?? []).sort((a, b) => b.length - a.length)[0];
  if (!word) return query;
  const at = (n * 7 + (n >> 2)) % (word.length - 1);
  const letter = "etaoinsr"[(n >> 2) % 8];
  const [a, b] = word.slice(at, at + 2);
  const edits = [b + a, b, letter + b, a + letter + b];
  return query.replace(word, word.slice(0, at) + edits[n % 4] + word.slice(at + 2));
}

/** Whether a hit has a title, marks words that its page holds, and links to a real anchor. */
export function isComplete(site, { url, title, marked }) {
  const page = fs.readFileSync(path.join(site, pageOf(url)), "utf8").normalize();
  const text = page.replace(/<[^>]*>/g, "").toLowerCase();
  const fragment = new URL(url, "https://x").hash.slice(1).split(":~:")[0];
  const anchor = decodeURIComponent(fragment).replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const words =
    marked
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const marksRealWords = words.length > 0 && words.every((word) => text.includes(word));
  return Boolean(title) && marksRealWords && page.includes(anchor);
}
