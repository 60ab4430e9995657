import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

for (const part of ["search", "admin", "engine"]) {
  test(`the committed ${part} runtime was built from today's sources`, () => {
    const check = spawnSync("bash", ["scripts/build-runtime", "--check", part], {
      encoding: "utf8",
    });
    assert.equal(check.status, 0, check.stderr);
  });
}
