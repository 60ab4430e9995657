import { testRecipe } from "../support/recipe.js";

testRecipe("zola", {
  out: "public",
  source: "content/brewing.md",
  url: "brewing/",
  header: "header",
});
