// The servers that are crawled. Each gives its start URLs and a way to stop it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

async function listen(server, address) {
  await once(server.listen(0, address), "listening");
  return server.address().port;
}

export async function serveWithNginx(site, folder) {
  const probe = http.createServer();
  const port = await listen(probe, "127.0.0.1");
  await once(probe.close(), "close");

  fs.mkdirSync(folder, { recursive: true });
  const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = `
    daemon off; pid nginx.pid; user ${os.userInfo().username};
    events {}
    http {
      ${kinds.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      types { text/html html; text/css css; image/svg+xml svg; }
      access_log off; sendfile on;
      server { listen 127.0.0.1:${port}; root ${JSON.stringify(site)}; }
    }`;
  fs.writeFileSync(path.join(folder, "nginx.conf"), config);
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { env });
  await once(nginx, "spawn");

  const url = `http://127.0.0.1:${port}/`;
  while (!(await fetch(url, { method: "HEAD" }).catch(() => false))) {
    if (nginx.exitCode !== null) throw new Error(`nginx failed; see ${folder}/error.log`);
    await sleep(20);
  }
  return { urls: [url], stop: () => nginx.kill() };
}

/**
 * Each host has its own loopback address, and a share of the site's pages, which its home page
 * lists. Their own links are disarmed, and each title names the host, so that no two are alike.
 */
export async function serveSlowly(site, { hosts, pages, latency }) {
  const names = fs.readdirSync(site).filter((name) => name.endsWith(".html"));
  const servers = [];
  const urls = [];
  for (let host = 0; host < hosts; host++) {
    const bodies = new Map();
    for (let page = 0; page < pages - 1; page++) {
      const name = names[(host * pages + page) % names.length];
      const html = fs.readFileSync(path.join(site, name), "utf8");
      const own = html.replaceAll(" href=", " data-href=").replace("<title>", `<title>${host}: `);
      bodies.set(`/pages/${name}`, Buffer.from(own));
    }
    const links = [...bodies.keys()].map((to) => `<li><a href="${to}">${to}</a>`);
    bodies.set("/", `<title>Host ${host}</title><ul>${links.join("")}</ul>`);

    const server = http.createServer(async (request, response) => {
      await sleep(latency);
      const body = bodies.get(request.url);
      const status = request.headers["if-none-match"] ? 304 : 200;
      response.writeHead(body ? status : 404, { "Content-Type": "text/html", ETag: '"1"' });
      response.end(body);
    });
    const address = `127.0.0.${host + 2}`;
    urls.push(`http://${address}:${await listen(server, address)}/`);
    servers.push(server);
  }
  const stop = () => Promise.all(servers.map((server) => once(server.close(), "close")));
  return { urls, stop };
}
