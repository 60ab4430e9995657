// For the browser. An index has `guide/index.html` as `/guide/`, which Astro's servers refuse under
// `trailingSlash: "never"`. This file is also copied whole, so it imports nothing.

const ELEMENTS = ["timra-search", "timra-results"];

/** Takes the final slash off the links of hits under `site`, a full URL that ends in one. */
export function dropSlashes(site: string): void {
  const respell = (address: string): string => {
    const url = new URL(address, location.href);
    if (!url.href.startsWith(site) || !/.\/$/.test(url.pathname)) return address;
    url.pathname = url.pathname.slice(0, -1);
    return url.href;
  };
  const respellLinks = (root: ShadowRoot): void => {
    for (const link of root.querySelectorAll<HTMLAnchorElement>("a[href]:not([part~=all])")) {
      link.href = respell(link.href);
    }
  };

  const watched = new WeakSet<ShadowRoot>();
  const watch = (): void => {
    for (const { shadowRoot: root } of document.querySelectorAll(ELEMENTS.join())) {
      if (!root || watched.has(root)) continue;
      watched.add(root);
      new MutationObserver(() => respellLinks(root)).observe(root, {
        childList: true,
        subtree: true,
      });
      respellLinks(root);
    }
  };
  for (const name of ELEMENTS) customElements.whenDefined(name).then(watch);
  for (const type of ["astro:after-swap", "focusin"]) document.addEventListener(type, watch);

  addEventListener(
    "timra-select",
    ({ detail }) => {
      detail.hit = { ...detail.hit, url: respell(detail.hit.url) };
    },
    { capture: true },
  );
}
