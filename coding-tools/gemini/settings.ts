import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../../home/folder.js";
import { type Approvals, BUNDLE_TOOLS, MESSAGE_TOOLS, USE_MESSAGES } from "../settings/approvals.js";
import { lineEnd } from "../settings/config-file.js";
import { HOOK_SECONDS, type HookLayout, hooksIn, plainLine } from "../settings/hook-settings.js";
import { type Launch, withIdentity } from "../settings/launch.js";
import { jsonServer } from "../settings/server-entry.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import { gemini } from "./hooks.js";

export const geminiSettings: ToolSettings = {
  title: "Gemini CLI",
  files(checkout) {
    const userFolder = resolve(setting("GEMINI_CLI_HOME") ?? homedir(), ".gemini");
    const settings = join(checkout ? join(checkout, ".gemini") : userFolder, "settings.json");
    return {
      server: jsonServer(settings, { withholdsVariables: true }),
      hooks: hooksIn(settings, HOOKS),
      approvals: geminiApprovals(userFolder, checkout),
    };
  },
  toActivate: "Restart Gemini CLI, in a folder that you trust.",
  mayUnasked: USE_MESSAGES,
};

const HOOKS: HookLayout = {
  adapter: gemini,
  isGrouped: true,
  entries: (event, launch) => [
    {
      name: `constellation-${event}`,
      type: "command",
      command: plainLine(launch, event, "gemini"),
      timeout: HOOK_SECONDS * 1000,
      env: geminiVariables(launch),
    },
  ],
};

/** In GitHub Actions, or when told to redact, Gemini CLI keeps from a hook the variables that its entry does not name. */
function geminiVariables({ passedOn }: Launch): Record<string, string> {
  const names = withIdentity(["CONSTELLATION_THREAD", ...passedOn]);
  return Object.fromEntries(names.map((name) => [name, `\${${name}:-}`]));
}

const BEGIN = "# Start of what `constellation connect` wrote";
const END = "# End of what `constellation connect` wrote";
const OUR_BLOCK = new RegExp(`^${BEGIN}[^]*?^${END}(?:\\r?\\n)?`, "m");

/** Gemini CLI reads no policies from a project, so each connected checkout has a file among the user's. */
function geminiApprovals(userFolder: string, checkout: string | undefined): Approvals {
  const suffix = checkout ? `-${createHash("sha256").update(checkout).digest("hex").slice(0, 8)}` : "";
  const lines = [
    `${BEGIN}${checkout ? ` for ${JSON.stringify(checkout)}` : ""}`,
    ...geminiRule(MESSAGE_TOOLS, ["default", "autoEdit", "yolo"]),
    ...geminiRule(BUNDLE_TOOLS, ["autoEdit"]),
    END,
  ];
  return {
    path: join(userFolder, "policies", `constellation${suffix}.toml`),
    add(text) {
      const block = lines.map((line) => line + lineEnd(text)).join("");
      return OUR_BLOCK.test(text) ? text.replace(OUR_BLOCK, () => block) : block + text;
    },
    remove: (text) => text.replace(OUR_BLOCK, ""),
  };
}

/** At the lowest priority, so that any rule of the user's own wins. Without `modes` it would overrule plan mode. */
function geminiRule(toolName: string[], modes: string[]): string[] {
  const rule = { mcpName: "constellation", toolName, modes, decision: "allow", priority: 0 };
  return ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
}
