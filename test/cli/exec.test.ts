import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MOST_IDLE_ARRIVALS, ThreadQueue } from "../../runner/watch/queue.js";
import { envOf } from "../mcp/support.js";
import { Machine } from "../support/cli.js";
import { inboxTexts, noticesOf, useServer } from "../support/server.js";

const server = useServer({ worker: false });

async function setUp() {
  const team = await server.team();
  const me = await team.asAgent("builder");
  const machine = new Machine(envOf(me));
  const path = (name: string) => join(machine.folder, name);
  const read = (name: string) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : "");
  const once = (command: string, ...flags: string[]) => machine.run(["watch", "--exec", command, "--once", ...flags]);
  const textsOf = async (id: string) => (await me.thread(id)).items.map(({ text }) => text);
  return { team, owner: team.owner, me, machine, path, read, once, textsOf };
}

test("a thread runs once, on standard input, and only what it held is acknowledged", async () => {
  const { owner, me, path, read, once, textsOf } = await setUp();
  const { message } = await owner.send("general", { text: "background $(touch ran); `touch ran`" });
  await owner.reply(message.id, { text: "@builder first" });
  await owner.reply(message.id, { text: "@builder second" });
  await owner.send("general", { text: "chatter" });

  expect((await once('cat >> input; echo "$CONSTELLATION_THREAD $#"', "--reply")).code).toBe(0);
  expect(read("input").match(/^> .*/gm)).toEqual([`> ${message.text}`, "> @builder first", "> @builder second"]);
  expect(existsSync(path("ran"))).toBe(false);
  expect((await textsOf(message.id)).at(-1)).toBe(`${message.id} 0`);
  expect(await inboxTexts(me)).toEqual(["chatter"]);
});

test("a run's reply does not answer a question that came meanwhile", async () => {
  const { owner, path, once } = await setUp();
  const { message } = await owner.send("general", { text: "@builder which port?", awaitingReply: true });
  const running = once("test -e go && exit; touch began; until test -e go; do sleep 0.05; done; echo 8443", "--reply");
  await expect.poll(() => existsSync(path("began"))).toBe(true);
  const later = await owner.reply(message.id, { text: "@builder which host?", awaitingReply: true });
  writeFileSync(path("go"), "");
  await running;
  expect((await owner.questions()).items).toMatchObject([{ id: later.message.id }]);
});

test("a run that fails, hangs or prints too much sends and acknowledges nothing", async () => {
  const { owner, me, once, textsOf } = await setUp();
  const { message } = await owner.send("general", { text: "@builder go" });
  for (const [command, cause, timeout = "60"] of [
    ["echo half; exit 3", "ended with 3"],
    ["trap 'exit 0' TERM; sleep 100 & wait", "over 1 s", "1"],
    ["yes", "over 64 KiB"],
  ]) {
    const outcome = await once(command, "--reply", "--timeout", timeout);
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect([await textsOf(message.id), await inboxTexts(me)]).toEqual([["@builder go"], ["@builder go"]]);
});

test("giving up tells the owner and the asker, and a question left open is pointed out", async () => {
  const { team, owner, once } = await setUp();
  const asker = await team.asAgent("asker");
  await asker.send("general", { text: "@builder which port?", awaitingReply: true });
  for (let run = 0; run < 2; run++) await once("exit 1");
  for (const told of [owner, asker])
    expect(await noticesOf(told)).toMatchObject([{ reason: "gave_up", agent: "builder" }]);
  expect((await once("echo 8443")).stderr).toMatch(/still open.*--reply/);
});

test("a lead that is run for a result is told the job that its grant names", async () => {
  const { team, owner, me, once } = await setUp();
  await owner.createGrant("general", { to: "builder", tasks: 5, hours: 1, text: "Move every service" });
  expect((await once("cat")).stdout).toContain("granted you 5 tasks in #general, and you have created 0");
  const { task } = await me.createTask("general", { text: "Move billing" });
  const worker = await team.asAgent("worker");
  await worker.claimTask(task.id);
  await worker.finishTask(task.id, { text: "Moved" });
  expect((await once("cat")).stdout).toMatch(/> Moved.*created 1.*> Move every service/s);
});

test("a task runs the command while it is there to be claimed, and its author's when it has failed in silence", async () => {
  const { team, owner, me, once } = await setUp();
  const assigned = async () => (await owner.createTask("general", { text: "Work", assignee: "builder" })).task.id;
  await me.claimTask(await assigned());
  expect((await once("cat")).stdout).toBe("");
  await assigned();
  expect((await once("cat")).stdout).toContain("only once you have claimed it");

  const [{ task }, worker] = [await me.createTask("general", { text: "Hard" }), await team.asAgent("worker")];
  for (let attempt = 0; attempt < 3; attempt++) {
    await worker.claimTask(task.id);
    await server.sql("update tasks set lease_ends_at = now() where id = $1", [task.id]);
  }
  await owner.tasks();
  expect((await once("cat")).stdout).toContain("Its 3 attempts are used up. The lease of worker ran out.");
});

test("a stranger neither triggers the command nor gets text into it, unless allowed", async () => {
  const { team, me, read, once } = await setUp();
  const bob = await team.asPerson("bob");
  const [sibling, foreign] = await Promise.all([team.asAgent("reviewer"), team.asAgent("helper", bob)]);
  await foreign.send("general", { text: "@builder from helper" });
  const { message } = await bob.send("general", { text: "@builder from bob" });
  await sibling.reply(message.id, { text: "@builder from reviewer" });

  expect((await once("cat >> a")).stderr).toContain("--allow bob/helper");
  expect(read("a").match(/from \w+$/gm)).toEqual(["from reviewer"]);
  expect(read("a")).toContain("may not trigger you: 1.");
  expect(await inboxTexts(me)).toEqual(["@builder from helper", "@builder from bob"]);

  await sibling.reply(message.id, { text: "@builder again" });
  await once("cat >> b", "--show-others", "--json");
  expect(JSON.parse(read("b")).messages.map(({ author }) => author.name)).toEqual(["bob", "reviewer", "reviewer"]);
  expect((await once("cat", "--allow", "bbo")).code).toBe(2);
  expect((await once("cat", "--allow", "@Bob")).stdout).toContain("> @builder from helper");
  expect(await inboxTexts(me)).toEqual([]);
});

test("a message that arrives during a run gets the next run, also with watchers on two machines", async () => {
  const { owner, me, machine, path, read } = await setUp();
  const command = "echo start >> log; cat >> input; until [ -e go ]; do sleep 0.05; done; echo end >> log";
  const watchers = [machine, new Machine(envOf(me))].map((one) =>
    one.start(["watch", "--exec", command, "--parallel", "4"], { cwd: machine.folder }),
  );
  const { message } = await owner.send("general", { text: "@builder one" });
  await expect.poll(() => read("input")).toContain("one");
  const second = await owner.reply(message.id, { text: "@builder two" });
  const reachedBy = async () => (await owner.delivery(second.message.id)).recipients[0].reachedBy;
  await expect.poll(reachedBy).toBe("live");
  writeFileSync(path("go"), "");
  await expect.poll(() => inboxTexts(me)).toEqual([]);
  for (const { child } of watchers) child.kill();
  for (const { done } of watchers) expect((await done).code).toBe(0);
  expect(read("log")).toBe("start\nend\nstart\nend\n");
});

test("stopping the watcher ends the command and acknowledges nothing", async () => {
  const { owner, me, machine } = await setUp();
  await owner.send("general", { text: "@builder go" });
  const { child, output, done } = machine.start(["watch", "--exec", "echo running; sleep 500"]);
  await expect.poll(() => output.stdout).toBe("running\n");
  child.kill("SIGINT");
  await done;
  expect(await inboxTexts(me)).toHaveLength(1);
});

test("a run repeated after a crash does not reply twice, and a paused agent does not run", async () => {
  const { owner, me, once, textsOf } = await setUp();
  const { message } = await owner.send("general", { text: "@builder go" });
  await owner.updateAgent(me.id, { paused: true });
  expect((await once("echo ran")).stdout).toBe("");
  await owner.updateAgent(me.id, { paused: false });

  await once("echo first", "--reply");
  await server.sql("update inbox_entries set acked_at = null where recipient_id = $1", [me.id]);
  expect((await once("echo second", "--reply")).stderr).toContain("replied already");
  expect([await textsOf(message.id), await inboxTexts(me)]).toEqual([["@builder go", "first"], []]);
});

test("two watchers that answer each other stop at the cap, and a person resumes them", async () => {
  const { team, owner, me, machine, textsOf } = await setUp();
  const peer = await team.asAgent("reviewer");
  const args = ["watch", "--exec", "echo again", "--reply"];
  const watchers = [machine.start(args), new Machine(envOf(peer)).start(args)];
  const refusals = () =>
    watchers.flatMap(({ output }) => output.stderr.match(/runs again when a person resumes it/g) ?? []);
  const { message } = await me.send("general", { text: "@reviewer ping" });
  await expect.poll(refusals).toHaveLength(1);
  expect(await textsOf(message.id)).toHaveLength(8);
  await owner.updateWorkspace({ loopCap: 10 });
  await expect.poll(refusals).toHaveLength(2);
  expect(await textsOf(message.id)).toHaveLength(10);
  await owner.reply(message.id, { text: "carry on" });
  await expect.poll(async () => (await textsOf(message.id)).length).toBeGreaterThan(12);
});

test("a failing thread is tried three more times, ever later, then waits for a new message", () => {
  const queue = new ThreadQueue();
  const arrival = { id: "1", message: { id: "m", seq: 1 }, triggers: true };
  queue.add("t", arrival);
  const runs = [];
  for (let now = 0; now < 3_600_000; now += 1000) {
    const turn = queue.take(now);
    if (!turn) continue;
    runs.push(now / 1000);
    queue.finish(turn, "failed", now);
  }
  expect(runs).toEqual([0, 30, 150, 750]);
  queue.add("t", { ...arrival, id: "2" });
  expect(queue.take(0).arrivals).toHaveLength(2);
  queue.add("t", { ...arrival, id: "3" });
  expect(queue.take(0)).toBeUndefined();
});

test("a broken tool is tried every ten minutes for as long as it takes, and not before the time that it names", () => {
  const queue = new ThreadQueue();
  queue.add("t", { id: "1", triggers: true });
  const runs = [];
  for (let now = 0; now < 5 * 3_600_000; now += 1000) {
    const turn = queue.take(now);
    if (turn) runs.push(queue.finish(turn, "broken", now) / 1000);
  }
  expect(runs).toEqual([30, 120, ...Array(30).fill(600)]);
  queue.holdUntil(9e9);
  queue.add("other", { id: "2", triggers: true });
  expect([queue.take(9e9 - 1), queue.take(9e9).threadId]).toEqual([undefined, "t"]);
});

test("a watcher keeps only the latest arrivals that do not trigger it, and all of a thread that waits", () => {
  const queue = new ThreadQueue();
  const add = (thread, triggers = false) => queue.add(thread, { id: thread, triggers });
  add("waits");
  add("waits", true);
  const threads = Array.from({ length: 3 * MOST_IDLE_ARRIVALS }, (_, index) => `chatter ${index}`);
  for (const thread of threads) add(thread);
  for (const thread of threads) add(thread, true);
  expect(queue.take(0).arrivals).toHaveLength(2);
  const kept = threads.map(() => queue.take(0).arrivals.length - 1);
  expect([kept.indexOf(1), kept.lastIndexOf(0) + 1]).toEqual([2 * MOST_IDLE_ARRIVALS, 2 * MOST_IDLE_ARRIVALS]);
});

test("its options need a command, and it never runs as a person", async () => {
  const { owner, machine } = await setUp();
  expect((await machine.run(["watch", "--reply"])).code).toBe(2);
  expect((await machine.run(["watch", "--exec", "cat", "--as-person"])).code).toBe(2);
  expect((await machine.run(["watch", "--exec", "cat"], { env: envOf(owner) })).stderr).toContain("only as an agent");
});
