// Route middleware. Starlight renders drafts in every mode but production, and marks them to index.

interface Context {
  locals: { starlightRoute: { entry: { data: { draft: boolean; pagefind: boolean } } } };
}

export function onRequest({ locals }: Context): void {
  const { data } = locals.starlightRoute.entry;
  if (data.draft) data.pagefind = false;
}
