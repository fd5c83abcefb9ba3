import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";

export const JSON_LINES = "application/x-ndjson";

/** Sends each value as one line, no faster than the client reads. A failure on the way cuts the connection. */
export function sendLines(reply: FastifyReply, values: AsyncIterable<unknown>): FastifyReply {
  async function* lines(): AsyncGenerator<string> {
    for await (const value of values) yield `${JSON.stringify(value)}\n`;
  }
  return reply.type(`${JSON_LINES}; charset=utf-8`).send(Readable.from(lines(), { objectMode: false }));
}
