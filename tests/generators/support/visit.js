// Uses a generated site's search in Chromium, as a visitor does.
import path from "node:path";
import { after } from "node:test";
import { launchChromium } from "../../browser/support/launch.js";

export { serve } from "../../browser/support/host.js";

let launched;
after(async () => (await launched)?.close());

/** Opens `url` until the test `t` ends. `page.errors` lists what its scripts have thrown. */
export async function visit(t, url, options = {}) {
  launched ??= launchChromium();
  const context = await (await launched).newContext(options);
  t.after(() => context.close());
  // Themes ask other hosts for fonts and statistics.
  await context.route(
    (address) => !["localhost", "127.0.0.1"].includes(address.hostname),
    (route) => route.abort(),
  );
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.goto(url);
  return page;
}

export const part = (page, name) => page.locator(`timra-search [part~=${name}]:visible`);

/** Searches in the visible box, and returns the hits' addresses. Rejects with a failure's message. */
export async function search(page, query) {
  if (!(await part(page, "input").count())) await part(page, "button").first().click();
  await page.evaluate((query) => {
    window.timraAnswer = new Promise((resolve) => {
      const answer = ({ detail }) => detail.query === query && resolve(detail.error?.message);
      for (const type of ["timra-query", "timra-error"]) addEventListener(type, answer);
    });
  }, query);
  await part(page, "input").fill(query);
  const failure = await page.evaluate(() => window.timraAnswer);
  if (failure) throw new Error(failure);
  return part(page, "hit").evaluateAll((links) =>
    links.map((link) => link.pathname + link.hash.replace(/#?:~:.*/, "")),
  );
}

/** Clicks the first hit, waits until `selector` is on the screen, and says if the page reloaded. */
export async function followHit(page, selector, follow = () => part(page, "hit").first().click()) {
  await page.evaluate(() => (window.timraStayed = true));
  await follow();
  await page.waitForFunction((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box?.height > 0 && box.top >= -1 && box.top < innerHeight;
  }, selector);
  return { reloaded: !(await page.evaluate(() => window.timraStayed)) };
}

export async function screenshot(page, name) {
  const folder = process.env.TIMRA_SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`) });
}
