import { expect, test } from "vitest";
import { CALLS_FOR_HELP, TASK_MESSAGES } from "../../domain/hops.js";
import { chance } from "../faults/random.js";
import { useServer } from "../support/server.js";
import { crew } from "./support.js";

const server = useServer({ worker: false });

const UNATTENDED = 6;
const IDLE_STEPS = 120;

// The bound that docs/architecture.md#the-bound-on-messages states.
const boundFor = (agents: number, personMessages: number, wantedTasks: number) =>
  (agents * UNATTENDED + personMessages) * (2 * agents + 5) +
  (2 * TASK_MESSAGES + 4) * wantedTasks +
  2 * CALLS_FOR_HELP * agents;

test.each([
  { seed: 1, granted: 0 },
  { seed: 2, granted: 0 },
  { seed: 3, granted: 1 },
])("agents that use every means fall silent within the bound (seed $seed)", async ({ seed, granted }) => {
  const { team, ada, lead, one, two, lapse } = await crew(server);
  const agents = [lead, one, two];
  await ada.updateWorkspace({ unattendedLimit: UNATTENDED });
  const start = await (granted
    ? ada.createGrant("general", { to: "lead", tasks: granted, hours: 1, text: "Go" })
    : ada.send("general", { text: "Go" }));
  const threads = [start.message.id];
  const tasks = [(await lead.createTask("general", { text: "@all begin" })).task.id];
  let step = 0;
  const pick = (what: string, choices) => choices[Math.floor(chance(seed, what, step) * choices.length)];
  const text = () => pick("text", ["plain", "@all", "@ada help", "@lead go", "@one go", "@two @ada go"]);
  const draft = () => ({ text: text(), ...pick("draft", [{}, {}, { awaitingReply: true }, { approval: true }]) });
  const task = () => pick("task", tasks);
  const holding = (end) => async (agent) => end(agent, (await agent.claimTask(task())).id);
  const means = [
    (agent) => agent.send("general", draft()),
    (agent) => agent.reply(pick("thread", threads), draft()),
    (agent) => agent.reply(task(), draft()),
    (agent) => agent.sendDirect([pick("to", ["lead", "one", "two", "ada"])], draft()),
    (agent) => agent.createTask("general", { text: text(), assignee: pick("assignee", [undefined, "one"]) }),
    (agent) => agent.reopenTask(task(), { text: text() }),
    (agent) => agent.replyWithBundle(task(), { title: text(), files: [{ path: "a", content: "a" }] }),
    holding((agent, id) => agent.finishTask(id, { text: text() })),
    holding((agent, id) => agent.failTask(id, { text: text() })),
    holding((agent, id) => agent.releaseTask(id)),
    holding((_, id) => lapse(id)),
    // Slow enough for every cause to lapse.
    () => server.sql("update inbox_entries set cue_at = cue_at - interval '1 hour' where workspace_id = $1", [team.id]),
  ];

  const bound = boundFor(agents.length, 1, granted);
  for (const agent of agents) await agent.inbox();
  let stored = 1;
  for (let idle = 0; idle < IDLE_STEPS && stored <= bound; step++, idle++) {
    const receipt = await pick(
      "means",
      means,
    )(pick("agent", agents)).catch((error) => void expect(error.status).toBeLessThan(500));
    if (!receipt?.message) continue;
    [stored, idle] = [stored + 1, 0];
    if (receipt.message.threadId === receipt.message.id) (receipt.task ? tasks : threads).push(receipt.message.id);
  }
  expect(stored).toBeGreaterThan(agents.length * UNATTENDED);
  expect(stored).toBeLessThanOrEqual(bound);
});

// The backstop alone gives the bound above. Here it is out of reach.
test.each([
  { seed: 1, loopCap: 8 },
  { seed: 2, loopCap: 8 },
  { seed: 3, loopCap: 21 },
])("agents that pass work on by every means stop at the cap of $loopCap (seed $seed)", async ({ seed, loopCap }) => {
  const { ada, lead, one, two } = await crew(server);
  const agents = [lead, one, two];
  await ada.updateWorkspace({ loopCap, unattendedLimit: 1_000_000 });
  await ada.createChannel({ name: "side" });
  for (const agent of agents) await agent.join("side");
  let { message } = await lead.send("general", { text: "@one go" });
  const means = [
    (agent, to) => agent.send("general", { text: `@${to} go` }),
    (agent, to) => agent.send("side", { text: `@${to} will you?`, awaitingReply: true }),
    (agent, to) => agent.reply(message.id, { text: `@${to} go` }),
    (agent, to) => agent.sendDirect([to], { text: "go" }),
    (agent, to) => agent.createTask("side", { text: "go", assignee: to }),
    (agent, to) => agent.replyWithBundle(message.id, { title: `@${to} go`, files: [{ path: "a", content: "a" }] }),
  ];

  let sent = 1;
  for (let [holder, sender] = [one, lead]; sent <= 2 * loopCap; sent++) {
    const third = agents.find((agent) => agent !== holder && agent !== sender);
    const next = message.direct || chance(seed, "next", sent) < 0.5 ? sender : third;
    const passOn = means[Math.floor(chance(seed, "means", sent) * means.length)];
    await holder.inbox();
    const receipt = await passOn(holder, next.name).catch((error) => void expect(error.code).toBe("loop_cap"));
    if (!receipt) break;
    [message, holder, sender] = [receipt.message, next, holder];
  }
  expect(sent).toBe(loopCap);
});
