// A reverse proxy on loopback that can speak TLS, and can fail as a network does.

import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";

/**
 * @typedef {"refused" | "reply lost" | "reply held" | "captive portal"} Outage With the middle two,
 *   the server has done the work. A reply is held until the fault is mended.
 */

/** @param {string} target @param {string} [tlsFolder] Where to make a certificate, for TLS. */
export async function startProxy(target, tlsFolder) {
  /** @type {{ path: RegExp, outage: Outage } | undefined} */
  let fault;
  const events = new EventEmitter();

  /** @type {http.RequestListener} */
  function forward(request, response) {
    const outage = fault?.path.test(request.url ?? "") && fault.outage;
    if (outage === "refused") return void response.destroy();
    if (outage === "captive portal") return void response.end("<h1>Sign in to the network</h1>");
    const { method, headers } = request;
    const onward = http.request(
      target + request.url,
      { method, headers, agent: false },
      async (reply) => {
        if (outage === "reply lost") return void response.destroy();
        if (outage === "reply held" && fault) await once(events, "mended");
        response.writeHead(reply.statusCode ?? 502, reply.headers);
        reply.pipe(response);
      },
    );
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  }

  const server = tlsFolder
    ? https.createServer(certify(tlsFolder), forward)
    : http.createServer(forward);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `${tlsFolder ? "https" : "http"}://127.0.0.1:${port}`,
    /** @param {RegExp} path @param {Outage} outage */
    cut: (path, outage = "refused") => void (fault = { path, outage }),
    mend() {
      fault = undefined;
      events.emit("mended");
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** @param {string} folder */
function certify(folder) {
  const key = join(folder, "proxy.key");
  const certificate = join(folder, "proxy.crt");
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
  execFileSync("openssl", [...flags.split(" "), "-keyout", key, "-out", certificate], {
    stdio: "pipe",
  });
  return { key: readFileSync(key), cert: readFileSync(certificate) };
}
