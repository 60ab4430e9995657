// How one hit looks.

import type { Hit } from "../timra.js";
import { type Child, create } from "./dom.ts";
import { isSame, MATCH, markedExcerpt } from "./excerpt.ts";
import { breadcrumb, fileType, passageLink, safeUrl } from "./link.ts";
import type { Translator } from "./strings.ts";

/** A page's best section, or with `nested`, one of its other sections. */
export function renderHit(
  hit: Hit,
  query: string,
  strings: Translator,
  nested: boolean,
): HTMLAnchorElement {
  const url = safeUrl(hit);
  const type = fileType(hit);
  const title = (nested && hit.section) || hit.title;
  const section = !isSame(hit.section, title) && hit.section;
  const missing = create("s", "", {}, hit.missing.join(" "));
  const markWords = (text: string): Child[] => markHeading(text, hit, query);

  return create(
    "a",
    nested ? "hit nested" : "hit",
    { href: url && passageLink(url, hit) },
    create(
      "div",
      "heading",
      {},
      !nested && type && create("bdi", "badge", {}, type),
      !nested && hit.meta.version && create("bdi", "version", {}, hit.meta.version),
      create("span", "title", {}, ...markWords(title)),
      section && " ",
      section && create("span", "section", {}, ...markWords(section)),
    ),
    create("div", "excerpt", {}, ...markExcerpt(hit)),
    !nested &&
      create(
        "div",
        "details",
        {},
        create("bdi", "breadcrumb", {}, breadcrumb(url, hit)),
        hit.meta.date && create("time", "date", {}, hit.meta.date),
        hit.missing.length > 0 &&
          create("bdi", "missing", {}, ...strings.around("missing", missing)),
      ),
  );
}

/** The hit's passage in another version of its manual. */
export function renderVersion(hit: Hit, name: string): HTMLAnchorElement {
  const url = safeUrl(hit);
  const href = url && passageLink(url, hit);
  return create("a", "hit other-version", { href }, create("bdi", "", {}, name));
}

function mark(text: string): HTMLElement {
  return create("mark", "mark", {}, text);
}

function markExcerpt(hit: Hit): Child[] {
  return (
    markedExcerpt(hit)
      // List items and table cells have no full stop to part them.
      .replace(/(?<![.:;!?\u2026\u3002])\n/g, " · ")
      // One mark for the syllables of a Vietnamese word, or the parts of os.path.join.
      .replace(/\0([ .-]?)\0/g, "$1")
      .split(MATCH)
      .map((piece, at) => (at % 2 ? mark(piece) : piece))
  );
}

/** Marks the words that the excerpt has marked, and the query's own, but for its shortest. */
function markHeading(text: string, hit: Hit, query: string): Child[] {
  // Splitting on a group leaves the words at the odd places.
  const intoWords = (text: string): string[] => text.split(/([\p{L}\p{M}\p{N}_]+)/u);
  const wanted = [
    ...intoWords(query).filter((word) => word.length > 3),
    ...hit.excerpt.flatMap((part) => (part.match ? intoWords(part.text) : [])),
  ];
  return intoWords(text).map((piece, at) =>
    at % 2 && wanted.some((word) => isSame(word, piece)) ? mark(piece) : piece,
  );
}
