// The owner's settings describe the default locale's site. This fits them to another locale's.

import path from "node:path";
import type { Source, SourceSettings } from "../core/options.ts";
import { combine, listOf, loadProject } from "../core/settings.ts";
import type { PluginOptions } from "../core/site.ts";

/** timra.toml and `options` as one, for the locale that is built in `outDir`. */
export async function localeOptions(
  siteDir: string,
  outDir: string,
  options: PluginOptions,
): Promise<PluginOptions> {
  const { settings } = await loadProject({ cwd: siteDir, config: options.config });
  const { source, out: _out, ...keys } = settings;
  // A source for all of `build` gives the locale its settings, but not the other locales' pages.
  const holdsLocale = ({ folder }: Source): boolean =>
    folder === path.resolve(siteDir, "build") ||
    (!!folder && path.join(outDir, path.sep).startsWith(path.join(folder, path.sep)));
  const {
    folder: _folder,
    disabled: _disabled,
    ...table
  } = source.find((it) => holdsLocale(it) && !it.disabled) ?? source.find(holdsLocale) ?? {};
  return {
    ...combine<PluginOptions>({ ...keys, ...(table as SourceSettings) }, options),
    config: false,
    source: [...listOf(options.source), ...source.filter((it) => !holdsLocale(it))],
    // These would lead to the default locale's pages.
    base_url: undefined,
    public_url: undefined,
  };
}
