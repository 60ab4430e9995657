// Route middleware: keeps drafts and pages with `pagefind: false` out of the index.
//
// Starlight renders drafts in every mode but production. It hides a page only by leaving out
// `data-pagefind-body`, which says nothing under `selectors.content`, or when no page has it.

interface Route {
  entry: { data: { draft: boolean; pagefind: boolean } };
  head: { tag: string; attrs: Record<string, string> }[];
}

export function onRequest({ locals }: { locals: { starlightRoute: Route } }): void {
  const { entry, head } = locals.starlightRoute;
  if (entry.data.draft || entry.data.pagefind === false) {
    head.push({ tag: "meta", attrs: { name: "timra", content: "noindex" } });
  }
}
