import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { TimraSearchElement } from "../elements.js";
import type { Listeners, ResultsAttributes, SearchAttributes } from "./attributes.js";

type Common<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> & Listeners<"on">;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "timra-search": Common<TimraSearchElement> & SearchAttributes;
      "timra-results": Common<HTMLElement> & ResultsAttributes;
    }
  }
}
