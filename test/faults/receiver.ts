import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";
import type { ConstellationClient, Entry } from "../../client/index.js";

export interface Call {
  webhookId: string;
  entry: Entry;
  /** How many calls with this id came before. */
  repeats: number;
}

/** A webhook receiver on loopback, for the length of the test. It takes only calls whose signature is right. */
export async function startReceiver(answer: (call: Call) => number | Promise<number> = () => 204) {
  const endpoints: { secret: string; arrived: Set<string> }[] = [];
  const calls: Call[] = [];
  const counts = new Map<string, number>();

  const server = createServer(async (request, response) => {
    try {
      const { secret, arrived } = endpoints[Number(request.url.slice(1))];
      const headers = request.headers as Record<string, string>;
      const { data: entry } = new Webhook(secret).verify(await readText(request), headers) as { data: Entry };
      const webhookId = headers["webhook-id"];
      const call = { webhookId, entry, repeats: counts.get(webhookId) ?? 0 };
      counts.set(webhookId, call.repeats + 1);
      calls.push(call);
      const status = await answer(call);
      if (status < 300) arrived.add(entry.message?.id);
      response.writeHead(status).end();
    } catch {
      response.writeHead(400).end();
    }
  });
  // A kept-alive connection that is closed just as it is reused would cost an attempt.
  server.keepAliveTimeout = 600_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  return {
    calls,
    /** Sets the participant's webhook. The set fills with the ids of the messages that arrive. */
    async subscribe(client: ConstellationClient) {
      const endpoint = { secret: "", arrived: new Set<string>() };
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${endpoints.push(endpoint) - 1}`;
      endpoint.secret = (await client.setWebhook({ url })).secret;
      return endpoint.arrived;
    },
  };
}
