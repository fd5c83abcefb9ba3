import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { envOf } from "../mcp/support.js";
import { claude, runPlace } from "../runs/support.js";
import { CLI, Machine } from "../support/cli.js";
import { checkoutOf } from "../support/git.js";
import { isRunning, STRAYS, strayIds } from "../support/processes.js";
import { noticesOf, useServer } from "../support/server.js";
import { crew } from "../tasks/support.js";

const server = useServer({ worker: false });
const waitFor = (file: string) => `until [ -e ${file} ]; do sleep 0.05; done`;

async function setUp() {
  const team = await crew(server);
  const machine = new Machine({ ...envOf(team.one), CLI: `${process.execPath} ${CLI}` });
  const path = (name: string) => join(machine.folder, name);
  return {
    ...team,
    machine,
    read: (name: string) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : ""),
    touch: (name: string) => writeFileSync(path(name), ""),
    work: (command: string, flags = [], options = {}) =>
      machine.start(["task", "work", "--exec", command, ...flags], options),
    once: (command: string, flags = [], options = {}) =>
      machine.run(["task", "work", "--exec", command, "--once", ...flags], options),
    lastText: async (id: string) => (await team.ada.thread(id)).items.at(-1).text,
  };
}

describe("a run that asks", () => {
  const ASK = '$CLI reply "$CONSTELLATION_TASK" --ask "@ada may I drop it?" --approval';

  test("leaves its task waiting, and the next run gets the verdict", async () => {
    const { ada, machine, add, once, stateOf, lastText } = await setUp();
    const drop = await add("Drop the table");
    const deploy = await add("Deploy, after the drop", { dependsOn: [drop] });
    const command = `if grep -q "Keep it"; then echo Kept; else ${ASK}; fi`;
    expect(await once(command)).toMatchObject({ code: 5, stdout: expect.stringContaining("is waiting") });
    expect([await stateOf(drop), await stateOf(deploy)]).toEqual(["waiting", "blocked"]);
    const { questionId } = await ada.task(drop);
    expect(await machine.ok(["thread", drop])).toContain(`waits for a verdict on approval ${questionId}`);

    await new Machine(envOf(ada)).ok(["deny", questionId, "Keep it"]);
    await ada.cancelTask(deploy);
    expect((await once(command)).code).toBe(0);
    expect(await lastText(drop)).toBe("Kept");
  });

  test("and waits past its time limit asks once, and uses no attempt", async () => {
    const { ada, add, once } = await setUp();
    const id = await add("Drop the table");
    await once(`${ASK} --wait 600`, ["--timeout", "5"]);
    expect(await ada.task(id)).toMatchObject({ state: "waiting", attempts: 0 });
    expect((await ada.questions()).items).toHaveLength(1);
  });

  test("and gets its verdict in time is not run a second time for it", async () => {
    const { ada, add, once, read, stateOf } = await setUp();
    const id = await add("Drop the table");
    const running = once(`${ASK} --wait 600 && echo dropped >> log`);
    await expect.poll(async () => (await ada.questions()).items).toHaveLength(1);
    await new Machine(envOf(ada)).ok(["approve", id]);
    await running;
    expect([await stateOf(id), read("log")]).toEqual(["done", "dropped\n"]);
  });
});

describe("a reply during a run", () => {
  const NAME = `name=foo; grep -q "call it bar" && name=bar; echo $name >> log; ${waitFor("go")}`;

  test.each([
    ["that prints its result", "echo $name"],
    ["that reports by itself", '$CLI task done "$CONSTELLATION_TASK" $name'],
    ["that reports by itself and ignores the refusal", '$CLI task done "$CONSTELLATION_TASK" $name; true'],
  ])("gets another run of a command %s", async (_, report) => {
    const { ada, add, once, read, touch, lastText } = await setUp();
    const id = await add("Add a function");
    const running = once(`${NAME}; ${report}`);
    await expect.poll(() => read("log")).toBe("foo\n");
    await ada.reply(id, { text: "call it bar, not foo" });
    touch("go");
    await running;
    expect([read("log"), await lastText(id)]).toEqual(["foo\nbar\n", "bar"]);
    expect(await ada.task(id)).toMatchObject({ state: "done", attempts: 0, claim: 1 });
  });

  test("by a stranger holds nothing up, and is in the owner's digest", async () => {
    const { team, ada, add, once, read, touch, lastText } = await setUp();
    const [id, bob] = [await add("Add a function"), await team.asPerson("bob")];
    const running = once(`${NAME}; echo $name`);
    await expect.poll(() => read("log")).toBe("foo\n");
    await bob.reply(id, { text: "call it bar, not foo" });
    touch("go");
    await running;
    expect(await lastText(id)).toBe("foo");
    expect(await new Machine(envOf(ada)).ok(["digest"])).toContain("bob replied in task");
  });
});

describe("a broken tool", () => {
  test("uses no attempt, tries other tasks first, and is one item in the digest", async () => {
    const { ada, add, work, read } = await setUp();
    const ids = [await add("First"), await add("Second")];
    const { output } = work('echo "$CONSTELLATION_TASK" >> log; echo "Please log in" >&2; exit 1');
    await expect.poll(() => output.stderr).toContain("The next run comes in 10m.");
    expect(read("log").split("\n", 2)).toEqual(ids);
    for (const id of ids) expect(await ada.task(id)).toMatchObject({ state: "open", attempts: 0 });
    expect((await ada.digest()).needsYou).toMatchObject([{ text: expect.stringContaining("Please log in") }]);
  });

  test("is not blamed for a task that fails while others are done, or after a change", async () => {
    const { ada, add, work } = await setUp();
    const [bad, , edits] = [await add("Bad"), await add("Good"), await add("Edit")];
    const command = 'case $(grep "^> " | head -1) in *Bad) exit 1;; *Edit) echo x >> a; exit 1;; esac';
    work(command, [], { cwd: checkoutOf({ a: "" }) });
    await expect.poll(async () => (await ada.task(bad)).attempts).toBe(1);
    await expect.poll(async () => (await ada.task(edits)).attempts).toBeGreaterThan(0);
  });

  test("that names a time is left alone until then, and ends a worker with --once", async () => {
    const { ada, add, work, once } = await setUp();
    const id = await add("First");
    expect((await once("exit 75")).code).toBe(1);
    const retryAt = new Date(Date.now() + 5 * 3_600_000).toISOString();
    const { output } = work(`echo '{"retryAt": "${retryAt}"}' > "$CONSTELLATION_REPORT"; exit 1`);
    await expect.poll(() => output.stderr).toContain("The next run comes in 5h.");
    expect(await ada.task(id)).toMatchObject({ state: "open", attempts: 0, claim: 2 });
  });

  test("holds up a whole watcher until the time that it names, and the owner is told", async () => {
    const { ada, machine, read } = await setUp();
    for (const text of ["@one first", "@one second"]) await ada.send("general", { text });
    const retryAt = new Date(Date.now() + 5 * 3_600_000).toISOString();
    const command = `echo run >> log; echo "Over the limit" >&2; echo '{"retryAt": "${retryAt}"}' > "$CONSTELLATION_REPORT"; exit 1`;
    const { output } = machine.start(["watch", "--exec", command]);
    await expect.poll(() => output.stderr).toContain("runs again in 5h.");
    await expect.poll(() => noticesOf(ada)).toMatchObject([{ text: expect.stringContaining("Over the limit") }]);
    expect(read("log")).toBe("run\n");
  });

  test.each([["task", "work"], ["watch"]])("a folder that is gone stops %s", async (...words) => {
    const { ada, machine, add } = await setUp();
    const cwd = join(machine.folder, "project");
    mkdirSync(cwd);
    const { output, done } = machine.start([...words, "--exec", "true"], { cwd });
    await expect.poll(() => output.stderr).toContain("Ctrl-C stops");
    rmSync(cwd, { recursive: true });
    const id = await add("First", { assignee: "one" });
    await expect.poll(() => output.stderr).toContain(`The folder ${cwd} is gone`);
    expect((await done).code).toBe(1);
    expect(await ada.task(id)).toMatchObject({ state: "open", attempts: 0 });
  });
});

test("a task whose dependency a teammate finished waits, and says which option would let it run", async () => {
  const { team, ada, add, once, read, stateOf } = await setUp();
  const first = await add("Design it");
  const second = await add("Build it", { dependsOn: [first] });
  const bob = await team.asPerson("bob");
  await bob.claimTask(first);
  await bob.finishTask(first, { text: "Use a queue" });
  expect((await once("cat > input")).stderr).toContain("--allow bob");
  expect(await ada.task(second)).toMatchObject({ state: "open", reason: expect.stringContaining("--allow bob") });
  await once("cat > input");
  expect((await ada.digest()).needsYou).toMatchObject([{ text: expect.stringContaining("--allow bob") }]);
  await once("cat > input", ["--allow", "bob"]);
  expect((await ada.digest()).needsYou).toEqual([]);
  expect([await stateOf(second), read("input")]).toEqual(["done", expect.stringContaining("Use a queue")]);
});

test("the owner hears that a teammate's reopening strands a task, and not of the teammate's own tasks", async () => {
  const { team, ada, one, add } = await setUp();
  const bob = await team.asPerson("bob");
  const [own, theirs] = [await add("Deploy"), await add("Bob's own", {}, bob)];
  await ada.cancelTask(own);
  await bob.reopenTask(own, { text: "Again" });
  expect((await one.notePassedOver({ authorIds: [ada.id] })).notAllowed).toMatchObject([{ name: "bob" }]);
  expect((await ada.task(theirs)).reason).toBe(
    "one may not take it, since bob wrote it. A worker started with --allow bob would.",
  );
  expect((await ada.digest()).needsYou).toMatchObject([{ text: expect.stringContaining("since bob reopened it") }]);
  expect((await bob.claimTask(theirs)).reason).toBeNull();
});

test("a frozen worker's command cannot report over a second worker in the same folder", async () => {
  const { add, work, read, touch, lapse, stateOf, lastText } = await setUp();
  const id = await add("Move");
  const calls = ["renew", "done", "fail"].map(
    (verb) => `$CLI task ${verb} "$CONSTELLATION_TASK" ${verb === "renew" ? "" : "Stale"} 2>> refusals`,
  );
  const first = work(`echo first >> log; ${waitFor("late")}; ${calls.join("; ")}; echo tried >> log`);
  await expect.poll(() => read("log")).toBe("first\n");
  first.child.kill("SIGSTOP");
  onTestFinished(() => void first.child.kill("SIGCONT"));
  await lapse(id);
  work(`echo second >> log; ${waitFor("go")}; $CLI task done "$CONSTELLATION_TASK" Fresh`);
  await expect.poll(() => read("log")).toContain("second");
  touch("late");
  await expect.poll(() => read("log")).toContain("tried");
  expect(read("refusals").match(/You do not hold/g)).toHaveLength(3);
  first.child.kill("SIGCONT");
  await expect.poll(() => first.output.stderr).toContain("no longer holds");
  touch("go");
  await expect.poll(() => stateOf(id)).toBe("done");
  expect(await lastText(id)).toBe("Fresh");
});

test.runIf(process.platform === "linux")("nothing of a run outlives a cancel, or its worker's death", async () => {
  const { ada, machine, add, work } = await setUp();
  const id = await add("First");
  const { child } = work(`${STRAYS}; sleep 99`, ["--lease", "6"]);
  const cancelled = await strayIds(machine.folder);
  await ada.cancelTask(id);
  await expect.poll(() => cancelled.filter(isRunning)).toEqual([]);
  rmSync(join(machine.folder, "strays"));
  await add("Second");
  const orphaned = await strayIds(machine.folder);
  child.kill("SIGKILL");
  await expect.poll(() => orphaned.filter(isRunning)).toEqual([]);
});

test("a coding tool works on a task and answers a thread, and its usage limit uses no attempt", async () => {
  const { ada, machine, add, lastText } = await setUp();
  const { install, env } = runPlace();
  const id = await add("Move");
  const withTool = (...words) => machine.run([...words, "--once", "--tool", "claude-code"], { env });
  install("claude", claude.meetsLimit(Math.round(Date.now() / 1000) + 5 * 3600), { exit: 1 });
  expect((await withTool("task", "work")).code).toBe(1);
  expect(await ada.task(id)).toMatchObject({ state: "open", attempts: 0 });
  expect(await noticesOf(ada)).toMatchObject([{ reason: "tool_broken" }]);

  install("claude", [claude.ends("All moved", 0.25)]);
  await withTool("task", "work");
  const { message } = await ada.send("general", { text: "@one how far are you?" });
  await withTool("watch", "--reply");
  expect([await lastText(id), await lastText(message.id)]).toEqual(["All moved", "All moved"]);
  expect((await ada.digest()).needsYou).toEqual([]);
});

test("runs at the same time never share a checkout", async () => {
  const { add, once, stateOf } = await setUp();
  const id = await add("First");
  const refusal = await once("true", ["--parallel", "2"], { cwd: checkoutOf({ a: "" }) });
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining("job start") });
  await once("true", ["--parallel", "2"]);
  expect(await stateOf(id)).toBe("done");
});

test("a task that failed by lapsed leases says so wherever it is shown", async () => {
  const { ada, one, add, lapse } = await setUp();
  const id = await add("Move");
  await one.claimTask(id);
  await one.finishTask(id, { text: "All went well" });
  await ada.reopenTask(id, { text: "Once more" });
  for (let attempt = 0; attempt < 3; attempt++) await one.claimTask(id).then(() => lapse(id));
  const machine = new Machine(envOf(ada));
  for (const args of [
    ["task", "list"],
    ["task", "show", id],
    ["digest", "--all"],
  ])
    expect(await machine.ok(args)).toContain("The lease of one ran out.");
  expect((await ada.digest({ detail: "full" })).needsYou.map(({ message }) => message?.text)).not.toContain(
    "All went well",
  );
});
