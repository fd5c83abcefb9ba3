import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { type AddressInfo, connect, type Socket } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./cli.js";

/** A name that only the forward proxy knows, so a request that arrives has been through it. */
export const INNER_HOST = "agents.company.test";

/** Ends TLS in front of `target`, with a certificate that nobody trusts but through the file `authority`. */
export async function startTlsProxy(target: string | URL) {
  const folder = temporaryFolder();
  const [key, authority] = [join(folder, "key.pem"), join(folder, "company ca.pem")];
  const options = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=company";
  const names = `subjectAltName=DNS:${INNER_HOST},IP:127.0.0.1`;
  execFileSync("openssl", [...options.split(" "), "-addext", names, "-keyout", key, "-out", authority], {
    stdio: "pipe",
  });
  const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(authority) }, (incoming, response) =>
    forward(incoming, response, new URL(target).port, incoming.url),
  );
  return { authority, port: await listen(server) };
}

/** A company's proxy, which takes every host for this machine. `seen` lists what it was asked for. */
export async function startForwardProxy(login?: string) {
  const seen: string[] = [];
  const isAllowed = ({ method, url, headers }: IncomingMessage) => {
    seen.push(`${method} ${url}`);
    return !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`;
  };
  const server = createServer((incoming, response) => {
    const { port, pathname, search } = new URL(incoming.url);
    if (isAllowed(incoming)) forward(incoming, response, port, pathname + search);
    else response.writeHead(407).end();
  }).on("connect", (incoming, socket) => {
    if (!isAllowed(incoming)) return socket.end("HTTP/1.1 407 Sign in\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(incoming.url.split(":")[1]), "127.0.0.1"), socket, () => undefined);
  });
  return { seen, address: `127.0.0.1:${await listen(server)}` };
}

/** A bad link to `target`. Change `isDown`, `latencyMs` and `losesAnswer` at any time; `seen` lists what it was asked for. */
export async function startBadLink(target: string) {
  const link = {
    url: "",
    seen: [] as string[],
    isDown: false,
    latencyMs: 0,
    losesAnswer: (_request: string) => false,
    cut() {},
  };
  const server = createServer(async (incoming, response) => {
    const { method, headers, url: path } = incoming;
    const asked = `${method} ${path}`;
    if (link.isDown) return response.destroy();
    link.seen.push(asked);
    await sleep(link.latencyMs / 2);
    const port = new URL(target).port;
    const outgoing = request({ host: "127.0.0.1", port, path, method, headers, agent: false }, async (answer) => {
      await sleep(link.latencyMs / 2);
      if (link.losesAnswer(asked)) return response.destroy();
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => undefined);
    });
    response.on("close", () => outgoing.destroy());
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  });
  link.cut = () => server.closeAllConnections();
  link.url = `http://127.0.0.1:${await listen(server)}`;
  return link;
}

function forward(incoming: IncomingMessage, response: ServerResponse, port: string, path: string) {
  const { method, headers } = incoming;
  const outgoing = request({ host: "127.0.0.1", port, path, method, headers, agent: false }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    pipeline(answer, response, () => undefined);
  });
  outgoing.on("error", () => response.destroy());
  incoming.pipe(outgoing);
}

async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
