import fs from "node:fs";
import path from "node:path";
import { run } from "../support/project.js";
import { testRecipe } from "../support/recipe.js";

testRecipe("hugo", {
  out: "public",
  source: "content/brewing.md",
  url: "brewing/",
  header: "body > header",
  watching: /Ctrl\+C/,
  async prepare(folder) {
    await run(folder, "hugo", "new", "theme", "plain");
    fs.appendFileSync(path.join(folder, "hugo.toml"), 'theme = "plain"\n');
    const header = "layouts/_partials/header.html";
    fs.cpSync(path.join(folder, "themes/plain", header), path.join(folder, header));
    fs.rmSync(path.join(folder, "themes/plain/content"), { recursive: true });
  },
});
