import starlight from "@astrojs/starlight";
import { defineConfig } from "astro/config";
import timra from "timra/starlight";

export default defineConfig({
  base: "/manual",
  integrations: [
    starlight({
      title: "Kiln",
      editLink: { baseUrl: "https://kiln.example/edit/" },
      locales: {
        root: { label: "English", lang: "en" },
        vi: { label: "Tiếng Việt" },
        es: { label: "Español" },
      },
      plugins: [timra()],
    }),
  ],
});
