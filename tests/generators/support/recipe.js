// Follows a recipe of docs/generators on the real generator, which must be on the PATH.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folderOf, PROJECT, TIMRA } from "../../browser/support/timra.js";
import { run } from "./project.js";
import { followHit, part, screenshot, search, visit } from "./visit.js";

/** Where a snippet goes in a file. In a file without it, the snippet goes at the end. */
export const PLACE = "<!-- recipe -->";
/** Where each test site says that it is published. */
const SITE = "https://example.com/docs/";

const bin = folderOf();
fs.symlinkSync(path.resolve(TIMRA), path.join(bin, "timra"));
process.env.PATH = `${bin}${path.delimiter}${process.env.PATH}`;

/** Puts each snippet in the last file that is named above it, and returns the shell blocks. */
function follow(name, folder) {
  const recipe = fs.readFileSync(path.join(PROJECT, `docs/generators/${name}.md`), "utf8");
  const commands = [];
  for (const [, prose, language, code] of recipe.matchAll(/(.*?)```(\w+)\n(.*?)```/gs)) {
    if (language === "sh") {
      commands.push(code.trim());
      continue;
    }
    const file = path.join(folder, [...prose.matchAll(/`([\w/]+\.\w+)`/g)].at(-1)[1]);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
    fs.writeFileSync(file, text.includes(PLACE) ? text.replace(PLACE, code) : text + code);
  }
  return commands;
}

/** Runs a command until the test `t` ends. */
function start(t, cwd, command) {
  const script = command.replace(/^(.* && )?/, "$&exec ");
  const child = spawn("sh", ["-c", script], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  t.after(() => {
    child.kill("SIGKILL");
    return closed;
  });
  return child;
}

/** Resolves with the first line of a process's output that matches. */
function lineOf(child, pattern) {
  return new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => pattern.test(line) && resolve(line));
    }
    child.on("close", () => reject(new Error(`${child.spawnargs.at(-1)} has stopped`)));
  });
}

async function takeScreenshots(page, name) {
  for (const [width, colorScheme] of [
    [1200, "light"],
    [375, "dark"],
  ]) {
    await page.setViewportSize({ width, height: 500 });
    await page.emulateMedia({ colorScheme });
    await page.reload();
    await part(page, "button").waitFor();
    await screenshot(page, `${name}-${colorScheme}`);
    await search(page, "oolong");
    await screenshot(page, `${name}-${colorScheme}-open`);
  }
}

/**
 * Tests the recipe `name`, whose generator writes to `out`. The file `source` becomes the page
 * `url`, which has the box in `header`. `watching` matches the line with which the generator
 * starts to watch, if it can. `prepare` completes the copy of the site. Each `unique` word has one hit.
 */
export function testRecipe(name, { out, source, url, header, watching, prepare, unique = [] }) {
  const skip = spawnSync(name, ["--help"]).error && `${name} is not installed`;
  const options = { skip, timeout: 240_000 };
  const setUp = async () => {
    const folder = folderOf();
    const filter = (file) => !file.endsWith(".test.js");
    fs.cpSync(path.join(PROJECT, "tests/generators", name), folder, { recursive: true, filter });
    await prepare?.(folder);
    return [folder, ...follow(name, folder)];
  };

  test(`${name}: the published site is searched from its header`, options, async (t) => {
    const [folder, build] = await setUp();
    await run(folder, "sh", "-c", build);
    const page = await visit(t, "about:blank");
    // The browser is given the built files at the site's own address, with no request.
    await page.route(`${SITE}**`, (route) => {
      const name = new URL(route.request().url()).pathname.replace(/\/$/, "/index.html");
      const file = path.join(folder, out, name.slice("/docs".length));
      return route.fulfill(fs.existsSync(file) ? { path: file } : { status: 404 });
    });
    for (const address of [url, ""]) {
      await page.goto(SITE + address);
      await page.locator(`${header} timra-search [part~=button]`).waitFor();
      assert.deepEqual(await search(page, "secret"), []);
      for (const word of unique) assert.equal((await search(page, word)).length, 1, word);
      assert.deepEqual(await search(page, "oolong"), [`/docs/${url}#steeping`]);
    }
    await followHit(page, "#steeping");
    await page.goto(SITE + url);
    await takeScreenshots(page, name);
    assert.deepEqual(page.errors, []);
  });

  test(`${name}: an open preview finds an edit`, options, async (t) => {
    const [folder, , preview] = await setUp();
    const [generate, serve] = preview.split("\n");
    if (watching) await lineOf(start(t, folder, generate), watching);
    else await run(folder, "sh", "-c", generate);
    const server = start(t, folder, `${serve} --port 0`);
    const { origin } = new URL(await lineOf(server, /^http:/));
    const page = await visit(t, `${origin}/docs/${url}`);
    assert.deepEqual(await search(page, "oolong"), [`/docs/${url}#steeping`]);
    assert.deepEqual(await search(page, "samovar"), []);

    const loader = () => fetch(`${origin}/docs/timra/timra.js`).then((it) => it.text());
    const former = await loader();
    fs.appendFileSync(path.join(folder, source), "\nOr use a samovar.\n");
    if (!watching) await run(folder, "sh", "-c", generate);
    while ((await loader()) === former) await sleep(100, undefined, { signal: t.signal });
    // Its blocks are all in the page's memory, so no failed request tells of the new build.
    assert.deepEqual(await search(page, "Samovar"), [`/docs/${url}#steeping`]);
    assert.deepEqual(page.errors, []);
  });
}
