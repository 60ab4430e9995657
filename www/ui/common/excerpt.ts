import type { Hit } from "../timra.js";

/** Indexed text holds no control characters. */
export const MATCH = "\0";

export function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The excerpt as one string: a line for each paragraph, and `MATCH` on both sides of each match. */
export function markedExcerpt({ excerpt, title, section }: Hit): string {
  // The engine leads with the title or heading when the match is there, and those have their own line.
  // It may have cut off the heading's start, such as a number.
  const isRepeat = (line: string): boolean => {
    const text = line.replaceAll(MATCH, "");
    const asCut = (heading: string): string =>
      text[0] === "\u2026" ? `\u2026${heading.slice(1 - text.length)}` : heading;
    return [title, section].some((heading) => isSame(text, asCut(heading)));
  };
  return excerpt
    .map(({ text, match }) => (match ? MATCH + text + MATCH : text))
    .join("")
    .split("\n")
    .filter((line) => !isRepeat(line))
    .join("\n");
}
