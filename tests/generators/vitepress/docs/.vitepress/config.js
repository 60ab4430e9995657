import timra from "timra/vitepress";
import { defineConfig } from "vitepress";

export default defineConfig({
  vite: { plugins: [timra()] },

  title: "Beehive",
  base: "/manual/",
  cleanUrls: true,
  rewrites: { "winter.md": "guide/winter.md" },
  locales: { root: { label: "English", lang: "en-GB" }, vi: { label: "Tiếng Việt", lang: "vi" } },
  themeConfig: {
    nav: [
      { text: "Guide", link: "/guide/hives" },
      { text: "Old guide", link: "/v1/guide/hives" },
    ],
    search: {
      provider: "local",
      options: {
        _render: (source, env, md) =>
          env.relativePath.startsWith("internal/") ? "" : md.render(source, env),
      },
    },
  },
  transformHead: () => [["meta", { name: "author", content: "The keepers" }]],
});
