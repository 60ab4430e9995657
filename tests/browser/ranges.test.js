// Blocks share files only past about 130 MB of text, which bench/scale.js covers. Here the block
// loader alone meets real hosts, and a recorder stands where the engine does.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { deflateRawSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { openTab } from "./support/browser.js";
import { isBlock, serve } from "./support/host.js";
import { folderOf, PROJECT, writeFiles } from "./support/timra.js";

const TEXTS = ["first block", "second block", "third block"];
const blocks = TEXTS.map((text, id) => Buffer.concat([Buffer.of(id), deflateRawSync(text)]));
const wants = blocks.map((block, id) => [
  id,
  "x0.bin",
  Buffer.concat(blocks.slice(0, id)).length,
  block.length,
]);

const folder = folderOf({ "index.html": "<title>Ranges</title>", "x0.bin": Buffer.concat(blocks) });
writeFiles(folder, { "wasm.js": "export const instantiate = null, WASM = null;" });
await build({
  entryPoints: [path.join(PROJECT, "www/src/blocks.ts")],
  outdir: folder,
  bundle: true,
  format: "esm",
  alias: {
    "timra:wasm": path.join(folder, "wasm.js"),
    "timra:bytes": path.join(folder, "wasm.js"),
  },
});

/** Loads all the blocks at once from a host that cuts each range from `cut(file)`, if given. */
async function load(t, cut) {
  const host = await serve(t, folder, { headers: { "cache-control": "no-store" } });
  host.tamper = (reply, { headers }) => {
    const [, first, last] = /bytes=(\d+)-(\d+)/.exec(headers.range ?? "") ?? [];
    if (!cut || !first) return;
    const file = cut(reply.body);
    reply.status = 206;
    reply.headers["content-range"] = `bytes ${first}-${last}/${file.length}`;
    reply.body = file.subarray(+first, +last + 1);
  };
  const tab = await openTab(t, host.url);
  const texts = await tab.evaluate(async (wants) => {
    const texts = [];
    const engine = {
      verify(id, sealed) {
        if (sealed[0] !== id) throw "truncated or corrupt";
        return sealed.subarray(1);
      },
      accept(id, content) {
        texts[id] = new TextDecoder().decode(content);
      },
    };
    const load = (await import("/blocks.js")).blockLoader(engine, new URL(location.href));
    await Promise.all(wants.map((want) => load(want)));
    return texts;
  }, wants);
  assert.deepEqual(texts, TEXTS);
  return host.requests.filter(isBlock);
}

test("a host that honours Range is asked for each block alone", async (t) => {
  const requests = await load(t, (file) => file);
  const expected = wants.map(([, , start, length]) => `bytes=${start}-${start + length - 1}`);
  assert.deepEqual(requests.map(({ headers }) => headers.range).sort(), expected.sort());
});

test("a host that ignores Range sends the file once", async (t) => {
  assert.equal((await load(t)).length, 1);
});

test("a host that cuts ranges from gzipped bytes is asked for the whole file", async (t) => {
  const requests = await load(t, gzipSync);
  assert.ok(requests.some(({ headers }) => !headers.range));
});
