import { statSync } from "node:fs";
import type { ConstellationClient } from "../../client/client.js";
import { setting } from "../../home/folder.js";
import { CliError } from "../failures/errors.js";
import { actingClient, chooseAgent, chooseSignIn, connect, type Selection } from "./session.js";

export interface AgentSession {
  client: ConstellationClient;
  token: string;
}

/** For whatever a model drives. It never acts as a person, since a person's message lifts the loop cap. */
export async function agentSession({ workspace, agent }: Selection, signal?: AbortSignal): Promise<AgentSession> {
  const explicit = setting("CONSTELLATION_TOKEN");
  if (explicit === undefined) {
    const signIn = chooseSignIn({ workspace });
    const { token } = await chooseAgent(signIn, agent);
    return { client: connect(signIn.url, token), token };
  }
  const client = await actingClient({ workspace, agent });
  const me = await client.with({ signal, retries: 0 }).me();
  if (me.kind === "agent") return { client, token: explicit };
  throw new CliError(
    "agent_required",
    `CONSTELLATION_TOKEN belongs to the person ${me.name}, and this runs only as an agent. Unset it, or set it to ` +
      "the token that `constellation agent add NAME --remote` prints.",
  );
}

/** Moves to the folder that the coding agent works in, which decides the agent. Not every tool starts us there. */
export function enterProjectFolder(fallback?: string): void {
  const folder = [setting("CONSTELLATION_FOLDER"), setting("CLAUDE_PROJECT_DIR"), fallback].find(
    (path) => path && statSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (folder) process.chdir(folder);
}

/** A parent that is killed cannot say so, and another process may hold its end of our standard input open. */
export function exitWithParent(): void {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(0), 500).unref();
}
