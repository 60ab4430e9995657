// Has the dev server render the pages that a build would write, into the same files.

import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Logger } from "../core/site.ts";
import type { AstroConfig, DevServer, Route } from "./api.ts";
import type { Progress } from "./dev-index.ts";

/** The dev server renders on one thread, and has the owner's own requests to answer too. */
const CONCURRENCY = 4;

/** Each page's file in a build, with its path on the dev server. */
export type Pages = Map<string, string>;

type Params = Record<string, string | number | undefined>;

interface RouteModule {
  getStaticPaths(context: object): Promise<{ params: Params }[]>;
}

export async function listPages(
  server: DevServer,
  config: AstroConfig,
  routes: Route[],
  logger: Logger,
): Promise<Pages> {
  const pages: Pages = new Map();
  for (const route of routes) {
    if (route.type !== "page" || !route.isPrerendered) continue;
    try {
      for (const params of await paramsOf(route, server, config)) {
        const page = route.generate(params).replace(/\/$/, "");
        if (/^\/(404|500)$/.test(page)) continue;
        pages.set(fileOf(page, route, config), addressOf(page, config));
      }
    } catch (error) {
      logger.warn(`cannot list the pages of ${route.pattern}: ${(error as Error).message}`);
    }
  }
  return pages;
}

async function paramsOf(route: Route, { environments }: DevServer, { root }: AstroConfig) {
  if (route.params.length === 0) return [{}];
  // An adapter that runs its own pages outside Node has an environment for the prerendered ones.
  const { runner } = (environments.prerender ?? environments.ssr) as {
    runner?: { import(file: string): Promise<RouteModule> };
  };
  if (!runner) throw new Error("the adapter renders them outside Node");
  const module = await runner.import(path.resolve(fileURLToPath(root), route.entrypoint));
  // The pages of a paginated list only repeat what others say.
  const paths = await module.getStaticPaths({ paginate: () => [], routePattern: route.pattern });
  return paths.map(({ params }) =>
    Object.fromEntries(
      Object.entries(params).map(([name, value]) => [
        name,
        value?.toString().replace(/^\/|\/$/g, ""),
      ]),
    ),
  );
}

function fileOf(
  page: string,
  { entrypoint }: Route,
  { build, trailingSlash }: AstroConfig,
): string {
  // The dev server then refuses `/about.html`, whatever the format.
  if (trailingSlash === "always") return `${page}/index.html`;
  const isIndex = path.parse(entrypoint).name === "index";
  const isFolder = build.format === "directory" || (build.format === "preserve" && isIndex);
  return isFolder || !page ? `${page}/index.html` : `${page}.html`;
}

function addressOf(page: string, { base, trailingSlash }: AstroConfig): string {
  // Astro has escaped only these two.
  const escaped = encodeURI(page).replace(/%25(23|3F)/g, "%$1");
  return base.replace(/\/$/, "") + escaped + (trailingSlash === "never" ? "" : "/");
}

export async function renderPages(
  { resolvedUrls }: DevServer,
  pages: Pages,
  folder: string,
  logger: Logger,
  progress: Progress,
): Promise<void> {
  const { origin } = new URL(resolvedUrls?.local[0] ?? resolvedUrls?.network[0] ?? "");
  const waiting = pages.entries();
  progress.total = pages.size;
  const work = async (): Promise<void> => {
    for (const [file, address] of waiting) {
      const response = await fetch(origin + address, { redirect: "manual" });
      const html = await response.text();
      progress.done += 1;
      if (response.status >= 500) logger.warn(`${address} fails to render, and is not indexed`);
      if (!response.ok) continue;
      const target = path.join(folder, path.posix.normalize(file));
      await fs.mkdir(path.dirname(target), { recursive: true });
      await fs.writeFile(target, html);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
}
