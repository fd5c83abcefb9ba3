import { realpathSync } from "node:fs";
import { IDENTITY_VARIABLES, type Launch } from "../../coding-tools/settings/launch.js";
import { homeFolder, setting } from "../../home/folder.js";
import { networkSettings } from "../../home/network.js";
import { chooseAgent, chooseSignIn, hasExplicitToken, type Selection } from "../session/session.js";
import { lastingNodePath } from "./node-path.js";

export async function currentLaunch(selection: Selection): Promise<Launch> {
  const [command, script] = ownCommand();
  const pins = await pinned(selection);
  const network = Object.entries(networkSettings());
  const holdsPassword = ([name, value]: [string, string]): boolean => /proxy/i.test(name) && value.includes("@");
  const hookTimeout = setting("CONSTELLATION_HOOK_TIMEOUT_MS");
  return {
    command,
    args: (...words) => [script, ...words, ...pins],
    env: {
      ...(setting("CONSTELLATION_HOME") && { CONSTELLATION_HOME: homeFolder() }),
      ...Object.fromEntries(network.filter((variable) => !holdsPassword(variable))),
      ...(hookTimeout && { CONSTELLATION_HOOK_TIMEOUT_MS: hookTimeout }),
    },
    passedOn: [
      ...(hasExplicitToken() ? IDENTITY_VARIABLES.filter(setting) : []),
      ...network.filter(holdsPassword).map(([name]) => name),
    ],
  };
}

/** Node and this CLI, by full path. */
export function ownCommand(): [node: string, script: string] {
  return [lastingNodePath(), realpathSync(process.argv[1] ?? "")];
}

/** By id, so that a rename breaks nothing. */
async function pinned({ workspace, agent }: Selection): Promise<string[]> {
  if (hasExplicitToken() || (workspace === undefined && agent === undefined)) return [];
  const signIn = chooseSignIn({ workspace });
  const agentPin = agent === undefined ? [] : ["--agent", (await chooseAgent(signIn, agent)).id];
  return ["--workspace", signIn.workspace.id, ...agentPin];
}
