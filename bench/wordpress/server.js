// Debian's WordPress on loopback, with its own MariaDB, as the site of an invented university.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { FILES, writeFiles } from "./files.js";
import { GUIDES } from "./guides.js";
import { NEWS } from "./news.js";
import { YEARLY } from "./yearly.js";

/** Each has its name, and the office that writes its posts. */
const CATEGORIES = {
  notices: ["Thông báo chung", "Phòng Hành chính"],
  news: ["Tin tức - Sự kiện", "Ban Truyền thông"],
  admissions: ["Tuyển sinh", "Phòng Đào tạo"],
  training: ["Đào tạo", "Phòng Đào tạo"],
  finance: ["Tài chính", "Phòng Kế hoạch - Tài chính"],
  students: ["Công tác sinh viên", "Phòng Công tác sinh viên"],
  research: ["Nghiên cứu khoa học", "Ban Truyền thông"],
  cooperation: ["Hợp tác quốc tế", "Ban Truyền thông"],
};

function configuration(folder, url) {
  return `<?php
define('DB_NAME', 'wordpress');
define('DB_USER', '${os.userInfo().username}');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${folder}/db.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${url}');
define('WP_SITEURL', '${url}');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`;
}

function copyWordPress(folder, url) {
  const root = path.join(folder, "root");
  execFileSync("cp", ["-rL", "/usr/share/wordpress", root]);
  fs.writeFileSync(path.join(root, "wp-config.php"), configuration(folder, url));
}

async function waitUntil(isUp, name) {
  for (let tries = 0; !(await isUp()); tries++) {
    if (tries === 600) throw new Error(`${name} did not start`);
    await sleep(100);
  }
}

/** Sets the site up in `folder`, which is emptied. `addresses` has each URL by the id of its page. */
export async function serveWordPress(folder, { port, theme }) {
  const url = `http://127.0.0.1:${port}`;
  fs.rmSync(folder, { recursive: true, force: true });
  await writeFiles(path.join(folder, "files"));
  copyWordPress(folder, url);
  const name = "Trường Đại học Sông Lam Xanh";
  const posts = [...GUIDES, ...YEARLY, ...NEWS];
  const site = { name, theme, categories: CATEGORIES, files: FILES, posts };
  fs.writeFileSync(path.join(folder, "site.json"), JSON.stringify(site));

  const servers = [];
  const run = (program, ...parameters) => execFileSync(program, parameters, { cwd: folder });
  const start = (program, ...parameters) =>
    servers.push(spawn(program, parameters, { cwd: folder, stdio: "ignore" }));
  const stop = () => Promise.all(servers.map((server) => server.kill() && once(server, "exit")));
  try {
    const socket = path.join(folder, "db.sock");
    const data = ["--no-defaults", `--datadir=${folder}/db`, `--user=${os.userInfo().username}`];
    run("mariadb-install-db", ...data, "--skip-test-db");
    start("/usr/sbin/mariadbd", ...data, `--socket=${socket}`, "--skip-networking");
    await waitUntil(() => fs.existsSync(socket), "MariaDB");
    run("mariadb", "--no-defaults", `--socket=${socket}`, "-e", "create database wordpress");
    run("php", fileURLToPath(new URL("seed.php", import.meta.url)));

    const router = fileURLToPath(new URL("router.php", import.meta.url));
    start("php", "-d", "opcache.enable_cli=1", "-S", `127.0.0.1:${port}`, "-t", "root", router);
    await waitUntil(() => fetch(url).catch(() => false), "PHP");
    const addresses = JSON.parse(fs.readFileSync(path.join(folder, "addresses.json")));
    return { url: `${url}/`, addresses, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
