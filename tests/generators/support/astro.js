// What the tests of Astro and of Starlight share.
import { test as nodeTest } from "node:test";
import { installSite, run, startServer } from "./project.js";

const skip = Number.parseInt(process.versions.node, 10) < 22 && "Astro needs Node 22 or later";
process.env.ASTRO_TELEMETRY_DISABLED = "1";

export const test = (name, body) => nodeTest(name, { skip }, body);

/** Installs the site `name`. `start` runs `astro dev` or `astro preview`, and returns its origin. */
export async function installAstroSite(name) {
  const site = skip ? name : await installSite(name);
  return {
    site,
    build: (...args) => run(site, "node_modules/.bin/astro", "build", ...args),
    start: (t, command, ...args) =>
      startServer(t, site, (port) => ["astro", command, "--port", port, ...args]),
  };
}
