import { TimraResults } from "./page/element.ts";
import { openFromOneFile } from "./page/one-file.ts";

if (location.protocol === "file:") TimraResults.openIndex = openFromOneFile;
// The standalone page names this script twice.
if (!customElements.get("timra-results")) customElements.define("timra-results", TimraResults);
