// `timra/vitepress`: a Vite plugin for the `vite.plugins` of a VitePress configuration.

import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Middleware } from "../core/dev.ts";
import { lastBuildMiddleware } from "../core/last-build.ts";
import { indexSite, type PluginOptions } from "../core/site.ts";
import type { Translations } from "../core/strings.ts";
import { scriptUrl } from "../core/tags.ts";
import type { HeadTag, SiteConfig } from "./config.ts";
import { isExcluded } from "./exclusions.ts";

export interface Options extends PluginOptions {
  /** The box's texts, by language. */
  strings?: Translations;
}

const SEARCH_BAR = fileURLToPath(new URL("search-bar.js", import.meta.url));
const NOINDEX: HeadTag = ["meta", { name: "timra", content: "noindex" }];

const SELECTORS = {
  // These layouts have no <main>.
  content: ".VPHome, .VPPage",
  // The name of a code block's language.
  exclude: "[class*=language-] > .lang",
};

export default function timra({ strings = {}, ...options }: Options = {}): { name: string } {
  let site: SiteConfig;
  const plugin = {
    name: "timra",
    config: () => ({
      define: { __TIMRA_STRINGS__: JSON.stringify(strings) },
      resolve: { alias: [{ find: /^.*\/VPNavBarSearch\.vue$/, replacement: SEARCH_BAR }] },
    }),
    configResolved({ vitepress }: { vitepress?: SiteConfig }) {
      if (!vitepress) throw new Error("timra/vitepress runs only in VitePress; use timra/vite");
      // A build resolves Vite's configuration twice: for the browser, and for the server.
      if (site !== vitepress) addHooks(vitepress, options);
      site = vitepress;
    },
    configureServer(server: { middlewares: { use(middleware: Middleware): void } }) {
      const command = `npx vitepress build ${path.relative(".", site.root)}`.trim();
      server.middlewares.use(lastBuildMiddleware(site.site.base, site.outDir, command));
    },
  };
  return plugin;
}

/** VitePress writes the pages after Vite has finished, so only its own hooks see them. */
function addHooks(config: SiteConfig, options: PluginOptions): void {
  const { site, transformHead, buildEnd } = config;
  site.head = [...site.head, ["script", { type: "module", src: scriptUrl(site.base) }]];
  config.transformHead = async (context) => [
    ...((await transformHead?.(context)) ?? []),
    ...((await isExcluded(config, context.pageData)) ? [NOINDEX] : []),
  ];
  config.buildEnd = async () => {
    await buildEnd?.(config);
    const links = config.cleanUrls ? "clean" : undefined;
    const usualFolders = [`${config.root}/.vitepress/dist`];
    await indexSite(
      { root: ".", folder: config.outDir, usualFolders, links, selectors: SELECTORS },
      options,
    );
  };
}
