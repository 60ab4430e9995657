export default {
  plugins: ["timra/docusaurus"],

  title: "Beehive",
  url: "https://bees.example",
  baseUrl: "/manual/",
  future: { v4: true },
  i18n: { defaultLocale: "en", locales: ["en", "vi"] },
  presets: [["classic", { docs: { includeCurrentVersion: false } }]],
  themeConfig: {
    colorMode: { respectPrefersColorScheme: true },
    navbar: {
      title: "Beehive",
      items: [{ to: "/docs/1.0/hives", label: "Old guide" }, { type: "localeDropdown" }],
    },
  },
};
