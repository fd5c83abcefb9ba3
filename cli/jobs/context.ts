import type { ConstellationClient } from "../../client/client.js";
import { readCredentials } from "../../home/credentials.js";
import { homeFolder, readHomeFile, setting } from "../../home/folder.js";
import { withoutPerson } from "../../runner/jobs/environment.js";
import type { JobContext } from "../../runner/jobs/site.js";
import type { Log } from "../../runner/runner.js";
import { ownCommand } from "../connect/launch.js";
import { terminalLog } from "../exec/context.js";

/** What the set-up and the check print is shown only if they fail: it would drown the progress, and spoil `--json`. */
export const jobLog: Log = { note: terminalLog.note, output: async () => undefined };

/** This process's environment without a token of the person, the operator or this machine's agents. */
export function childEnvironment(): NodeJS.ProcessEnv {
  const stored = readCredentials().signIns.flatMap(({ person, agents }) =>
    [person, ...agents].map(({ token }) => token),
  );
  const given = [
    setting("CONSTELLATION_TOKEN"),
    setting("CONSTELLATION_OPERATOR_TOKEN"),
    readHomeFile("operator-token"),
  ];
  return withoutPerson(process.env, [...stored, ...given.flatMap((token) => token || [])]);
}

/** This process as a job's surroundings. */
export function jobContext(client: ConstellationClient, signal: AbortSignal): JobContext {
  const env = childEnvironment();
  // Git inherits this process's own, and passes it to filters that a run can name. It blanks those that stay here.
  for (const name of Object.keys(process.env))
    if (!(name in env) && !name.startsWith("CONSTELLATION_")) delete process.env[name];
  return { client, folder: process.cwd(), env, home: homeFolder(), cli: ownCommand(), log: jobLog, signal };
}
