// `timra/starlight`: the Starlight plugin.

import type { Integration } from "../astro/api.ts";
import { type AstroOptions, createIntegration } from "../astro/integration.ts";

const SEARCH = "timra/starlight/Search.astro";

interface StarlightConfig {
  pagefind?: boolean | object;
  components?: Record<string, string | undefined>;
}

interface SetupContext {
  config: StarlightConfig;
  updateConfig(config: { pagefind: false; components: Record<string, string | undefined> }): void;
  addIntegration(integration: Integration | typeof replaceDefaultSearch): void;
  addRouteMiddleware(middleware: { entrypoint: string }): void;
}

/** An owner's header, or a theme's, may import Starlight's search by name. */
const replaceDefaultSearch = {
  name: "timra-starlight",
  hooks: {
    "astro:config:setup": ({ updateConfig }: { updateConfig(config: object): unknown }): void => {
      const alias = { "@astrojs/starlight/components/Search.astro": SEARCH };
      updateConfig({ vite: { resolve: { alias } } });
    },
  },
};

/** Takes the place of Starlight's search. */
export default function timra(options: AstroOptions = {}) {
  return {
    name: "timra",
    hooks: {
      "config:setup"(context: SetupContext): void {
        // Starlight marks what to index whether or not Pagefind runs, and Timra reads those marks.
        const components = { Search: SEARCH, ...context.config.components };
        context.updateConfig({ pagefind: false, components });
        context.addRouteMiddleware({ entrypoint: "timra/starlight/middleware.js" });
        context.addIntegration(replaceDefaultSearch);
        // With the format "file", Starlight's own links always end in `.html`.
        context.addIntegration(createIntegration(options, ["preserve"]));
      },
    },
  };
}
