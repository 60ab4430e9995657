// A static host as a CDN behaves: HTTP/2, gzip for text and wasm, and an optional slow link.
// It ignores Range, as Cloudflare Pages does, until `honoursRange` is set.
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http2 from "node:http2";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
};
/** Charged to every response, so that many tiny requests are not free. */
const HEADER_BYTES = 200;
const BLANK_PAGE = '<html lang="en"><link rel="icon" href="data:,">';

export const SLOW_4G = { rttMs: 150, bytesPerMs: 200 };

function certificate() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cert"));
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout k -out c -subj /CN=localhost -days 1";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
  const [key, cert] = ["k", "c"].map((name) => fs.readFileSync(path.join(folder, name)));
  fs.rmSync(folder, { recursive: true });
  const publicKey = crypto.createPublicKey(cert).export({ type: "spki", format: "der" });
  return { key, cert, spki: crypto.createHash("sha256").update(publicKey).digest("base64") };
}

/**
 * Serves `folder` under `/${mount}/`, and a blank page at `/`. Set `link` to slow it.
 * `responses` has the `path` and `bytes` of each, and `trip`: the round trip that it belongs to,
 * which can be told only on a slow link.
 */
export async function host(folder, mount) {
  const { key, cert, spki } = certificate();
  const state = { responses: [], link: null, honoursRange: false, spki };
  const gzipped = new Map();
  let linkFreeAt = 0;

  // Node refuses streams once a connection has 10 MB waiting, which a CDN does not.
  const options = { key, cert, maxSessionMemory: 1000 };
  const server = http2.createSecureServer(options, async (request, response) => {
    const url = decodeURIComponent(new URL(request.url, "https://x").pathname);
    if (url === "/") {
      return response.writeHead(200, { "content-type": "text/html" }).end(BLANK_PAGE);
    }
    const file = path.join(folder, path.relative(`/${mount}`, url));
    if (!url.startsWith(`/${mount}/`) || !fs.existsSync(file)) return response.writeHead(404).end();

    const type = TYPES[path.extname(file)];
    const headers = {
      "content-type": type ?? "application/octet-stream",
      "cache-control": "max-age=600",
      etag: '"1"',
    };
    let body = fs.readFileSync(file);
    if (type) {
      if (!gzipped.has(file)) gzipped.set(file, zlib.gzipSync(body));
      body = gzipped.get(file);
      headers["content-encoding"] = "gzip";
    }

    const range = state.honoursRange && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "");
    if (range) {
      headers["content-range"] = `bytes ${range[1]}-${range[2]}/${body.length}`;
      body = body.subarray(Number(range[1]), Number(range[2]) + 1);
    }

    const entry = { path: url, bytes: body.length + HEADER_BYTES };
    state.responses.push(entry);
    if (state.link) {
      const answered = state.responses.filter((earlier) => earlier.isSent);
      entry.trip = 1 + Math.max(0, ...answered.map((earlier) => earlier.trip));
      const startsAt = Math.max(linkFreeAt, performance.now() + state.link.rttMs);
      linkFreeAt = startsAt + entry.bytes / state.link.bytesPerMs;
      await sleep(linkFreeAt - performance.now());
      entry.isSent = true;
    }
    response.writeHead(range ? 206 : 200, { ...headers, "content-length": body.length }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://localhost:${server.address().port}/`;
  return Object.assign(state, { url, close: () => server.close() });
}

export function kilobytes(responses) {
  return responses.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
}
