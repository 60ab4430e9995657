import { HtmlBasePlugin } from "@11ty/eleventy";
import timra from "timra/eleventy";

export default function (eleventyConfig) {
  eleventyConfig.addPlugin(timra);
  eleventyConfig.addPlugin(HtmlBasePlugin);
}

export const config = { pathPrefix: "/harbour/" };
