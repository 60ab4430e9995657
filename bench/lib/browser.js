import { launchChromium } from "../../tests/browser/support/launch.js";
import { host } from "./host.js";

/**
 * Hosts an index and starts Chromium for as long as `work({ server, visit })` takes.
 * `visit(task)` runs `task(tab)` in a tab that has never seen the site, with the host's log empty.
 */
export async function withBrowser(folder, mount, work) {
  const server = await host(folder, mount);
  const browser = await launchChromium(`--ignore-certificate-errors-spki-list=${server.spki}`);

  async function visit(task) {
    const context = await browser.newContext();
    try {
      const tab = await context.newPage();
      await tab.goto(server.url);
      server.responses = [];
      return await task(tab);
    } finally {
      await context.close();
    }
  }

  try {
    return await work({ server, visit });
  } finally {
    await browser.close();
    server.close();
  }
}

/** One search through Timra's API. The first in a tab also loads the runtime. */
export function searchTimra(tab, query, options = {}) {
  return tab.evaluate(
    async ([query, options]) => {
      const start = performance.now();
      window.index ??= await (await import("/timra/timra.js")).open();
      const result = await window.index.search(query, options);
      return { ...result, ms: performance.now() - start };
    },
    [query, options],
  );
}
