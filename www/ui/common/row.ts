// One page in a list of results: its hit, and a toggle for its other sections and versions.

import type { Hit } from "../timra.js";
import { CHEVRON_ICON, create, fill, icon } from "./dom.ts";
import { renderHit, renderVersion } from "./hit.ts";
import type { Translator } from "./strings.ts";

/** Each section is a download, and a long reference page can have hundreds that match. */
const MAX_SECTIONS = 12;

export interface RowOwner {
  /** Prepares a link to a hit. */
  link(link: HTMLAnchorElement, hit: Hit): HTMLElement;
  /** Prepares a button. */
  control(control: HTMLElement): HTMLElement;
  /** The page's other sections, or nothing when they did not load. */
  sections(limit: number, retry: () => void): Promise<Hit[] | undefined>;
}

export function renderRow(
  hit: Hit,
  query: string,
  strings: Translator,
  owner: RowOwner,
): HTMLElement {
  const link = (hit: Hit, nested: boolean): HTMLElement =>
    owner.link(renderHit(hit, query, strings, nested), hit);
  const row = create("div", "result", { dir: "auto" }, link(hit, false));
  const limit = Math.min(hit.otherSections, MAX_SECTIONS);
  const label = Object.entries({ sections: limit, versions: hit.otherVersions.length })
    .flatMap(([key, count]) => (count ? strings.text(key, count) : []))
    .join(", ");
  if (!label) return row;

  const toggle = create("button", "toggle", { "aria-expanded": false }, label, icon(CHEVRON_ICON));
  const sections = create("div", "sections");
  const reveal = (found: Hit[]): void => {
    const versions = hit.otherVersions.map(({ name, url }) => {
      const other = { ...hit, url };
      return owner.link(renderVersion(other, name), other);
    });
    fill(sections, ...versions, ...found.map((section) => link(section, true)));
    row.scrollIntoView({ block: "nearest" });
  };
  const open = async (): Promise<void> => {
    reveal([]);
    const found = limit && (await owner.sections(limit, open));
    if (found && toggle.matches(".open")) reveal(found);
  };
  toggle.onclick = () => {
    const isOpen = toggle.classList.toggle("open");
    if (toggle.ariaExpanded) toggle.ariaExpanded = `${isOpen}`;
    if (isOpen) open();
    else fill(sections);
  };
  row.append(owner.control(toggle), sections);
  return row;
}
