import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../../home/folder.js";
import { USE_MESSAGES } from "../settings/approvals.js";
import { HOOK_SECONDS, type HookLayout, hooksIn, plainLine } from "../settings/hook-settings.js";
import { tomlServer } from "../settings/server-entry.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import { codex } from "./hooks.js";

export const codexSettings: ToolSettings = {
  title: "Codex",
  files(checkout) {
    const folder = checkout ? join(checkout, ".codex") : (setting("CODEX_HOME") ?? join(homedir(), ".codex"));
    return {
      server: tomlServer(resolve(folder, "config.toml")),
      hooks: hooksIn(resolve(folder, "hooks.json"), HOOKS),
    };
  },
  toActivate: "Restart Codex, type /hooks and trust Constellation's hooks. Codex skips them until you do.",
  mayUnasked: `share and apply bundles, ${USE_MESSAGES}`,
};

const HOOKS: HookLayout = {
  adapter: codex,
  isGrouped: true,
  entries: (event, launch) => [
    // Codex allows a hook three seconds at a session's end.
    {
      type: "command",
      command: plainLine(launch, event, "codex"),
      timeout: event === "session-end" ? 3 : HOOK_SECONDS,
    },
  ],
};
