// Which pages VitePress's own search leaves out.

import fs from "node:fs/promises";
import path from "node:path";
import type { PageData, SiteConfig } from "./config.ts";

/** A variable, since the package is the user's, and its types are not at hand here. */
const VITEPRESS = "vitepress";

/** Pages with `search: false`, and those of which the local search's `_render` makes nothing. */
export async function isExcluded(config: SiteConfig, page: PageData): Promise<boolean> {
  if (page.frontmatter.search === false) return true;
  const render = config.site.themeConfig?.search?.options?._render;
  if (!render || !page.filePath) return false;
  // This gives the renderer that the build has made already.
  const { createMarkdownRenderer } = await import(VITEPRESS);
  const markdown = await createMarkdownRenderer(config.srcDir, config.markdown, config.site.base);
  const file = path.join(config.srcDir, page.filePath);
  const env = { path: file, relativePath: page.filePath, cleanUrls: config.cleanUrls };
  // A page that is all front matter, as a home page is, would render as nothing too.
  const source = `${await fs.readFile(file, "utf8")}\n\nText`;
  return !(await render(source, env, markdown));
}
