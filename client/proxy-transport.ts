import { Readable } from "node:stream";
import { request } from "undici";
import { agentFor } from "../network/proxy-agent.js";
import type { Transport, TransportRequest } from "./transport.js";

const UPLOAD_CHUNK_BYTES = 256 * 1024;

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

function* pieces(bytes: Buffer, onUpload: NonNullable<TransportRequest["onUpload"]>): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += UPLOAD_CHUNK_BYTES) {
    yield bytes.subarray(start, start + UPLOAD_CHUNK_BYTES);
    onUpload(Math.min(start + UPLOAD_CHUNK_BYTES, bytes.length), bytes.length);
  }
}
