// For the browser: hands the hits of `<timra-search>` and `<timra-results>` to a client-side router.

import { fileType, passageOf } from "../../../www/ui/common/link.ts";
import { showInTab } from "../../../www/ui/common/tabs.ts";
import type { EventDetails } from "./elements.js";

export interface FollowOptions {
  /** Whether the router has this page. Others load as usual. Default: all on this origin. */
  owns?: (url: URL) => boolean;
}

/** How long a router may take to show the page. */
const PATIENCE_MS = 5000;

/**
 * Calls `navigate` with the path, query and anchor of each hit that is followed in this tab, and
 * then brings its section into view. The path includes the site's base. Returns a way to stop.
 */
export function followHits(
  navigate: (path: string) => unknown,
  { owns = () => true }: FollowOptions = {},
): () => void {
  if (typeof document === "undefined") return () => {};
  const listening = new AbortController();
  const { signal } = listening;
  let click: MouseEvent | undefined;

  const follow = async (event: CustomEvent<EventDetails["timra-select"]>): Promise<void> => {
    const { hit } = event.detail;
    const url = new URL(hit.url, location.href);
    const inNewTab = click?.button || click?.ctrlKey || click?.metaKey || click?.shiftKey;
    const isPage = !fileType(hit) && url.origin === location.origin;
    if (event.defaultPrevented || inNewTab || !isPage || !owns(url)) return;
    event.preventDefault();
    const link = click?.composedPath().find((it) => it instanceof HTMLAnchorElement);
    await navigate(url.pathname + url.search + url.hash);
    await arrive(url, link && passageOf(link.hash));
  };

  for (const type of ["click", "auxclick"] as const) {
    addEventListener(type, (event) => (click = event), { capture: true, signal });
  }
  // On the window, so that the site's own listeners on the document come first, and may cancel.
  addEventListener("timra-select", follow, { signal });
  return () => listening.abort();
}

/** Many routers scroll to no anchor, or try before the page is there. */
async function arrive(url: URL, passage: string | undefined): Promise<void> {
  const pageOf = (path: string): string => path.replace(/(\/index)?(\.html)?\/?$/, "");
  const id = decodeURIComponent(url.hash.slice(1));
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    await new Promise(requestAnimationFrame);
    const section = id ? document.getElementById(id) : document.documentElement;
    if (!section || pageOf(location.pathname) !== pageOf(url.pathname)) continue;
    // The router may have scrolled already, and knows how much room a fixed header needs.
    const { top } = section.getBoundingClientRect();
    if (top < -1 || top > innerHeight / 2) section.scrollIntoView();
    if (passage) showInTab(passage);
    return;
  }
}
