import type { HTMLAttributes, ReservedProps } from "vue";
import type { Listener, ResultsAttributes, SearchAttributes } from "./attributes.js";

interface Common extends HTMLAttributes, ReservedProps {
  onTimraQuery?: Listener<"timra-query">;
  onTimraNoResults?: Listener<"timra-no-results">;
  onTimraSelect?: Listener<"timra-select">;
  onTimraError?: Listener<"timra-error">;
}

declare module "vue" {
  interface IntrinsicElementAttributes {
    // Vue writes `false` as "false", which the element takes for set.
    "timra-search": Common & SearchAttributes<true>;
    "timra-results": Common & ResultsAttributes;
  }
}
