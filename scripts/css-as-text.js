import { build } from "esbuild";

/** For esbuild: a script's `import css from "./a.css"` gives the compiled style sheet as a string. */
export function cssAsText(options) {
  const compile = async ({ path }) => {
    const built = await build({ ...options, bundle: true, entryPoints: [path], write: false });
    return { contents: built.outputFiles[0].text.trim(), loader: "text" };
  };
  return { name: "css-as-text", setup: (bundler) => bundler.onLoad({ filter: /\.css$/ }, compile) };
}
