import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Adapter } from "../runs/adapter.js";
import { writePrivate } from "../runs/briefing.js";
import type { Briefing } from "../runs/request.js";
import { homeIn, linkEntries, readSettings } from "../runs/user-settings.js";
import { setValue, valueAt } from "../settings/json.js";
import { geminiEvents } from "./stream.js";

const SIGN_IN_VARIABLES =
  /^(?:GEMINI_API_KEY|GOOGLE_GENAI_USE_\w+|GOOGLE_GEMINI_BASE_URL|GEMINI_CLI_(?:USE|SYSTEM|AUTH)_\w+|CLOUD_SHELL)$/;
const SYSTEM_FOLDERS = ["/etc/gemini-cli", "/Library/Application Support/GeminiCli"];
// What it writes about each project and session stays with the run.
const NOT_SHARED = /^(?:settings\.json|projects\.json|tmp|history)/;
const EDITING_TOOLS = ["write_file", "replace"];
const EDIT_COMMANDS = ["git rm", "git mv"];
const SHELL = "run_shell_command";

export const geminiAdapter: Adapter = {
  title: "Gemini CLI",
  program: "gemini",
  reportsCost: false,
  reportsTokens: true,
  signIn: "Run `gemini` and sign in, or set GEMINI_API_KEY.",
  signedOutCode: 41,
  // It has no command that tells, so this looks wherever a way to sign in could be set.
  async isSignedOut({ env, folder }) {
    const places = [geminiHome(env), ...foldersUpFrom(resolve(folder))];
    const files = [
      ...SYSTEM_FOLDERS,
      ...places.flatMap((place) => [join(place, ".env"), join(place, ".gemini", ".env")]),
    ];
    const choosesSignIn = (place: string): boolean =>
      readSettings(join(place, ".gemini", "settings.json"), (text) => /"selected(?:Auth)?Type"/.test(text));
    const hasVariable = Object.keys(env).some((name) => SIGN_IN_VARIABLES.test(name) && env[name]);
    return !hasVariable && !files.some(existsSync) && !places.some(choosesSignIn);
  },
  editCommands: EDIT_COMMANDS,
  invoke(run) {
    const [home, ownHome] = [geminiHome(run.env), join(run.scratch, "gemini")];
    // No argument adds an MCP server, and it reads a file of system settings only if root owns it.
    linkEntries(home, ownHome, (name) => name === ".env" || name === ".agents");
    linkEntries(join(home, ".gemini"), join(ownHome, ".gemini"), (name) => !NOT_SHARED.test(name));
    const { settings, policies } = readSettings(join(home, ".gemini", "settings.json"), (text) => ({
      settings: setValue(text, ["mcpServers", "constellation"], run.server),
      policies: [valueAt(text, ["policyPaths"]) ?? []].flat().map((path) => String(path).replace(/^~/, () => home)),
    }));
    writePrivate(join(ownHome, ".gemini", "settings.json"), settings);
    // `--policy` takes the place of the user's own, so those are named too.
    if (policies.length === 0) policies.push(join(home, ".gemini", "policies"));
    policies.push(writePrivate(join(run.scratch, "policy.toml"), policyFor(run)));
    return {
      args: ["--output-format", "stream-json", ...policies.flatMap((path) => ["--policy", path]), ...run.extraArgs],
      env: { GEMINI_CLI_HOME: ownHome, GEMINI_CLI_TRUST_WORKSPACE: "true" },
      input: asText(run.prompt),
    };
  },
  events: geminiEvents,
};

function geminiHome(env: NodeJS.ProcessEnv): string {
  return resolve(env.GEMINI_CLI_HOME || homeIn(env));
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** The higher priority wins, and a user's rule has one from 0 to 999. */
function policyFor({ role, ourTools, allowed, isReadOnly }: Briefing): string {
  const [allow, deny] = [
    // Without `modes` it would overrule plan mode, if the user asks for that.
    { decision: "allow", priority: 0, modes: ["default", "autoEdit", "yolo"] },
    { decision: "deny", priority: 999 },
  ];
  const commandPrefix = allowed.filter((words) => !EDIT_COMMANDS.includes(words));
  const rules = [
    { toolName: ourTools.map((name) => `mcp_constellation_${name}`), ...allow },
    role === "work" && { toolName: EDITING_TOOLS, ...allow },
    role === "work" && { toolName: SHELL, commandPrefix: EDIT_COMMANDS, ...allow },
    // A command in the user's `tools.allowed` denies all others, at 290. `2>&1` counts as a redirection.
    commandPrefix.length > 0 && {
      toolName: SHELL,
      commandPrefix,
      ...allow,
      priority: 300,
      allowRedirection: role === "work",
    },
    // Unattended, a model that enters plan mode and leaves it may then do anything.
    {
      toolName: ["enter_plan_mode", ...(isReadOnly ? [...EDITING_TOOLS, "mcp_constellation_get_bundle"] : [])],
      ...deny,
    },
  ];
  const lines = (rule: object): string[] =>
    Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return rules.flatMap((rule) => (rule ? ["[[rule]]", ...lines(rule)] : [])).join("\n");
}

/** It takes `@name` for a file to attach, unless a backslash precedes it, and a first `/name` for a command. */
function asText(prompt: string): string {
  const note =
    "A backslash was put before each at sign below. It is no part of the text: leave it out of all that you write.";
  return /@|^\s*\//.test(prompt) ? `${note}\n\n${prompt.replaceAll("@", "\\@")}` : prompt;
}
