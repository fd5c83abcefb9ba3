import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import { LIMITS } from "../../domain/limits.js";
import { TEXT } from "../floors.js";
import { figure, median, rateOf, report, timeOf } from "../measure.js";
import { processorMs } from "../processes.js";
import type { Rig, Server } from "../rig.js";

const MODULES = 10;
const TASKS = 300;
const ROUNDS = 3;
const DEPENDANTS = 10_000;
/** Long enough for a hundred long polls to begin. */
const SETTLE_MS = 2000;

/** Tasks in ten modules, so that ten can run at once, done by 10 workers and by 100. The two take turns. */
export function workers(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const all = await agentsIn(server, owner, 100, "general");
    const [few, many]: [number[], number[]] = [[], []];
    await tasksPerSecond(server, owner, all.slice(0, MODULES));
    for (let round = 0; round < ROUNDS; round++) {
      few.push(await tasksPerSecond(server, owner, all.slice(0, MODULES)));
      many.push(await tasksPerSecond(server, owner, all));
    }
    const work = "Tasks of four globs, with 100 workers";
    report({ work, unit: "a second", measured: median(many), floor: median(few), against: "10 workers", atLeast: 1 });
  });
}

async function tasksPerSecond(
  server: Server,
  owner: ConstellationClient,
  team: ConstellationClient[],
): Promise<number> {
  const { task: start } = await owner.createTask("general", { text: TEXT });
  await owner.claimTask(start.id);
  await rateOf(TASKS, 4, (index) => {
    const name = `module-${index % MODULES}`;
    const paths = [`src/${name}/**`, `test/${name}/**/*.test.ts`, `docs/${name}.md`, `config/${name}.*`];
    return owner.createTask("general", { text: TEXT, paths, dependsOn: [start.id] });
  });
  await server.caughtUp();
  const finished = new AbortController();
  let left = TASKS;
  const working = workUntil(finished.signal, team, () => --left === 0 && finished.abort());
  await delay(SETTLE_MS);
  return TASKS / ((await timeOf(() => Promise.all([owner.finishTask(start.id, { text: "Go" }), working]))) / 1000);
}

/** What a task costs the server and Postgres, with and without 99 workers that wait in another channel. */
export function waiting(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    await owner.createChannel({ name: "elsewhere" });
    const worker = server.client((await server.agents(owner, 1, () => ["general"]))[0]);
    const idlers = await agentsIn(server, owner, 99, "elsewhere");
    const spent = (): number => processorMs(server.process.pid ?? 0) + processorMs(rig.pids.Postgres);
    async function msPerTask(others: ConstellationClient[]): Promise<number> {
      const finished = new AbortController();
      const idling = workUntil(finished.signal, others, () => {});
      await delay(SETTLE_MS);
      const before = spent();
      await rateOf(TASKS / 3, 1, async () => {
        const { task } = await owner.createTask("general", { text: TEXT });
        await worker.nextTask();
        await worker.finishTask(task.id, { text: "Done" });
      });
      await server.caughtUp();
      const ms = spent() - before;
      finished.abort();
      await idling;
      return ms / (TASKS / 3);
    }

    const [alone, crowded]: [number[], number[]] = [[], []];
    await msPerTask([]);
    for (let round = 0; round < ROUNDS; round++) {
      alone.push(await msPerTask([]));
      crowded.push(await msPerTask(idlers));
    }
    const work = "Processor time for a task, with 99 workers waiting in another channel";
    report({ work, unit: "ms", measured: median(crowded), floor: median(alone), against: "none", atMost: 1.3 });
  });
}

/** A `done` that calls 10,000 tasks' assignees, while another worker keeps renewing its own claim. Any refusal ends the run. */
export function dependants(rig: Rig): Promise<void> {
  return rig.withServer(async (server) => {
    const owner = await server.workspace();
    const team = await agentsIn(server, owner, 10, "general");
    const names = await Promise.all(team.map(async (agent) => (await agent.me()).name));
    const [first, other] = [await claimed(owner), await claimed(owner)];
    for (const assignee of names) await owner.createTask("general", { text: TEXT, dependsOn: [first], assignee });
    await copyBlocked(server, DEPENDANTS / names.length - 1);
    await server.caughtUp();

    let [doneMs, slowest] = [0, 0];
    const finishing = timeOf(() => owner.finishTask(first, { text: "Done" })).then((ms) => {
      doneMs = ms;
    });
    const renewing = async (): Promise<void> => {
      while (doneMs === 0) slowest = Math.max(slowest, await timeOf(() => owner.renewTask(other)));
    };
    await Promise.all([finishing, renewing()]);
    const told = await server.count("select count(*) from notices where reason = 'task_ready'");
    console.log(
      `A done with ${DEPENDANTS} assigned dependants: ${figure(doneMs)} ms, ${told} notices; ` +
        `the slowest task call meanwhile: ${figure(slowest)} ms`,
    );
  });
}

/** Copies each blocked task and its message. Through the API, their workflows would take many minutes. */
async function copyBlocked({ db }: Server, times: number): Promise<void> {
  await db.query(`begin; set local session_replication_role = replica;
    create temporary table copies on commit drop as
      select t, t.id || n as id, -row_number() over () as position from tasks t, generate_series(1, ${times}) n where state = 'blocked';
    insert into messages overriding system value
      select (jsonb_populate_record(m, jsonb_build_object('id', c.id, 'thread_id', c.id, 'position', c.position, 'seq', c.position))).*
      from copies c join messages m on m.id = (c.t).id;
    insert into tasks overriding system value
      select (jsonb_populate_record(t, jsonb_build_object('id', id, 'position', position))).* from copies;
    commit; analyze`);
}

async function claimed(owner: ConstellationClient): Promise<string> {
  return (await owner.claimTask((await owner.createTask("general", { text: TEXT })).task.id)).id;
}

async function agentsIn(
  server: Server,
  owner: ConstellationClient,
  count: number,
  channel: string,
): Promise<ConstellationClient[]> {
  return (await server.agents(owner, count, () => [channel])).map((token) => server.client(token));
}

async function workUntil(signal: AbortSignal, team: ConstellationClient[], onDone: () => unknown): Promise<void> {
  setMaxListeners(0, signal);
  const work = async (worker: ConstellationClient): Promise<void> => {
    while (!signal.aborted) {
      const task = await worker.waitForTask(LIMITS.waitSeconds, {}, { signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (task) await worker.finishTask(task.id, { text: "Done" }).then(onDone);
    }
  };
  await Promise.all(team.map(work));
}
