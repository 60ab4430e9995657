// Bundles a loader from www/src with wasm-bindgen's glue and the deflated module.
//   node scripts/bundle-engine.js ENTRY GLUE_DIR OUT_DIR
import { readFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const [entry, glueDir, outDir] = process.argv.slice(2);
const deflated = await readFile(path.join(glueDir, "engine.wasm.zlib"));
const module = await WebAssembly.compile(await readFile(path.join(glueDir, "engine.wasm")));
const imports = WebAssembly.Module.imports(module)
  .map(({ name }) => name)
  .join(", ");

/** Makes the two module names that www/src/wasm.d.ts and wasm-search/src/host.rs use. */
const engineModules = {
  name: "engine-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^timra:host$/ }, () => ({
      path: path.resolve("www/src/host.ts"),
    }));
    bundler.onResolve({ filter: /^timra:wasm$/ }, () => ({ path: "wasm", namespace: "timra" }));
    bundler.onLoad({ filter: /^wasm$/, namespace: "timra" }, () => ({
      resolveDir: glueDir,
      contents: `
        export * from "./engine_bg.js";
        import { __wbg_set_wasm, ${imports} } from "./engine_bg.js";
        let primary;
        export function link(bytes) {
          new WebAssembly.Instance(new WebAssembly.Module(bytes), { primary });
        }
        export async function instantiate(bytes) {
          const { instance } = await WebAssembly.instantiate(bytes, { "./engine_bg.js": { ${imports} } });
          primary = instance.exports;
          __wbg_set_wasm(primary);
          primary.__wbindgen_start();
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
  define: { WASM: JSON.stringify(deflated.toString("base64")) },
  plugins: [engineModules],
});
