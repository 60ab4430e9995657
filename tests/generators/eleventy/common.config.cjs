module.exports = (eleventyConfig) => {
  eleventyConfig.addPlugin(require("timra/eleventy"), { exclude: "/bare" });
};
