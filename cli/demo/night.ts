import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { count } from "../output/format.js";
import { type Agent, hire, readInbox, show, type Tell } from "./stage.js";

const CHANNEL = "migration";
const TASKS = 40;
const DIES_AT = 13;
const ASKS_AT = 27;
const WAIT_SECONDS = 30;

/** A lead sends each task after reading the last result. One worker dies in the middle of one, and one asks for an approval. */
export async function playNight(owner: ConstellationClient, tell: Tell): Promise<void> {
  await tell({ kind: "scene", text: "A night's work: one grant, a lead and three workers" });
  await owner.createChannel({ name: CHANNEL });
  const lead = await hire(owner, "scripted-lead", [CHANNEL]);
  const workers: Agent[] = [];
  for (const name of ["a", "b", "c"]) workers.push(await hire(owner, `scripted-worker-${name}`, [CHANNEL]));
  const text = `Move the ${TASKS} tables to the new database, one task each.`;
  await show(tell, owner.createGrant(CHANNEL, { to: lead.name, tasks: TASKS, hours: 12, text }));

  for (let number = 1; number <= TASKS; number++) {
    await readInbox(lead);
    const { message } = await lead.client.createTask(CHANNEL, { text: `Move table ${number}` });
    if (number === DIES_AT) await die(workers.pop() as Agent, tell);
    const worker = workers[number % workers.length] as Agent;
    const task = await take(worker);
    if (number === DIES_AT)
      await tell({ kind: "remark", text: `Its lease runs out, and ${worker.display} takes the task.` });
    if (number === ASKS_AT) await askApproval(owner, worker, task, tell);
    const result = await worker.client.finishTask(task.id, { text: `Table ${number} is moved.` });
    if (number > 1) continue;
    for (const shown of [message, result.message]) await tell({ kind: "message", message: shown });
    await tell({ kind: "remark", text: "The lead reads each result, then sends the next task." });
  }

  const done = await allPages((page) => owner.tasks({ ...page, channel: CHANNEL, state: "done" }));
  const { refusals } = await owner.digest({ channel: CHANNEL });
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  await tell({ kind: "remark", text: `${count(done.length, "task")} done, ${count(refused, "message")} refused.` });
  await readInbox(lead);
  const extra = await lead.client.createTask(CHANNEL, { text: "Drop the old database" });
  await tell({ kind: "message", message: extra.message });
  await tell({
    kind: "remark",
    text: `The grant is used up, so this task counts to the loop cap: ${extra.hopsRemaining} hops remain.`,
  });
}

async function take({ client, name }: Agent, leaseSeconds?: number): Promise<Task> {
  const task = await client.waitForTask(WAIT_SECONDS, { channel: CHANNEL, leaseSeconds });
  if (!task) throw new Error(`No task reached ${name} in ${WAIT_SECONDS} seconds.`);
  return task;
}

async function die(worker: Agent, tell: Tell): Promise<void> {
  const { title } = await take(worker, 1);
  await tell({ kind: "remark", text: `${worker.display} claims "${title}", and is never heard of again.` });
}

async function askApproval(owner: ConstellationClient, worker: Agent, task: Task, tell: Tell): Promise<void> {
  const text = `@${(await owner.me()).name} this table has a column that nothing reads. May I leave it behind?`;
  const approval = await show(tell, worker.client.reply(task.id, { text, approval: true }));
  await show(tell, owner.reply(approval.id, { verdict: "approved", text: "Yes, leave it." }));
  await worker.client.waitForAnswer(approval, WAIT_SECONDS);
}
