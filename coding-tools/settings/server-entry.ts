import { PROXY_VARIABLES } from "../../home/network.js";
import type { ConfigFile } from "./config-file.js";
import { removeValue, setValue, valueAt } from "./json.js";
import { type Launch, withIdentity } from "./launch.js";
import { removeTable, setTable, tableAt } from "./toml.js";

export interface ServerEntry {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
}

/** A file that lists MCP servers. Keys that the user added to our entry, such as a time-out, stay. */
export interface ServerFile extends ConfigFile {
  read: (text: string) => ServerEntry | undefined;
}

interface Dialect {
  type?: "stdio";
  env?: Record<string, string>;
  /** How the file names a variable of the tool's own environment. */
  reference?: (name: string) => string;
  /** Keys that the user may give another value. */
  defaults?: Record<string, boolean>;
  /** The tool keeps from a server some variables that its entry does not name. */
  withholdsVariables?: true;
}

const JSON_SERVER = ["mcpServers", "constellation"];
const TOML_SERVER = ["mcp_servers", "constellation"];

export function jsonServer(path: string, dialect: Dialect): ServerFile {
  const { type, env: extraEnv, reference = (name) => `\${${name}}` } = dialect;
  const read = (text: string): ServerEntry | undefined => valueAt(text, JSON_SERVER) as ServerEntry | undefined;
  const add = (text: string, { command, args, env, passedOn }: Launch): string => {
    const named = dialect.withholdsVariables ? withIdentity(passedOn) : passedOn;
    const references = Object.fromEntries(named.map((name) => [name, reference(name)]));
    const current = read(text);
    const merged = mergeEnv(current?.env, { ...env, ...extraEnv, ...references });
    const ours = { type, command, args: args("mcp"), env: unlessEmpty(merged) };
    const missing = Object.entries(dialect.defaults ?? {}).filter(([key]) => !(key in Object(current)));
    return [...Object.entries(ours), ...missing].reduce(
      (text, [key, value]) =>
        value === undefined ? removeValue(text, [...JSON_SERVER, key]) : setValue(text, [...JSON_SERVER, key], value),
      text,
    );
  };
  return { path, read, add, remove: (text) => removeValue(text, JSON_SERVER) };
}

export function tomlServer(path: string): ServerFile {
  const add = (text: string, { command, args, env, passedOn }: Launch): string => {
    const current = tableAt(text, TOML_SERVER);
    const passed = Array.isArray(current?.env_vars) ? current.env_vars.filter(isNotOurs) : [];
    return setTable(text, TOML_SERVER, {
      command,
      args: args("mcp"),
      env: unlessEmpty(mergeEnv(current?.env, env)),
      env_vars: [...passed, ...withIdentity(passedOn)],
    });
  };
  return { path, read: (text) => tableAt(text, TOML_SERVER), add, remove: (text) => removeTable(text, TOML_SERVER) };
}

function mergeEnv(current: unknown, ours: Record<string, string>): Record<string, string> {
  return { ...Object.fromEntries(Object.entries(current ?? {}).filter(([name]) => isNotOurs(name))), ...ours };
}

function isNotOurs(variable: string): boolean {
  return !/^CONSTELLATION_(?:HOME|FOLDER|URL|TOKEN|CLAIM)$/.test(variable) && !PROXY_VARIABLES.includes(variable);
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
