// The parts of Astro's integration API that Timra uses. The package does not depend on Astro.

import type { Middleware } from "../core/dev.ts";
import type { Logger } from "../core/site.ts";

export interface AstroConfig {
  root: URL;
  srcDir: URL;
  outDir: URL;
  cacheDir: URL;
  base: string;
  trailingSlash: "always" | "never" | "ignore";
  build: { format: "directory" | "file" | "preserve"; client: URL };
}

export interface Route {
  type: string;
  pattern: string;
  /** The route's file, from the project's root. */
  entrypoint: string;
  params: string[];
  isPrerendered: boolean;
  generate(params: Record<string, string | undefined>): string;
}

export interface DevServer {
  middlewares: { use(middleware: Middleware): unknown };
  watcher: { on(event: "all", listener: (event: string, file: string) => void): unknown };
  resolvedUrls: { local: string[]; network: string[] } | null;
  environments: Record<string, object>;
}

export interface Integration {
  name: string;
  hooks: {
    "astro:config:setup"(context: {
      config: AstroConfig;
      injectScript(stage: "page", code: string): void;
      updateConfig(config: object): unknown;
    }): void;
    "astro:config:done"(context: { config: AstroConfig; buildOutput: string }): void;
    "astro:routes:resolved"(context: { routes: Route[] }): void;
    "astro:server:setup"(context: { server: DevServer; logger: Logger }): void;
    "astro:build:done"(context: { dir: URL; logger: Logger }): Promise<void>;
  };
}
