// `timra serve --watch` sends this in place of timra.js, whose own address then has a query.
// The real one answers from memory, and would be slow to notice a new build.

export * from "./timra.js?@build@";

const script = new URL("timra.js", import.meta.url);

export async function open(options) {
  let name = "@build@";
  let opening;
  let index;

  const newest = async () => {
    const response = await fetch(script, { method: "HEAD", cache: "no-store" }).catch(() => {});
    const latest = response?.headers.get("Timra-Build") ?? name;
    if (latest !== name) opening = undefined;
    name = latest;
    opening ??= import(`${script}?${name}`).then((module) => module.open(options));
    try {
      index = await opening;
    } catch (error) {
      opening = undefined;
      throw error;
    }
    return index;
  };

  await newest();
  return {
    get fields() {
      return index.fields;
    },
    search: async (...request) => (await newest()).search(...request),
    sections: (...request) => index.sections(...request),
  };
}
