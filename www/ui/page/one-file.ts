import { create } from "../common/dom.ts";
import { type Open, scriptFolder } from "../common/loader.ts";

/** Opens the one-file edition, since a page on file:// can neither import nor fetch. */
export const openFromOneFile: Open = async (options) => {
  const script = create("script", "", { src: `${scriptFolder}timra-offline.js` });
  await new Promise((settled) => {
    script.onload = settled;
    script.onerror = settled;
    document.head.append(script);
  });
  const open = (globalThis as { timra?: { open: Open } }).timra?.open;
  if (open) return open(options);
  throw new Error(
    "timra-offline.js is missing or damaged. To search from a disk, build with --single-file; " +
      "or preview the site with `timra serve`.",
  );
};
