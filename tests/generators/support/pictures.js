// Pictures of a theme's search, for a person to look at. Only $TIMRA_SCREENSHOTS turns them on.
import { screenshot, search, visit } from "./visit.js";

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export async function pictures(t, url, name) {
  if (!process.env.TIMRA_SCREENSHOTS) return;
  const looks = { light: {}, dark: { colorScheme: "dark" }, phone: PHONE };
  for (const [look, options] of Object.entries(looks)) {
    const page = await visit(t, url, options);
    await screenshot(page, `${name}-${look}`);
    if (look !== "phone") {
      await search(page, "the current");
      await screenshot(page, `${name}-${look}-open`);
    }
    await page.close();
  }
}
