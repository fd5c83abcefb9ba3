import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import { besideBaseline } from "../baseline.js";
import { type Floors, REST_MS, TEXT } from "../floors.js";
import { figure, p50, rateOf, report } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const IDLE_CONNECTIONS = 2000;
const IDLE_SECONDS = 15;

/** Send until the recipient's stream has it, on an idle server. */
export async function live(rig: Rig, floors: Floors): Promise<void> {
  report({
    work: "Send until a live connection has it, p50",
    unit: "ms",
    measured: await besideBaseline(rig, floors, "liveMs", async (server) => sendUntilReceived(await warmPair(server))),
    floor: floors.insertMs + floors.workflowMs,
    against: "insert + workflow",
    atMost: 1.25,
  });
}

/** The same beside many idle streams. */
export function streams(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const pair = await warmPair(server);
    const alone = await sendUntilReceived(pair);
    const stop = await openIdleStreams(server, pair.owner);
    const crowded = await sendUntilReceived(pair);
    stop();
    report({
      work: "A live send beside 2,000 idle connections",
      unit: "ms",
      measured: crowded,
      floor: alone,
      against: "without them",
      atMost: 1.5,
    });
  });
}

type Pair = Record<"owner" | "sender" | "recipient", ConstellationClient>;

async function warmPair(server: Server): Promise<Pair> {
  const owner = await server.workspace();
  const tokens = await server.agents(owner, 2, () => ["general"]);
  const [sender, recipient] = [server.client(tokens[0]), server.client(tokens[1])];
  // The floors are measured with their code warm too.
  await rateOf(400, 2, () => sender.send("general", { text: TEXT }));
  await server.caughtUp();
  await recipient.markRead("general");
  return { owner, sender, recipient };
}

async function sendUntilReceived({ sender, recipient }: Pair): Promise<number> {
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
