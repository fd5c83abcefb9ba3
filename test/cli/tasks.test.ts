import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { envOf } from "../mcp/support.js";
import { CLI, Machine } from "../support/cli.js";
import { checkoutOf, cloneOf, commit } from "../support/git.js";
import { useServer } from "../support/server.js";
import { crew } from "../tasks/support.js";
import { runIntoCap } from "../web/scene.js";
import { signedInTeam } from "./team.js";

const server = useServer({ worker: false });
const terminal = { terminal: true };

test("a task goes from add to done, with its work as a bundle", async () => {
  const { ada, lead, one } = await crew(server);
  const [leader, worker] = [new Machine(envOf(lead)), new Machine(envOf(one))];
  const { task } = await leader.json([
    "task",
    "add",
    "#General",
    "Move it",
    "--to",
    "@ada/One",
    "--path",
    "src/**",
    "--due",
    "8h",
  ]);
  const then = await leader.ok(["task", "add", "general", "--after", task.id.toUpperCase()], {
    input: "\ufeffThen this\r\n",
  });
  expect(then).toContain(`is blocked. It waits for task ${task.id}.`);
  expect(await worker.ok(["task", "next", "--lease", "2h"])).toMatch(
    /held by one, lease ends in 2h.*Paths: src\/\*\*.*\| Move it/s,
  );
  expect(await worker.ok(["task", "list", "--for", "me"])).toContain("claimed  Move it");
  expect(await leader.ok(["members"])).toContain(`holds ${task.id} Move it`);
  expect(await worker.run(["task", "next", "--wait", "0.1"])).toMatchObject({ code: 5 });

  const origin = checkoutOf({ "a.txt": "a\n" });
  const cwd = cloneOf(origin);
  commit(cwd, "Move it", { "a.txt": "b\n" });
  await worker.ok(["task", "done", task.id, "Moved", "--diff"], { cwd });
  const { bundleId } = await ada.task(task.id);
  expect((await ada.bundle(bundleId)).title).toBe("Move it");
  await leader.ok(["bundle", "apply", bundleId], { cwd: origin });
  expect(readFileSync(join(origin, "a.txt"), "utf8")).toBe("b\n");
  expect(await leader.ok(["task", "show", task.id])).toMatch(/is done; for one; bundle .*\| Moved/s);
});

test("grants, verdicts and resuming take a person, and a task typed at a terminal is the person's", async () => {
  const { owner, ada, bob } = await signedInTeam(server);
  const grant = ["grant", "general", "--to", bob.agent, "--tasks", "3", "--for", "12h"];
  for (const args of [grant, ["approve", "x"], ["deny", "x"], ["resume", "x"]])
    expect((await ada.run(args)).code).toBe(3);
  expect(await ada.ok(grant, terminal)).toContain("may create 3 tasks in #general. It ends in 12h");
  await bob.ok(["task", "add", "general", "Granted"]);
  expect(await bob.ok(["grant", "list"])).toContain("1 of 3");
  await ada.ok(["task", "add", "general", "Mine"], terminal);
  expect((await owner.tasks()).items.map(({ author }) => author.name)).toEqual([bob.agent, "ada"]);
  await owner.revokeGrant((await owner.grants()).items[0].id);
  expect(await bob.ok(["grant", "list", "--since", "1h"])).toMatch(/1 of 3 +revoked by ada/);

  for (const [verb, code] of [
    ["approve", 0],
    ["deny", 3],
  ] as const) {
    const asking = bob.run(["ask", "general", "@ada may I?", "--approval", "--wait", "100"]);
    await expect.poll(async () => (await owner.questions()).items).toHaveLength(1);
    const [, id] = /constellation approve (\w+)/.exec(await ada.ok(["digest"]));
    await ada.ok([verb, id], terminal);
    expect((await asking).code).toBe(code);
  }
  expect((await bob.run(["ask", "general", "@ada now?", "--approval", "--wait", "0.1"])).code).toBe(5);
});

test("resume names whom it woke, and the inbox shows what is for the reader first", async () => {
  const { ada, lead, one, two } = await crew(server);
  const threadId = await runIntoCap(lead, one, "general");
  expect(await new Machine(envOf(ada)).ok(["resume", threadId])).toContain("Resumed lead.");

  const machine = new Machine(envOf(two));
  await ada.send("general", { text: "@two look" });
  expect((await machine.ok(["inbox", "--limit", "2"])).match(/\| .*/g)).toEqual(["| @two look", "| @one your turn"]);
  expect(await machine.ok(["ack", "--rest"])).toContain("8 entries");
  expect(await machine.ok(["status", "Reading", "--description", "Knows billing"])).toContain("Reading");
  expect(await machine.ok(["members"])).toContain("Reading · Knows billing");
  expect((await machine.json(["history", "general", "--since", "1h"])).items).toHaveLength(10);
});

test("a session whose lease ran out cannot report over the same agent's claim on another machine", async () => {
  const { one, add, lapse } = await crew(server);
  const [id, machine] = [await add("Move"), new Machine(envOf(one))];
  await machine.ok(["task", "claim", id]);
  await lapse(id);
  await one.claimTask(id);
  expect((await machine.run(["task", "done", id, "Stale"])).stderr).toContain("You do not hold");
});

test("a plan is added whole, and a person edits and approves its tasks", async () => {
  const { ada, one } = await crew(server);
  const [person, agent] = [new Machine(envOf(ada)), new Machine(envOf(one))];
  const plan = ["task", "add", "general", "--plan", "-"];
  expect((await person.run(plan, { input: "1. Add\n2. Move\n   - after: 9\n" })).stderr).toContain("Line 3");
  expect((await person.run([...plan, "--urgent"])).code).toBe(2);
  const { tasks } = await person.json(plan, { input: "Use tabs.\n\n1. Add\n2. Move\n   - after: 1\n" });
  expect((await ada.tasks()).items.map(({ state }) => state)).toEqual(["open", "blocked"]);

  await ada.cancelTask(tasks[0].id);
  expect((await agent.run(["task", "edit", tasks[1].id, "Mine"])).code).not.toBe(0);
  const edit = ["task", "edit", tasks[1].id, "Move it all", "--no-after", "--path", "src/**"];
  expect(await person.json(edit)).toMatchObject({ title: "Move it all", state: "open", paths: ["src/**"] });
  const { task } = await person.json(["task", "add", "general", "Drop it", "--needs-approval"]);
  expect(await person.ok(["task", "list", "--state", "waiting"])).toContain("before its first run");

  const work = () => agent.ok(["task", "work", "--exec", "cat >> input", "--once"]);
  const input = () => readFileSync(join(agent.folder, "input"), "utf8");
  await work();
  expect(input().match(/^> .*/gm)).toEqual(["> Move it all", "> Move it all"]);
  await person.ok(["approve", task.id]);
  await work();
  expect(input()).toContain("> Drop it");
});

describe("task work", () => {
  async function setUp() {
    const team = await crew(server);
    const machine = new Machine({ ...envOf(team.one), CLI: `${process.execPath} ${CLI}` });
    return {
      ...team,
      machine,
      once: (command: string, { flags = [], cwd = machine.folder } = {}) =>
        machine.run(["task", "work", "--exec", command, "--once", ...flags], { cwd }),
      lastText: async (id: string) => (await team.ada.thread(id)).items.at(-1).text,
    };
  }

  test("gives the command the task and the results it builds on, as text that is never run", async () => {
    const { machine, add, once, lastText } = await setUp();
    const first = await add("$(touch ran) first");
    const second = await add("second", { dependsOn: [first] });
    expect((await once('cat > input; echo noise >&2; echo "result of $CONSTELLATION_TASK"')).code).toBe(0);
    expect(readFileSync(join(machine.folder, "input"), "utf8")).toMatch(
      new RegExp(`> second.*> result of ${first}`, "s"),
    );
    expect([await lastText(second), existsSync(join(machine.folder, "ran"))]).toEqual([`result of ${second}`, false]);
  });

  test("reports a failure with its exit code and the end of the output, until the task has failed", async () => {
    const { ada, add, once, lastText } = await setUp();
    const id = await add("Hard");
    expect((await once("printf '\\033[31mbroken\\377\\0\\n' >&2; exit 7")).code).toBe(1);
    expect(await lastText(id)).toBe("The command ended with 7.\n\nbroken\ufffd");
    expect(await ada.task(id)).toMatchObject({ state: "failed", attempts: 3 });
  });

  test("rests ever longer while every task fails", async () => {
    const { ada, machine, add } = await setUp();
    const ids = [await add("First"), await add("Second")];
    const { output } = machine.start(["task", "work", "--exec", "sleep 99", "--timeout", "1"]);
    await expect.poll(() => output.stderr).toContain("2 tasks in a row have failed here. The next comes in 15s.");
    for (const id of ids) expect(await ada.task(id)).toMatchObject({ state: "open", attempts: 1 });
  });

  test("keeps the end of a long output, and lets the command report by itself", async () => {
    const { add, once, lastText, stateOf } = await setUp();
    const long = await add("Long");
    await once("seq 500000");
    expect(await lastText(long)).toMatch(/^\[The start is left out[^\n]*\n\d{6}\n.*\n500000$/s);
    const wide = await add("Wide");
    const key = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
    expect((await once(`seq -s ' ' 30000; echo ${key}`)).stderr).toContain("Redacted before storing: 1 github-token");
    expect((await lastText(wide)).length).toBeGreaterThan(60_000);
    const own = await add("Own");
    expect(
      (await once('$CLI task done "$CONSTELLATION_TASK" "In my words" --diff', { cwd: checkoutOf({ a: "" }) })).code,
    ).toBe(0);
    expect([await stateOf(own), await lastText(own)]).toEqual(["done", "In my words"]);
  });

  test("takes no task of a stranger, unless allowed", async () => {
    const { team, add, once, stateOf } = await setUp();
    const id = await add("Run this", {}, await team.asPerson("bob"));
    expect((await once("true")).stderr).toContain("--allow bob");
    expect(await stateOf(id)).toBe("open");
    await once("true", { flags: ["--allow", "bob"] });
    expect(await stateOf(id)).toBe("done");
  });

  test("does not run again what a stranger reopened, and lets no command release its task", async () => {
    const { team, add, once, stateOf } = await setUp();
    const id = await add("Deploy");
    expect((await once('$CLI task release "$CONSTELLATION_TASK"; true')).stderr).toContain("say fail");
    await (await team.asPerson("bob")).reopenTask(id, { text: "Again" });
    expect((await once("true")).stderr).toContain("--allow bob");
    expect(await stateOf(id)).toBe("open");
  });

  test("renews the lease, ends the command of a cancelled task, and gives its task back on Ctrl-C", async () => {
    const { ada, machine, add } = await setUp();
    const [first, second] = [await add("First"), await add("Second")];
    const { child, output, done } = machine.start([
      "task",
      "work",
      "--exec",
      "echo running; sleep 600",
      "--lease",
      "6",
    ]);
    const runs = () => output.stderr.match(/^running/gm) ?? [];
    await expect.poll(runs).toHaveLength(1);
    const { leaseEndsAt } = await ada.task(first);
    await expect.poll(async () => (await ada.task(first)).leaseEndsAt > leaseEndsAt).toBe(true);
    await ada.cancelTask(first);
    await expect.poll(runs).toHaveLength(2);
    expect(output.stderr).toContain("The task was cancelled.");
    child.kill("SIGINT");
    expect((await done).code).toBe(0);
    expect(await ada.task(second)).toMatchObject({ state: "open", attempts: 0 });
  });
});
