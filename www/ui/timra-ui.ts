import { TimraSearch } from "./box/element.ts";
import { watchArrivals } from "./common/follow.ts";

// A page may hold the script twice, or the one-file edition beside it.
if (!customElements.get("timra-search")) customElements.define("timra-search", TimraSearch);
watchArrivals();
