import type { Index, OpenOptions } from "../timra.js";
import { pause } from "./pace.ts";

export type Open = (options: OpenOptions) => Promise<Index>;

const DEADLINE_MS = 15_000;

// The bundles also run as classic scripts, which have no `import.meta`.
const script = (document.currentScript ??
  document.querySelector("script[src*=timra-ui],script[src*=timra-page]")) as HTMLScriptElement;

/** Where this script came from. Unknown when it was imported by another module. */
export const scriptFolder: string | undefined = script?.src
  ? new URL(".", script.src).href
  : undefined;

/** Loads `timra.js` from `folder` and opens its index, trying once more past the caches. */
export function openFromFolder(folder: string, options: OpenOptions): Promise<Index> {
  const url = `${folder}timra.js`;
  const attempt = async (source: string): Promise<Index> => {
    await pause();
    const open = await new Promise<Open | undefined>((resolve) => {
      // An import cannot be aborted, only given up.
      setTimeout(resolve, DEADLINE_MS);
      import(/* @vite-ignore */ /* webpackIgnore: true */ source).then(
        (module) => resolve(module.open),
        () => resolve(undefined),
      );
    });
    if (open) return open(options);
    throw new Error(`${url} is unreachable, blocked, missing or damaged. Check the connection.`);
  };
  // The browser remembers a failed import by its URL, so only a new one is fetched again.
  return attempt(url).catch(() => attempt(`${url}?${Date.now()}`));
}
