import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Floors, REST_MS, TEXT } from "../floors.js";
import { crowd, highestSustained, SENDERS } from "../load.js";
import { figure, median, p50, rateOf, report, timeOf } from "../measure.js";
import type { Rig } from "../rig.js";

const BUSY_SENDERS = 12;
const FAILING = "/failing";

/** Runs `work` beside a receiver that answers at once, and emits each call's path. */
async function withReceiver(work: (url: string, calls: EventEmitter) => Promise<void>): Promise<void> {
  const calls = new EventEmitter();
  const receiver = createServer((request, response) => {
    response.writeHead(request.resume().url === FAILING ? 500 : 204).end();
    calls.emit(request.url ?? "");
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  await work(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}`, calls).finally(() => receiver.close());
}

export function webhooks(rig: Rig, { workflowsPerSecond: floor }: Floors): Promise<void> {
  return rig.withServer((server) =>
    withReceiver(async (url, calls) => {
      let owed = 0;
      calls.on("/", () => owed--);
      const sendOne = await crowd(server, url);
      const send = (index: number): Promise<unknown> => sendOne(index).then(() => owed++);
      await rateOf(1000, SENDERS, send);
      const rates = [2.1, 3, 4, 5].map((share) => share * floor);
      const measured = await highestSustained(rates, send, server);
      await server.caughtUp();
      if (owed !== 0) throw new Error(`The webhook was called ${owed} times too few`);
      const work = "Sustained sends to a healthy webhook";
      report({ work, unit: "a second", measured, floor, against: "the workflow floor", atLeast: 2 });
    }),
  );
}

/** From an urgent send until its webhook is called: idle, and while another workspace sends as fast as it can. */
export function urgent(rig: Rig): Promise<void> {
  return rig.withServer((server) =>
    withReceiver(async (url, calls) => {
      const owner = await server.workspace();
      const [token] = await server.agents(owner, 1, () => ["general"]);
      await server.client(token).setWebhook({ url: `${url}/urgent` });
      async function untilCalled(): Promise<number> {
        const called = timeOf(() => once(calls, "/urgent"));
        await owner.send("general", { text: TEXT, urgent: true });
        return called;
      }
      const floor = await p50(60, 2 * REST_MS, untilCalled);

      for (const [health, path] of Object.entries({ healthy: "/", failing: FAILING })) {
        const send = await crowd(server, url + path);
        const samples: number[] = [];
        let sampling = true;
        const sending = rateOf(BUSY_SENDERS, BUSY_SENDERS, async (first) => {
          for (let index = first; sampling; index += BUSY_SENDERS) await send(index);
        });
        await p50(30, 400, () => untilCalled().then((ms) => samples.push(ms)));
        sampling = false;
        await sending;
        const work = `An urgent message's webhook beside a burst to ${health} webhooks, p50`;
        report({ work, unit: "ms", measured: median(samples), floor, against: "idle", atMost: 5 });
        console.log(`  the slowest of ${samples.length} took ${figure(Math.max(...samples))} ms`);
      }
    }),
  );
}
