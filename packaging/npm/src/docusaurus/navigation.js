// A client module: follows hits through the router.

import { matchPath } from "@docusaurus/router";
import routes from "@generated/routes.js";
import { followHits } from "../client.js";

const pagesOf = (route) => route.routes?.flatMap(pagesOf) ?? (route.exact ? [route] : []);

/** The router's spelling of a page's path. It has none for a file from `static`. */
function routeOf({ pathname }) {
  const path = decodeURI(pathname);
  const spellings = [path, path.replace(/(\/index)?\.html$/, "")];
  return routes.flatMap(pagesOf).find((page) => spellings.some((it) => matchPath(it, page)))?.path;
}

let arrived;

/** The address changes at once, but the old page stays until the new one has loaded. */
export function onRouteDidUpdate() {
  arrived?.();
}

/** Returns a way to stop. */
export function followHitsWith(history) {
  const navigate = (path) =>
    new Promise((resolve) => {
      const url = new URL(path, location.href);
      arrived = resolve;
      history.push(routeOf(url) + url.search + url.hash);
    });
  return followHits(navigate, { owns: (url) => !!routeOf(url) });
}
