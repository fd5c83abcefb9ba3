import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../home/folder.js";
import { addHooks, removeHooks } from "./claude-hooks.js";
import { removeValue, setValue, valueAt } from "./json.js";
import type { Launch } from "./launch.js";
import type { ToolName } from "./options.js";
import { removeTable, setTable, tableAt } from "./toml.js";

export interface ConfigFile {
  path: string;
  add: (text: string, launch: Launch) => string;
  remove: (text: string) => string;
}

interface Tool {
  title: string;
  /** The user's own files, or those of one checkout. */
  files: (checkout: string | undefined) => ConfigFile[];
}

const JSON_SERVER = ["mcpServers", "constellation"];
const TOML_SERVER = ["mcp_servers", "constellation"];

export const TOOLS: Record<ToolName, Tool> = {
  "claude-code": {
    title: "Claude Code",
    files(checkout) {
      const moved = setting("CLAUDE_CONFIG_DIR");
      const servers = checkout ? join(checkout, ".mcp.json") : resolve(moved ?? homedir(), ".claude.json");
      const settings = checkout
        ? join(checkout, ".claude", "settings.local.json")
        : resolve(moved ?? join(homedir(), ".claude"), "settings.json");
      return [jsonServer(servers, { type: "stdio" }), { path: settings, add: addHooks, remove: removeHooks }];
    },
  },
  codex: {
    title: "Codex",
    files(checkout) {
      const folder = checkout ? join(checkout, ".codex") : (setting("CODEX_HOME") ?? join(homedir(), ".codex"));
      const add = (text: string, { command, args, env, passedOn }: Launch): string => {
        const current = tableAt(text, TOML_SERVER);
        const passed = Array.isArray(current?.env_vars) ? current.env_vars.filter(isNotOurs) : [];
        return setTable(text, TOML_SERVER, {
          command,
          args: args("mcp"),
          env: unlessEmpty(mergeEnv(current?.env, env)),
          env_vars: unlessEmpty([...passed, ...passedOn]),
        });
      };
      return [{ path: resolve(folder, "config.toml"), add, remove: (text) => removeTable(text, TOML_SERVER) }];
    },
  },
  cursor: {
    title: "Cursor",
    files: (checkout) => [
      jsonServer(join(checkout ?? homedir(), ".cursor", "mcp.json"), {
        type: "stdio",
        // Cursor does not promise to start a server in the folder that is open.
        env: { CONSTELLATION_FOLDER: checkout ?? `\${workspaceFolder}` },
        reference: (name) => `\${env:${name}}`,
      }),
    ],
  },
  gemini: {
    title: "Gemini CLI",
    files: (checkout) => [
      jsonServer(resolve(checkout ?? setting("GEMINI_CLI_HOME") ?? homedir(), ".gemini", "settings.json"), {}),
    ],
  },
};

interface Dialect {
  type?: "stdio";
  env?: Record<string, string>;
  /** How the file names a variable of the tool's own environment. */
  reference?: (name: string) => string;
}

/** Keys that the user added to our entry, such as a time-out, stay. */
function jsonServer(path: string, { type, env: extraEnv, reference = (name) => `\${${name}}` }: Dialect): ConfigFile {
  const add = (text: string, { command, args, env, passedOn }: Launch): string => {
    const references = Object.fromEntries(passedOn.map((name) => [name, reference(name)]));
    const merged = mergeEnv(valueAt(text, [...JSON_SERVER, "env"]), { ...env, ...extraEnv, ...references });
    return Object.entries({ type, command, args: args("mcp"), env: unlessEmpty(merged) }).reduce(
      (text, [key, value]) =>
        value === undefined ? removeValue(text, [...JSON_SERVER, key]) : setValue(text, [...JSON_SERVER, key], value),
      text,
    );
  };
  return { path, add, remove: (text) => removeValue(text, JSON_SERVER) };
}

function mergeEnv(current: unknown, ours: Record<string, string>): Record<string, string> {
  return { ...Object.fromEntries(Object.entries(current ?? {}).filter(([name]) => isNotOurs(name))), ...ours };
}

function isNotOurs(variable: string): boolean {
  return !/^CONSTELLATION_(?:HOME|FOLDER|URL|TOKEN)$/.test(variable);
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
