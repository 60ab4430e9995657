// Selects the tab that holds a passage, as a browser finds no text in a tab that is not selected.

/** A page's own script may take this long to make its tabs work. */
const ATTEMPTS = 12;
const PAUSE_MS = 250;

/** Blocks meet with no space in `textContent`. */
const squeezed = (text: string): string => text.replace(/\s/g, "");

/** Brings `passage` into view if a tab hides it, and otherwise does nothing. */
export function showInTab(passage: string, attempt = 0, parent: Element = document.body): void {
  const children = [...parent.children];
  const holders = children.filter((it) => squeezed(it.textContent).includes(squeezed(passage)));
  const shown = holders.find((it) => getComputedStyle(it).display !== "none");
  const [panel] = holders;
  if (shown) {
    showInTab(passage, attempt, shown);
  } else if (panel) {
    const panels = children.filter((it) => it.tagName === panel.tagName && it.role === panel.role);
    // Themes agree on little but this: the tabs are near their panels, as many, and in their order.
    const tabs = [parent, parent.parentElement as Element]
      .map((set) => [...set.querySelectorAll<HTMLElement>("[role=tab],[type=radio]")])
      .map((tabs) => tabs.filter((tab) => !panels.some((it) => it.contains(tab))))
      .find((tabs) => tabs.length === panels.length);
    tabs?.[panels.indexOf(panel)]?.click();
    if (tabs && attempt < ATTEMPTS) setTimeout(() => showInTab(passage, attempt + 1), PAUSE_MS);
  } else if (attempt) {
    parent.scrollIntoView({ block: "center" });
  }
}
