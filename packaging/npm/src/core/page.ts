// Puts the box on a page whose generator has no theme to hold it.

import { Parser } from "htmlparser2";
import { scriptTag } from "./tags.ts";

export interface BoxOptions {
  /** `false` adds only the script. Default: a page with no `<timra-search>` gets one. */
  box?: boolean;
}

export interface Additions extends BoxOptions {
  /** The site's root, as the page names it. */
  base: string;
  /** Whether a page with no `<header>` gets the box too, at its top. */
  anywhere?: boolean;
  /** Marks the page so that no build of Timra indexes it. */
  noindex?: boolean;
}

/** Offsets in a page's text. */
interface Places {
  endOfHead?: number;
  startOfBody?: number;
  endOfHeader?: number;
  hasScript?: boolean;
  hasBox?: boolean;
}

/** Adds the script, and the box at the end of the site's header. The rest stays byte for byte. */
export function addSearch(html: string, additions: Additions): string {
  const { base, box = true, anywhere, noindex } = additions;
  const places = survey(html);
  const head = places.endOfHead ?? places.startOfBody;
  const spot = places.endOfHeader ?? (anywhere ? places.startOfBody : undefined);
  const mark = '<meta name="timra" content="noindex">';
  // With neither a head nor a body, it may be a fragment that another page loads.
  const script = places.hasScript ? undefined : (head ?? (places.hasBox ? html.length : undefined));
  const insertions: [number | undefined, string][] = [
    [
      box && !places.hasBox && head !== undefined ? spot : undefined,
      "<timra-search></timra-search>",
    ],
    [noindex ? (head ?? html.length) : undefined, mark],
    [script, scriptTag(base)],
  ];
  return insertions
    .filter((it): it is [number, string] => it[0] !== undefined)
    .sort(([one], [other]) => other - one)
    .reduce((page, [at, tag]) => page.slice(0, at) + tag + page.slice(at), html);
}

/** A `<header>` inside one of these is not the site's. */
const INNER = ["article", "aside", "main", "section", "header", "dialog", "template"];

function survey(html: string): Places {
  const places: Places = {};
  let depth = 0;
  const parser = new Parser({
    onopentag(name, { src }) {
      if (name === "body") places.startOfBody ??= parser.endIndex + 1;
      if (name === "timra-search") places.hasBox = true;
      if (name === "script" && src?.includes("timra-ui.js")) places.hasScript = true;
      if (INNER.includes(name)) depth++;
    },
    onclosetag(name, isImplied) {
      if (INNER.includes(name)) depth--;
      if (isImplied) return;
      // The parser's `startIndex` may lie before the tag.
      const start = html.lastIndexOf("<", parser.endIndex);
      if (name === "head") places.endOfHead ??= start;
      if (name === "header" && depth === 0) places.endOfHeader ??= start;
    },
  });
  parser.end(html);
  return places;
}
