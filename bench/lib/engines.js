// The engines that are compared. `open` runs in the page, and gives a function from a query to
// ten complete hits, each as { url, title, marked words }.
import fs from "node:fs";
import { fileURLToPath } from "node:url";

export const ENGINES = {
  pagefind: {
    command({ site, out }) {
      const binary = `@pagefind/${process.platform}-${process.arch}/bin/pagefind_extended`;
      const flagsFile = `${site}.pagefind-flags`;
      const flags = fs.existsSync(flagsFile) ? fs.readFileSync(flagsFile, "utf8").split(" ") : [];
      const program = fileURLToPath(import.meta.resolve(binary));
      return [program, "--site", site, "--output-path", out, ...flags];
    },
    async open() {
      const engine = await import("/pagefind/pagefind.js");
      return async (query) => {
        const { results } = await engine.search(query);
        const pages = await Promise.all(results.slice(0, 10).map((result) => result.data()));
        return pages.map(({ url, meta, excerpt }) => ({
          url,
          title: meta.title,
          marked: [...excerpt.matchAll(/<mark>(.*?)<.mark>/g)].map((match) => match[1]),
        }));
      };
    },
    searchBox: ["pagefind-component-ui.js", "pagefind-component-ui.css"],
  },
  timra: {
    command: ({ site, out, timra }) => [timra, "build", site, "--out", out],
    async open() {
      const index = await (await import("/timra/timra.js")).open();
      return async (query) => {
        const { hits } = await index.search(query, { limit: 10 });
        return hits.map(({ url, title, excerpt }) => ({
          url,
          title,
          marked: excerpt.filter((part) => part.match).map((part) => part.text),
        }));
      };
    },
    searchBox: ["timra-ui.js"],
  },
};
