// The integration that `timra/astro` is, and that `timra/starlight` adds.

import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { devMiddleware } from "../core/dev.ts";
import { indexSite, type Logger, type PluginOptions, type Site } from "../core/site.ts";
import { indexUrl, scriptUrl } from "../core/tags.ts";
import type { AstroConfig, Integration, Route } from "./api.ts";
import { DevIndex } from "./dev-index.ts";
import { listPages, renderPages } from "./dev-pages.ts";

export interface AstroOptions extends PluginOptions {
  /** With `false`, `astro dev` renders no pages for the search, and uses the last build's index. */
  dev?: boolean;
}

/** With `cleanFormats` and `trailingSlash: "never"`, the site links to `about.html` as `/about`. */
export function createIntegration(
  { dev = true, ...options }: AstroOptions,
  cleanFormats: AstroConfig["build"]["format"][],
): Integration {
  let config: AstroConfig;
  let output: string;
  let routes: Route[] = [];
  let devIndex: DevIndex | undefined;

  const index = async (place: Partial<Site>, logger: Logger) => {
    const hasNoSlashes = config.trailingSlash === "never";
    const links = hasNoSlashes && cleanFormats.includes(config.build.format) ? "clean" : undefined;
    const usualFolders = [fileURLToPath(config.outDir), "dist"];
    const site = { root: fileURLToPath(config.root), folder: output, usualFolders, ...place };
    await indexSite({ ...site, links }, options, logger);
    if (!hasNoSlashes) return;
    await dropSlashesOnResultsPage(path.join(site.preview ?? site.folder, "timra"), config.base);
  };

  return {
    name: "timra",
    hooks: {
      "astro:config:setup": ({ config, injectScript, updateConfig }) => {
        injectScript("page", pageScript(config));
        // Vite would find the import only on the first visit, and then reload the page.
        updateConfig({ vite: { optimizeDeps: { exclude: ["timra"] } } });
      },
      "astro:config:done": (done) => {
        config = done.config;
        output = fileURLToPath(done.buildOutput === "server" ? config.build.client : config.outDir);
      },
      "astro:routes:resolved": (resolved) => {
        routes = resolved.routes;
        devIndex?.invalidate();
      },
      "astro:server:setup": ({ server, logger }) => {
        const preview = fileURLToPath(new URL("timra", config.cacheDir));
        const live = new DevIndex(preview, async (progress) => {
          const pages = await listPages(server, config, routes, logger);
          await renderPages(server, pages, preview, logger, progress);
          await index({ preview }, logger);
        });
        devIndex = live;
        server.watcher.on("all", (_, file) => {
          if (affectsPages(file, config)) live.invalidate();
        });
        const handle = devMiddleware({
          base: config.base,
          index: dev ? () => live.folder() : path.join(output, "timra"),
          command: "astro build",
        });
        server.middlewares.use(handle);
      },
      "astro:build:done": async ({ dir, logger }) => {
        if (!routes.some((route) => route.type === "page" && route.isPrerendered)) {
          logger.warn(
            "only prerendered pages are indexed; set `prerender`, or crawl the live site",
          );
        }
        await index({ folder: fileURLToPath(dir) }, logger);
      },
    },
  };
}

/** Collections, wherever their files are, reach the pages through Astro's data store. */
function affectsPages(file: string, { srcDir }: AstroConfig): boolean {
  return (
    path.resolve(file).startsWith(fileURLToPath(srcDir)) || /data-store|timra\.toml$/.test(file)
  );
}

function pageScript({ base, trailingSlash }: AstroConfig): string {
  const lines = [
    `import { start } from "timra/astro/page.js";`,
    `start(${JSON.stringify(scriptUrl(base))}, () => import("astro:transitions/client"));`,
  ];
  if (trailingSlash === "never") {
    lines.push(`import { dropSlashes } from "timra/astro/slashes.js";`, dropSlashesCall(base));
  }
  return lines.join("\n");
}

const dropSlashesCall = (base: string): string =>
  `dropSlashes(new URL("..", new URL(${JSON.stringify(indexUrl(base))}, location.href)).href);`;

/** The results page is not one of Astro's, so it gets a copy of the script. */
async function dropSlashesOnResultsPage(folder: string, base: string): Promise<void> {
  const code = await fs.readFile(new URL("slashes.js", import.meta.url), "utf8");
  await fs.writeFile(path.join(folder, "slashes.js"), code + dropSlashesCall(base));
  const page = path.join(folder, "index.html");
  const tag = `<script type="module" src="${encodeURI(decodeURI(indexUrl(base)))}slashes.js"></script>`;
  const html = await fs.readFile(page, "utf8");
  if (html.includes(tag)) return;
  await fs.writeFile(page, html.split("</head>").join(`${tag}</head>`));
}
