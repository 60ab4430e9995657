import { defineConfig } from "astro/config";
import timra from "timra/astro";

export default defineConfig({
  base: "/shop",
  integrations: [timra()],
});
