import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import type { App } from "./context.js";

const LINGER_MS = 30_000;

/**
 * A refusal can be ready while the request is still being uploaded. Closing then would reset the connection, and the
 * client would see that instead of the answer. So the answer goes out at once, and the rest is read and dropped.
 */
export function deliverEarlyRefusals(app: App): void {
  app.addHook("onSend", async ({ raw, method }, reply, payload) => {
    if (method === "GET" || raw.complete || reply.statusCode < 400 || typeof payload !== "string") return payload;
    reply.header("content-length", Buffer.byteLength(payload)).header("connection", "close");
    const answer = new PassThrough();
    answer.write(payload);
    const end = (): void => void answer.end();
    finished(raw.resume(), { signal: AbortSignal.timeout(LINGER_MS) }).then(end, end);
    return answer;
  });
}
