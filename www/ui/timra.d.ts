// Lets elements.d.ts name the API's types as it will in the output, where they lie beside it.
export type * from "../src/timra.d.ts";
