// Where a hit leads, and how that place is named.

import type { Hit } from "../timra.js";
import { MATCH, markedExcerpt } from "./excerpt.ts";

/** Fewer words than this may well stand earlier on the page too, in its table of contents. */
const DISTINCT_WORDS = 5;
/** More words are more likely to differ from the page, by a footnote mark or an image. */
const HIGHLIGHTED_WORDS = 14;

/** The hit's address, unless it could run a script. */
export function safeUrl(hit: Hit): URL | undefined {
  const url = hit.url && URL.canParse(hit.url, location.href) && new URL(hit.url, location.href);
  return url && ["http:", "https:", location.protocol].includes(url.protocol) ? url : undefined;
}

/** "pdf", "word" and so on. Empty for what a visitor sees as a web page. */
export function fileType(hit: Hit): string {
  return hit.meta.type?.replace(/^(html|markdown)$/, "") ?? "";
}

/** The link, with a text fragment that makes the browser scroll to the passage and highlight it. */
export function passageLink(url: URL, hit: Hit): string {
  // A browser that lacks text fragments would take one for part of the anchor.
  if (hit.meta.type === "pdf" || !("fragmentDirective" in document)) return url.href;
  const directives = textDirectives(hit).filter(Boolean).join("&text=");
  return directives ? `${url.href}${url.hash ? "" : "#"}:~:text=${directives}` : url.href;
}

/** The longest text that the fragment of a `passageLink` names, without the words around it. */
export function passageOf(fragment: string): string | undefined {
  const texts = fragment.split(/[:&]text=(?:[^&]*-,)?/).slice(1);
  const decoded = texts.map((text) => decode(text.split(",")[0] as string));
  return decoded[longest(decoded)];
}

/** The position of the first of the longest. */
function longest(items: (string | string[])[]): number {
  const lengths = items.map((item) => item.length);
  return lengths.indexOf(Math.max(...lengths));
}

/**
 * Ways to name the passage, the most exact first. A browser goes to the first that it finds, and
 * failing all, to the anchor.
 */
function textDirectives(hit: Hit): string[] {
  const sentences = markedExcerpt(hit)
    .split(/[\n\u2026]|(?<=\. |\u3002)/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
  const wordsOf = (at: number): string[] => sentences[at]?.split(" ") ?? [];
  const opening = (at: number): string[] => wordsOf(at).slice(0, DISTINCT_WORDS);
  const best = longest(sentences.map((sentence) => sentence.split(MATCH)));
  const words = wordsOf(best);
  const at = words.findIndex((word) => word.includes(MATCH));

  if (at < 0) {
    // The match is in the heading. What follows tells it from its copy in a table of contents.
    // The page may have a sign or a tool there that the index lacks. ¶ is the usual one, and past
    // any other, the section's own text leads to the same place.
    const heading = [hit.section || hit.title];
    const body = wordsOf(longest(sentences));
    return [
      directive([], heading, ["¶"]),
      words.length > 0 ? directive([], heading, opening(0)) : "",
      body.length > 2 * DISTINCT_WORDS ? directive([], body, []) : "",
    ];
  }
  const start = Math.max(0, Math.min(at - 4, words.length - HIGHLIGHTED_WORDS));
  const end = start + HIGHLIGHTED_WORDS;
  const text = words.slice(start, end);
  // A reference page says the same sentence in several places, which its neighbours tell apart.
  const after = end < words.length ? words.slice(end, end + DISTINCT_WORDS) : opening(best + 1);
  const before = best ? wordsOf(best - 1).slice(-DISTINCT_WORDS) : [hit.section];
  if (words.length < DISTINCT_WORDS)
    return [directive(after.length > 0 ? [] : before, text, after), wordDirective(words)];
  return [
    directive(best && !start ? before : [], text, after),
    directive([], text, []),
    wordDirective(words),
  ];
}

/**
 * One word between its neighbours. In preformatted text a space may really be a line break or an
 * indent, which only single words survive. Of the matches, the longest is the least likely to recur.
 */
function wordDirective(words: string[]): string {
  const triples = words.slice(2).map((_, at) => words.slice(at, at + 3));
  const worth = (triple: string[]): string => (triple[1]?.includes(MATCH) ? triple.join() : "");
  const triple = triples[longest(triples.map(worth))];
  return triple ? directive(triple.slice(0, 1), triple.slice(1, 2), triple.slice(2)) : "";
}

function directive(...parts: [before: string[], text: string[], after: string[]]): string {
  const [before, text, after] = parts.map((words) =>
    encodeURIComponent(words.join(" ").replaceAll(MATCH, "")).replaceAll("-", "%2D"),
  );
  return `${before && `${before}-,`}${text}${after && `,-${after}`}`;
}

/** The page's own `breadcrumb`, or else its address, made readable. */
export function breadcrumb(url: URL | undefined, hit: Hit): string {
  if (hit.meta.breadcrumb || !url) return hit.meta.breadcrumb ?? "";
  const steps = url.pathname.replace(/(\/index)?\.html?$/i, "").split("/");
  // On file:// the path starts with the visitor's own folders.
  const shown = url.host ? steps : steps.slice(-2);
  if (url.host !== location.host) shown.unshift(url.host);
  return shown.filter(Boolean).map(decode).join(" › ") || url.host;
}

function decode(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    // Old sites escape bytes that are not UTF-8.
    return step;
  }
}
