import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../support/cli.js";
import type { TestServer } from "../support/server.js";

let teams = 0;

/** A new workspace, with its owner ada and the member bob each signed in on a machine of their own. */
export async function signedInTeam(server: TestServer) {
  const workspace = `Team ${++teams}`;
  const env = { CONSTELLATION_URL: server.url, CONSTELLATION_OPERATOR_TOKEN: server.operatorToken };
  const ada = await signIn(["workspace", "create", workspace, "--handle", "ada"], env);
  const owner = server.client(storedSignIn(ada).person.token);
  const bob = await signIn(["login", (await owner.createInvite()).url, "--handle", "bob"]);
  return { workspace, owner, ada, bob };
}

export function storedSignIn(machine: Machine) {
  return JSON.parse(readFileSync(join(machine.home, "credentials.json"), "utf8")).signIns[0];
}

async function signIn(args: string[], env?: Record<string, string>) {
  const machine = new Machine();
  const { agent } = await machine.json(args, { env });
  return Object.assign(machine, { agent: agent.name as string });
}
