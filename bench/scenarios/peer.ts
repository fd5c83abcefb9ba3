import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AckPolicy, type JetStreamClient, jetstream } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import which from "which";
import { choosePorts, LOOPBACK } from "../../stack/ports.js";
import { type Floors, REST_MS, TEXT } from "../floors.js";
import { BURST, channelOf, highestSustained, SENDERS, stepsFrom } from "../load.js";
import { p50, rateOf, report, timeOf, waitUntil } from "../measure.js";
import type { Rig } from "../rig.js";

const UNITS = { liveMs: "ms", burst: "a second", sustained: "a second" };

/** NATS JetStream under the same loads, with a sync on every write, a durable consumer for each recipient and explicit acks. */
export async function peer(rig: Rig, { ours }: Floors): Promise<void> {
  const program = which.sync("nats-server", { nothrow: true });
  if (!program) return console.log("The peer was left out. Put nats-server 2.10 or later on the PATH.");
  const [port] = await choosePorts([undefined]);
  const [servers, settings] = [`${LOOPBACK}:${port}`, join(rig.folder, "nats.conf")];
  writeFileSync(settings, `listen: "${servers}"\njetstream { store_dir: "${rig.folder}", sync_interval: always }\n`);
  const child = spawn(program, ["--config", settings], { stdio: "ignore" });
  process.once("exit", () => child.kill());
  const connection = await connect({ servers, waitOnFirstConnect: true, reconnectTimeWait: 200 });
  try {
    const stream = jetstream(connection, { timeout: 60_000 });
    const theirs = { liveMs: await live(stream), ...(await throughput(stream, ours.sustained !== undefined)) };
    const against = `NATS JetStream ${connection.info?.version}`;
    for (const name of ["liveMs", "burst", "sustained"] as const) {
      const [measured, floor] = [ours[name], theirs[name]];
      if (measured && floor) report({ work: `Our ${name}`, unit: UNITS[name], measured, floor, against });
    }
  } finally {
    await connection.close();
    child.kill();
    await once(child, "exit");
  }
}

/** Makes a stream with one consumer for each subject given. What it returns has them all read and acknowledge. */
async function prepare(
  client: JetStreamClient,
  name: string,
  subjects: string[],
): Promise<(onMessage: () => void) => Promise<void>> {
  const { streams, consumers } = await client.jetstreamManager();
  await streams.add({ name, subjects: [`${name}.*`] });
  for (const [index, subject] of subjects.entries()) {
    await consumers.add(name, {
      durable_name: `c${index}`,
      filter_subject: `${name}.${subject}`,
      ack_policy: AckPolicy.Explicit,
    });
  }
  return async (onMessage) => {
    for (const index of subjects.keys()) {
      const consumer = await client.consumers.get(name, `c${index}`);
      await consumer.consume({
        callback(message) {
          onMessage();
          message.ack();
        },
      });
    }
  };
}

async function live(client: JetStreamClient): Promise<number> {
  const arrivals = new EventEmitter();
  await (await prepare(client, "live", ["general"]))(() => arrivals.emit("message"));
  return p50(150, REST_MS, async () => {
    const received = timeOf(() => once(arrivals, "message"));
    await client.publish("live.general", TEXT);
    return received;
  });
}

async function throughput(client: JetStreamClient, alsoPaced: boolean): Promise<{ burst: number; sustained?: number }> {
  const startReading = await prepare(
    client,
    "load",
    Array.from({ length: SENDERS }, (_, index) => channelOf(index)),
  );
  const send = (index: number): Promise<unknown> => client.publish(`load.${channelOf(index)}`, `${index} ${TEXT}`);
  const burst = await rateOf(BURST, SENDERS, send);
  if (!alsoPaced) return { burst };

  await startReading(() => {});
  const { consumers } = await client.jetstreamManager();
  async function outboxDepth(): Promise<number> {
    const all = await consumers.list("load").next();
    // Four consumers take each message.
    return all.reduce((sum, one) => sum + one.num_pending + one.num_ack_pending, 0) / 4;
  }
  const caughtUp = (): Promise<void> =>
    waitUntil("the consumers", 600_000, async () => (await outboxDepth()) === 0, 250);
  return { burst, sustained: await highestSustained(stepsFrom(burst), send, { outboxDepth, caughtUp }) };
}
