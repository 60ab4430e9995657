import { open } from "/timra/timra.js";

const { hits } = await (await open()).search("sandbar");
document.querySelector("output").textContent = hits[0].url;
