import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RUN_LOG } from "../../domain/runs/limits.js";
import { expireSome } from "../../operations/workspaces/expiry.js";
import { lockChannel } from "../../store/channels/channels.js";
import { lockTasks } from "../../store/database/locks.js";
import { TOOLS } from "../../tools/index.js";
import { Machine } from "../support/cli.js";
import { githubToken, pemBlock } from "../support/secrets.js";
import { useServer } from "../support/server.js";
import { crew, refused } from "../tasks/support.js";
import { claude, runPlace, until } from "./support.js";

const server = useServer({ worker: false });

/** A task that the agent `one` holds. */
async function held() {
  const people = await crew(server);
  const { one, ada } = people;
  const taskId = await people.add("Move the invoices");
  const { claim } = await one.claimTask(taskId);
  const runs = async () => (await ada.runs(taskId)).items;
  return {
    ...people,
    taskId,
    runs,
    record: { client: one, taskId, claim },
    log: async () => (await Promise.all((await runs()).map(({ id }) => ada.runLog(id)))).join(""),
    /** A run made through the API alone. */
    async start(text?: string) {
      const { id } = await one.startRun(taskId, { claim: (await ada.task(taskId)).claim, role: "work" });
      if (text) await one.appendLog(id, { offset: 0, text });
      return id;
    },
  };
}

const storedFor = async (workspaceId: string) =>
  (await server.sql("select text from run_logs where workspace_id = $1", [workspaceId]))
    .map(({ text }) => text)
    .join("");

test("a run is seen while it goes, without a key that comes in two chunks or over many lines", async () => {
  const { team, one, taskId, record, runs, log } = await held();
  const { run, put, home } = runPlace();
  const [token, key] = [githubToken(), pemBlock()];
  put("first", `\x1b[32mstarted\x1b[0m\r\nwith ${token.slice(0, 20)}`);
  put("second", `${token.slice(20)} it goes\n${key.lines.slice(0, 4).join("\n")}\n`);
  put("third", `${key.lines.slice(4).join("\n")}\nthe end`);
  const report = (cost: number) => `echo '{"costUsd": ${cost}, "inputTokens": 900}' > "$CONSTELLATION_REPORT"`;
  const running = run(
    `${report(0.5)}; cat first; ${until("a")}; cat second; ${until("b")}; cat third; ${report(0.1)}; exit 2`,
    { record },
  );

  await expect.poll(log).toBe("started\n");
  await expect.poll(runs).toMatchObject([{ outcome: null, endedAt: null, costUsd: 0.5 }]);
  put("a");
  await expect.poll(log).toContain("with [redacted:github-token] it goes\n");
  put("b");
  await running;

  const [{ id, ...ended }] = await runs();
  expect(ended).toMatchObject({ taskId, agent: { id: one.id }, role: "work", outcome: "failed", costUsd: 0.5 });
  expect(ended).toMatchObject({ inputTokens: 900, outputTokens: null, endedAt: expect.any(String) });
  const answer = await server.http(one.token, "GET", `/v1/runs/${id}/log`);
  expect(answer.headers.get("content-type")).toBe("text/plain; charset=utf-8");
  expect(answer.text).toMatch(/PRIVATE KEY-----\nthe end\nThe command ended with 2.\n$/);
  for (const part of [token.slice(4, 20), token.slice(20), ...key.body])
    expect(await storedFor(team.id)).not.toContain(part);
  const copy = join(home, "runs", `${id}.log`);
  expect([readFileSync(copy, "utf8").includes(token), statSync(copy).mode & 0o777]).toEqual([true, 0o600]);
});

test("the server takes no half of a key, no piece twice, and nothing after the end", async () => {
  const { one, start, log } = await held();
  const [id, token] = [await start(), githubToken()];
  const first = { offset: 0, text: `one\n${token.slice(0, 20)}` };
  for (const _ of [1, 2]) expect(await one.appendLog(id, first)).toEqual({ offset: 4 });
  await one.appendLog(id, { offset: 4, text: `${token}\n` });
  expect(await log()).toBe("one\n[redacted:github-token]\n");
  await one.updateRun(id, { outcome: "finished" });
  await refused(one.appendLog(id, { offset: 45, text: "more\n" }), "wrong_state");
});

test("a long log keeps its first and last 512 KiB", async () => {
  const { team, record, log } = await held();
  const { run, put } = runPlace();
  const running = run(`seq 1 150000; ${until("a")}; seq 150001 1000000`, { record });
  await expect.poll(async () => (await log()).slice(-7)).toBe("150000\n");
  put("a");
  await running;
  const whole = Array.from({ length: 1_000_000 }, (_, n) => `${n + 1}\n`).join("");
  const [head, tail] = [whole.slice(0, RUN_LOG.keptBytes), whole.slice(-RUN_LOG.keptBytes)];
  expect((await log()) === `${head}\n[${whole.length - 2 ** 20} bytes left out]\n${tail}`).toBe(true);
  expect((await storedFor(team.id)).length).toBeLessThanOrEqual(2 * (RUN_LOG.keptBytes + RUN_LOG.pieceLength));
});

test("the contents of a denied path stay out of the log, however they are printed", async () => {
  const { record, log, runs } = await held();
  const { run, put, install } = runPlace();
  put(".env", "CUSTOMER=Umbrella Holdings\n");
  put(
    "changes",
    "diff --git a/ci/.npmrc b/ci/.npmrc\n@@ -1 +1 @@\n-mirror=old\n+mirror=new\ndiff --git a/a b/a\n+plain\n",
  );
  await run("cat .env; grep -Hn CUST .env; echo between; cat changes", { record });
  install("claude", [
    ...claude.runs("1", "cat ~/.aws/credentials", "region is atlantis"),
    ...claude.runs("2", "npm test", "3 passed"),
    claude.ends("Moved", 0.25),
  ]);
  await run({ tools: ["claude-code"], args: [], restsUntil: new Map() }, { record });
  expect(await log()).not.toMatch(/Umbrella|mirror|atlantis/);
  expect(await log()).toMatch(/between.*\+plain.*it may show ~\/.aws\/credentials.*\$ npm test\n {2}3 passed/s);
  expect((await runs())[1]).toMatchObject({ tool: "claude-code", costUsd: 0.25, inputTokens: 1000, outputTokens: 200 });
});

test("only the holder records a run, once for each key, and no figure falls", async () => {
  const { ada, one, two, taskId, record, runs } = await held();
  const run = { claim: record.claim, role: "work" } as const;
  await refused(two.startRun(taskId, run), "not_holder");
  const { id } = await one.startRun(taskId, run, { idempotencyKey: "k" });
  expect(await one.startRun(taskId, run, { idempotencyKey: "k" })).toMatchObject({ id });
  for (const other of [ada, two]) {
    await refused(other.updateRun(id, { usage: { costUsd: 9 } }), "forbidden");
    await refused(other.appendLog(id, { offset: 0, text: "x\n" }), "forbidden");
  }
  await refused(one.updateRun(id, { usage: { costUsd: -1 } }), "invalid_request");
  await one.updateRun(id, { usage: { costUsd: 2, inputTokens: 50 } });
  await one.finishTask(taskId, { text: "Moved" });
  await one.updateRun(id, { usage: { costUsd: 1, inputTokens: 60 }, outcome: "finished" });
  expect(await runs()).toMatchObject([{ outcome: "finished", costUsd: 2, inputTokens: 60 }]);
  expect(await runPlace().run("echo ran", { record })).toMatchObject({ outcome: "interrupted", result: "" });
});

test("a run whose runner died is closed, with what it had used", async () => {
  const { one, two, taskId, start, runs, lapse } = await held();
  const id = await start("so far\n");
  await one.updateRun(id, { usage: { inputTokens: 500 } });
  await server.sql("update runs set seen_at = now() - interval '1 minute' where id = $1", [id]);
  expect(await runs()).toMatchObject([{ outcome: null }]);
  await lapse(taskId);
  const lost = [{ outcome: "lost", endedAt: expect.any(String), inputTokens: 500, costUsd: null }];
  expect(await runs()).toMatchObject(lost);
  await one.updateRun(id, {});
  await two.claimTask(taskId);
  expect(await runs()).toMatchObject(lost);
});

test("logging waits for neither the tasks' lock nor the channel's", async () => {
  const { team, one, start, log } = await held();
  const id = await start();
  const [{ channel_id: channelId }] = await server.sql("select channel_id from runs where id = $1", [id]);
  await server.services.db.transaction(team.id, async (tx) => {
    await lockTasks(tx);
    await lockChannel(tx, channelId);
    await one.appendLog(id, { offset: 0, text: "in spite of them\n" });
    await one.updateRun(id, {});
  });
  expect(await log()).toBe("in spite of them\n");
});

test("a workspace's logs wait for one piece of another's, not for all", async () => {
  const order: string[] = [];
  const piece = { before: "", text: "a line\n", lookahead: 0, isLast: false };
  const take = (workspace: string) =>
    server.services.logRedactor.take(workspace, piece).then(() => order.push(workspace));
  await Promise.all([...Array(20).fill("busy"), "quiet"].map(take));
  expect(order.indexOf("quiet")).toBe(1);
});

test("a retraction erases the logs that could repeat the message, and they take no more", async () => {
  const { team, ada, one, two, taskId, start } = await held();
  const first = await start("before the reply\n");
  await one.updateRun(first, { outcome: "failed" });
  const { message } = await two.reply(taskId, { text: "The code is tulip" });
  const second = await start("I was told tulip\n");
  await two.retract(message.id);
  await one.appendLog(second, { offset: 17, text: "tulip again\n" });
  expect([await ada.runLog(first), await ada.runLog(second)]).toEqual(["before the reply\n", "[retracted]\n"]);
  await ada.retract(taskId);
  expect(await storedFor(team.id)).toBe("");
});

test("runs are exported, and go with their thread", async () => {
  const { team, ada, lead, one, two, taskId, start } = await held();
  const id = await start("kept for now\n");
  await one.finishTask(taskId, { text: "Moved" });
  const lines = [];
  for await (const line of ada.export()) if (line.type === "run") lines.push(line.data);
  expect(lines).toMatchObject([{ id, taskId, log: "kept for now\n" }]);

  await ada.updateWorkspace({ retentionDays: 30 });
  for (const reader of [ada, lead, one, two]) await reader.markRead("general");
  const own = `where workspace_id = '${team.id}'`;
  await server.sql(`delete from outbox ${own}; update inbox_entries set acked_at = now() ${own};
    update messages set created_at = '2020-01-01' ${own}; update tasks set changed_at = '2020-01-01' ${own}`);
  await server.services.db.transaction(team.id, (tx) => expireSome(tx, 0));
  await refused(ada.runLog(id), "not_found");
  expect(await storedFor(team.id)).toBe("");
});

test("an agent reads an earlier run's log through its tools, from the end back", async () => {
  const { one, two, taskId, start } = await held();
  const task = TOOLS.remote.find(({ name }) => name === "task");
  const read = (cursor?: string) => task.call({ do: "logs", id: taskId, cursor }, { face: "remote", calls: two });
  expect(await read()).toBe("The task has had no run.");
  const lines = Array.from({ length: 2000 }, (_, n) => `line ${n}`);
  await one.updateRun(await start(`${lines.join("\n")}\n`), { outcome: "timed_out" });
  const present = await start("my own\n");

  let text = await read();
  expect(text).toMatch(/timed out after.*has been running/s);
  const seen = [];
  for (;;) {
    expect(text.length).toBeLessThanOrEqual(8000);
    seen.unshift(...text.match(/(?<=^ )line \d+$/gm));
    const cursor = /cursor=(\w+:\d+)/.exec(text)?.[1];
    if (!cursor) break;
    text = await read(cursor);
  }
  expect(seen).toEqual(lines);
  expect(await read(present)).toContain("> my own");
});

test("task logs follows run after run, and task show and the digest add them up", async () => {
  const { ada, one, taskId, start } = await held();
  const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: ada.token });
  const first = await start("reading\n");
  const { output, done } = machine.start(["task", "logs", taskId, "--follow"]);
  await expect.poll(() => output.stdout).toContain("  reading\n");
  await one.appendLog(first, { offset: 8, text: "a \x07 bell\n" });
  const usage = { costUsd: 1.5, inputTokens: 1000, outputTokens: 200 };
  await one.updateRun(first, { usage, outcome: "permission_refused", refused: ["Not allowed to run `make`."] });
  await one.updateRun(await start("again\n"), { outcome: "finished" });
  await one.finishTask(taskId, { text: "Moved" });
  const { code, stdout } = await done;
  expect([code, stdout]).toEqual([0, await machine.ok(["task", "logs", taskId])]);
  expect(stdout).toMatch(
    / {2}reading\n {2}a \\u0007 bell\n.*refused permission.*1,200 tokens, \$1.50.*again.*cost not reported/s,
  );

  const total = "1,200 tokens, $1.50 (cost not reported for 1 more run)";
  const shown = await machine.ok(["task", "show", taskId]);
  for (const words of ["Not allowed to run `make`.", `In all: ${total}`]) expect(shown).toContain(words);
  expect(await machine.ok(["digest"])).toContain(`2 runs: ${total}`);
});
