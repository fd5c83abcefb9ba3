import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import { type Floors, REST_MS, TEXT } from "../floors.js";
import { figure, p50, rateOf, report } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const IDLE_CONNECTIONS = 2000;
const IDLE_SECONDS = 15;

/** Send until the recipient's stream has it: on an idle server, then beside many idle streams. */
export function live(rig: Rig, floors: Floors): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const [sender, recipient] = (await server.agents(owner, 2, () => ["general"])).map((token) => server.client(token));
    if (!sender || !recipient) return;
    // The floors are measured with their code warm too.
    await rateOf(400, 2, () => sender.send("general", { text: TEXT }));
    await server.caughtUp();
    await recipient.markRead("general");

    const alone = await sendUntilReceived(sender, recipient);
    floors.ours.liveMs = alone;
    const floor = floors.insertMs + floors.workflowMs;
    report({
      work: "Send until a live connection has it, p50",
      unit: "ms",
      measured: alone,
      floor,
      against: "insert + workflow",
      atMost: 1.25,
    });

    const stop = await openIdleStreams(server, owner);
    const crowded = await sendUntilReceived(sender, recipient);
    stop();
    report({
      work: "The same beside 2,000 idle connections",
      unit: "ms",
      measured: crowded,
      floor: alone,
      against: "without them",
      atMost: 1.5,
    });
  });
}

async function sendUntilReceived(sender: ConstellationClient, recipient: ConstellationClient): Promise<number> {
  const entries = recipient.watch();
  const ms = await p50(150, REST_MS, async () => {
    const start = performance.now();
    const received = entries.next().then(() => performance.now() - start);
    await sender.send("general", { text: TEXT });
    return received;
  });
  await entries.return(undefined);
  await recipient.markRead("general");
  return ms;
}

async function openIdleStreams(server: Server, owner: ConstellationClient): Promise<() => void> {
  const tokens = await server.agents(owner, IDLE_CONNECTIONS, () => []);
  const transactionsWhileIdle = async (): Promise<number> => {
    const committed = (): Promise<number> =>
      server.count("select xact_commit as count from pg_stat_database where datname = current_database()");
    // Postgres reports its counts up to ten seconds late.
    await delay(11_000);
    const before = await committed();
    await delay(IDLE_SECONDS * 1000);
    return ((await committed()) - before) / IDLE_SECONDS;
  };
  const without = await transactionsWhileIdle();
  const kilobytesBefore = await server.heapKilobytes();

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  await rateOf(
    IDLE_CONNECTIONS,
    8,
    (index) =>
      new Promise<void>(
        (onConnect) => void server.client(tokens[index]).watch({ signal: stop.signal, onConnect }).next(),
      ),
  );
  const withThem = await transactionsWhileIdle();
  const kilobytesEach = ((await server.heapKilobytes()) - kilobytesBefore) / IDLE_CONNECTIONS;
  report({
    work: "Heap for each of 2,000 idle connections",
    unit: "KB",
    measured: kilobytesEach,
    floor: 50,
    against: "the allowance",
    atMost: 1,
  });
  console.log(`Transactions a second while idle: ${figure(withThem)} with them, ${figure(without)} without`);
  return () => stop.abort();
}
