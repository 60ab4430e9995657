// `timra/docusaurus`. Docusaurus runs it once for each locale, so each has an index of its own.

import { lastBuildMiddleware } from "../core/last-build.ts";
import { indexSite, type PluginOptions } from "../core/site.ts";
import { stringsFor, type Translations } from "../core/strings.ts";
import { indexUrl, scriptUrl } from "../core/tags.ts";
import { localeOptions } from "./locale.ts";

export interface Options extends PluginOptions {
  /** The box's texts, by language. */
  strings?: Translations;
  /** Docusaurus gives each plugin one. */
  id?: string;
}

/** The parts of Docusaurus's `LoadContext` that the plugin uses. */
interface Context {
  siteDir: string;
  /** These two include the locale's folder, if it has one. */
  outDir: string;
  baseUrl: string;
  i18n: {
    defaultLocale: string;
    currentLocale: string;
    localeConfigs: Record<string, { htmlLang: string }>;
  };
  siteConfig: {
    noIndex: boolean;
    trailingSlash?: boolean;
    future: { experimental_router?: string };
  };
}

export default function timra(context: Context, all: Options = {}): { name: string } | null {
  const { strings = {}, id: _, ...options } = all;
  const { siteDir, outDir, baseUrl, i18n, siteConfig } = context;
  const obstacle = obstacleIn(siteConfig);
  if (obstacle) {
    console.warn(`[timra] the site gets no search, because ${obstacle}`);
    return null;
  }
  const language = i18n.localeConfigs[i18n.currentLocale]?.htmlLang ?? i18n.currentLocale;

  const plugin = {
    name: "timra",
    getThemePath: () => "./theme",
    getClientModules: () => ["./navigation.js", "./search-bar.css"],
    contentLoaded({ actions }: { actions: { setGlobalData(attributes: object): void } }) {
      // `docusaurus serve` redirects index.html, and loses the base and the query.
      const resultsPage = indexUrl(baseUrl);
      actions.setGlobalData({
        "results-page": resultsPage,
        strings: stringsFor(strings, language),
      });
    },
    injectHtmlTags: () => ({
      headTags: [{ tagName: "script", attributes: { type: "module", src: scriptUrl(baseUrl) } }],
    }),
    configureWebpack: () => ({
      devServer: {
        setupMiddlewares(middlewares: unknown[]) {
          // In place: what this returns is put after the fallback that answers every address.
          middlewares.unshift(lastBuildMiddleware(baseUrl, outDir, "npx docusaurus build"));
          return middlewares;
        },
      },
    }),
    async postBuild() {
      // Only then is a page `name.html`, and not `name/index.html`.
      const links = siteConfig.trailingSlash === false ? "clean" : undefined;
      const isDefault = i18n.currentLocale === i18n.defaultLocale;
      const chosen = isDefault ? options : await localeOptions(siteDir, outDir, options);
      // The results page needs it where the host drops its final slash.
      const base_url = chosen.base_url ?? (baseUrl === "/" ? undefined : baseUrl);
      await indexSite(
        { root: siteDir, folder: outDir, usualFolders: ["build"], links },
        { ...chosen, base_url },
      );
    },
  };
  return plugin;
}

/** Why the build will have no page to index, if that is so. */
function obstacleIn({ noIndex, future }: Context["siteConfig"]): string | undefined {
  if (noIndex) return "noIndex is set, which marks every page noindex";
  if (future.experimental_router === "hash") return "the hash router writes no pages";
}
