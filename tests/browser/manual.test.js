// docs/javascript.md against the sources of the elements.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PROJECT } from "./support/timra.js";

const read = (...names) => fs.readFileSync(path.join(PROJECT, ...names), "utf8");
const manual = read("docs/javascript.md");
const sources = fs
  .readdirSync(path.join(PROJECT, "www/ui"), { recursive: true })
  .filter((name) => /\.(ts|css)$/.test(name))
  .map((name) => read("www/ui", name))
  .join("\n");

const namesIn = (text, pattern) => new Set([...text.matchAll(pattern)].map((match) => match[1]));

for (const [kind, pattern] of Object.entries({
  variable: /var\((--timra-[\w-]+)/g,
  event: /emit\("([\w-]+)"/g,
  attribute: /(?:this|host|\?)\.(?:get|has|json)Attribute(?:<.*>)?\("((?!standalone)[\w-]+)"\)/g,
  part: /create\(\s*"\w+",\s*"([\w-]+)"/g,
  text: /(?:text|around|hint)\("(\w+)"/g,
})) {
  test(`the manual names every ${kind}`, () => {
    const names = [...namesIn(sources, pattern)];
    assert.ok(names.length > 3);
    assert.deepEqual(
      names.filter((name) => !manual.includes(`\`${name}\``)),
      [],
    );
  });
}
