import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import { type Floors, REST_MS, TEXT } from "../floors.js";
import { figure, median, p50, rateOf, report, timeOf } from "../measure.js";
import { cliOf, type Rig, type Server } from "../rig.js";

const SAMPLES = 150;
const IDLE_CONNECTIONS = 2000;
const IDLE_SECONDS = 15;

/** Send until the recipient's stream has it, on an idle server. */
export async function live(rig: Rig, floors: Floors): Promise<void> {
  const { baseline, ours } = floors;
  ours.liveMs = await rig.withServer(async (server) => {
    const pair = await warmPair(server);
    return baseline ? rig.withServer((other) => sendInTurns(pair, other), cliOf(baseline)) : sendUntilReceived(pair);
  });
  report({
    work: "Send until a live connection has it, p50",
    unit: "ms",
    measured: ours.liveMs,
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

/** The p50 for one pair. `between` runs before each of its sends. */
function sendUntilReceived(pair: Pair, between?: () => Promise<void>): Promise<number> {
  return whileWatching(pair, (timeSend) =>
    p50(SAMPLES, REST_MS, async () => {
      await between?.();
      return timeSend();
    }),
  );
}

async function whileWatching(
  { sender, recipient }: Pair,
  measure: (timeSend: () => Promise<number>) => Promise<number>,
): Promise<number> {
  const entries = recipient.watch();
  const ms = await measure(async () => {
    const received = timeOf(() => entries.next());
    await sender.send("general", { text: TEXT });
    return received;
  });
  await entries.return(undefined);
  await recipient.markRead("general");
  return ms;
}

/** The two servers take turns send by send, since the machine's speed changes by more than they differ. */
async function sendInTurns(pair: Pair, baseline: Server): Promise<number> {
  const theirs: number[] = [];
  const measured = await whileWatching(await warmPair(baseline), (timeSend) =>
    sendUntilReceived(pair, async () => {
      theirs.push(await timeSend());
      await delay(REST_MS);
    }),
  );
  report({ work: "Our liveMs", unit: "ms", measured, floor: median(theirs.slice(-SAMPLES)), against: "the baseline" });
  return measured;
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
