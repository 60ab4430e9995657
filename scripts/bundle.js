// Trunk's hook: compiles the TypeScript and CSS of the page that trunk is building.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import { minify } from "terser";
import { cssAsText } from "./css-as-text.js";

const { TRUNK_SOURCE_DIR: sourceDir, TRUNK_STAGING_DIR: outdir, TRUNK_PROFILE } = process.env;

const shared = {
  absWorkingDir: sourceDir,
  bundle: true,
  // A classic script is read in its page's encoding, which may not be UTF-8.
  charset: "ascii",
  logLevel: "warning",
  minify: TRUNK_PROFILE === "release",
  target: ["chrome123", "firefox120", "safari17.5"],
};

async function bundle({ scripts, styles, ...options }) {
  await build({
    ...shared,
    outdir,
    entryPoints: scripts,
    ...options,
    plugins: [cssAsText(shared)],
  });
  await build({ ...shared, outdir, entryPoints: styles });
}

/** Terser inlines and renames across modules, which takes 3% more off the gzipped size. */
async function shrink(file) {
  const options = { ecma: 2020, compress: { passes: 3 }, format: { ascii_only: true } };
  await writeFile(file, (await minify(await readFile(file, "utf8"), options)).code);
}

if (path.basename(sourceDir) === "admin") {
  await bundle({ scripts: ["admin.ts"], styles: ["admin.css"], format: "esm" });
} else {
  // These run as modules and as classic scripts, which are all that file:// allows.
  await bundle({
    scripts: { "timra-ui": "ui/timra-ui.ts", "timra-page": "ui/timra-page.ts" },
    styles: { "timra-page": "ui/timra-page.css" },
    format: "iife",
    // Every target has them, though esbuild would rewrite them.
    supported: { "regexp-unicode-property-escapes": true },
  });
  if (shared.minify) {
    for (const name of ["timra-ui.js", "timra-page.js"]) await shrink(path.join(outdir, name));
  }
  await copyFile(path.join(sourceDir, "src/timra.d.ts"), path.join(outdir, "timra.d.ts"));
  await copyFile(path.join(sourceDir, "ui/elements.d.ts"), path.join(outdir, "timra-ui.d.ts"));
}
