import { TimraResults } from "./page/element.ts";
import { openFromOneFile } from "./page/one-file.ts";

if (location.protocol === "file:") TimraResults.openIndex = openFromOneFile;
customElements.define("timra-results", TimraResults);
