import { scriptFolder } from "../common/loader.ts";

/** The way back to the site, which the builder writes on the standalone page's element. */
export function homeOf({ dataset }: HTMLElement): string | undefined {
  const isOnDisk = location.protocol === "file:";
  const way = (isOnDisk ? dataset.homeOnDisk : dataset.home) ?? "../";
  const { href } = new URL(way, scriptFolder ?? location.href);
  // Published by itself, the page has no site around it.
  if (href === scriptFolder) return;
  return isOnDisk ? `${href}index.html` : href;
}
