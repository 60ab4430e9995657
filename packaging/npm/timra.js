#!/usr/bin/env node
// Runs the binary from the package that npm chose for this platform.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";

const platformPackage = `timra-${process.platform}-${process.arch}`;
const fileName = process.platform === "win32" ? "timra.exe" : "timra";

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function findBinary() {
  try {
    return createRequire(import.meta.url).resolve(`${platformPackage}/${fileName}`);
  } catch {
    fail(
      `the package ${platformPackage}, which holds Timra's binary, is not installed; ` +
        "install it beside timra, or build Timra with cargo",
    );
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
// Without this, a stopped CI job would leave the build running, and holding its crawl store.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(`cannot start Timra's binary: ${error.message}`));
child.on("exit", (status, signal) => {
  if (!signal) process.exit(status);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
