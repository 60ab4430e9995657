import timra from "timra/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [timra()],
  build: { rollupOptions: { input: ["index.html", "guide/tides.html", "guide/staff.html"] } },
});
