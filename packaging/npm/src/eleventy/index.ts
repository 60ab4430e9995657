// The Eleventy plugin; see docs/generators/eleventy.md.

import path from "node:path";
import { devMiddleware, type Middleware } from "../core/dev.ts";
import { addSearch, type BoxOptions } from "../core/page.ts";
import { indexSite, type PluginOptions } from "../core/site.ts";

export interface Options extends PluginOptions, BoxOptions {}

interface Page {
  inputPath: string;
  outputPath?: string | false;
}

interface Data {
  page: Page;
  draft?: unknown;
  pagefind?: unknown;
  search?: unknown;
}

interface Finished {
  directories: { output: string };
  outputMode: string;
  runMode: "build" | "watch" | "serve";
}

/** The part of Eleventy's configuration object that is used. */
export interface EleventyConfig {
  pathPrefix?: string;
  versionCheck(range: string): void;
  addPreprocessor(name: string, extensions: string, see: (data: Data) => void): void;
  addTransform(name: string, transform: (this: { page: Page }, content: string) => string): void;
  on(event: "eleventy.after", listener: (finished: Finished) => Promise<void>): void;
  setServerOptions(options: { middleware: Middleware[] }): void;
}

export default function timra(eleventy: EleventyConfig, { box, ...options }: Options = {}): void {
  eleventy.versionCheck(">=3.0.0");
  const base = path.posix.join("/", eleventy.pathPrefix ?? "", "/");
  /** By input path. */
  const isHidden = new Map<string, boolean>();
  let index = Promise.resolve("");

  // A transform is not given the page's data.
  eleventy.addPreprocessor("timra", "*", ({ page, draft, pagefind, search }) => {
    isHidden.set(page.inputPath, !!draft || pagefind === false || search === false);
  });

  eleventy.addTransform("timra", function (content) {
    const { inputPath, outputPath } = this.page;
    if (!/\.html?$/i.test(outputPath || "")) return content;
    // The mark is in the page, as Eleventy leaves what a dev server wrote in the output folder.
    return addSearch(content, { base, box, anywhere: true, noindex: isHidden.get(inputPath) });
  });

  eleventy.on("eleventy.after", async ({ directories, outputMode, runMode }) => {
    if (outputMode !== "fs") return;
    const site = { root: ".", folder: directories.output, usualFolders: ["_site"] };
    if (runMode === "build") return void (await indexSite(site, options));
    // The page reloads without waiting for this, and a failure does not stop the server.
    index = index
      .catch(() => {})
      .then(() => indexSite({ ...site, preview: site.folder }, options))
      .then((report) => report.out);
    index.catch((error) => console.error(`[timra] ${error.message}`));
  });

  eleventy.setServerOptions({ middleware: [devMiddleware({ base, index: () => index })] });
}

// What `require` returns, for a CommonJS config file.
export { timra as "module.exports" };
