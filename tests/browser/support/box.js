// What a visitor does with the box, and what they then see.

/** Waits until no search is running. */
export async function settled(tab) {
  await tab.locator(".results[aria-busy]").waitFor({ state: "detached" });
}

/** Opens the box if it is shut, replaces its text, and waits for the outcome. */
export async function search(tab, query) {
  const input = tab.locator("input.input");
  await input.waitFor({ state: "attached" });
  if (!(await input.isVisible())) await tab.locator("timra-search .button").click();
  await input.fill(query);
  await settled(tab);
}

export function titles(tab) {
  return tab.locator(".hit:not(.nested) .title").allTextContents();
}

export function links(tab) {
  return tab.locator(".hit").evaluateAll((hits) => hits.map((hit) => hit.href.split("#")[0]));
}

/** The title of the option that the combobox names as its active descendant. */
export async function activeTitle(tab) {
  const id = await tab.getByRole("combobox").getAttribute("aria-activedescendant");
  return tab.locator(`#${id}[aria-selected=true] .title`).textContent();
}

/** Keeps every event of the elements in `window.events`, as [name, detail]. */
export function recordEvents(tab) {
  return tab.evaluate(() => {
    window.events = [];
    for (const name of ["timra-query", "timra-no-results", "timra-select", "timra-error"]) {
      document.addEventListener(name, (event) => window.events.push([name, event.detail]));
    }
  });
}

/** A promise, and the function that fulfils it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
