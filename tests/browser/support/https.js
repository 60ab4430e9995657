// HTTPS sites with names of their own, which exist only behind a proxy on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { folderOf } from "./timra.js";

/**
 * Serves `sites` until the test `t` ends. By host name, each is a host of host.js, or the origin
 * that it redirects to. Gives the `env` and the `contextOptions` with which the binary and a
 * browser reach and trust them.
 */
export async function serveHttps(t, sites) {
  const { key, certificate } = selfSigned(Object.keys(sites));
  const tls = { key: fs.readFileSync(key), cert: fs.readFileSync(certificate) };
  const server = https.createServer(tls, (request, response) => {
    const site = sites[request.headers.host];
    if (typeof site === "string") {
      return response.writeHead(301, { location: site + request.url }).end();
    }
    http
      .get(site.url + request.url.slice(1), (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      )
      .on("error", () => response.destroy());
  });

  const tunnels = [];
  const proxy = http.createServer((_, response) => response.writeHead(502).end());
  proxy.on("connect", (request, socket) => {
    tunnels.push(socket.on("error", () => {}));
    if (!Object.hasOwn(sites, request.url.replace(/:443$/, ""))) return socket.destroy();
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    for (const socket of tunnels) socket.destroy();
    proxy.close();
  });

  const address = `http://127.0.0.1:${proxy.address().port}`;
  const env = { SSL_CERT_FILE: certificate, NO_PROXY: "", no_proxy: "" };
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY"]) env[name] = env[name.toLowerCase()] = address;
  return {
    env,
    contextOptions: { proxy: { server: address, bypass: "127.0.0.1" }, ignoreHTTPSErrors: true },
  };
}

function selfSigned(names) {
  const folder = folderOf();
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => path.join(folder, name));
  const options = [
    ["req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=Test site"],
    ["-newkey", "rsa:2048", "-keyout", key, "-out", certificate],
    ["-addext", `subjectAltName=${names.map((name) => `DNS:${name}`)}`],
    ["-addext", "basicConstraints=critical,CA:FALSE"],
  ];
  execFileSync("openssl", options.flat(), { stdio: "pipe" });
  return { key, certificate };
}
