// The Vite plugin; see docs/generators/vite.md.

import fs from "node:fs/promises";
import path from "node:path";
import { packageFolder } from "../core/binary.ts";
import { devMiddleware, type Middleware } from "../core/dev.ts";
import { addSearch, type BoxOptions } from "../core/page.ts";
import { indexSite, type Logger, type PluginOptions } from "../core/site.ts";
import { indexUrl } from "../core/tags.ts";

const usualFolders = ["dist"];

export interface Options extends PluginOptions, BoxOptions {}

// The parts of Vite's types that are used, so that the package does not depend on Vite.
interface Config {
  root: string;
  base: string;
  cacheDir: string;
  input?: unknown;
  logger: Logger;
  build: { outDir: string; lib?: unknown; ssr?: unknown; rollupOptions?: { input?: unknown } };
}

interface DevServer {
  middlewares: { use(middleware: Middleware): unknown };
  transformIndexHtml(url: string, html: string): Promise<string>;
}

const API_ADDRESS = "/timra/timra.js";
const API_MODULE = "\0timra";

export default function timra({ box, ...options }: Options = {}) {
  let config: Config;
  let written: string | undefined;
  const logger: Logger = {
    info: (message) => config.logger.info(`[timra] ${message}`),
    warn: (message) => config.logger.warn(`[timra] ${message}`),
  };

  return {
    name: "timra",
    applyToEnvironment: ({ name }: { name: string }) => name === "client",
    configResolved(resolved: Config): void {
      config = resolved;
    },
    // After Vite's own pass, which would try to bundle the script.
    transformIndexHtml: {
      order: "post" as const,
      handler: (html: string, page: { path: string }): string =>
        addSearch(html, { base: baseFrom(page.path, config.base), box }),
    },
    // Vite would look for this file among the sources, and it exists only after the build.
    resolveId: (id: string) => (id === API_ADDRESS ? API_MODULE : undefined),
    load: (id: string) => (id === API_MODULE ? apiModule(config.base) : undefined),
    configureServer(server: DevServer): void {
      const index = previewIndex(config, server, options, logger);
      server.middlewares.use(devMiddleware({ base: config.base, index }));
    },
    writeBundle({ dir }: { dir?: string }): void {
      if (!config.build.lib && !config.build.ssr) written = dir;
    },
    // Last, as other plugins prerender pages in these two hooks. It also runs after a failed build.
    closeBundle: {
      order: "post" as const,
      sequential: true,
      async handler(): Promise<void> {
        const folder = written;
        written = undefined;
        if (folder) await indexSite({ root: config.root, folder, usualFolders }, options, logger);
      },
    },
  };
}

/** Stands in for `timra.js`. Under a relative base, only the page knows where the index is. */
function apiModule(base: string): string {
  const library = path.join(packageFolder(), "lib/browser.js").replaceAll(path.sep, "/");
  return `import { open as openAt } from ${JSON.stringify(library)};
    export function open(options) {
      const script = document.querySelector('script[src$="timra-ui.js"]');
      const index = script ? new URL(".", script.src) : ${JSON.stringify(indexUrl(base))};
      return openAt({ index, ...options });
    }`;
}

/** A relative base counts from each page. */
function baseFrom(page: string, base: string): string {
  if (base !== "./" && base !== "") return base;
  return path.posix.relative(path.posix.dirname(page), "/") || ".";
}

/** Indexes the HTML entries as the dev server renders them, and again when one has changed. */
function previewIndex(config: Config, server: DevServer, options: PluginOptions, logger: Logger) {
  const { root, build } = config;
  const preview = path.join(config.cacheDir, "timra");
  const input = build.rollupOptions?.input ?? config.input ?? "index.html";
  const pages = Object.values(typeof input === "string" ? [input] : (input as object))
    .filter((file) => file.endsWith(".html"))
    .map((file) => path.relative(root, path.resolve(root, file)))
    .filter((page) => !page.startsWith(".."));
  let latest: { stamp: string; index: Promise<string> } | undefined;

  const render = async (): Promise<string> => {
    await fs.rm(preview, { recursive: true, force: true });
    await fs.mkdir(preview, { recursive: true });
    for (const page of pages) {
      const source = await fs.readFile(path.join(root, page), "utf8").catch(() => "");
      const html = await server.transformIndexHtml(`/${page.replaceAll(path.sep, "/")}`, source);
      await fs.mkdir(path.dirname(path.join(preview, page)), { recursive: true });
      await fs.writeFile(path.join(preview, page), html);
    }
    await indexSite({ root, folder: build.outDir, usualFolders, preview }, options, logger);
    return path.join(preview, "timra");
  };
  // The pages of an app are empty until its scripts run, and a build may prerender them.
  const orLastBuild = (error: Error): string => {
    logger.warn(`the dev server's pages were not indexed: ${error.message}`);
    return path.resolve(root, build.outDir, "timra");
  };

  return async (): Promise<string> => {
    const stats = pages.map((page) => fs.stat(path.join(root, page)).catch(() => undefined));
    const stamp = (await Promise.all(stats)).map((it) => it?.mtimeMs).join();
    if (latest?.stamp !== stamp) {
      latest = { stamp, index: Promise.resolve(latest?.index).then(render).catch(orLastBuild) };
    }
    return latest.index;
  };
}
