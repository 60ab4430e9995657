// What happens when a hit is followed, on this page and on the one that it leads to.

import { passageOf } from "./link.ts";
import { showInTab } from "./tabs.ts";

/** A browser keeps a text fragment from scripts, so the next page is told of the passage here. */
const KEY = "timra-passage";

/**
 * Calls `select` when `link` is followed, and says whether that is in this tab. The browser stays
 * where it is if `select` returns false, which is how a client-side router takes over.
 */
export function onFollow(link: HTMLAnchorElement, select: (inThisTab: boolean) => boolean): void {
  const follow = (event: MouseEvent): void => {
    if (event.button > 1 || !link.href) return;
    const inThisTab = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey);
    if (!select(inThisTab)) {
      event.preventDefault();
      return;
    }
    // A router that takes every click, as Turbo does, would look for the text fragment as an anchor.
    event.stopPropagation();
    const passage = inThisTab && passageOf(link.hash);
    if (passage) withStorage(() => sessionStorage.setItem(KEY, passage));
  };
  link.onclick = follow;
  link.onauxclick = follow;
}

/** Finishes the following of each hit that leads to this page, from another or from itself. */
export function watchArrivals(): void {
  const arrive = (): void =>
    withStorage(() => {
      const passage = sessionStorage.getItem(KEY);
      sessionStorage.removeItem(KEY);
      if (passage) showInTab(passage);
    });
  addEventListener("popstate", arrive);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", arrive);
  else arrive();
}

function withStorage(use: () => void): void {
  try {
    use();
  } catch {
    // The visitor has blocked storage, and lands on the passage's section.
  }
}
