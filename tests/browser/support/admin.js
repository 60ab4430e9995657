// Runs `timra admin`, and works its page. $SCREENSHOTS names a folder for pictures.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { assertAccessible, openTab } from "./browser.js";
import { TIMRA } from "./timra.js";

/** `env` is added to the server's environment. The other options are the browser context's. */
export async function openAdmin(t, folder, { env, ...options } = {}) {
  const child = spawn(TIMRA, ["admin", "--port", "0"], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  t.after(() => child.kill());
  const [link] = await once(readline.createInterface(child.stdout), "line");
  const tab = await openTab(t, link, {
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const dialog = tab.getByRole("dialog").last();
  const exact = { exact: true };
  return {
    child,
    tab,
    dialog,
    press: (name, within = tab) => within.getByRole("button", { name, ...exact }).click(),
    go: (name) => tab.getByRole("link", { name, ...exact }).click(),
    field: (label) => dialog.getByLabel(label, exact),
    sees: (text, within = tab) => within.getByText(text).first().waitFor(),
    config: () => fs.readFileSync(path.join(folder, "timra.toml"), "utf8"),
    async save(name = "Save") {
      await dialog.getByRole("button", { name }).click();
      await dialog.waitFor({ state: "detached" });
    },
    async build(outcome = "The search is built", name = "Build now") {
      const started = tab.waitForResponse("**/build/steer");
      await tab.getByRole("button", { name, ...exact }).click();
      await started;
      await tab.waitForResponse("**/api/build?");
      await tab.getByRole("heading", { name: outcome }).waitFor();
    },
    async inspect(name) {
      await assertAccessible(tab);
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) await tab.screenshot({ path: path.join(SCREENSHOTS, `admin-${name}.png`) });
    },
  };
}
