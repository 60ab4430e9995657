// For the dev server of a generator that renders its pages in the browser, and so has none to index.

import fs from "node:fs";
import path from "node:path";
import { devMiddleware, type Middleware } from "./dev.ts";

/** Serves the index of the site that `command` last built in `folder`, and says so. */
export function lastBuildMiddleware(base: string, folder: string, command: string): Middleware {
  const index = path.join(folder, "timra");
  const state = fs.existsSync(index) ? "shows the pages of the last build" : "has no index yet";
  console.log(`[timra] search ${state}; "${command}" brings it up to date`);
  return devMiddleware({ base, index, command });
}
