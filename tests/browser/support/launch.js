// Starts the machine's own browsers. $CHROMIUM and $FIREFOX name others than those on PATH.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export function findProgram(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const files = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = files.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${names[0]} is not on PATH: run scripts/setup`);
  return found;
}

function chromiumOptions(...args) {
  return {
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
    args: [
      "--disable-gpu",
      "--disable-background-networking",
      "--disable-component-update",
      ...args,
    ],
  };
}

export function launchChromium(...args) {
  return chromium.launch(chromiumOptions(...args));
}

/** Gives a Puppeteer browser: Playwright turns the back/forward cache off. */
export async function launchCachingChromium() {
  const { launch } = await import("puppeteer-core");
  // As under Playwright: the sandbox does not start in a container.
  return launch(chromiumOptions("--no-sandbox"));
}

/** Gives a Puppeteer browser: Playwright drives only its own patched Firefox, or Nightly. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  const executablePath = process.env.FIREFOX ?? findProgram("firefox", "firefox-esr");
  return launch({ browser: "firefox", executablePath });
}
