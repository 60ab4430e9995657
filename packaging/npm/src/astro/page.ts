// For the browser: loads the box, and hands its hits to `<ClientRouter />` where a page has one.

import { followHits } from "../client.ts";

/** The router's module is loaded on demand, so that a site with no router never loads it. */
export function start(
  src: string,
  loadRouter: () => Promise<{ navigate(path: string): Promise<void> }>,
): void {
  // A classic script knows its own address even after the router has replaced the head.
  document.head.append(Object.assign(document.createElement("script"), { src }));
  const site = new URL("..", new URL(src, location.href)).href;
  followHits(async (path) => (await loadRouter()).navigate(path), {
    owns: (url) =>
      `${url.origin}${url.pathname}/`.startsWith(site) &&
      !!document.querySelector("[name=astro-view-transitions-enabled]"),
  });
}
