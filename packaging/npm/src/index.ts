export { build } from "./core/build.ts";
export type * from "./core/options.ts";
export type * from "./core/report.ts";
export { BuildError } from "./core/report.ts";
