// How one hit looks.

import type { ExcerptPart, Hit } from "../timra.js";
import { type Child, create } from "./dom.ts";
import { breadcrumb, fileType, passageLink, safeUrl } from "./link.ts";
import type { Translator } from "./strings.ts";

/** A page's best section, or with `nested`, one of its other sections. */
export function renderHit(hit: Hit, strings: Translator, nested: boolean): HTMLAnchorElement {
  const url = safeUrl(hit);
  const type = fileType(hit);
  const title = nested ? hit.section || hit.title : hit.title;
  const section = !nested && hit.section !== title && hit.section;
  const excerpt = markExcerpt(hit.excerpt);
  const missing = create("s", "", {}, hit.missing.join(" "));

  return create(
    "a",
    nested ? "hit nested" : "hit",
    { href: url && passageLink(url, hit) },
    create(
      "div",
      "heading",
      {},
      !nested && type && create("bdi", "badge", {}, type),
      create("span", "title", {}, ...markMatches(title, hit)),
      section && " ",
      section && create("span", "section", {}, ...markMatches(section, hit)),
    ),
    excerpt.length > 0 && create("div", "excerpt", {}, ...excerpt),
    !nested &&
      create(
        "div",
        "details",
        {},
        create("bdi", "breadcrumb", {}, breadcrumb(url, hit)),
        hit.missing.length > 0 &&
          create("bdi", "missing", {}, ...strings.around("missing", missing)),
      ),
  );
}

function mark(text: string): HTMLElement {
  return create("mark", "mark", {}, text);
}

/** Matches with only a space between them get one mark: in Vietnamese they are one word. */
function markExcerpt(parts: ExcerptPart[]): Child[] {
  let open: HTMLElement | undefined;
  return parts.map(({ text, match }, at) => {
    if (open && (match || (text === " " && parts[at + 1]?.match))) {
      open.append(text);
      return false;
    }
    open = match ? mark(text) : undefined;
    return open ?? text;
  });
}

/** Marks the words of a title that the engine has marked in the excerpt. */
function markMatches(title: string, hit: Hit): Child[] {
  const intoWords = (text: string): string[] => text.split(/([\p{L}\p{M}\p{N}]+)/u);
  const matched = hit.excerpt
    .filter((part) => part.match)
    .flatMap((part) => intoWords(part.text.toLowerCase()));
  // Splitting on a group leaves the words at the odd places.
  return intoWords(title).map((piece, at) =>
    at % 2 && matched.includes(piece.toLowerCase()) ? mark(piece) : piece,
  );
}
