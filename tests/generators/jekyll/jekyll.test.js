import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "../../browser/support/timra.js";
import { run } from "../support/project.js";
import { PLACE, testRecipe } from "../support/recipe.js";

testRecipe("jekyll", {
  out: "_site",
  source: "brewing.md",
  url: "brewing/",
  header: ".site-header",
  watching: /Auto-regeneration: enabled/,
  async prepare(folder) {
    const where = 'print Gem::Specification.find_by_name("minima").gem_dir';
    const theme = (await run(folder, "ruby", "-e", where)).stdout;
    const header = fs.readFileSync(path.join(theme, "_includes/header.html"), "utf8");
    writeFiles(folder, { "_includes/header.html": header.replace("</a>", `</a>${PLACE}`) });
  },
});
