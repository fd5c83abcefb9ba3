import type { ClientRequest } from "node:http";
import { withProxySupport } from "./network.js";
import type { Transport, TransportRequest } from "./transport.js";

const UPLOAD_CHUNK_BYTES = 256 * 1024;

/** For short-lived programs: loading Node's `fetch` takes longer than the whole request does here. */
export const nodeTransport: Transport = withProxySupport(async ({ url, method, headers, body, signal, onUpload }) => {
  const { request } = url.startsWith("https:") ? process.getBuiltinModule("https") : process.getBuiltinModule("http");
  const bytes = Buffer.from(body ?? "");
  const length = body === undefined ? {} : { "content-length": bytes.length };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers: { ...headers, ...length }, signal }, (response) =>
      resolve({ status: response.statusCode ?? 0, body: response }),
    );
    outgoing.on("error", reject);
    upload(outgoing, bytes, 0, onUpload);
  });
});

function upload(outgoing: ClientRequest, bytes: Buffer, start: number, onUpload: TransportRequest["onUpload"]): void {
  const end = start + UPLOAD_CHUNK_BYTES;
  if (end >= bytes.length) {
    outgoing.end(bytes.subarray(start), () => onUpload?.(bytes.length, bytes.length));
    return;
  }
  outgoing.write(bytes.subarray(start, end), (error) => {
    if (error) return;
    onUpload?.(end, bytes.length);
    upload(outgoing, bytes, end, onUpload);
  });
}
