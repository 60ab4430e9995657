// Stands in for the default theme's VPNavBarSearch.

import { useData, useRouter } from "vitepress";
import { h, onMounted, onUnmounted } from "vue";
import { followHits } from "../client.js";
import { stringsFor } from "../core/strings.js";
import "./search-bar.css";

/** The router shows "not found" for any page but its own, such as one from `public`. */
function isRouted({ pathname }, base) {
  if (!pathname.startsWith(base)) return false;
  const file = decodeURIComponent(pathname.replace(/\/$/, "/index").slice(base.length));
  const key = `${file.replace(/\.html$/, "").replaceAll("/", "_")}.md`.toLowerCase();
  // The dev server has no list of pages.
  return !window.__VP_HASH_MAP__ || key in window.__VP_HASH_MAP__;
}

export default {
  name: "TimraSearchBar",
  setup() {
    const { lang, site } = useData();
    const router = useRouter();
    const owns = (url) => isRouted(url, site.value.base);
    let stop;
    onMounted(() => {
      stop = followHits((path) => router.go(path), { owns });
    });
    onUnmounted(() => stop?.());

    return () => {
      const hasLocales = Object.keys(site.value.locales).length > 1;
      const box = h("timra-search", {
        // A new box on each page, or it would show the hits of the version that was left.
        key: router.route.path,
        lang: lang.value,
        filters: hasLocales ? JSON.stringify({ lang: lang.value }) : undefined,
        strings: stringsFor(__TIMRA_STRINGS__, lang.value),
      });
      return h("div", { class: "VPNavBarSearch timra-bar" }, [box]);
    };
  },
};
