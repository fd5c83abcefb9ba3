import { Readable } from "node:stream";
import { EnvHttpProxyAgent, Pool, request } from "undici";
import type { Transport, TransportRequest } from "./transport.js";

const UPLOAD_CHUNK_BYTES = 256 * 1024;
const TUNNEL_PATIENCE_MS = 10_000;

const agents = new Map<string, EnvHttpProxyAgent>();

/** Through `proxy`, unless NO_PROXY names the server. */
export function proxyTransport(proxy: string): Transport {
  return async ({ url, method, headers, body, signal, onUpload }) => {
    const bytes = body === undefined ? undefined : Buffer.from(body);
    const response = await request(url, {
      dispatcher: agentFor(proxy),
      method,
      headers: bytes ? { ...headers, "content-length": String(bytes.length) } : headers,
      body: bytes && onUpload ? Readable.from(pieces(bytes, onUpload), { highWaterMark: 1 }) : bytes,
      signal,
      // The caller has deadlines of its own, and a wait can be long.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    return { status: response.statusCode, body: response.body };
  };
}

function agentFor(proxy: string): EnvHttpProxyAgent {
  const agent =
    agents.get(proxy) ??
    new EnvHttpProxyAgent({
      httpProxy: proxy,
      httpsProxy: proxy,
      // Proxies commonly allow tunnels to port 443 only, so plain HTTP is forwarded.
      proxyTunnel: false,
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: TUNNEL_PATIENCE_MS }),
    });
  agents.set(proxy, agent);
  return agent;
}

function* pieces(bytes: Buffer, onUpload: NonNullable<TransportRequest["onUpload"]>): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += UPLOAD_CHUNK_BYTES) {
    yield bytes.subarray(start, start + UPLOAD_CHUNK_BYTES);
    onUpload(Math.min(start + UPLOAD_CHUNK_BYTES, bytes.length), bytes.length);
  }
}
