/** Drives the engine through a search, and turns its hits' paths into links. */

import { type Engine, Part, Query } from "timra:wasm";
import { failure, pause } from "./runtime.ts";
import type { Hit, Index, OpenOptions, Result, SearchOptions } from "./timra.js";

/** A block to fetch. A length of zero is the whole file. */
export type Want = [id: number, file: string, start: number, length: number];

/** Fetches a block and hands it to the engine. */
export type Load = (want: Want, signal?: AbortSignal) => Promise<void>;

/** How long a search may hold the main thread before the browser gets a turn. */
const SLICE_MS = 5;

const count = (value: number): number => Math.min(Math.max(value, 0), 1e9);

function createQuery(
  text: string,
  options: SearchOptions,
  filters: string[],
  within: number,
): Query {
  const { limit = 10, offset = 0, facets } = options;
  const query = new Query(count(limit), count(offset), within, !!options.verbatim);
  const add = (part: number, value: unknown): void => query.add(part, `${value ?? ""}`);
  add(Part.Text, text);
  add(Part.Sort, options.sort);
  add(Part.Language, options.language ?? globalThis.document?.documentElement.lang);
  add(Part.Version, options.version ?? location.href);
  for (const [name, filter] of Object.entries(options.filters ?? {})) {
    add(Part.Filter, name);
    if (typeof filter !== "object" || Array.isArray(filter)) {
      for (const value of [filter ?? []].flat()) add(Part.Value, value);
    } else if (`${filter?.min ?? ""}${filter?.max ?? ""}`) {
      add(Part.Min, filter.min);
      add(Part.Max, filter.max);
    }
  }
  for (const name of facets === true ? filters : facets || []) add(Part.Facet, name);
  return query;
}

/** A link on the visitor's own origin is given from its root, as the CLI gives it. */
function link(url: string, root: URL): string {
  if (url[0] !== "/") return /^https?:\/\//i.test(url) ? url : "";
  const { href, origin } = new URL(`.${url}`, root);
  const path = href.slice(origin.length);
  return href.startsWith(`${location.origin}/`) && /^http/.test(href) && path[1] !== "/"
    ? path
    : href;
}

const pageOf = (hit: Hit): string | undefined => hit.url.split("#")[0];

/** The index that `engine` searches. `folder` is where the script is. `respell` sees each link. */
export function createIndex(
  engine: Engine,
  folder: URL,
  options: OpenOptions,
  load?: Load,
  respell = (link: string) => link,
): Index {
  const { baseUrl, ...fields } = JSON.parse(engine.settings()) as Index["fields"] & {
    baseUrl: string;
  };
  const root = options.root
    ? new URL(`${options.root}`.replace(/\/?$/, "/"), location.href)
    : new URL(baseUrl || "../", folder);

  const run = async (text: string, options: SearchOptions, within: number): Promise<Result> => {
    const { signal } = options;
    const query = createQuery(text, options, fields.filters, within);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const deadline = performance.now() + SLICE_MS;
        let answer: string;
        do answer = engine.step(query);
        while (answer === "[]" && performance.now() < deadline);
        const step: Result | Want[] = JSON.parse(answer);
        if (!Array.isArray(step)) {
          for (const hit of step.hits) {
            for (const place of [hit, ...hit.otherVersions]) {
              place.url = respell(link(place.url, root));
            }
          }
          return step;
        }
        // On a slow phone, even starting a request takes milliseconds.
        const startLoad = async (want: Want): Promise<void> => {
          if (performance.now() > deadline) await pause();
          signal?.throwIfAborted();
          await load?.(want, signal);
        };
        await (step.length ? Promise.all(step.map(startLoad)) : pause());
      }
    } catch (error) {
      // The engine throws strings.
      throw typeof error === "string" && !signal?.aborted ? failure(error) : error;
    } finally {
      query.free();
    }
  };

  return {
    fields,
    search: (text, options = {}) => run(text, options, -1),
    // After a redeploy, an old hit's number belongs to another page.
    sections: async (text, hit, options = {}) =>
      (await run(text, { ...options, version: hit.url }, hit.id)).hits.filter(
        (other) => pageOf(other) === pageOf(hit),
      ),
  };
}
