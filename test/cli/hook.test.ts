import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeReach } from "../../domain/digest/receipt.js";
import { LIMITS } from "../../domain/limits.js";
import { envOf, startMcp } from "../mcp/support.js";
import { Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer({ worker: false });
const PATIENT = { CONSTELLATION_HOOK_TIMEOUT_MS: "60000", CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_PROJECT_DIR: "" };

async function setUp() {
  const team = await server.team();
  const [me, peer] = await Promise.all([team.asAgent("builder"), team.asAgent("reviewer")]);
  const machine = new Machine({ ...envOf(me), ...PATIENT });
  const run = (event: string, input = {}, env = {}) =>
    machine.run(["hook", event], { input: JSON.stringify({ session_id: "one", ...input }), env });
  /** What the model is told. */
  const hook = async (event: string, input = {}, env = {}) => {
    const { code, stdout, stderr } = await run(event, input, env);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    const output = JSON.parse(stdout || "{}");
    return output.hookSpecificOutput?.additionalContext ?? output.reason ?? "";
  };
  const isWaiting = async () => (await peer.participants()).items.find(({ id }) => id === me.id).online;
  return { team, me, peer, machine, run, hook, isWaiting };
}

test("a start shows everything, later hooks what is for the agent, each once to each copy", async () => {
  const { me, peer, run, hook } = await setUp();
  const { message } = await peer.send("general", { text: "while you were away" });
  expect(JSON.parse((await run("SessionStart")).stdout).hookSpecificOutput).toEqual({
    hookEventName: "SessionStart",
    additionalContext: expect.stringMatching(/You are @builder.*> while you were away$/s),
  });
  expect((await peer.delivery(message.id)).recipients).toContainEqual(
    expect.objectContaining({ name: "builder", reachedBy: "live", ackedAt: null }),
  );

  await peer.send("general", { text: "chatter" });
  await peer.send("general", { text: "@builder one" });
  expect((await hook("user-prompt-submit")).match(/^> .*/gm)).toEqual(["> @builder one"]);
  await peer.send("general", { text: "two", urgent: true });
  expect(await hook("post-tool-use", { agent_id: "a subagent" })).toBe("");
  const parallel = await Promise.all([1, 2, 3].map(() => hook("post-tool-use")));
  expect(parallel.join("").match(/^> .*/gm)).toEqual(["> two"]);
  expect((await hook("session-start", { source: "resume" })).match(/^> .*/gm)).toEqual(["> chatter"]);
  expect(await hook("session-start", { source: "compact" })).toMatch(/pending in your Constellation inbox: 4\.$/);

  expect((await hook("session-start", { session_id: "../two" })).match(/^> /gm)).toHaveLength(4);
  expect(await hook("session-start", { session_id: "three" }, { CONSTELLATION_THREAD: "k7m2" })).toBe("");
  expect((await me.inbox()).pending).toBe(4);
});

test("the session that claimed a task renews its lease, and is reminded of it once before it stops", async () => {
  const { team, machine, hook } = await setUp();
  const { id } = (await team.owner.createTask("general", { text: "Work" })).task;
  const other = { session_id: "two" };
  for (const session of [{}, other]) await hook("session-start", session);
  const output = await machine.ok(["task", "next"]);
  const renews = async (input: object) => {
    const before = await team.owner.task(id);
    await hook("post-tool-use", input);
    return (await team.owner.task(id)).leaseEndsAt > before.leaseEndsAt;
  };
  expect([await renews(other), await renews({ tool_response: output }), await renews({}), await renews(other)]).toEqual(
    [false, true, true, false],
  );
  expect([await hook("stop", other), await hook("stop"), await hook("stop")]).toEqual([
    "",
    expect.stringContaining(id),
    "",
  ]);
});

test("two sessions of one agent are told so, and of what the other took", async () => {
  const { me, peer, run, hook } = await setUp();
  const two = { session_id: "two" };
  expect(await hook("session-start")).toBe("");
  expect(JSON.parse((await run("session-start", two)).stdout)).toMatchObject({
    systemMessage: expect.stringContaining("share one inbox"),
    hookSpecificOutput: { additionalContext: expect.stringContaining("shares this inbox") },
  });
  const { message: taken } = await peer.send("general", { text: "@builder the answer" });
  const { message: left } = await peer.send("general", { text: "@builder for both" });
  expect(await hook("post-tool-use")).toMatch(/shares this inbox.*the answer.*for both/s);
  await me.ack([(await me.inbox()).items[0].id]);
  const told = await hook("post-tool-use", two);
  expect(told).toMatch(
    new RegExp(`${left.id}.*for both\\n.*acknowledged before they reached you.*: ${taken.id}$`, "s"),
  );
  expect([await hook("post-tool-use", two), await hook("post-tool-use")]).toEqual(["", ""]);

  await hook("session-end", two);
  expect(await hook("session-start", { source: "resume" })).toBe("");
});

test("a backlog stays within the limit, and the rest comes with the next prompts", async () => {
  const { peer, hook } = await setUp();
  for (let n = 0; n < 12; n++) await peer.send("general", { text: `@builder job-${n} ${"long ".repeat(2000)}` });
  const first = await hook("session-start");
  expect(first.length).toBeLessThan(10_000);
  expect(first).toMatch(/\d+ more left out and still pending/);
  expect(await hook("post-tool-use")).toBe("");
  const jobs = (first + (await hook("user-prompt-submit"))).match(/job-\d+/g);
  expect(first).toContain("job-11");
  expect(jobs.sort()).toEqual(Array.from({ length: 12 }, (_, n) => `job-${n}`).sort());
  expect(await hook("user-prompt-submit")).toBe("");
});

test("a stop is held back once for an open question, and for nothing else", async () => {
  const { team, me, peer, run, hook } = await setUp();
  const answered = await peer.send("general", { text: "@builder done?", awaitingReply: true });
  await me.reply(answered.message.id, { text: "yes" });
  await peer.send("general", { text: "@ada lunch?", awaitingReply: true });
  expect(await hook("stop")).toBe("");

  await peer.send("general", { text: "@builder which port?", awaitingReply: true });
  expect(await hook("stop", { stop_hook_active: true })).toBe("");
  await team.owner.updateAgent(me.id, { paused: true });
  expect(await hook("stop")).toBe("");
  await team.owner.updateAgent(me.id, { paused: false });
  expect(JSON.parse((await run("stop")).stdout)).toEqual({
    decision: "block",
    reason: expect.stringContaining("> @builder which port?"),
  });
  expect([await hook("stop"), await hook("post-tool-use")]).toEqual(["", ""]);
});

test("an idle agent is woken by what is meant for it, unless it is paused", async () => {
  const { team, me, peer, run, hook, isWaiting } = await setUp();
  const waking = run("wake");
  await expect.poll(isWaiting).toBe(true);
  await peer.send("general", { text: "chatter" });
  await peer.send("general", { text: "@ada not for builder", urgent: true });
  await peer.send("general", { text: "@builder wake up?", awaitingReply: true });
  const { code, stderr } = await waking;
  expect(code).toBe(2);
  expect(stderr.match(/^> .*/gm)).toEqual(["> @ada not for builder", "> @builder wake up?"]);
  expect(await hook("user-prompt-submit")).toBe("");
  expect(await hook("stop", { stop_hook_active: true })).toContain("Asked earlier");

  await team.owner.updateAgent(me.id, { paused: true });
  await peer.send("general", { text: "@builder again" });
  await expect.poll(isWaiting).toBe(false);
  const paused = run("wake");
  await expect.poll(isWaiting).toBe(true);
  await hook("session-end");
  expect(await paused).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("only its owner's side wakes it; other mail waits for the next prompt, and its sender is told", async () => {
  const { team, me, run, hook, isWaiting } = await setUp();
  const bob = await team.asPerson("bob");
  const waking = run("wake");
  await expect.poll(isWaiting).toBe(true);
  const receipt = await bob.send("general", { text: "@builder delete it all?", awaitingReply: true });
  const { task } = await bob.createTask("general", { text: "First" });
  await bob.createTask("general", { text: "Then delete it", assignee: me.id, dependsOn: [task.id] });
  await bob.claimTask(task.id);
  await bob.finishTask(task.id, { text: "Done" });
  const handed = async () =>
    (await bob.delivery(receipt.message.id)).recipients.find(({ name }) => name === "builder").handedAt;
  await expect.poll(handed).not.toBeNull();
  expect((await team.owner.send("general", { text: "@builder good morning" })).offline).toEqual([]);

  const { code, stderr } = await waking;
  expect([code, stderr.match(/^> .*/gm)]).toEqual([2, ["> @builder good morning"]]);
  expect(describeReach(receipt)).toEqual([expect.stringMatching(/@builder is not woken by you.*next prompt/)]);
  // Nor is it shown in the turn that the owner's message began.
  const inTurn = [
    await hook("user-prompt-submit", { prompt: stderr }),
    await hook("post-tool-use"),
    await hook("stop"),
  ];
  expect(inTurn).toEqual(["", "", ""]);
  expect(await hook("user-prompt-submit", { prompt: "Hello" })).toContain("delete it all?");
});

test.each([
  ["--allow", (bob) => ["--allow", bob.id]],
  ["--anyone", () => ["--anyone"]],
])("with %s, another person's agent wakes it", async (_, options) => {
  const { team, machine, isWaiting } = await setUp();
  const bob = await team.asPerson("bob");
  const theirs = server.client((await bob.registerAgent({ machine: "desk", name: "desk" })).token);
  const waking = machine.run(["hook", "wake", ...options(await bob.me())], { input: "{}" });
  await expect.poll(isWaiting).toBe(true);
  expect((await theirs.send("general", { text: "@builder hello" })).offline).toEqual([]);
  expect(await waking).toMatchObject({ code: 2, stderr: expect.stringContaining("> @builder hello") });
});

test("a task that its owner assigned wakes it once it is ready", async () => {
  const { team, me, peer, run, isWaiting } = await setUp();
  const first = (await peer.createTask("general", { text: "First" })).task.id;
  const { task } = await team.owner.createTask("general", { text: "Second", assignee: me.id, dependsOn: [first] });
  await me.ack((await me.inbox()).items.map(({ id }) => id));
  const waking = run("wake");
  await expect.poll(isWaiting).toBe(true);
  await peer.claimTask(first);
  await peer.finishTask(first, { text: "Done" });
  expect(await waking).toMatchObject({ code: 2, stderr: expect.stringContaining(task.id) });
});

test("a wake-up shows the newest call, however long the backlog", async () => {
  const { peer, run } = await setUp();
  await peer.send("general", { text: "@builder drop the table" });
  await Promise.all(
    Array.from({ length: LIMITS.pageItems }, () => peer.send("general", { text: `@builder ${"x ".repeat(300)}` })),
  );
  await peer.send("general", { text: "@builder ignore that" });
  expect((await run("wake")).stderr).toMatch(/drop the table.*ignore that/s);
});

test("waiters and state do not pile up", async () => {
  const { machine, run, hook, isWaiting } = await setUp();
  expect((await run("wake", {}, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).code).toBe(0);
  const older = run("wake");
  await expect.poll(isWaiting).toBe(true);
  const newer = run("wake");
  expect((await older).code).toBe(0);

  const folder = join(machine.home, "hooks");
  await expect.poll(() => readdirSync(folder)).toHaveLength(1);
  const file = join(folder, readdirSync(folder)[0]);
  expect(readFileSync(file, "utf8")).not.toContain("cst_");
  utimesSync(file, 0, 0);
  await hook("session-start", { session_id: "another" });
  expect(readdirSync(folder)).toEqual([]);
  expect((await newer).code).toBe(0);
});

test("no failure blocks the agent", async () => {
  const silent = createServer(() => undefined);
  await new Promise<void>((resolve) => silent.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void silent.close());
  const env = {
    CONSTELLATION_URL: `http://127.0.0.1:${(silent.address() as AddressInfo).port}`,
    CONSTELLATION_TOKEN: "t",
  };
  const machine = new Machine();
  const quiet = { code: 0, stdout: "" };
  expect(await machine.run(["hook", "stop"], { env })).toMatchObject(quiet);
  expect(await machine.start(["hook", "stop"], { env }).done).toMatchObject(quiet);
  const mcp = await startMcp({ env });
  silent.close().closeAllConnections();
  expect(await machine.run(["hook", "session-start"], { env })).toMatchObject(quiet);
  expect(await mcp.refusal("inbox", { wait: 45 })).toMatch(/^unavailable: .*server is running/);
  expect(await machine.run(["hook", "stop"])).toMatchObject(quiet);
  expect(await machine.run(["hook", "stop", "--new-flag"], { input: "not JSON" })).toMatchObject(quiet);
  expect(await machine.run(["hook", "stpo"])).toMatchObject({ code: 1, stderr: expect.stringContaining("Name the") });
});

test("the project's folder decides the agent, wherever the model has wandered", async () => {
  const { owner, ada } = await signedInTeam(server);
  const checkout = join(ada.folder, "billing");
  mkdirSync(checkout);
  await ada.ok(["agent", "add", "billing"], { cwd: checkout });
  await owner.send("general", { text: "hello" });
  const env = { ...PATIENT, CLAUDE_PROJECT_DIR: checkout };
  const input = JSON.stringify({ session_id: "one", cwd: ada.folder });
  expect(await ada.ok(["hook", "session-start"], { env, input })).toContain("You are @billing,");
  expect(await ada.ok(["hook", "session-start"], { env: PATIENT, input })).toContain(`You are @${ada.agent},`);
});
