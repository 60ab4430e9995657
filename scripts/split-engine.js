// Prints the functions of a module that only the engine's extension needs, for wasm-split.
//   node scripts/split-engine.js MODULE WASM_OPT_ARGUMENT...
import { execFileSync } from "node:child_process";

/** The ways into the extension. Each needs an `Extension`; see engine/src/search/reader/index.rs. */
const ENTRIES = [
  "rewrite::correction::correct",
  "rewrite::marks::prefer_likeliest",
  "filter::requested",
  "filter::typed",
  "collect::facets::count",
  "collect::sort::ranks",
  "collect::versions::VersionsBlock::fold",
  "collect::versions::VersionsBlock::describe",
];

const text = execFileSync("wasm-opt", [...process.argv.slice(2), "--print", "--quiet"], {
  encoding: "utf8",
  maxBuffer: 1 << 28,
});
const NAME = String.raw`\$("(?:[^"\\]|\\.)*"|[^\s()]+)`;
const names = (source, before) =>
  [...source.matchAll(new RegExp(`${before}${NAME}`, "g"))].map(([, name]) => name);

const [header, ...bodies] = text.split(/^ (?=\(func )/m);
const callees = new Map(bodies.map((body) => [names(body, "^\\(func ")[0], names(body, "call ")]));

const entries = ENTRIES.map((path) => {
  const found = [...callees.keys()].filter((name) => new RegExp(`${path}::h\\w+"?$`).test(name));
  if (found.length !== 1) throw new Error(`${found.length} functions are called ${path}`);
  return found[0];
});

// Whatever is exported or can be called through the table stays, with all that it calls.
const kept = new Set(names(header, "").filter((name) => callees.has(name)));
for (const name of kept) {
  for (const callee of callees.get(name) ?? []) if (!entries.includes(callee)) kept.add(callee);
}
for (const name of callees.keys()) if (!kept.has(name)) console.log(name.replace(/^"|"$/g, ""));
