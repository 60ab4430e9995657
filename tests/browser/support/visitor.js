// What a visitor does and sees, through any driver of drivers.js. Selectors are of the shadow of
// the page's one Timra element.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE_MS = 20_000;

/** Repeats an attempt until it does not throw. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}

export function visitorOf(driver) {
  /** What `script` gives for the elements that match, once no search is running. */
  const read = (selector, script) =>
    eventually(() =>
      driver.run(
        new Function(
          "selector",
          `const root = document.querySelector("timra-search, timra-results").shadowRoot;
          if (root.querySelector("[aria-busy]")) throw new Error("a search is running");
          return (${script})([...root.querySelectorAll(selector)]);`,
        ),
        selector,
      ),
    );
  const texts = (selector) => read(selector, (all) => all.map((each) => each.textContent));
  const finds = (look, expected) =>
    eventually(async () => assert.deepEqual(await look(), expected));
  return {
    ...driver,
    async goto(url) {
      // Firefox's driver can take the old page's change of address for the arrival of the new one.
      await driver.run(() => void Object.assign(window, { isLeft: true }));
      await driver.goto(url);
      await finds(() => driver.run(() => !window.isLeft && document.readyState), "complete");
    },
    read,
    texts,
    finds,
    sees: (selector, expected) => finds(() => texts(selector), expected),
    counts: (selector, count) => finds(async () => (await texts(selector)).length, count),
    reaches: (address) =>
      eventually(async () => assert.match(await driver.run(() => location.href), address)),
    back: () => driver.run(() => void setTimeout(() => history.back())),
    async click(selector) {
      const middle = await read(selector, ([element]) => {
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2].map(Math.round);
      });
      await driver.click(...middle);
    },
  };
}
