// Lays a program's options over the project's timra.toml. The binary checks the result.

import fs from "node:fs";
import path from "node:path";
import { parse } from "smol-toml";
import { run } from "./binary.ts";
import type { BuildOptions, OneOrMany, Settings, Source, SourceSettings } from "./options.ts";
import { BuildError } from "./report.ts";

/** Settings whose sources are tables, and whose paths are absolute. */
export type Resolved = Omit<Settings, "source"> & { source: Source[] };

export interface Project {
  /** The folder that keeps the crawl state, and is the default place of the output. */
  home: string;
  settings: Resolved;
}

export const listOf = <T>(value: OneOrMany<T> | undefined): T[] => [value ?? []].flat() as T[];

export const isCrawled = (source: Source): boolean => !!(source.url ?? source.sitemap);

export async function loadProject({ cwd = ".", config }: BuildOptions): Promise<Project> {
  const file = path.resolve(cwd, config || "timra.toml");
  if (config === false || (!config && !fs.existsSync(file))) {
    return { home: path.resolve(cwd), settings: { source: [] } };
  }
  // The binary reads it first, so that a mistake is reported by its line in this file.
  const { status, message } = await run(["sources", "list", "--config", file], ".");
  if (status !== 0) throw new BuildError(message, status);
  const home = path.dirname(file);
  return { home, settings: resolve(parse(fs.readFileSync(file, "utf8")), home) };
}

export function resolve(settings: Settings, home: string): Resolved {
  const source = listOf(settings.source).map((it) => {
    const table = typeof it === "string" ? tableFor(it) : { ...it };
    for (const key of ["folder", "records", "warc"] as const) {
      const place = table[key];
      if (place && place !== "-") table[key] = path.resolve(home, place);
    }
    return table;
  });
  return { ...settings, source, out: settings.out && path.resolve(home, settings.out) };
}

function tableFor(place: string): Source {
  if (place.includes("://")) return { url: place };
  if (place === "-" || /\.(jsonl|ndjson)$/i.test(place)) return { records: place };
  return /\.warc(\.gz)?$/i.test(place) ? { warc: place } : { folder: place };
}

/** As on the command line: named sources are the only ones built, and keep the file's settings. */
export function overlay(file: Resolved, options: Resolved): Resolved {
  const named = options.source.flatMap((source) => {
    const listed = file.source.includes(source)
      ? [source]
      : file.source.filter((it) => isSamePlace(it, source));
    const active = listed.filter((it) => !it.disabled);
    const tables = active.length > 0 ? active : [{ ...listed[0], disabled: false }];
    // The file may give more start URLs than the one that names its source.
    return tables.map((it) => ({ ...combine(it, source), url: it.url ?? source.url }));
  });
  // The others still own their stored pages.
  const others = file.source
    .filter((it) => !options.source.some((source) => isSamePlace(it, source)))
    .map((it) => (named.length > 0 ? { ...it, disabled: true } : it));
  const crawl = { ...file.crawl, ...defined(options.crawl) };
  return { ...file, ...defined(options), crawl, source: [...named, ...others] };
}

/** `over` wins, but what either of them leaves out of the index stays out. */
export function combine<T extends SourceSettings>(under: T, over: T): T {
  return {
    ...under,
    ...defined(over),
    exclude: [...listOf(under.exclude), ...listOf(over.exclude)],
    noindex: [...listOf(under.noindex), ...listOf(over.noindex)],
    selectors: {
      ...under.selectors,
      ...defined(over.selectors),
      exclude: [...listOf(under.selectors?.exclude), ...listOf(over.selectors?.exclude)],
      filters: { ...under.selectors?.filters, ...over.selectors?.filters },
    },
  };
}

export function isSamePlace(listed: Source, named: Source): boolean {
  const places = (source: Source): string[] => [
    ...listOf(source.folder ?? source.records ?? source.warc).map(realPath),
    ...listOf(source.url ?? source.sitemap).map((url) =>
      (URL.canParse(url) ? new URL(url).href : url).replace(/\/+$/, ""),
    ),
  ];
  return places(listed).includes(places(named)[0] ?? "");
}

const realPath = (file: string): string =>
  fs.existsSync(file) ? fs.realpathSync.native(file) : file;

function defined<T extends object>(table: T | undefined): Partial<T> {
  const entries = Object.entries(table ?? {}).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Partial<T>;
}
