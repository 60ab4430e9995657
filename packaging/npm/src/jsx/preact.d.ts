import type { HTMLAttributes } from "preact";
import type { TimraSearchElement } from "../elements.js";
import type { Listeners, ResultsAttributes, SearchAttributes } from "./attributes.js";

type Common<Element extends HTMLElement> = HTMLAttributes<Element> & Listeners<"on">;

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements {
      // Preact writes `no-shortcut={false}` as "false", which the element takes for set.
      "timra-search": Common<TimraSearchElement> & SearchAttributes<true>;
      "timra-results": Common<HTMLElement> & ResultsAttributes;
    }
  }
}
