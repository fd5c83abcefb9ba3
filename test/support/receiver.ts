import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";

export interface Call {
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
}

/** A status, or "hang" to take the request and never answer. */
type Answer = number | "hang";

/** A webhook receiver on loopback, for all tests of the file. */
export function useReceiver() {
  const endpoints: { calls: Call[]; answer(attempt: number): Answer | Promise<Answer> }[] = [];
  const server = createServer(async (request, response) => {
    const { calls, answer } = endpoints[Number.parseInt(request.url.slice(1), 10)];
    calls.push({ headers: request.headers, body: await text(request), at: Date.now() });
    const status = await answer(calls.length);
    if (status !== "hang") response.writeHead(status, { location: request.url }).end();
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
