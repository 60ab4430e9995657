// Where a hit leads, and how that place is named.

import type { ExcerptPart, Hit } from "../timra.js";

/** Fewer words than this may well stand earlier on the page too, in its table of contents. */
const DISTINCT_WORDS = 5;
/** More words are more likely to differ from the page, by a footnote mark or an image. */
const HIGHLIGHTED_WORDS = 14;
/** Marks a match within plain text. Indexed text holds no control characters. */
const MATCH = "\0";

/** The hit's address, unless it could run a script. */
export function safeUrl(hit: Hit): URL | undefined {
  const url = hit.url && URL.canParse(hit.url, location.href) && new URL(hit.url, location.href);
  return url && ["http:", "https:", location.protocol].includes(url.protocol) ? url : undefined;
}

/** "pdf", "docx" and so on. Empty for a web page. */
export function fileType(hit: Hit): string {
  return hit.meta.type === "html" ? "" : (hit.meta.type ?? "");
}

/** The link, with a text fragment that makes the browser scroll to the passage and highlight it. */
export function passageLink(url: URL, hit: Hit): string {
  // A browser that lacks text fragments would take one for part of the anchor.
  if (fileType(hit) || !("fragmentDirective" in document)) return url.href;
  const text = textDirective(hit.excerpt, !!url.hash);
  return text ? `${url.href}${url.hash ? "" : "#"}:~:text=${text}` : url.href;
}

/** Names the sentence with the most matches. Where a browser misses it, the anchor still holds. */
function textDirective(excerpt: ExcerptPart[], hasAnchor: boolean): string {
  const sentences = excerpt
    .map(({ text, match }) => (match ? MATCH + text : text))
    .join("")
    .split(/[\n…]|(?<=\. |。)/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
  const matches = sentences.map((sentence) => sentence.split(MATCH).length - 1);
  const most = Math.max(0, ...matches);
  if (!most) return "";

  const best = matches.indexOf(most);
  const wordsOf = (at: number): string[] => sentences[at]?.split(" ") ?? [];
  const words = wordsOf(best);
  const firstMatch = words.findIndex((word) => word.includes(MATCH));
  const start = Math.max(0, Math.min(firstMatch - 4, words.length - HIGHLIGHTED_WORDS));
  const passage = encode(words.slice(start, start + HIGHLIGHTED_WORDS));
  if (words.length >= DISTINCT_WORDS) return passage;

  const after = encode(wordsOf(best + 1).slice(0, DISTINCT_WORDS));
  const before = encode(wordsOf(best - 1).slice(-DISTINCT_WORDS));
  if (after) return `${passage},-${after}`;
  if (before) return `${before}-,${passage}`;
  return hasAnchor ? "" : passage;
}

function encode(words: string[]): string {
  return encodeURIComponent(words.join(" ").replaceAll(MATCH, "")).replaceAll("-", "%2D");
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
