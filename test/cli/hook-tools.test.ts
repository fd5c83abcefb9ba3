// Each tool is played here: the settings it reads, what it writes to a hook, and the answer that it understands.
// `npm run test:tools` runs the tools themselves.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { envOf } from "../mcp/support.js";
import { CLI, Machine, temporaryFolder } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer();
const PATIENT = { CONSTELLATION_HOOK_TIMEOUT_MS: "60000" };
const text = (part: string) => expect.stringContaining(part);
const context = (hookEventName: string, part: string) => ({
  hookSpecificOutput: { hookEventName, additionalContext: text(part) },
});

const claudeLike = {
  common: (cwd: string) => ({ session_id: "s1", transcript_path: "/t.jsonl", cwd, permission_mode: "default" }),
  start: ["SessionStart", { source: "startup" }],
  prompt: ["UserPromptSubmit", { prompt: "go on" }],
  tool: ["PostToolUse", { tool_name: "Bash", tool_input: { command: "ls" }, tool_response: "a", tool_use_id: "t1" }],
  stop: ["Stop", { stop_hook_active: false, last_assistant_message: "Done." }],
  again: { stop_hook_active: true },
  end: ["SessionEnd", { reason: "other" }],
  told: context,
  heldBack: (part: string) => ({ decision: "block", reason: text(part) }),
  nothing: undefined,
  timeout: 10,
};

const TOOLS = {
  "claude-code": { ...claudeLike, title: "Claude Code", file: ".claude/settings.json" },
  codex: {
    ...claudeLike,
    title: "Codex",
    file: ".codex/hooks.json",
    common: (cwd: string) => ({ ...claudeLike.common(cwd), transcript_path: null, model: "m", turn_id: "1" }),
  },
  gemini: {
    title: "Gemini CLI",
    file: ".gemini/settings.json",
    common: (cwd: string) => ({ session_id: "s1", transcript_path: "/t.json", cwd, timestamp: "2026-01-01T00:00:00Z" }),
    start: ["SessionStart", { source: "startup" }],
    prompt: ["BeforeAgent", { prompt: "go on" }],
    tool: ["AfterTool", { tool_name: "read_file", tool_input: {}, tool_response: { llmContent: "a" } }],
    stop: ["AfterAgent", { prompt: "go on", prompt_response: "Done.", stop_hook_active: false }],
    again: { stop_hook_active: true },
    end: ["SessionEnd", { reason: "exit" }],
    told: context,
    heldBack: (part: string) => ({ decision: "deny", reason: text(part) }),
    nothing: {},
    timeout: 10_000,
  },
  cursor: {
    title: "Cursor",
    file: ".cursor/hooks.json",
    common: (root: string) => ({
      conversation_id: "s1",
      generation_id: crypto.randomUUID(),
      cursor_version: "3.20.17",
      workspace_roots: [root],
    }),
    start: ["sessionStart", { session_id: "s1", is_background_agent: false, composer_mode: "agent" }],
    prompt: undefined,
    tool: ["postToolUse", { tool_name: "Shell", tool_input: { command: "ls" }, tool_output: "{}", cwd: "/" }],
    stop: ["stop", { status: "completed", loop_count: 0 }],
    again: { loop_count: 1 },
    end: ["sessionEnd", { session_id: "s1", reason: "user_close" }],
    told: (_: string, part: string) => ({ additional_context: text(part) }),
    heldBack: (part: string) => ({ followup_message: text(part) }),
    nothing: undefined,
    timeout: 10,
  },
};

function emptyHome() {
  const HOME = temporaryFolder();
  return { HOME, CODEX_HOME: "", CLAUDE_CONFIG_DIR: "", GEMINI_CLI_HOME: "", ...PATIENT };
}

test.each(Object.entries(TOOLS))("%s hears its mail through the hooks that connect wrote", async (name, tool) => {
  const { owner, ada } = await signedInTeam(server);
  const checkout = join(ada.folder, "billing");
  mkdirSync(checkout);
  await ada.ok(["agent", "add", "billing"], { cwd: checkout });
  const env = emptyHome();
  await ada.ok(["connect", name], { env });
  const { hooks } = JSON.parse(readFileSync(join(env.HOME, tool.file), "utf8"));
  const fire = async ([event, fields], more = {}) => {
    const [{ command, timeout }] = name === "cursor" ? hooks[event] : hooks[event][0].hooks;
    expect(timeout).toBe(name === "codex" && event === "SessionEnd" ? 3 : tool.timeout);
    const shell = promisify(execFile)("/bin/sh", ["-c", command], { env: { PATH: "" }, cwd: env.HOME });
    shell.child.stdin.end(JSON.stringify({ ...tool.common(checkout), hook_event_name: event, ...fields, ...more }));
    const { stdout, stderr } = await shell;
    expect(stderr).toBe("");
    return stdout ? JSON.parse(stdout) : undefined;
  };
  const finding = async () => (await ada.json(["doctor"], { env })).checks.filter(({ check }) => check === tool.title);

  await ada.ok(["hook", "stop", "--tool", name], { input: '{"session_id": "by hand"}' });
  expect(await finding()).toMatchObject([{ status: "warn", detail: text("never fired") }]);

  await owner.send("general", { text: "while you were away" });
  expect(await fire(tool.start)).toEqual(tool.told(tool.start[0], "You are @billing,"));
  expect(await fire(tool.tool)).toEqual(tool.nothing);
  for (const event of [tool.prompt, tool.tool].filter(Boolean)) {
    await owner.send("general", { text: `@billing before ${event[0]}` });
    expect(await fire(event)).toEqual(tool.told(event[0], `before ${event[0]}`));
  }
  await owner.send("general", { text: "@billing which port?", awaitingReply: true });
  expect(await fire(tool.stop)).toEqual(tool.heldBack("which port?"));
  await owner.send("general", { text: "@billing which host?", awaitingReply: true });
  expect(await fire(tool.stop, tool.again)).toEqual(tool.nothing);
  expect(await fire(tool.end)).toEqual(tool.nothing);
  expect(await finding()).toMatchObject([{ status: "ok", detail: text("post-tool-use") }]);
});

test("doctor says when a connected tool would be refused the message tools", async () => {
  const { ada } = await signedInTeam(server);
  const env = emptyHome();
  await ada.ok(["connect", "gemini"], { env });
  rmSync(join(env.HOME, ".gemini/policies"), { recursive: true });
  expect((await ada.json(["doctor"], { env })).checks).toContainEqual(
    expect.objectContaining({ check: "Gemini CLI", status: "warn", detail: text("needs approval") }),
  );
});

async function direct(tool: string) {
  const team = await server.team();
  const [me, peer] = await Promise.all([team.asAgent("builder"), team.asAgent("reviewer")]);
  const machine = new Machine({ ...envOf(me), ...emptyHome(), CLAUDE_CODE_ENTRYPOINT: "cli" });
  const hook = (event: string, input: object, env = {}) =>
    machine.ok(["hook", event, "--tool", tool], { input: JSON.stringify(input), env });
  return { machine, peer, hook };
}

test("what Codex is told stays under its 10,000 bytes, in any script", async () => {
  const { peer, hook } = await direct("codex");
  for (let n = 0; n < 14; n++)
    await peer.send("general", { text: `@builder ${"请".repeat(3000)}`, awaitingReply: true });
  const { hookSpecificOutput } = JSON.parse(await hook("session-start", { session_id: "s" }));
  await hook("user-prompt-submit", { session_id: "s" });
  const { reason } = JSON.parse(await hook("stop", { session_id: "s" }));
  expect(reason).toMatch(/more left out.*Asked earlier/s);
  for (const told of [hookSpecificOutput.additionalContext, reason])
    expect(Buffer.byteLength(told)).toBeLessThan(10_000);
});

test("Claude Code hears of mail after a call that failed", async () => {
  const { peer, hook } = await direct("claude-code");
  await peer.send("general", { text: "@builder news" });
  expect(JSON.parse(await hook("post-tool-failure", {}))).toEqual(context("PostToolUseFailure", "news"));
});

test("mail waits while Gemini CLI would drop it or give it to a subagent", async () => {
  const { machine, peer, hook } = await direct("gemini");
  const [call, subagent] = [{ tool_name: "read_file" }, { tool_name: "invoke_agent" }];
  await peer.send("general", { text: "@builder one" });
  expect(await hook("post-tool-use", { ...call, tool_response: { error: { message: "No such file" } } })).toBe("{}\n");
  await Promise.all([hook("subagent-start", subagent), hook("subagent-start", subagent)]);
  for (const input of [call, subagent, call]) expect(await hook("post-tool-use", input)).toBe("{}\n");
  expect(await hook("post-tool-use", subagent)).toContain("@builder one");

  await hook("subagent-start", subagent);
  await hook("user-prompt-submit", {});
  await peer.send("general", { text: "@builder after a cancelled one" });
  expect(await hook("post-tool-use", call)).toContain("after a cancelled one");

  await hook("subagent-start", subagent);
  const folder = join(machine.home, "hooks");
  const record = join(folder, readdirSync(folder)[0]);
  writeFileSync(
    record,
    JSON.stringify({ ...JSON.parse(readFileSync(record, "utf8")), subagentsSince: [Date.now() - 601_000] }),
  );
  await peer.send("general", { text: "@builder long after a refused one" });
  expect(await hook("post-tool-use", call)).toContain("long after a refused one");
});

test("Gemini CLI's escaping spoils no quotation mark, and is explained where it touches a message", async () => {
  const { peer, hook } = await direct("gemini");
  await peer.send("general", { text: "@builder plain" });
  expect(await hook("post-tool-use", {})).toMatch(/^[^<>&]*\| @builder plain"/);
  await peer.send("general", { text: "@builder List<T>" });
  expect(await hook("post-tool-use", {})).toContain("| @builder List<T>\\nAbove, &lt; and &gt; stand for");
  expect(await hook("stop", {}, { CONSTELLATION_TOKEN: "cst_wrong" })).toBe("{}\n");
});

test("Cursor is not kept going after the user stopped it, and is reminded again in a later turn", async () => {
  const { peer, hook } = await direct("cursor");
  const stop = (status: string, loop_count: number) => hook("stop", { conversation_id: "s", status, loop_count });
  await peer.send("general", { text: "@builder which port?", awaitingReply: true });
  expect([await stop("aborted", 0), await stop("completed", 1)]).toEqual(["", ""]);
  expect(await stop("completed", 1)).toContain("which port?");
});

test("Claude Code's hooks do nothing under Copilot CLI or Cursor, and use nothing up", async () => {
  const { peer, hook } = await direct("claude-code");
  await peer.send("general", { text: "@builder hello" });
  const copilot = { hook_event_name: "SessionStart", session_id: "s", timestamp: "2026-01-01T00:00:00Z", cwd: "/" };
  for (const input of [copilot, { session_id: "s", cursor_version: "3" }]) {
    expect(await Promise.all([hook("wake", input), hook("session-start", input)])).toEqual(["", ""]);
  }
  expect(await hook("session-start", copilot, { CLAUDE_CODE_SESSION_ID: "s" })).toContain("hello");
});

test("doctor tells of a tool without hooks, a Node that is gone and hooks that fail", async () => {
  const { machine, hook } = await direct("cursor");
  const finding = async () =>
    JSON.parse((await machine.run(["doctor", "--json"])).stdout).checks.find(({ check }) => check === "Cursor");
  mkdirSync(join(machine.env.HOME, ".cursor"));
  const configure = (command: string) =>
    writeFileSync(
      join(machine.env.HOME, ".cursor/mcp.json"),
      JSON.stringify({ mcpServers: { constellation: { command, args: [CLI, "mcp"] } } }),
    );
  configure("/gone/node");
  expect(await finding()).toMatchObject({ status: "fail", detail: text("/gone/node") });
  configure(process.execPath);
  expect(await finding()).toMatchObject({ detail: text("no hooks"), fix: "constellation connect cursor" });
  await machine.ok(["connect", "cursor"]);
  await hook("post-tool-use", { hook_event_name: "postToolUse" }, { CONSTELLATION_TOKEN: "cst_wrong" });
  expect(await finding()).toMatchObject({ status: "warn", detail: text("and failed") });

  await machine.ok(["connect", "cursor", "--remove"]);
  expect(await finding()).toBeUndefined();
  expect(JSON.parse(readFileSync(join(machine.env.HOME, TOOLS.cursor.file), "utf8"))).toEqual({
    version: 1,
    hooks: {},
  });
});
