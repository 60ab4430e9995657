// What a server that renders the app imports.
import { open } from "timra";
import { followHits } from "timra/client";
import "timra/ui";

followHits(() => {});
open({ index: "public/timra" })
  .then((index) => index.search("sandbar"))
  .then(({ hits }) => console.log(hits[0].url));
