import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Dialect, Fault, Move } from "./dialects.js";

export type Script = (() => Move | Fault | Promise<Move | Fault>)[];

/** A model on loopback that makes the moves it is given, in order, and then says "Finished." */
export async function startModel(dialect: Dialect, moves: Script) {
  const requests: { offered: string[]; said: string }[] = [];
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    const isTurn = dialect.isTurn(body);
    if (isTurn) requests.push({ offered: dialect.offered(body), said: JSON.stringify(dialect.conversation(body)) });
    const move = (isTurn && (await moves[requests.length - 1]?.())) || { text: "Finished." };
    if ("fault" in move) {
      const { status, headers, error } = dialect.error(move);
      return response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify({ error }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of dialect.events(move, String(requests.length)))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
