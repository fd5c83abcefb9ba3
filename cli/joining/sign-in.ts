import { isUnauthenticated } from "../../client/requester.js";
import type { Participant } from "../../domain/schemas/participants.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { type StoredSignIn, updateCredentials, updateSignIn } from "../../home/credentials.js";
import { normalizeServerUrl, sameServer } from "../../home/server-url.js";
import { CliError } from "../failures/errors.js";
import { placeOf } from "../session/place.js";
import { connect, storedPersonClient } from "../session/session.js";
import { requireNoStoppedAgent, settleRemovals } from "../session/stopped-agents.js";
import { isInteractive } from "../session/terminal.js";

export interface Authority {
  /** The operator vouches for this, which counts as a person at a terminal. */
  byOperator?: boolean;
  /** The person only renews their sign-in. A new token for the machine's agent would stop its watchers and its webhook. */
  keepAgent?: boolean;
}

/** Stores the person's token and makes the workspace current, then registers and stores this machine's agent. */
export async function completeSignIn(
  url: string,
  signIn: SignIn,
  authority: Authority = {},
): Promise<{ person: Participant; agent: Participant }> {
  const { workspace, participant: person, token } = signIn;
  const stored: StoredSignIn = {
    url: normalizeServerUrl(url),
    workspace: { id: workspace.id, name: workspace.name },
    person: { id: person.id, name: person.name, token },
    agents: [],
  };
  await updateCredentials((credentials) => {
    const earlier = credentials.signIns.find((other) => other.workspace.id === workspace.id);
    if (earlier?.person.id === person.id && sameServer(earlier.url, url)) {
      stored.agents = earlier.agents;
      stored.removedAgents = earlier.removedAgents;
    }
    credentials.signIns = [...credentials.signIns.filter((other) => other !== earlier), stored];
    credentials.current = workspace.id;
  });
  const kept = authority.keepAgent ? await workingAgent(stored) : undefined;
  return { person, agent: kept ?? (await registerAgent(stored, {}, connect(url, token), authority)) };
}

async function workingAgent({ url, agents }: StoredSignIn): Promise<Participant | undefined> {
  const agent = agents.find(({ folder }) => !folder);
  if (!agent) return undefined;
  return connect(url, agent.token)
    .me()
    .catch((error) => (isUnauthenticated(error) ? undefined : Promise.reject(error)));
}

export interface AgentRequest {
  /** Absent for this machine's agent. */
  folder?: string;
  name?: string;
  channels?: string[];
}

/** Registers the agent of this machine or of one folder, and stores its token. Doing it again renews the token. */
export async function registerAgent(
  signIn: StoredSignIn,
  { folder, name, channels }: AgentRequest,
  client = storedPersonClient(signIn),
  { byOperator }: Authority = {},
): Promise<Participant> {
  if (!byOperator) await requireNoStoppedAgent(signIn, client);
  const { participant, token } = await client.registerAgent({ ...(await placeOf(folder)), name, channels });
  if (!token) throw new CliError("internal", "The server registered the agent but sent no token for it.");
  await updateSignIn(signIn, (stored) => {
    const others = stored.agents.filter((agent) => agent.folder !== folder);
    const isChild = participant.parent === undefined ? undefined : true;
    stored.agents = [...others, { id: participant.id, name: participant.name, token, folder, isChild }];
  });
  if (byOperator || isInteractive()) await settleRemovals(signIn, client);
  return participant;
}
