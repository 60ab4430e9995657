// How one hit looks.

import type { Hit } from "../timra.js";
import { type Child, create } from "./dom.ts";
import { breadcrumb, fileType, passageLink, safeUrl } from "./link.ts";
import type { Translator } from "./strings.ts";

/** A page's best section, or with `nested`, one of its other sections. */
export function renderHit(hit: Hit, strings: Translator, nested: boolean): HTMLAnchorElement {
  const url = safeUrl(hit);
  const type = fileType(hit);
  const title = nested ? hit.section || hit.title : hit.title;
  const section = !nested && hit.section !== title && hit.section;
  const excerpt = hit.excerpt.map(({ text, match }) => (match ? mark(text) : text));
  const missing = create("s", "", {}, hit.missing.join(" "));
  const auto = { dir: "auto" };

  return create(
    "a",
    nested ? "hit nested" : "hit",
    { href: url && passageLink(url, hit) },
    create(
      "div",
      "heading",
      auto,
      !nested && type && create("span", "badge", {}, type),
      create("span", "title", {}, ...markMatches(title, hit)),
      section && " ",
      section && create("span", "section", {}, ...markMatches(section, hit)),
    ),
    excerpt.length > 0 && create("div", "excerpt", auto, ...excerpt),
    !nested &&
      create(
        "div",
        "details",
        {},
        create("bdi", "breadcrumb", {}, breadcrumb(url, hit)),
        hit.missing.length > 0 &&
          create("span", "missing", {}, ...strings.around("missing", missing)),
      ),
  );
}

function mark(text: string): HTMLElement {
  return create("mark", "mark", {}, text);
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
