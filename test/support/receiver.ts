import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";

export interface Call {
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
}

/** A status, one with a `Retry-After`, or "hang" to take the request and never answer. */
type Answer = number | [status: number, retryAfter: string] | "hang";

/** A webhook receiver on loopback, for all tests of the file. */
export function useReceiver() {
  const endpoints: { calls: Call[]; answer(attempt: number): Answer | Promise<Answer> }[] = [];
  const server = createServer(async (request, response) => {
    const { calls, answer } = endpoints[Number.parseInt(request.url.slice(1), 10)];
    calls.push({ headers: request.headers, body: await text(request), at: Date.now() });
    const [status, retryAfter] = [await answer(calls.length)].flat();
    const headers = { location: request.url, ...(retryAfter && { "retry-after": retryAfter }) };
    if (status !== "hang") response.writeHead(status, headers).end();
  });
  beforeAll(async () => void (await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 2048 }), "listening")));
  afterAll(() => {
    server.close().closeAllConnections();
  });

  return {
    /** A URL of its own. `answer` is given the number of the call, from 1. */
    endpoint(answer: (attempt: number) => Answer | Promise<Answer> = () => 200) {
      const calls: Call[] = [];
      const url = `http://127.0.0.1:${server.address().port}/${endpoints.push({ calls, answer }) - 1}`;
      return { url, calls, entries: () => calls.map(({ body }) => JSON.parse(body).data) };
    },
  };
}
