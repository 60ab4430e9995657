import { BuildError, build, type Hit, open } from "timra";
import { followHits } from "timra/client";
import eleventy from "timra/eleventy";
import timra from "timra/vite";
import { defineConfig } from "vite";
import "timra/ui";

const report = await build({ source: "dist", records: [{ url: "/a", meta: { year: 2026 } }] });
const index = await open({ index: report.out });
export const hits: Hit[] = (await index.search("tides", { limit: report.pages })).hits;
export const status: number | null = new BuildError("", 2).status;
export const config = defineConfig({ plugins: [timra({ exclude: "/staff", box: false })] });
export const plugin: (config: never, options: { box: boolean }) => void = eleventy;
followHits((path) => history.pushState(null, "", path));
document.querySelector("timra-search")?.show("tides");

// @ts-expect-error
await build({ links: "short" });
// @ts-expect-error
await open({});
