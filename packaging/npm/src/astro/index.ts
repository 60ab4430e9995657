// `timra/astro`: the Astro integration.

import type { Integration } from "./api.ts";
import { type AstroOptions, createIntegration } from "./integration.ts";

export type { AstroOptions };

/** Indexes the site after `astro build` and in `astro dev`, and defines `<timra-search>`. */
export default function timra(options: AstroOptions = {}): Integration {
  return createIntegration(options, ["file", "preserve"]);
}
