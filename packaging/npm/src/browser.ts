// `timra` in a bundle for the browser.

export { open } from "./open/web.ts";
