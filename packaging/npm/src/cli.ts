#!/usr/bin/env node
// The `timra` command.

import { spawn } from "node:child_process";
import { binaryPath } from "./core/binary.ts";

function fail(error: Error): never {
  console.error(`error: ${error.message}`);
  process.exit(1);
}

const child = spawn(await binaryPath().catch(fail), process.argv.slice(2), { stdio: "inherit" });
// Without this, a stopped CI job would leave the build running, and holding its crawl store.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", fail);
child.on("exit", (status, signal) => {
  if (!signal) process.exit(status);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
