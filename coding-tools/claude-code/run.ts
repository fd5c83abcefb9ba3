import type { Adapter } from "../runs/adapter.js";
import { claudeCodeEvents } from "./stream.js";

const EDITING_TOOLS = ["Edit", "Write", "NotebookEdit", "mcp__constellation__get_bundle"];
// `acceptEdits` also covers `rm`, `mv` and `mkdir` inside the folder.
const MODES = { work: "acceptEdits", plan: "dontAsk", review: "dontAsk", watch: undefined };

export const claudeCodeAdapter: Adapter = {
  title: "Claude Code",
  program: "claude",
  reportsCost: true,
  reportsTokens: true,
  signIn: "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
  // Settings in an argument can bring a key.
  isSignedOut: async ({ extraArgs }, ask) =>
    !extraArgs.some((arg) => arg.startsWith("--settings")) && /"loggedIn": false/.test(await ask("auth", "status")),
  editCommands: [],
  invoke({ role, prompt, server, ourTools, allowed, isReadOnly, budgetUsd, extraArgs }) {
    const mode = MODES[role];
    const rules = [
      ...ourTools.map((name) => `mcp__constellation__${name}`),
      ...allowed.map((words) => `Bash(${words} *)`),
    ];
    const mcpServers = { constellation: { type: "stdio", ...server, alwaysLoad: true } };
    // Without `client_composed`, it would attach the file that an `@name` names, and take `/name` for a command.
    const message = { type: "user", message: { role: "user", content: prompt }, client_composed: true };
    return {
      args: [
        ...["--mcp-config", JSON.stringify({ mcpServers }), "--allowedTools", ...rules],
        // What it did in a worktree of its own would be lost.
        ...["--disallowedTools", "EnterWorktree", ...(isReadOnly ? EDITING_TOOLS : [])],
        ...(mode ? ["--permission-mode", mode] : []),
        ...(budgetUsd === undefined ? [] : ["--max-budget-usd", Math.max(budgetUsd, 0.0001).toFixed(4)]),
        ...["--print", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
        ...extraArgs,
      ],
      env: {},
      input: `${JSON.stringify(message)}\n`,
    };
  },
  events: claudeCodeEvents,
};
