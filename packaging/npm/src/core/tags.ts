// The addresses and tags that put the box on a page.

/** The address of the index's folder, for a site at `base`: `/docs` gives `/docs/timra/`. */
export function indexUrl(base = "/"): string {
  return `${base.replace(/\/?$/, "/")}timra/`;
}

export function scriptUrl(base?: string): string {
  return `${indexUrl(base)}timra-ui.js`;
}

export function scriptTag(base?: string): string {
  const src = scriptUrl(base).replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return `<script type="module" src="${src}"></script>`;
}
