import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { slug } from "../../domain/names.js";
import { homeFolder } from "../../home/folder.js";
import { networkSettings, settingsNamed } from "../../home/network.js";
import { UsageError } from "../failures/errors.js";
import type { CommonOptions } from "../input/options.js";

export interface ServiceOptions extends CommonOptions {
  name?: string;
  env?: string[];
  lines?: number;
  follow?: boolean;
}

export interface Service {
  name: string;
  /** The arguments of `constellation`. */
  words: string[];
  folder: string;
}

const SERVER_COMMANDS = ["up", "serve", "worker"];
const AGENT_COMMANDS = ["watch", "task work"];
const SERVER_VARIABLE =
  /^(?:CONSTELLATION_(?!URL$|TOKEN$)|GATEWAY_|OIDC_|SLACK_(?:APP_TOKEN|BOT_TOKEN|API_URL)$|TEMPORAL_|DATABASE_URL$|PG[A-Z]+$)/;
const AGENT_VARIABLE = /^(?:CONSTELLATION_(?:URL|TOKEN)|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME)$/;

/** The service that would run this command here. Without a command it is the server. */
export function serviceFor(typed: string[], { name, workspace, agent }: ServiceOptions): Service {
  const { command, given } = parse(typed);
  if (!command) {
    throw new UsageError(
      `A service runs a command that keeps going: ${[...AGENT_COMMANDS, ...SERVER_COMMANDS].join(", ")}. ` +
        "For example: constellation service install -- watch --exec ./answer.sh",
    );
  }
  const selection = [...(workspace ? ["--workspace", workspace] : []), ...(agent ? ["--agent", agent] : [])];
  const words = [...given, ...selection];
  const folder = isServer(words) ? homedir() : process.cwd();
  return { name: name === undefined ? defaultName(command, words, folder) : checkedName(name), words, folder };
}

/** A service inherits nothing from a shell. It gets what its command reads, and the variables named in `also`. */
export function environmentFor({ words }: Service, also: string[] = []): Record<string, string> {
  const missing = also.find((name) => !/^[A-Za-z_]\w*$/.test(name) || !(name in settingsNamed([name])));
  if (missing !== undefined) {
    throw new UsageError(
      `--env takes the name of a variable that is set in this shell. "${missing.split("=")[0]}" is none.`,
    );
  }
  const read = Object.keys(process.env).filter((name) =>
    (isServer(words) ? SERVER_VARIABLE : AGENT_VARIABLE).test(name),
  );
  const path = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return {
    ...settingsNamed([...read, "LANG", ...also]),
    ...networkSettings(),
    PATH: path.join(delimiter),
    CONSTELLATION_HOME: homeFolder(),
  };
}

export function isCommand(typed: string[]): boolean {
  return parse(typed).command !== undefined;
}

function parse(typed: string[]): { command?: string; given: string[] } {
  const given = typed.length === 0 ? ["up"] : typed.slice(basename(typed[0] ?? "") === "constellation" ? 1 : 0);
  const begins = (command: string): boolean => command.split(" ").every((word, index) => given[index] === word);
  return { command: [...SERVER_COMMANDS, ...AGENT_COMMANDS].find(begins), given };
}

function checkedName(typed: string): string {
  const name = typed.trim().toLowerCase();
  if (/^[a-z\d][a-z\d_-]{0,63}$/.test(name)) return name;
  throw new UsageError("A service's name has up to 64 letters from a to z, digits, hyphens and underscores.");
}

function isServer([verb = ""]: string[]): boolean {
  return SERVER_COMMANDS.includes(verb);
}

/** The same command in the same place is the same service. */
function defaultName(command: string, words: string[], folder: string): string {
  const digest = (...parts: string[]): string =>
    createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 6);
  if (isServer(words)) {
    const name = command === "up" ? "server" : command;
    return homeFolder() === join(homedir(), ".constellation") ? name : `${name}-${digest(homeFolder())}`;
  }
  const place = slug(basename(folder)).slice(0, 24);
  return [command.replace(" ", "-"), place, digest(homeFolder(), folder, ...words)].filter(Boolean).join("-");
}
