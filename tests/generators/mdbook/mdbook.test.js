import { testRecipe } from "../support/recipe.js";

testRecipe("mdbook", {
  out: "book",
  source: "src/guide/brewing.md",
  url: "guide/brewing.html",
  header: ".menu-bar",
  watching: /(Watching|Listening) for changes/,
  unique: ["room"],
});
