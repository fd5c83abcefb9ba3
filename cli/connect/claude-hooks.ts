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
    const paths = ourHooks(text, event);
    if (paths.length === hooks.length) {
      // In place, so that the matcher and neighbours that the user gave them stay.
      text = paths.reduce((text, path, index) => setValue(text, path, hooks[index]), text);
    } else {
      text = setValue(removeFrom(text, event), ["hooks", event, -1], { hooks });
    }
  }
  return text;
}

export function removeHooks(settings: string): string {
  return Object.keys(HOOKS).reduce(removeFrom, settings);
}

/** A group goes with its last hook: Claude Code refuses one that has a matcher and no hooks. */
function removeFrom(settings: string, event: string): string {
  return ourHooks(settings, event).reduceRight((text, path) => {
    const isLast = (valueAt(text, path.slice(0, -1)) as unknown[]).length === 1;
    return removeValue(text, isLast ? path.slice(0, -2) : path);
  }, settings);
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
