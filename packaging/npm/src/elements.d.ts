// The package has a copy of that file here.
export type * from "../../../www/ui/elements.d.ts";
