// Writes the npm package's code, types and UI files into a folder.
//
//   node scripts/bundle-npm.js FOLDER
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { cssAsText } from "./css-as-text.js";

const SOURCE = "packaging/npm/src";
/** Copied into the package, which has no dependencies. Any other package is the user's own. */
const LIBRARIES = ["smol-toml", "sirv", "htmlparser2"];

const folder = process.argv[2];
const lib = path.join(folder, "lib");
const isCompiled = (file) => /(?<!\.d)\.ts$/.test(file);

/** Each source stays one file, so that a static component beside it can import it. */
const keepFiles = {
  name: "keep-files",
  setup(bundler) {
    const isOwn = (file) => file.startsWith(path.resolve(SOURCE) + path.sep);
    bundler.onResolve({ filter: /./ }, ({ path: name, importer, resolveDir }) => {
      if (!isOwn(importer) || LIBRARIES.includes(name)) return;
      if (name.startsWith(".") && !isOwn(path.resolve(resolveDir, name))) return;
      return { path: name.replace(/\.ts$/, ".js"), external: true };
    });
  },
};

async function writeCode() {
  const files = fs.readdirSync(SOURCE, { recursive: true }).filter(isCompiled);
  const { metafile } = await build({
    entryPoints: files.map((file) => path.join(SOURCE, file)),
    outdir: lib,
    outbase: SOURCE,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    metafile: true,
    plugins: [keepFiles, cssAsText({ minify: true })],
  });
  fs.cpSync(SOURCE, lib, { recursive: true, filter: (file) => !isCompiled(file) });
  return Object.keys(metafile.inputs);
}

function writeLicences(inputs) {
  const packages = new Set(inputs.map((it) => it.match(/.*node_modules\/(@.+?\/)?[^/]+/)?.[0]));
  const texts = [...packages].filter(Boolean).map((home) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${home}/package.json`));
    const file = fs.readdirSync(home).find((it) => /^licen[cs]e/i.test(it));
    const text = file ? fs.readFileSync(`${home}/${file}`) : `Licensed under ${license}.`;
    return `== ${name} ${version}\n\n${text}`;
  });
  fs.writeFileSync(path.join(folder, "THIRD-PARTY.txt"), texts.join("\n\n"));
}

function writeTypes() {
  const types = path.join(folder, "types");
  const options = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly"];
  const places = ["--project", "packaging/npm", "--rootDir", ".", "--outDir", types];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...options, ...places], {
    stdio: "inherit",
  });
  fs.cpSync(path.join(types, SOURCE), lib, { recursive: true });
  fs.rmSync(types, { recursive: true });
  fs.copyFileSync("www/src/timra.d.ts", path.join(lib, "timra.d.ts"));
  fs.copyFileSync("www/ui/elements.d.ts", path.join(lib, "elements.d.ts"));
}

writeLicences(await writeCode());
writeTypes();
fs.cpSync("builder/runtime/search", path.join(folder, "runtime"), { recursive: true });
