// One small interface over the browsers that Playwright cannot drive. A driver has one tab, and:
// goto(url), run(function, ...arguments), type(text), press(key), click(x, y) and close().
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { findProgram } from "./launch.js";
import { folderOf } from "./timra.js";
import { eventually } from "./visitor.js";

const WINDOW = { width: 1100, height: 700 };
const WEBDRIVER_KEYS = {
  Enter: "\uE007",
  Escape: "\uE00C",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

export async function drivePuppeteer(browser) {
  const tab = await browser.newPage();
  await tab.setViewport(WINDOW);
  return {
    goto: (url) => tab.goto(url),
    run: (script, ...args) => tab.evaluate(script, ...args),
    type: (text) => tab.keyboard.type(text),
    press: (key) => tab.keyboard.press(key),
    click: (x, y) => tab.mouse.click(x, y),
    close: () => browser.close(),
  };
}

/** WebKitGTK, over plain WebDriver. It has no headless mode, so it gets a display of its own. */
export async function driveWebKit() {
  const port = await freePort();
  const screen = spawn(findProgram("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => screen.kill());
  const display = `${await once(screen.stdout, "data")}`.trim();
  const server = spawn(findProgram("WebKitWebDriver"), [`--port=${port}`], {
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      HOME: folderOf(),
      DISPLAY: `:${display}`,
      // Xvfb has no GPU, and emulating one is slow.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
  });
  process.on("exit", () => server.kill());
  const stop = () => {
    server.kill();
    screen.kill();
  };

  async function send(method, path, body) {
    const url = `http://127.0.0.1:${port}${path}`;
    const response = await fetch(url, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  const command = (path, body) => send("POST", `${session}/${path}`, body);
  const act = (type, ...actions) => command("actions", { actions: [{ type, id: type, actions }] });
  const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  try {
    await eventually(() => send("GET", "/status"));
    session = `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
    await command("window/rect", WINDOW);
  } catch (error) {
    stop();
    throw error;
  }
  return {
    goto: (url) => command("url", { url }),
    run: (script, ...args) =>
      command("execute/sync", { script: `return (${script})(...arguments)`, args }),
    type: (text) => act("key", ...[...text].flatMap(stroke)),
    press: (key) => act("key", ...stroke(WEBDRIVER_KEYS[key])),
    click: (x, y) =>
      act(
        "pointer",
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    close: () => send("DELETE", session).finally(stop),
  };
}

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
