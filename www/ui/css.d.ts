/** scripts/bundle.js turns an imported style sheet into its text. */
declare module "*.css" {
  const css: string;
  export default css;
}
