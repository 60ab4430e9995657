// A static host on loopback that can be made to misbehave. It ignores Range.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pipeline, Readable } from "node:stream";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".pdf": "application/pdf",
  ".wasm": "application/wasm",
};

/**
 * Serves `folder` under `prefix` until the test `t` ends. The host's fields can be changed:
 * - `folder`: what is served, for a redeploy;
 * - `tamper(reply, request)`: may wait, and change the reply's `status`, `headers` and `body` (which
 *   may be an async iterable), or set `drop` to close the connection in its place;
 * - `requests`: the `path`, `query` and `headers` of every request so far.
 */
export async function serve(t, folder, { prefix = "/", headers = {} } = {}) {
  const host = { folder, requests: [], tamper: undefined };
  const server = http.createServer(async (incoming, response) => {
    const url = new URL(incoming.url, "http://host");
    const request = { path: url.pathname, query: url.search, headers: incoming.headers };
    host.requests.push(request);
    const reply = replyWithFile(host.folder, prefix, decodeURIComponent(url.pathname));
    Object.assign(reply.headers, headers);
    await host.tamper?.(reply, request);
    if (reply.drop) response.destroy();
    else
      pipeline(
        Readable.from(reply.body),
        response.writeHead(reply.status, reply.headers),
        () => {},
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  host.url = `http://127.0.0.1:${server.address().port}${prefix}`;
  return host;
}

function replyWithFile(folder, prefix, urlPath) {
  const name = urlPath.slice(prefix.length - 1).replace(/\/$/, "/index.html");
  const file = path.join(folder, path.posix.normalize(name));
  if (!urlPath.startsWith(prefix) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    return { status: 404, headers: { "content-type": "text/plain" }, body: "Not found" };
  }
  const type = TYPES[path.extname(file)] ?? "application/octet-stream";
  const headers = { "content-type": type, "cache-control": "max-age=600" };
  return { status: 200, headers, body: fs.readFileSync(file) };
}

export const isBlock = (request) => request.path.endsWith(".bin");
export const isLoader = (request) => request.path.endsWith("/timra.js");
