// An app with its own router, which scrolls to no anchor.
import { open } from "timra";
import { followHits } from "timra/client";
import "timra/ui";

const show = (text) => (document.querySelector("output").textContent = text);

open({ index: "/timra/" })
  .then((index) => index.search("sandbar"))
  .then(({ hits }) => show(hits[0].url))
  .catch((error) => show(`${error.name}: ${error.message}`));

followHits(async (path) => {
  history.pushState(null, "", path);
  const page = await (await fetch(path)).text();
  document.querySelector("main").innerHTML = page;
});
