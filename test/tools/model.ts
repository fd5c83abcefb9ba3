import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Dialect, Move } from "./dialects.js";

/** A model on loopback that makes the moves it is given, in order, and then says "Finished." */
export async function startModel(dialect: Dialect, moves: (() => Move | Promise<Move>)[]) {
  const requests: { offered: string[]; said: string }[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    if (request.method !== "POST") return response.writeHead(404).end();
    const body = JSON.parse(raw);
    // A tool also asks for titles and the like, and offers no tools then.
    const isTurn = body.tools?.length > 0;
    if (isTurn) requests.push({ offered: dialect.offered(body), said: JSON.stringify(dialect.conversation(body)) });
    const move = (isTurn && (await moves[requests.length - 1]?.())) || { text: "Finished." };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of dialect.events(move, String(requests.length)))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
