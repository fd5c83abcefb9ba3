import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withProgramOptions } from "../../cli/exec/program-options.js";
import { emptyProgram } from "../../cli/run.js";
import { LIMITS } from "../../domain/limits.js";
import { DiskLog } from "../../runner/runs/disk-log.js";
import { LogBacklog } from "../../runner/runs/log-backlog.js";
import { failureText, resultText } from "../../runner/runs/perform.js";
import { chooseProgram } from "../../runner/runs/program.js";
import { temporaryFolder } from "../support/cli.js";
import { claude, codexSays, runPlace } from "./support.js";

const report = (fields: object | string) =>
  `echo '${typeof fields === "string" ? fields : JSON.stringify(fields)}' > "$CONSTELLATION_REPORT"`;

test("a command's run says how it ended", async () => {
  const { run, stop } = runPlace();
  expect(await run('cat; echo "$CONSTELLATION_ROLE"; echo aside >&2', { role: "plan" })).toMatchObject({
    outcome: "finished",
    result: "Do it\nplan",
    usage: {},
  });
  expect(failureText(await run("echo why >&2; exit 3"))).toBe("The command ended with 3.\n\nwhy");
  expect(await run("exit 75")).toMatchObject({ outcome: "try_later", retryAt: undefined });
  const retryAt = new Date("2031-01-31T08:00:00Z");
  for (const time of [retryAt, retryAt.getTime(), retryAt.getTime() / 1000])
    expect(await run(`${report({ retryAt: time })}; exit 1`)).toMatchObject({ outcome: "usage_limit", retryAt });
  expect(await run("trap 'exit 0' TERM; sleep 100", { timeoutSeconds: 0.2 })).toMatchObject({ outcome: "timed_out" });
  expect(await run("echo go; sleep 100", { echo: () => stop.abort(new Error("It was cancelled.")) })).toMatchObject({
    outcome: "interrupted",
    reason: "The command was interrupted. It was cancelled.",
  });
});

test("the largest plan is a result whole, and is cut only for a message", async () => {
  const { run, put } = runPlace();
  const plan = Array.from({ length: LIMITS.planTasks }, (_, n) => `${n + 1}. Task\n   ${"word ".repeat(400)}end`).join(
    "\n",
  );
  put("plan.md", plan);
  const planned = await run("cat plan.md");
  expect([planned.result === plan, planned.isCut]).toEqual([true, false]);
  expect(Buffer.byteLength(resultText(planned))).toBeLessThan(LIMITS.textBytes);
});

test("a bad figure in the report is named, and spoils no other", async () => {
  const { run } = runPlace();
  const bad = await run(report({ costUsd: -5, inputTokens: 10, outputTokens: "many" }));
  expect([bad.outcome, bad.usage]).toEqual(["finished", { inputTokens: 10 }]);
  expect(bad.tail).toContain('"costUsd", "outputTokens"');
  for (const command of [report("{oops"), 'mkfifo "$CONSTELLATION_REPORT"'])
    expect((await run(command)).tail).toContain("not a JSON object");
});

test("the program is the one named or the only tool, and is refused if it could not work", async () => {
  const { folder, bin, install } = runPlace();
  const choose = (choice = {}, more = {}) =>
    chooseProgram(choice, { folder, env: { PATH: bin, HOME: folder }, ...more });
  await expect(choose()).rejects.toThrow(/No coding tool.*--tool claude-code.*--exec/);
  await expect(choose({ tool: ["codex"] })).rejects.toThrow("Codex is not installed");
  install("claude", []);
  expect(await choose({}, { hasBudget: true })).toMatchObject({ tools: ["claude-code"] });
  install("codex", []);
  await expect(choose()).rejects.toThrow("--tool claude-code, --tool codex or --exec");
  await expect(choose({ tool: ["claude-code", "codex"] }, { hasBudget: true })).rejects.toThrow(/Codex.*--max-tokens/);
  await expect(choose({ tool: ["codex"], exec: "true" })).rejects.toThrow("not both");
  await expect(choose({ exec: "true", toolArgs: ["-x"] })).rejects.toThrow("for --tool");
  writeFileSync(join(bin, "claude"), `#!/bin/sh\necho '{"loggedIn": false}'`);
  await expect(choose({ tool: ["claude-code"] })).rejects.toThrow("not signed in");
});

test("what follows -- is the tool's, and no argument of the command", async () => {
  const parse = async (...words: string[]) => {
    let got: unknown;
    const program = emptyProgram();
    withProgramOptions(program.command("job").command("start [goal]")).action((goal, options) => {
      got = { goal, ...options };
    });
    await program.parseAsync(["node", "cli", "job", "start", ...words]);
    return got;
  };
  expect(await parse("--tool", "Codex", "--", "--model", "x")).toEqual({ tool: ["codex"], toolArgs: ["--model", "x"] });
  expect(await parse("Go", "--", "-m", "--", "y")).toEqual({ goal: "Go", toolArgs: ["-m", "--", "y"] });
  expect(await parse("- Go", "--tool", "codex", "--tool", "gemini")).toEqual({
    goal: "- Go",
    tool: ["codex", "gemini"],
  });
  await expect(parse("Go", "on")).rejects.toThrow('Too many arguments: "on"');
});

test("a second tool carries on while the first is over its limit", async () => {
  const { run, install, bin, notes } = runPlace();
  const resetsAt = Math.floor(Date.now() / 1000) + 120;
  install("claude", claude.meetsLimit(resetsAt), { exit: 1 });
  install("codex", codexSays("Done"));
  const program = { tools: ["claude-code", "codex"], args: [], restsUntil: new Map() };
  for (const _ of [1, 2]) expect(await run(program)).toMatchObject({ outcome: "finished", result: "Done" });
  expect(notes).toEqual(["Claude Code is over a usage limit. Codex carries on."]);
  expect(readFileSync(join(bin, "claude.args"), "utf8").trim().split("\n")).toHaveLength(1);

  install("codex", [{ type: "turn.failed", error: { message: "Usage limit. Try again in 3 hours." } }], { exit: 1 });
  expect(await run(program)).toMatchObject({ outcome: "usage_limit", retryAt: new Date(resetsAt * 1000) });
});

test("the disk keeps a run's start and end, and drops the oldest logs", async () => {
  const folder = temporaryFolder();
  const troubles = [];
  const write = (id: string, text: string) => {
    const log = new DiskLog(folder, id, (error) => troubles.push(error), {
      headBytes: 4,
      tailBytes: 3,
      totalBytes: 40,
      files: 3,
    });
    for (const character of text) log.add(Buffer.from(character));
    return log.close();
  };
  await write("a", "0123456789abcdef");
  expect(readFileSync(join(folder, "a.log"), "utf8")).toBe("0123\n[9 bytes left out]\ndef");
  utimesSync(join(folder, "a.log"), 1, 1);
  await write("b", "0123456789abcdef");
  expect([readdirSync(folder), troubles]).toEqual([["b.log"], []]);

  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  await write("c", "text");
  expect(troubles).toHaveLength(1);
});

test("output that waits for the server is bounded, and one stream cuts no line of the other", () => {
  const backlog = new LogBacklog();
  for (const [stream, text] of [
    ["stdout", "half "],
    ["stderr", "aside\n"],
    ["stdout", "whole\n"],
  ] as const)
    backlog.add(stream, Buffer.from(text));
  expect(String(backlog.drain()[0].bytes)).toBe("aside\nhalf whole\n");
  const chunk = Buffer.alloc(65_537, "x");
  for (let count = 0; count < 500; count++) backlog.add("stdout", chunk);
  const [head, tail] = backlog.drain();
  expect(head.bytes.length + tail.bytes.length).toBeLessThan(1.1 * 2 ** 20);
  expect(head.bytes.length + tail.leftOut + tail.bytes.length).toBe(500 * chunk.length);
});
