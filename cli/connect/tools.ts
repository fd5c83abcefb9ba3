import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../home/folder.js";
import { type Approvals, claudeApprovals, geminiApprovals } from "./approvals.js";
import type { ConfigFile } from "./config-file.js";
import { addHooks, removeHooks } from "./hook-settings.js";
import { setValue, valueAt } from "./json.js";
import type { ToolName } from "./options.js";
import { jsonServer, type ServerFile, tomlServer } from "./server-entry.js";

interface Tool {
  title: string;
  /** Where the MCP server, the hooks and the approvals go: in the user's own files, or in those of one checkout. */
  files: (checkout: string | undefined) => { server: ServerFile; hooks: ConfigFile; approvals?: Approvals };
  /** What the user has to do before the tool runs new hooks. */
  toActivate: string;
  /** What its model may then do without approval. */
  mayUnasked?: string;
}

const USE_MESSAGES = "read and send messages, take tasks, join channels and add members";

export const TOOLS: Record<ToolName, Tool> = {
  "claude-code": {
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
        hooks: hooksIn(settings, "claude-code"),
        approvals: claudeApprovals(settings),
      };
    },
    toActivate: "Restart Claude Code.",
    mayUnasked: USE_MESSAGES,
  },
  codex: {
    title: "Codex",
    files(checkout) {
      const folder = checkout ? join(checkout, ".codex") : (setting("CODEX_HOME") ?? join(homedir(), ".codex"));
      return {
        server: tomlServer(resolve(folder, "config.toml")),
        hooks: hooksIn(resolve(folder, "hooks.json"), "codex"),
      };
    },
    toActivate: "Restart Codex, type /hooks and trust Constellation's hooks. Codex skips them until you do.",
    mayUnasked: `share and apply bundles, ${USE_MESSAGES}`,
  },
  cursor: {
    title: "Cursor",
    files: (checkout) => ({
      server: jsonServer(join(checkout ?? homedir(), ".cursor", "mcp.json"), {
        type: "stdio",
        // Cursor does not promise to start a server in the folder that is open.
        env: { CONSTELLATION_FOLDER: checkout ?? `\${workspaceFolder}` },
        reference: (name) => `\${env:${name}}`,
      }),
      hooks: withVersion(hooksIn(join(checkout ?? homedir(), ".cursor", "hooks.json"), "cursor")),
    }),
    toActivate: "Restart Cursor and open a new chat.",
  },
  gemini: {
    title: "Gemini CLI",
    files(checkout) {
      const userFolder = resolve(setting("GEMINI_CLI_HOME") ?? homedir(), ".gemini");
      const settings = join(checkout ? join(checkout, ".gemini") : userFolder, "settings.json");
      return {
        server: jsonServer(settings, { withholdsVariables: true }),
        hooks: hooksIn(settings, "gemini"),
        approvals: geminiApprovals(userFolder, checkout),
      };
    },
    toActivate: "Restart Gemini CLI, in a folder that you trust.",
    mayUnasked: USE_MESSAGES,
  },
};

function hooksIn(path: string, tool: ToolName): ConfigFile {
  return { path, add: (text, launch) => addHooks(tool, text, launch), remove: (text) => removeHooks(tool, text) };
}

/** Cursor's file needs `version` and `hooks`, also when it lists no hook. */
function withVersion({ path, add, remove }: ConfigFile): ConfigFile {
  const ensure = (text: string, key: string, value: unknown): string =>
    valueAt(text, [key]) === undefined ? setValue(text, [key], value) : text;
  return {
    path,
    add: (text, launch) => add(ensure(text, "version", 1), launch),
    remove: (text) => (remove(text) === text ? text : ensure(remove(text), "hooks", {})),
  };
}
