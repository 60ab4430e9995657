// Installs the packed wheel into a copy of a Python generator's site, outside the checkout.
//
// $TIMRA_WHEEL names a wheel that is packed already. $TIMRA_PROJECTS is as in project.js.
import fs from "node:fs";
import path from "node:path";
import { folderOf, PROJECT, TIMRA } from "../../browser/support/timra.js";
import { run } from "./project.js";
import { visit } from "./visit.js";

async function wheel() {
  if (process.env.TIMRA_WHEEL) return process.env.TIMRA_WHEEL;
  const out = folderOf();
  await run(PROJECT, "scripts/package.py", "--only", "wheel", "--binary", TIMRA, "--out", out);
  return path.join(out, fs.readdirSync(out)[0]);
}

/** A copy of tests/generators/`name`, with its requirements and Timra in a `.venv` not on PATH. */
export async function installPythonSite(name) {
  const folder = path.join(process.env.TIMRA_PROJECTS ?? folderOf(), name);
  fs.mkdirSync(folder, { recursive: true });
  for (const file of fs.readdirSync(folder).filter((it) => it !== ".venv")) {
    fs.rmSync(path.join(folder, file), { recursive: true });
  }
  fs.cpSync(path.join(PROJECT, "tests/generators", name), folder, {
    recursive: true,
    filter: (file) => !file.endsWith(".test.js"),
  });
  if (!fs.existsSync(path.join(folder, ".venv")))
    await run(folder, "python3", "-m", "venv", ".venv");
  const install = (...args) => run(folder, ".venv/bin/pip", "install", "--no-compile", ...args);
  await install("--requirement", "requirements.txt");
  await install("--force-reinstall", await wheel());
  return folder;
}

/** A program of the `.venv`, as `startServer` wants it named. */
export const venvProgram = (name) => `../../.venv/bin/${name}`;

/** The addresses that `query`, uncorrected, finds in the index of the built `site`. */
export async function hitsIn(folder, site, query) {
  const args = ["search", query, "--index", `${site}/timra`, "--verbatim", "--json"];
  const { stdout } = await run(folder, ".venv/bin/python", "-m", "timra", ...args);
  return JSON.parse(stdout).hits.map((hit) => hit.url);
}

/** As `visit`, for a page on the disk. */
export async function visitFile(t, file, options) {
  const page = await visit(t, "about:blank", options);
  await page.route(/^file:/, (route) => route.continue());
  await page.goto(`file://${file}`);
  return page;
}
