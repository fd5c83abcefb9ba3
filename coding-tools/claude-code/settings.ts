import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { shellWord } from "../../domain/wording.js";
import { setting } from "../../home/folder.js";
import type { HookEvent } from "../hooks/protocol.js";
import { IDLE_SECONDS } from "../hooks/state.js";
import { type Approvals, MESSAGE_TOOLS, USE_MESSAGES } from "../settings/approvals.js";
import { assignments, HOOK_SECONDS, type HookLayout, hooksIn } from "../settings/hook-settings.js";
import { itemsAt, removeValue, setValue, valueAt } from "../settings/json.js";
import type { Launch } from "../settings/launch.js";
import { jsonServer } from "../settings/server-entry.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import { claudeCode } from "./hooks.js";

export const claudeCodeSettings: ToolSettings = {
  title: "Claude Code",
  files(checkout) {
    const moved = setting("CLAUDE_CONFIG_DIR");
    const servers = checkout ? join(checkout, ".mcp.json") : resolve(moved ?? homedir(), ".claude.json");
    const settings = checkout
      ? join(checkout, ".claude", "settings.local.json")
      : resolve(moved ?? join(homedir(), ".claude"), "settings.json");
    return {
      // Otherwise the model sees only the tools' names, and spends a turn on loading them.
      server: jsonServer(servers, { type: "stdio", defaults: { alwaysLoad: true } }),
      hooks: hooksIn(settings, HOOKS),
      approvals: claudeApprovals(settings),
    };
  },
  isWoken: true,
  toActivate: "Restart Claude Code.",
  mayUnasked: USE_MESSAGES,
};

// `async` as well, since `claude -p` has been seen to wait for a hook that has `asyncRewake` alone.
const IN_BACKGROUND = { async: true, asyncRewake: true, timeout: IDLE_SECONDS };

const HOOKS: HookLayout = {
  adapter: claudeCode,
  isGrouped: true,
  entries: (event, launch) => [
    { type: "command", command: execLine(launch, event), timeout: HOOK_SECONDS },
    ...(event === "session-start" || event === "stop"
      ? [{ type: "command", command: execLine(launch, "wake"), ...IN_BACKGROUND }]
      : []),
  ],
};

/** With `exec`, the hook's parent is Claude Code itself, so `wake` notices when that is gone. */
function execLine({ command, args, env, wakers = [] }: Launch, event: HookEvent): string {
  const options = event === "wake" ? wakers : [];
  return [...assignments(env), "exec", ...[command, ...args("hook", event, ...options)].map(shellWord)].join(" ");
}

const ALLOW = ["permissions", "allow"];
const CLAUDE_RULES = MESSAGE_TOOLS.map((name) => `mcp__constellation__${name}`);

function claudeApprovals(path: string): Approvals {
  const placesOf = (text: string, rule: string): ReturnType<typeof itemsAt> =>
    itemsAt(text, ALLOW).filter((item) => valueAt(text, item) === rule);
  const addRule = (text: string, rule: string): string =>
    placesOf(text, rule).length > 0 ? text : setValue(text, [...ALLOW, -1], rule);
  const removeRule = (text: string, rule: string): string => placesOf(text, rule).reduceRight(removeValue, text);
  return {
    path,
    add: (text) => CLAUDE_RULES.reduce(addRule, text),
    remove: (text) => CLAUDE_RULES.reduceRight(removeRule, text),
  };
}
