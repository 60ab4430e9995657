// Bundles a loader from www/src with wasm-bindgen's glue and the deflated module.
//   node scripts/bundle-engine.js ENTRY GLUE_DIR OUT_DIR
import { readFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const [entry, glueDir, outDir] = process.argv.slice(2);
const deflated = await readFile(path.join(glueDir, "engine.wasm.zlib"));
const module = await WebAssembly.compile(await readFile(path.join(glueDir, "engine.wasm")));
const imports = WebAssembly.Module.imports(module);

// wasm-opt has shortened the names of the imports and exports, and listed each as `long => short`.
const listed = await readFile(path.join(glueDir, "names.txt"), "utf8");
const renamed = [...listed.matchAll(/^(\S+) => (\S+)$/gm)];
const shortNames = new Map(renamed.map(([, long, short]) => [long, short]));
const longNames = new Map(renamed.map(([, long, short]) => [short, long]));
const importObject = imports.map(({ name }) => `${name}: glue.${longNames.get(name)}`).join(", ");
const glue = (await readFile(path.join(glueDir, "engine_bg.js"), "utf8"))
  .replace(/\bwasm\.(\w+)/g, (use, name) =>
    shortNames.has(name) ? `wasm.${shortNames.get(name)}` : use,
  )
  // Every browser that is supported has it.
  .replaceAll("typeof FinalizationRegistry === 'undefined'", "false")
  // The glue's classes stay inside the bundle, whose use of them TypeScript has checked.
  .replace(/^ *(_assertClass\(|if \(Symbol\.dispose\)).*$/gm, "")
  // The size of a byte.
  .replace(/ [*/] 1\b(?!\.)/g, "")
  // Nothing looks an enum's name up by its number.
  .replace(/ \d+: "\w+",$/gm, "");

/** Makes the module names that www/src/wasm.d.ts and wasm-search/src/host.rs use. */
const engineModules = {
  name: "engine-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^timra:host$/ }, () => ({
      path: path.resolve("www/src/host.ts"),
    }));
    bundler.onResolve({ filter: /^timra:/ }, ({ path }) => ({ path, namespace: "timra" }));
    bundler.onLoad({ filter: /^timra:bytes$/ }, () => ({
      contents: `export const WASM = "${deflated.toString("base64")}", ROOT = "@timra-root@";`,
    }));
    bundler.onLoad({ filter: /^timra:glue$/ }, () => ({ contents: glue }));
    bundler.onLoad({ filter: /^timra:wasm$/ }, () => ({
      contents: `
        export * from "timra:glue";
        import * as glue from "timra:glue";
        let primary;
        export function link(bytes) {
          new WebAssembly.Instance(new WebAssembly.Module(bytes), { primary });
        }
        export async function instantiate(bytes) {
          const { instance } = await WebAssembly.instantiate(bytes, { ${imports[0].module}: { ${importObject} } });
          primary = instance.exports;
          glue.__wbg_set_wasm(primary);
          primary.${shortNames.get("__wbindgen_start")}();
        }`,
    }));
  },
};

await build({
  entryPoints: [`www/src/${entry}.ts`],
  outfile: path.join(outDir, `${entry}.js`),
  // Only a classic script runs from file://.
  format: entry === "offline" ? "iife" : "esm",
  bundle: true,
  minify: true,
  logLevel: "warning",
  target: ["chrome123", "firefox124", "safari17.5"],
  supported: { "regexp-unicode-property-escapes": true },
  mangleProps: /^(__wbg_ptr|__destroy_into_raw|controller|waiting)$/,
  plugins: [engineModules],
});
