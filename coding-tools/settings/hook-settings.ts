import type { JSONPath } from "jsonc-parser";
import { shellWord } from "../../domain/wording.js";
import type { Adapter, HookEvent } from "../hooks/protocol.js";
import type { ToolName } from "../names.js";
import type { ConfigFile } from "./config-file.js";
import { itemsAt, removeValue, setValue, valueAt } from "./json.js";
import type { Launch } from "./launch.js";

/** How a tool's settings list hooks, under `hooks` and the event's name. */
export interface HookLayout {
  adapter: Adapter;
  /** Hooks stand in groups that share a matcher. */
  isGrouped: boolean;
  entries: (event: HookEvent, launch: Launch) => object[];
}

export const HOOK_SECONDS = 10;
const OUR_COMMAND = /\/constellation\.js'? hook [a-z-]+(?: --anyone| --(?:tool|workspace|agent|allow) \S+)*$/;

export interface HooksFile extends ConfigFile {
  hasOurs: (text: string) => boolean;
}

export function hooksIn(path: string, layout: HookLayout): HooksFile {
  return {
    path,
    add: (text, launch) => addHooks(layout, text, launch),
    remove: (text) => removeHooks(layout, text),
    hasOurs: (text) => hasHooks(layout, text),
  };
}

/** The tool's settings with our hooks in them, once. */
function addHooks(layout: HookLayout, settings: string, launch: Launch): string {
  const { isGrouped, entries } = layout;
  let text = settings;
  for (const [event, name] of Object.entries(layout.adapter.events)) {
    const hooks = entries(event as HookEvent, launch);
    const paths = ourHooks(layout, text, name);
    if (paths.length === hooks.length) {
      // In place, so that the matcher and neighbours that the user gave them stay.
      for (const [index, path] of paths.entries()) {
        text = setValue(text, path, { ...(valueAt(text, path) as object), ...hooks[index] });
      }
    } else {
      text = removeFrom(layout, text, name);
      const group = { matcher: layout.adapter.matchers?.[event as HookEvent], hooks };
      for (const item of isGrouped ? [group] : hooks) text = setValue(text, ["hooks", name, -1], item);
    }
  }
  return text;
}

function removeHooks(layout: HookLayout, settings: string): string {
  return Object.values(layout.adapter.events).reduce((text, name) => removeFrom(layout, text, name), settings);
}

function hasHooks(layout: HookLayout, settings: string): boolean {
  return Object.values(layout.adapter.events).some((name) => ourHooks(layout, settings, name).length > 0);
}

/** A group goes with its last hook: Claude Code refuses one that has a matcher and no hooks. */
function removeFrom(layout: HookLayout, settings: string, eventName: string): string {
  return ourHooks(layout, settings, eventName).reduceRight((text, path) => {
    const endsGroup = layout.isGrouped && itemsAt(text, path.slice(0, -1)).length === 1;
    return removeValue(text, endsGroup ? path.slice(0, -2) : path);
  }, settings);
}

function ourHooks(layout: HookLayout, settings: string, eventName: string): JSONPath[] {
  const listed = itemsAt(settings, ["hooks", eventName]);
  const hooks = layout.isGrouped ? listed.flatMap((group) => itemsAt(settings, [...group, "hooks"])) : listed;
  return hooks.filter((path) => OUR_COMMAND.test(String(valueAt(settings, [...path, "command"]))));
}

/** Only a program and its arguments, since the line may be run by the user's own shell, whichever that is. */
export function plainLine({ command, args, env }: Launch, event: HookEvent, tool: ToolName): string {
  const prefix = Object.keys(env).length > 0 ? ["/usr/bin/env", ...assignments(env)] : [];
  return [...prefix, ...[command, ...args("hook", event, "--tool", tool)].map(shellWord)].join(" ");
}

export function assignments(env: Launch["env"]): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
}
