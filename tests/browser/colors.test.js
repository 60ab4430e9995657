// Which palette the elements take, on pages of many colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { search } from "./support/box.js";
import { assertAccessible, openTab } from "./support/browser.js";
import { serve } from "./support/host.js";
import { builtSample } from "./support/timra.js";
import { eventually } from "./support/visitor.js";

const NIGHT = "background: #111; color: #eee";
const ELEMENTS = "timra-search, timra-results";
const [LIGHT, DARK] = ["light", "dark"].map((scheme) => Array(3).fill(scheme));

/** A name, the page's CSS, and the palettes of the dialog, the inline box and the results page. */
const PAGES = [
  ["no colours", "", LIGHT],
  ["a dark color-scheme", "html { color-scheme: dark }", DARK],
  ["a dark background alone", "body { background: oklch(0.2 0.03 260) }", DARK],
  ["a dark picture", "body { background: #fff linear-gradient(#000, #123); color: #eee }", DARK],
  ["red text", "body { color: red }", LIGHT],
  ["a faint tint", `body { ${NIGHT} } main { background: #fff1 }`, DARK],
  ["white content", "html { color-scheme: dark } body { background: #fff }", LIGHT],
  ["a dark header", `header { ${NIGHT} }`, ["light", "dark", "light"]],
  ["the elements' own scheme", `body { ${NIGHT} } ${ELEMENTS} { color-scheme: light }`, LIGHT],
  ["--timra-background alone", `body { ${NIGHT}; --timra-background: #fff }`, LIGHT],
  ["--timra-text alone", "body { --timra-text: white }", DARK],
  ["--timra-surface alone", `body { ${NIGHT}; --timra-surface: #eee }`, LIGHT],
  ["a variable for each scheme", `body { ${NIGHT}; --timra-text: light-dark(#000, #fff) }`, DARK],
];

const page = (css) => `<!doctype html><html lang="en"><title>Host</title><style>${css}</style>
  <meta name="robots" content="noindex"><script type="module" src="timra/timra-ui.js"></script>
  <script type="module" src="timra/timra-page.js"></script>
  <header><timra-search></timra-search><timra-search inline></timra-search></header>
  <main><timra-results></timra-results></main>`;
const results = (css) => `<!doctype html><html lang="en"><title>Host</title><style>${css}</style>
  <meta name="robots" content="noindex"><script type="module" src="timra/timra-page.js"></script>
  <main><h1>Search</h1><timra-results></timra-results></main>`;

const site = await builtSample({
  ...Object.fromEntries(PAGES.map(([, css], at) => [`${at}.html`, page(css)])),
  "night.css": `body { ${NIGHT} }`,
  "switch.html": page(`.night body, [data-theme=night] { ${NIGHT} }
    .fades { transition: background-color 50ms } @media (prefers-color-scheme: dark) { body { ${NIGHT} } }`),
  "dark-site.html": results(`body { ${NIGHT} }`),
  "white-panel.html": results(`body { ${NIGHT}; --timra-background: #fff }`),
  "accent.html": results(`body { ${NIGHT}; --timra-accent: #4c1d95 }`),
});

function assertPalettes(tab, expected, message) {
  const palettes = () =>
    tab.locator(".panel").evaluateAll((all) => all.map((it) => getComputedStyle(it).colorScheme));
  return eventually(async () => assert.deepEqual(await palettes(), expected, message));
}

test("the palette suits the page and the owner's variables, whatever the system's is", async (t) => {
  const { url } = await serve(t, site);
  const tab = await openTab(t);
  for (const [at, [name, , expected]] of PAGES.entries()) {
    await tab.emulateMedia({ colorScheme: expected[0] === "dark" ? "light" : "dark" });
    await tab.goto(`${url}${at}.html`);
    await assertPalettes(tab, expected, `with ${name}`);
  }
});

test("the palette follows a theme that is switched while the page is open", async (t) => {
  const tab = await openTab(t, `${(await serve(t, site)).url}switch.html`);
  const run = (script) => () => tab.evaluate(script);
  const system = (colorScheme) => () => tab.emulateMedia({ colorScheme });
  for (const [change, expected] of [
    [run(`document.documentElement.className = "night"`), DARK],
    [run(`document.documentElement.className = ""`), LIGHT],
    [system("dark"), DARK],
    [system("light"), LIGHT],
    [run(`document.body.style.background = "#fff"; document.body.className = "fades"`), LIGHT],
    [run(`document.body.style.background = "#000"`), DARK],
    [run(`document.body.className = document.body.style.background = ""`), LIGHT],
    [run(`document.body.dataset.theme = "night"`), DARK],
    [run("delete document.body.dataset.theme"), LIGHT],
    [() => tab.addStyleTag({ url: "night.css" }), DARK],
  ]) {
    await change();
    await assertPalettes(tab, expected);
  }
});

for (const name of ["dark-site.html", "white-panel.html"]) {
  test(`the results on ${name} have enough contrast`, async (t) => {
    const tab = await openTab(t, (await serve(t, site)).url + name, { colorScheme: "dark" });
    await search(tab, "phin");
    await assertAccessible(tab);
  });
}

test("text on the owner's accent suits that accent", async (t) => {
  const tab = await openTab(t, `${(await serve(t, site)).url}accent.html?q=phin`);
  const color = await tab.locator(".hit .badge").evaluate((it) => getComputedStyle(it).color);
  assert.equal(color, "rgb(255, 255, 255)");
});
