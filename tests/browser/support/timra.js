// Runs the real binary. $TIMRA names another one than the debug build.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const PROJECT = fileURLToPath(new URL("../../..", import.meta.url));
export const TIMRA = process.env.TIMRA ?? path.join(PROJECT, "target/debug/timra");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "timra-test-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Rejects, with the command's messages, unless it exits with 0. */
export function timra(args, cwd = folderOf()) {
  return promisify(execFile)(TIMRA, args, { cwd });
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
}

/** A new folder of these files, by their paths. It is removed when the tests end. */
export function folderOf(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "site-"));
  writeFiles(folder, files);
  return folder;
}

/** A copy of the sample site, without an index. */
export function sampleFolder() {
  const folder = folderOf();
  const sample = path.join(PROJECT, "www/sample");
  fs.cpSync(sample, folder, {
    recursive: true,
    filter: (file) => file !== path.join(sample, "timra"),
  });
  return folder;
}

/** Indexes a folder into its own timra/, and returns it. */
export async function built(folder, ...options) {
  await timra(["build", folder, ...options]);
  return folder;
}

export function article(title, body, lang = "en") {
  return `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>${title}</title>
    <main><h1>${title.split(" | ")[0]}</h1>${body}</main></html>`;
}

/** A page with the two tags, which stays out of the index. */
export function searchPage({ box = "", html = 'lang="en"', head = "", body = "", script } = {}) {
  return `<!doctype html><html ${html}><meta charset="utf-8"><title>Host</title>
    <meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">
    <link rel="icon" href="/icon.png">${head}
    ${script ?? '<script type="module" src="timra/timra-ui.js"></script>'}
    <main><h1>Host</h1><timra-search ${box}></timra-search>${body}</main></html>`;
}

/** The sample site with these files added, indexed. */
export function builtSample(files = {}, ...options) {
  const folder = sampleFolder();
  writeFiles(folder, files);
  return built(folder, ...options);
}

/** Pages that all hold "lantern": more than one list of results. */
export function lanternPages(count) {
  const pages = Array.from({ length: count }, (_, n) => [
    `lanterns/${n}.html`,
    article(
      `Lantern ${n} | The Coffee Handbook`,
      `<p>A lantern of ${n + 2} panes hangs at gate ${n * 7}.</p>`,
    ),
  ]);
  return Object.fromEntries(pages);
}

/** A page with two sections that match "kelp" equally well. */
export const KELP_PAGE = article(
  "Shore walks",
  `<h2 id="north">North bay</h2><p>The kelp grows tall here.</p>
  <h2 id="south">South bay</h2><p>The kelp grows thick here.</p>`,
);
