// What the tests of Astro and of Starlight share.
import { installSite, run, startServer } from "./project.js";

process.env.ASTRO_TELEMETRY_DISABLED = "1";

/** Installs the site `name`. `start` runs `astro dev` or `astro preview`, and returns its origin. */
export async function installAstroSite(name) {
  const site = await installSite(name);
  return {
    site,
    build: (...args) => run(site, "node_modules/.bin/astro", "build", ...args),
    start: (t, command, ...args) =>
      startServer(t, site, (port) => ["astro", command, "--port", port, ...args]),
  };
}
