import type { JSONPath } from "jsonc-parser";
import type { HookEvent } from "../hooks/adapters/adapter.js";
import { ADAPTERS } from "../hooks/adapters/index.js";
import { IDLE_SECONDS } from "../hooks/state.js";
import { shellWord } from "../output/format.js";
import { itemsAt, removeValue, setValue, valueAt } from "./json.js";
import { type Launch, withIdentity } from "./launch.js";
import type { ToolName } from "./options.js";

/** How a tool's settings list hooks, under `hooks` and the event's name. */
interface Layout {
  /** Hooks stand in groups that share a matcher. */
  isGrouped: boolean;
  entries: (event: HookEvent, launch: Launch) => object[];
}

const SECONDS = 10;
// `async` as well, since `claude -p` has been seen to wait for a hook that has `asyncRewake` alone.
const IN_BACKGROUND = { async: true, asyncRewake: true, timeout: IDLE_SECONDS };
const OUR_COMMAND = /\/constellation\.js'? hook [a-z-]+(?: --(?:tool|workspace|agent) \S+)*$/;

const LAYOUTS: Record<ToolName, Layout> = {
  "claude-code": {
    isGrouped: true,
    entries: (event, launch) => [
      { type: "command", command: execLine(launch, event), timeout: SECONDS },
      ...(event === "session-start" || event === "stop"
        ? [{ type: "command", command: execLine(launch, "wake"), ...IN_BACKGROUND }]
        : []),
    ],
  },
  codex: {
    isGrouped: true,
    entries: (event, launch) => [
      // Codex allows a hook three seconds at a session's end.
      { type: "command", command: plainLine(launch, event, "codex"), timeout: event === "session-end" ? 3 : SECONDS },
    ],
  },
  gemini: {
    isGrouped: true,
    entries: (event, launch) => [
      {
        name: `constellation-${event}`,
        type: "command",
        command: plainLine(launch, event, "gemini"),
        timeout: SECONDS * 1000,
        env: geminiVariables(launch),
      },
    ],
  },
  cursor: {
    isGrouped: false,
    entries: (event, launch) => [
      {
        command: plainLine(launch, event, "cursor"),
        timeout: SECONDS,
        // Otherwise reminders would end after five in a conversation. The hook never holds back two stops in a row.
        ...(event === "stop" && { loop_limit: null }),
      },
    ],
  },
};

/** The tool's settings with our hooks in them, once. */
export function addHooks(tool: ToolName, settings: string, launch: Launch): string {
  const { isGrouped, entries } = LAYOUTS[tool];
  let text = settings;
  for (const [event, name] of Object.entries(ADAPTERS[tool].events)) {
    const hooks = entries(event as HookEvent, launch);
    const paths = ourHooks(tool, text, name);
    if (paths.length === hooks.length) {
      // In place, so that the matcher and neighbours that the user gave them stay.
      for (const [index, path] of paths.entries()) {
        text = setValue(text, path, { ...(valueAt(text, path) as object), ...hooks[index] });
      }
    } else {
      text = removeFrom(tool, text, name);
      const group = { matcher: ADAPTERS[tool].matchers?.[event as HookEvent], hooks };
      for (const item of isGrouped ? [group] : hooks) text = setValue(text, ["hooks", name, -1], item);
    }
  }
  return text;
}

export function removeHooks(tool: ToolName, settings: string): string {
  return Object.values(ADAPTERS[tool].events).reduce((text, name) => removeFrom(tool, text, name), settings);
}

export function hasHooks(tool: ToolName, settings: string): boolean {
  return Object.values(ADAPTERS[tool].events).some((name) => ourHooks(tool, settings, name).length > 0);
}

/** A group goes with its last hook: Claude Code refuses one that has a matcher and no hooks. */
function removeFrom(tool: ToolName, settings: string, eventName: string): string {
  return ourHooks(tool, settings, eventName).reduceRight((text, path) => {
    const endsGroup = LAYOUTS[tool].isGrouped && itemsAt(text, path.slice(0, -1)).length === 1;
    return removeValue(text, endsGroup ? path.slice(0, -2) : path);
  }, settings);
}

function ourHooks(tool: ToolName, settings: string, eventName: string): JSONPath[] {
  const listed = itemsAt(settings, ["hooks", eventName]);
  const hooks = LAYOUTS[tool].isGrouped ? listed.flatMap((group) => itemsAt(settings, [...group, "hooks"])) : listed;
  return hooks.filter((path) => OUR_COMMAND.test(String(valueAt(settings, [...path, "command"]))));
}

/** With `exec`, the hook's parent is Claude Code itself, so `wake` notices when that is gone. */
function execLine({ command, args, env }: Launch, event: HookEvent): string {
  return [...assignments(env), "exec", ...[command, ...args("hook", event)].map(shellWord)].join(" ");
}

/** Only a program and its arguments, since the line may be run by the user's own shell, whichever that is. */
function plainLine({ command, args, env }: Launch, event: HookEvent, tool: ToolName): string {
  const prefix = Object.keys(env).length > 0 ? ["/usr/bin/env", ...assignments(env)] : [];
  return [...prefix, ...[command, ...args("hook", event, "--tool", tool)].map(shellWord)].join(" ");
}

function assignments(env: Launch["env"]): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
}

/** In GitHub Actions, or when told to redact, Gemini CLI keeps from a hook the variables that its entry does not name. */
function geminiVariables({ passedOn }: Launch): Record<string, string> {
  const names = withIdentity(["CONSTELLATION_THREAD", ...passedOn]);
  return Object.fromEntries(names.map((name) => [name, `\${${name}:-}`]));
}
