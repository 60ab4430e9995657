// Installs the packed npm package into a copy of a generator's site, outside the checkout.
//
// $TIMRA_TARBALL names a package that is packed already. $TIMRA_PROJECTS names a folder that keeps
// the copies, so that a second run installs only Timra. $TIMRA_SCREENSHOTS names one for pictures.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { folderOf, PROJECT, TIMRA } from "../../browser/support/timra.js";

const NPM_OPTIONS = ["--no-audit", "--no-fund", "--prefer-offline"];

/** Resolves with `stdout` and `stderr`. Rejects, with both, unless the command exits with 0. */
export function run(cwd, command, ...args) {
  return promisify(execFile)(command, args, { cwd, maxBuffer: 1 << 26 }).catch((error) => {
    error.message += error.stdout;
    throw error;
  });
}

let packed;

export function tarball() {
  const pack = async (out) => {
    await run(PROJECT, "scripts/package.py", "--only", "npm", "--binary", TIMRA, "--out", out);
    return path.join(out, fs.readdirSync(out)[0]);
  };
  packed ??= process.env.TIMRA_TARBALL ?? pack(folderOf());
  return packed;
}

/** A copy of tests/generators/`name`, with its dependencies and Timra installed. */
export async function installSite(name) {
  const folder = path.join(process.env.TIMRA_PROJECTS ?? folderOf(), name);
  fs.mkdirSync(folder, { recursive: true });
  const remove = (file) => fs.rmSync(path.join(folder, file), { recursive: true, force: true });
  for (const file of fs.readdirSync(folder)) {
    remove(file === "node_modules" ? "node_modules/timra" : file);
  }
  fs.cpSync(path.join(PROJECT, "tests/generators", name), folder, {
    recursive: true,
    filter: (file) => !file.endsWith(".test.js"),
  });
  await run(folder, "npm", "install", "--save-dev", ...NPM_OPTIONS, await tarball());
  return folder;
}

/**
 * Runs a dev server until the test `t` ends, and returns its origin once it answers. `command` is
 * given a free port, and returns a program of the project's with its arguments.
 */
export async function startServer(t, folder, command) {
  const port = await freePort();
  const [program, ...args] = command(`${port}`);
  const server = spawn(path.join(folder, "node_modules/.bin", program), args, {
    cwd: folder,
    detached: true,
  });
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (it) => (output += it));
  const closed = once(server, "close");
  t.after(() => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    return closed;
  });
  const origin = `http://localhost:${port}`;
  while (!(await fetch(origin).catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`${program} has stopped:\n${output}`);
    await sleep(200, undefined, { signal: t.signal });
  }
  return origin;
}

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
