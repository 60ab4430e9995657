// Serves the search in a generator's dev server.

import fs from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import sirv from "sirv";
import { packageFolder } from "./binary.ts";
import { indexUrl } from "./tags.ts";

export type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: unknown) => void,
) => void;

export interface DevSearch {
  /** The site's base path. */
  base?: string;
  /**
   * The index's folder, which need not exist. A function is called for each request, and may build
   * the index first; the box shows what it throws.
   */
  index: string | (() => string | Promise<string>);
  /** What makes the index. While there is none, the box says to run this. */
  command?: string;
}

/** A Connect middleware for all under `BASE/timra/`. The box itself is served with no index too. */
export function devMiddleware({ base, index, command = "npm run build" }: DevSearch): Middleware {
  const prefix = new URL(indexUrl(base), "http://host").pathname;
  const runtime = path.join(packageFolder(), "runtime");

  const folderFor = async (name: string): Promise<string> => {
    if (/^timra-(ui|page)\./.test(name)) return runtime;
    const folder = typeof index === "string" ? index : await index();
    if (fs.existsSync(path.join(folder, "timra.js"))) return folder;
    throw new Error(`There is no search index yet. Run "${command}" to make one.`);
  };

  return async (request, response, next) => {
    // A server that has taken its base off the address keeps the whole one here.
    const { originalUrl = request.url ?? "" } = request as { originalUrl?: string };
    const [address = ""] = originalUrl.split("?");
    if (!address.startsWith(prefix)) return next();
    const name = address.slice(prefix.length);
    const serve = (folder: string): void => {
      request.url = `/${name}`;
      sirv(folder, { dev: true })(request, response);
    };
    try {
      serve(await folderFor(name));
    } catch (error) {
      if (name !== "timra.js") return serve(runtime);
      response.writeHead(200, { "content-type": "text/javascript", "cache-control": "no-store" });
      const message = JSON.stringify((error as Error).message);
      response.end(`export const open = () => Promise.reject(new Error(${message}));\n`);
    }
  };
}
