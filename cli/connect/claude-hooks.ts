import { isDeepStrictEqual } from "node:util";
import type { JSONPath } from "jsonc-parser";
import { IDLE_SECONDS } from "../hooks/state.js";
import { shellWord } from "../output/format.js";
import { removeValue, setValue, valueAt } from "./json.js";
import type { Launch } from "./launch.js";

const HOOKS = {
  SessionStart: ["session-start", "wake"],
  UserPromptSubmit: ["user-prompt-submit"],
  PostToolUse: ["post-tool-use"],
  Stop: ["stop", "wake"],
  SessionEnd: ["session-end"],
};

// `async` as well, since `claude -p` has been seen to wait for a hook that has `asyncRewake` alone.
const IN_BACKGROUND = { async: true, asyncRewake: true, timeout: IDLE_SECONDS };
const OUR_COMMAND = /\bexec .*constellation\.js'? hook [a-z-]+(?: --(?:workspace|agent) \S+)*$/s;

/** Claude Code's settings with our hooks in them, once. */
export function addHooks(settings: string, launch: Launch): string {
  let text = settings;
  for (const [event, names] of Object.entries(HOOKS)) {
    const hooks = names.map((name) => ({
      type: "command",
      command: shellCommand(launch, name),
      ...(name === "wake" ? IN_BACKGROUND : { timeout: 10 }),
    }));
    const present = ourHooks(text, event).map((path) => valueAt(text, path));
    if (!isDeepStrictEqual(present, hooks)) text = setValue(removeFrom(text, event), ["hooks", event, -1], { hooks });
  }
  return text;
}

export function removeHooks(settings: string): string {
  return Object.keys(HOOKS).reduce(removeFrom, settings);
}

function removeFrom(settings: string, event: string): string {
  return ourHooks(settings, event).reduceRight(removeValue, settings);
}

function ourHooks(settings: string, event: string): JSONPath[] {
  const listOf = <Item>(value: unknown): (Item | null)[] => (Array.isArray(value) ? value : []);
  return listOf<{ hooks?: unknown }>(valueAt(settings, ["hooks", event])).flatMap((group, groupIndex) =>
    listOf<{ command?: string }>(group?.hooks).flatMap((hook, index) =>
      OUR_COMMAND.test(hook?.command ?? "") ? [["hooks", event, groupIndex, "hooks", index]] : [],
    ),
  );
}

/** With `exec`, the hook's parent is Claude Code itself, so the hook notices when that is gone. */
function shellCommand({ command, args, env }: Launch, name: string): string {
  const variables = Object.entries(env).map(([key, value]) => `${key}=${shellWord(value)}`);
  return [...variables, "exec", ...[command, ...args("hook", name)].map(shellWord)].join(" ");
}
