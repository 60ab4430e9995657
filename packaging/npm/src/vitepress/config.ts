// The parts of VitePress's resolved configuration that the plugin uses.

export type HeadTag = [name: string, attributes: Record<string, string>];

export interface PageData {
  /** The Markdown file, from `srcDir`. Empty for the built-in 404 page. */
  filePath: string;
  frontmatter: { search?: unknown };
}

type Render = (source: string, env: object, markdown: unknown) => string | Promise<string>;

export interface SiteConfig {
  /** The folder that holds `.vitepress`. */
  root: string;
  srcDir: string;
  outDir: string;
  cleanUrls?: boolean;
  markdown?: object;
  site: {
    base: string;
    head: unknown[];
    themeConfig?: { search?: { options?: { _render?: Render } } };
  };
  transformHead?(context: { pageData: PageData }): Promise<HeadTag[] | undefined>;
  buildEnd?(config: SiteConfig): unknown;
}
