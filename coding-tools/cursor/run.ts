import { join } from "node:path";
import type { Adapter } from "../runs/adapter.js";
import { writePrivate } from "../runs/briefing.js";
import { homeIn, linkEntries, readSettings } from "../runs/user-settings.js";
import { setValue, valueAt } from "../settings/json.js";
import { cursorEvents } from "./stream.js";

const SETTINGS = "cli-config.json";
const FIRST_SETTINGS = JSON.stringify({ version: 1, editor: { vimMode: false }, permissions: { allow: [], deny: [] } });
// Cursor's name for the server `constellation` of the plugin `run`.
const OUR_SERVER = "plugin-run-constellation";

/** From Cursor's documentation and its users' reports. It has not been run. */
export const cursorAdapter: Adapter = {
  title: "Cursor",
  program: "cursor-agent",
  reportsCost: false,
  reportsTokens: false,
  signIn: "Run `cursor-agent login`, or set CURSOR_API_KEY.",
  isSignedOut: async ({ env, extraArgs }, ask) =>
    !env.CURSOR_API_KEY &&
    !extraArgs.some((arg) => arg.startsWith("--api-key")) &&
    /not (?:logged in|authenticated)/i.test(await ask("status")),
  editCommands: ["git rm", "git mv"],
  invoke({ role, prompt, env, scratch, server, ourTools, allowed, isReadOnly, extraArgs }) {
    // No argument adds a permission, and only a plugin adds an MCP server.
    const [plugin, ownFolder] = [join(scratch, "run"), join(scratch, "cursor")];
    writePrivate(join(plugin, ".cursor-plugin", "plugin.json"), { name: "run" });
    writePrivate(join(plugin, "mcp.json"), { mcpServers: { constellation: server } });
    const rules = {
      allow: [
        ...ourTools.map((name) => `Mcp(${OUR_SERVER}:${name})`),
        ...allowed.flatMap(shellRules),
        ...(role === "work" ? ["Write(**)"] : []),
      ],
      // The server that `connect` wrote would act as the folder's agent.
      deny: ["Mcp(constellation:*)", ...(isReadOnly ? ["Write(**)", `Mcp(${OUR_SERVER}:get_bundle)`] : [])],
    };
    const folder = settingsFolder(env);
    linkEntries(folder, ownFolder, (name) => name !== SETTINGS);
    const settings = readSettings(join(folder, SETTINGS), (text) =>
      Object.entries(rules).reduce(addRules, text.trim() || FIRST_SETTINGS),
    );
    writePrivate(join(ownFolder, SETTINGS), settings);
    const flags = ["--print", "--output-format", "stream-json", "--trust", "--approve-mcps", "--plugin-dir", plugin];
    return {
      args: [...flags, ...(isReadOnly ? ["--mode", "ask"] : []), ...extraArgs],
      env: { CURSOR_CONFIG_DIR: ownFolder },
      input: prompt,
    };
  },
  events: cursorEvents,
};

function settingsFolder(env: NodeJS.ProcessEnv): string {
  if (env.CURSOR_CONFIG_DIR) return env.CURSOR_CONFIG_DIR;
  return env.XDG_CONFIG_HOME ? join(env.XDG_CONFIG_HOME, "cursor") : join(homeIn(env), ".cursor");
}

function addRules(text: string, [list, rules]: [string, string[]]): string {
  const path = ["permissions", list];
  return setValue(text, path, [valueAt(text, path) ?? [], rules].flat());
}

/** A rule names the program, and after a colon its arguments. */
function shellRules(words: string): string[] {
  const rule = words.replace(" ", ":");
  return rule === words ? [`Shell(${rule})`] : [`Shell(${rule})`, `Shell(${rule} *)`];
}
