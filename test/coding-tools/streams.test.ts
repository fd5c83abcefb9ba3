// The files in streams/ are what the real tools printed: `RECORD_STREAMS=1 npm run test:tools -- runs` writes them again.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ADAPTERS, type LogEntry, RunReader } from "../../coding-tools/runs/index.js";
import { retryTimeIn } from "../../coding-tools/runs/verdict.js";
import { TOKENS } from "../tools/dialects.js";

function recorded(tool: string, name: string) {
  const lines = readFileSync(`test/coding-tools/streams/${tool}/${name}.txt`, "utf8").trimEnd().split("\n");
  return {
    exit: Number(lines.pop().slice("exit ".length)),
    stderr: lines.flatMap((line) => /^stderr (.*)/.exec(line)?.[1] ?? []).join("\n"),
    events: lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)),
  };
}

function read(tool: string, { events, stderr = "", exit = 0 }, { chunkBytes = 2 ** 16, ...request } = {}) {
  const entries: LogEntry[] = [];
  const reader = new RunReader(ADAPTERS[tool], { role: "work", folder: "/project", ...request }, (entry) =>
    entries.push(entry),
  );
  const stdout = Buffer.from(
    events.map((event) => (typeof event === "string" ? event : JSON.stringify(event))).join("\n"),
  );
  for (let at = 0; at < stdout.length; at += chunkBytes) reader.write("stdout", stdout.subarray(at, at + chunkBytes));
  reader.write("stderr", Buffer.from(stderr));
  const result = reader.end(exit);
  return { ...result, entries, log: entries.map(({ text }) => text).join("\n") };
}

/** A recorded run, with these words changed wherever they stand. */
function altered(tool: string, name: string, from: string | RegExp, to: string) {
  const { events, ...rest } = recorded(tool, name);
  return { ...rest, events: JSON.parse(JSON.stringify(events).replaceAll(from, to)) };
}

describe.each(["claude-code", "codex", "gemini"])("%s's stream", (tool) => {
  const finished = recorded(tool, "finished");

  test("gives the answer, the tokens, any cost and a log, wherever its chunks end", () => {
    const run = read(tool, finished);
    expect(run).toMatchObject({
      outcome: "finished",
      text: "The invoices are moved.",
      inputTokens: 6 * TOKENS.input,
      outputTokens: 6 * TOKENS.output,
      refusals: [],
      unread: [],
    });
    expect(run.costUsd).toBe(finished.events.at(-1).total_cost_usd);
    expect("costUsd" in run).toBe(ADAPTERS[tool].reportsCost);
    expect(run.log).toMatch(/^> Edit invoices.txt$.*^\$ node --print 6006\+1 2>&1\n {2}6007$.*send.*moved\.$/ms);
    const accented = altered(tool, "finished", "moved", "déplacées 🧾");
    expect(read(tool, accented, { chunkBytes: 1 })).toEqual(read(tool, accented));
  });

  test.each([
    ["bad_request", "failed", /ended with \d+.*malformed/s],
    ["bad_key", "signed_out", /is not signed in\. Run `/],
    ["limit", "usage_limit", /is over a usage limit/],
    ["refused", "refused", /was not allowed to run `node`\. To allow it, .* in ~\//],
  ])("tells %s apart", (name, outcome, reason) => {
    const run = read(tool, recorded(tool, name));
    expect(run).toMatchObject({ outcome, reason: expect.stringMatching(reason), unread: [] });
    expect(run.retryAt instanceof Date).toBe(name === "limit");
  });

  test("is not stopped by a refusal if it is a reviewer, or was only kept from what the runner does", () => {
    expect(read(tool, recorded(tool, "review"), { role: "review" })).toMatchObject({
      outcome: "finished",
      text: "ACCEPT",
    });
    // Each edit that follows a refusal shows that it went on.
    const { events } = recorded(tool, "refused");
    const wentOn = read(tool, { events: [...events.slice(0, -1), ...finished.events] });
    expect([wentOn.outcome, wentOn.refusals.length]).toEqual(["finished", 2]);
    const onlyCommand = events.filter((event) => !/"(?:Write|write_file|file_change)"/.test(JSON.stringify(event)));
    expect(read(tool, { events: onlyCommand }).outcome).toBe("refused");
    expect(read(tool, { events: onlyCommand }, { commands: { check: "node -e" } }).outcome).toBe("finished");
    const committing = JSON.parse(JSON.stringify(onlyCommand).replaceAll("node -e", "git commit -m"));
    expect(read(tool, { events: committing }).outcome).toBe("finished");
  });

  test("marks each entry that shows a file's contents", () => {
    const run = read(tool, altered(tool, "finished", /invoices\.txt|6006\+1/g, ".env"));
    const unmarked = run.entries.filter(({ shows }) => !shows.includes(".env")).map(({ text }) => text);
    expect(unmarked).toContain("> Edit .env");
    expect(unmarked.join("\n")).not.toMatch(/6007|\+ new/);
  });

  test("takes no model's words for an error of the tool", () => {
    const { events } = altered(tool, "finished", "The invoices are moved.", "Not logged in: usage limit reached");
    expect(read(tool, { events }).outcome).toBe("finished");
    expect(read(tool, { events: events.slice(0, -1), exit: 1 }).outcome).toBe("failed");
  });

  test("loses no work to an unknown event, a changed field or a missing end, and says what it could not read", () => {
    const { events } = altered(tool, "finished", /"(input_tokens|inputTokens)":\d+/g, '"$1":"many"');
    const run = read(tool, { events: [{ type: "weather" }, "Updating…", '{"type":"cut', ...events] });
    expect(run).toMatchObject({
      outcome: "finished",
      text: "The invoices are moved.",
      outputTokens: 6 * TOKENS.output,
    });
    expect(run.log).toMatch(
      /Could not read in .*: events of the type "weather"; a line that is no event; the field \S*input/,
    );

    const unended = read(tool, { events: finished.events.slice(0, -1) });
    expect(unended).toMatchObject({
      outcome: "finished",
      text: "The invoices are moved.",
      unread: ["how the run ended"],
    });
  });

  test("never throws, whatever one field holds", () => {
    const events = ["finished", "refused", "limit"].flatMap((name) => recorded(tool, name).events);
    const keys = [...new Set(JSON.stringify(events).match(/\w+(?=":)/g))];
    const property = fc.property(fc.constantFrom(...keys), fc.jsonValue(), (key, value) => {
      const lines = events.map((event) =>
        JSON.stringify(event, (name, old) => (name === key ? structuredClone(value) : old)),
      );
      const { text, inputTokens = 0, costUsd = 0 } = read(tool, { events: lines });
      expect([typeof text, inputTokens >= 0, costUsd >= 0]).toEqual(["string", true, true]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test.each(["claude-code", "gemini"])("%s with no sign-in at all is signed out", (tool) => {
  expect(read(tool, recorded(tool, "signed_out")).outcome).toBe("signed_out");
});

describe("Claude Code", () => {
  test("gives the time at which a limit ends, and stops at its budget", () => {
    const limit = recorded("claude-code", "limit");
    const { resetsAt } = limit.events.findLast(({ rate_limit_info }) => rate_limit_info).rate_limit_info;
    expect(read("claude-code", limit).retryAt).toEqual(new Date(resetsAt * 1000));
    expect(read("claude-code", recorded("claude-code", "over_budget")).outcome).toBe("over_budget");
  });

  test("has its tokens so far and no cost when it is killed", () => {
    const events = recorded("claude-code", "finished").events.slice(0, -1);
    const run = read("claude-code", { events, exit: "SIGKILL" });
    expect(run).toMatchObject({ outcome: "failed", inputTokens: 6 * TOKENS.input, outputTokens: 6 * TOKENS.output });
    expect(run).not.toHaveProperty("costUsd");
  });

  test("has no cost where it gives 0 for tokens that it used", () => {
    const run = read(
      "claude-code",
      altered("claude-code", "finished", /"total_cost_usd":[\d.]+/g, '"total_cost_usd":0'),
    );
    expect(run).not.toHaveProperty("costUsd");
  });

  test("names refusals that only its result lists", () => {
    const events = recorded("claude-code", "refused").events.filter(({ type }) => type !== "system");
    expect(read("claude-code", { events })).toMatchObject({ outcome: "refused", refusals: { length: 2 } });
  });
});

// Written from Cursor's documentation and its users' reports, not recorded.
describe("Cursor's stream", () => {
  const say = (text: string) => ({
    type: "assistant",
    message: { role: "assistant", content: [{ type: "text", text }] },
  });
  const call = (kind: string, args: object, result: object) => [
    { type: "tool_call", subtype: "started", call_id: kind, tool_call: { [`${kind}ToolCall`]: { args } } },
    { type: "tool_call", subtype: "completed", call_id: kind, tool_call: { [`${kind}ToolCall`]: { args, result } } },
  ];
  const end = { type: "result", subtype: "success", is_error: false, result: "I will look.Moved." };

  test("gives the last message and a log, and no tokens unless it has them", () => {
    const events = [
      { type: "system", subtype: "init" },
      say("I will look."),
      ...call("read", { path: "/project/.env" }, { success: { content: "A=1" } }),
      ...call("write", { path: "a.txt", fileText: "new" }, { success: {} }),
      ...call("shell", { command: "npm test" }, { success: { stdout: "ok\n", stderr: "" } }),
      say("Moved."),
    ];
    const { entries: _, ...run } = read("cursor", { events: [...events, end] });
    const log = "I will look.\n> read .env\n> Edit a.txt\n+ new\n$ npm test\n  ok\nMoved.";
    expect(run).toEqual({ outcome: "finished", text: "Moved.", log, refusals: [], unread: [] });
    const usage = { inputTokens: 5, cacheReadTokens: 10, outputTokens: 2 };
    expect(read("cursor", { events: [{ ...end, usage }] })).toMatchObject({ inputTokens: 15, outputTokens: 2 });
  });

  test("tells a refusal, a sign-out and a limit apart", () => {
    const events = [...call("shell", { command: "npm install left-pad" }, { rejected: {} }), say("I may not."), end];
    expect(read("cursor", { events }).reason).toMatch(/run `npm install`\. .*"Shell\(npm\)" to permissions.allow/);
    const failing = (stderr: string) => read("cursor", { events: [], stderr, exit: 1 }).outcome;
    const errors = ["Error: Authentication required.", "You've hit your usage limit", "Connection lost"];
    expect(errors.map(failing)).toEqual(["signed_out", "usage_limit", "failed"]);
  });
});

test("a tool that prints plain text in place of events gives all of it as its answer", () => {
  const events = Array.from({ length: 100 }, (_, index) => `${index + 1}. A task`);
  expect(read("gemini", { events })).toMatchObject({
    outcome: "finished",
    text: events.join("\n"),
    unread: { length: 2 },
  });
});

test("a line that is too long to hold is skipped, and the rest is read", () => {
  const { events } = recorded("codex", "finished");
  const run = read("codex", { events: ["x".repeat(17 * 2 ** 20), ...events] });
  expect(run).toMatchObject({
    outcome: "finished",
    text: "The invoices are moved.",
    unread: ["a line of over 16 MiB"],
  });
});

test.each([
  ["Your quota will reset after 2h3m4s.", new Date(2031, 0, 1, 12, 3, 4)],
  ["Please retry in 1.5s", new Date(2031, 0, 1, 10, 0, 1, 500)],
  ["Please try again in 20ms.", new Date(2031, 0, 1, 10, 0, 0, 20)],
  ["Try again in 2 days 3 hours 5 minutes.", new Date(2031, 0, 3, 13, 5)],
  ["or try again at 9:05 PM.", new Date(2031, 0, 1, 21, 6)],
  ["or try again at Feb 22nd, 2031 12:30 AM.", new Date(2031, 1, 22, 0, 31)],
  ["Try again later.", undefined],
])("the end of a limit is read from: %s", (message, time) => {
  expect(retryTimeIn(message, new Date(2031, 0, 1, 10))).toEqual(time);
});
