import { homedir } from "node:os";
import { join } from "node:path";
import { HOOK_SECONDS, type HookLayout, type HooksFile, hooksIn, plainLine } from "../settings/hook-settings.js";
import { setValue, valueAt } from "../settings/json.js";
import { jsonServer } from "../settings/server-entry.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import { cursor } from "./hooks.js";

export const cursorSettings: ToolSettings = {
  title: "Cursor",
  files: (checkout) => ({
    server: jsonServer(join(checkout ?? homedir(), ".cursor", "mcp.json"), {
      type: "stdio",
      // Cursor does not promise to start a server in the folder that is open.
      env: { CONSTELLATION_FOLDER: checkout ?? `\${workspaceFolder}` },
      reference: (name) => `\${env:${name}}`,
    }),
    hooks: withVersion(hooksIn(join(checkout ?? homedir(), ".cursor", "hooks.json"), HOOKS)),
  }),
  toActivate: "Restart Cursor and open a new chat.",
};

const HOOKS: HookLayout = {
  adapter: cursor,
  isGrouped: false,
  entries: (event, launch) => [
    {
      command: plainLine(launch, event, "cursor"),
      timeout: HOOK_SECONDS,
      // Otherwise reminders would end after five in a conversation. The hook never holds back two stops in a row.
      ...(event === "stop" && { loop_limit: null }),
    },
  ],
};

/** Cursor's file needs `version` and `hooks`, also when it lists no hook. */
function withVersion({ add, remove, ...file }: HooksFile): HooksFile {
  const ensure = (text: string, key: string, value: unknown): string =>
    valueAt(text, [key]) === undefined ? setValue(text, [key], value) : text;
  return {
    ...file,
    add: (text, launch) => add(ensure(text, "version", 1), launch),
    remove: (text) => (remove(text) === text ? text : ensure(remove(text), "hooks", {})),
  };
}
