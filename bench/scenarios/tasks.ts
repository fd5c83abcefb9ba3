import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import { REST_MS, TEXT } from "../floors.js";
import { median, rateOf, report, timeOf } from "../measure.js";
import type { Rig, Server } from "../rig.js";

const SAMPLES = 100;
const FINISHED = 100_000;

/** A claim against a send, and a waiting worker's task against a live message. The two of each pair take turns. */
export function tasks(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const worker = server.client((await server.agents(owner, 1, () => ["general"]))[0]);
    await rateOf(200, 2, async () => {
      await owner.send("general", { text: TEXT });
      await owner.createTask("general", { text: TEXT });
      await finish(worker, (await worker.nextTask()).task?.id);
    });
    await server.caughtUp();
    await worker.markRead("general");

    await claimAgainstSend("Claiming the next task, p50", owner, worker);
    await wakeAgainstLive(owner, worker);
    await seedFinished(server);
    await claimAgainstSend("The same with 100,000 finished tasks", owner, worker);
  });
}

async function claimAgainstSend(work: string, owner: ConstellationClient, worker: ConstellationClient): Promise<void> {
  const [claims, sends]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const { task } = await owner.createTask("general", { text: TEXT });
    claims.push(await rested(() => worker.nextTask()));
    await finish(worker, task.id);
    sends.push(await rested(() => owner.send("general", { text: TEXT })));
  }
  report({ work, unit: "ms", measured: median(claims), floor: median(sends), against: "a send", atMost: 2 });
}

async function wakeAgainstLive(owner: ConstellationClient, worker: ConstellationClient): Promise<void> {
  await worker.markRead("general");
  const entries = worker.watch();
  const [woken, received]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const waiting = worker.waitForTask(60);
    woken.push(await untilArrival(waiting, () => owner.createTask("general", { text: TEXT })));
    await finish(worker, (await waiting)?.id);
    received.push(await untilArrival(entries.next(), () => owner.send("general", { text: TEXT })));
  }
  await entries.return(undefined);
  const [measured, floor] = [median(woken), median(received)];
  report({
    work: "A new task until a waiting worker holds it, p50",
    unit: "ms",
    measured,
    floor,
    against: "a live send",
    atMost: 2,
  });
}

async function untilArrival(arrival: Promise<unknown>, cause: () => Promise<unknown>): Promise<number> {
  let causing: Promise<unknown> | undefined;
  const ms = await rested(() => {
    causing = cause();
    return arrival;
  });
  await causing;
  return ms;
}

/** A task's steps leave two workflows to run. */
async function rested(work: () => Promise<unknown>): Promise<number> {
  await delay(2 * REST_MS);
  return timeOf(work);
}

async function finish(worker: ConstellationClient, id: string | undefined): Promise<void> {
  if (id) await worker.finishTask(id, { text: "Done" });
}

/** Copies of one finished task, without their messages, which no claim reads. */
async function seedFinished({ db }: Server): Promise<void> {
  await db.query(`begin; set local session_replication_role = replica;
    insert into tasks overriding system value
    select (jsonb_populate_record(t, jsonb_build_object('id', 'seed' || n, 'position', -n))).*
    from (select tasks as t from tasks where state = 'done' limit 1) one, generate_series(1, ${FINISHED}) n; commit`);
  await db.query("vacuum analyze");
  await db.query("checkpoint");
}
