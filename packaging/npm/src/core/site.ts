// Indexes what a generator has built.

import path from "node:path";
import { buildProject } from "./build.ts";
import type {
  BuildOptions,
  PageRecord,
  Records,
  Settings,
  Source,
  SourceSettings,
} from "./options.ts";
import type { Report } from "./report.ts";
import { combine, isCrawled, isSamePlace, loadProject, resolve } from "./settings.ts";

/** What every plugin takes: the keys of timra.toml, and those of the site's own source. */
export interface PluginOptions
  extends SourceSettings,
    Omit<BuildOptions, "out" | "cwd" | "records"> {
  /** Pages to index besides the site's. A function is called for each build. */
  records?: PageRecord[] | (() => Records | Promise<Records>);
}

/** What a plugin knows of the site. The owner's timra.toml and options win over it. */
export interface Site extends SourceSettings {
  /** The project's folder, which may hold a timra.toml. */
  root: string;
  /** The built site, whose root is served at the base path. The index goes in its `timra`. */
  folder: string;
  /** Where else the generator builds it. A source for one of these stands in for that of `folder`. */
  usualFolders?: string[];
  /** The generator's form of links. */
  links?: Settings["links"];
  /**
   * For a dev server: read the pages from this folder, with the settings of `folder`. Nothing is
   * crawled, hits stay on that server, and any loss of pages is allowed.
   */
  preview?: string;
}

export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

const consoleLogger: Logger = {
  info: (message) => console.log(`[timra] ${message}`),
  warn: (message) => console.warn(`[timra] ${message}`),
};

/** Indexes the site, with the other sources of timra.toml and of `options`, and logs the outcome. */
export async function indexSite(
  site: Site,
  options: PluginOptions = {},
  logger: Logger = consoleLogger,
): Promise<Report> {
  const { root, folder, usualFolders = [], links, preview, ...defaults } = site;
  const { records, ...rest } = options;
  if (records && !Array.isArray(records) && typeof records !== "function") {
    // An iterator would be empty in the second build of a dev server or a watcher.
    throw new TypeError("`records` must be an array, or a function that returns the records");
  }
  const [chosen, keys] = splitOptions(rest);
  const { home, settings } = await loadProject({ cwd: root, config: keys.config });
  const pages = path.resolve(root, preview ?? folder);

  const tablesOf = (place: string): Source[] =>
    settings.source.filter((it) => isSamePlace(it, { folder: path.resolve(root, place) }));
  const listed = [folder, ...usualFolders].map(tablesOf).find((it) => it.length > 0) ?? [];
  const active = listed.filter((it) => !it.disabled);
  const own = (active.length > 0 ? active : [listed[0] ?? {}]).map((table) => ({
    name: preview && path.basename(path.resolve(root, folder)),
    ...combine(combine(defaults, table), chosen),
    ...(preview && { public_url: undefined }),
    folder: pages,
    disabled: false,
  }));
  const others = settings.source.filter((it) => !listed.includes(it));
  const given = resolve(keys, root).source;
  const kept = others.filter((it) => !it.disabled && !given.some((one) => isSamePlace(it, one)));
  const added = [...given, ...kept].filter((it) => !(preview && isCrawled(it)));

  // A disabled twin must not lend its settings to a source that is moved.
  const moved = added.filter((it) => others.includes(it));
  const source = others.filter((it) => !moved.some((one) => isSamePlace(it, one)));
  const report = await buildProject(
    { home, settings: { ...settings, source, ...(preview && { base_url: undefined }) } },
    {
      ...keys,
      ...(preview && { allow_loss: true, base_url: undefined }),
      source: [...own, ...added],
      records: typeof records === "function" ? await records() : records,
      out: path.join(pages, "timra"),
      links: keys.links ?? settings.links ?? links,
    },
  );
  for (const warning of report.warnings) logger.warn(warning);
  logger.info(
    `indexed ${report.pages} page${report.pages === 1 ? "" : "s"} in ${report.seconds} s`,
  );
  return report;
}

function splitOptions(options: SourceSettings & BuildOptions): [SourceSettings, BuildOptions] {
  const { name, include, exclude, noindex, types, weight, language, charset, ...more } = options;
  const { selectors, public_url, publish_private_pages, ...keys } = more;
  const reading = { types, weight, language, charset, selectors, publish_private_pages };
  return [{ name, include, exclude, noindex, public_url, ...reading }, keys];
}
