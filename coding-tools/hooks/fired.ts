import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeFolder } from "../../home/folder.js";
import type { ToolName } from "../names.js";
import { HOOK_EVENTS, type HookEvent } from "./protocol.js";

/** The last time that a tool ran one of our hooks. Each is a file of its own, so that hooks need no lock. */
export interface Firing {
  event: HookEvent;
  at: Date;
  /** Empty if it worked. */
  failure: string;
}

const folderOf = (tool: ToolName, home = homeFolder()): string => join(home, "hooks-fired", tool);

export function noteFiring(tool: ToolName, event: HookEvent, failure: string): void {
  mkdirSync(folderOf(tool), { recursive: true, mode: 0o700 });
  writeFileSync(join(folderOf(tool), event), failure, { mode: 0o600 });
}

/** Newest first. */
export function readFirings(tool: ToolName, home?: string): Firing[] {
  return HOOK_EVENTS.flatMap((event) => {
    const path = join(folderOf(tool, home), event);
    const at = statSync(path, { throwIfNoEntry: false })?.mtime;
    return at ? [{ event, at, failure: readFileSync(path, "utf8") }] : [];
  }).sort((a, b) => b.at.getTime() - a.at.getTime());
}

/** What fired under other settings says nothing of the new ones. */
export function forgetFirings(tool: ToolName): void {
  rmSync(folderOf(tool), { recursive: true, force: true });
}
