import { hostname } from "node:os";
import { basename } from "node:path";
import type { Participant } from "../../domain/schemas/participants.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { CliError } from "../failures/errors.js";
import { machineLabel, type StoredSignIn, updateCredentials, updateSignIn } from "../home/credentials.js";
import { normalizeServerUrl, sameServer } from "../home/server-url.js";
import { connect, storedPersonClient } from "../session/session.js";
import { requireNoStoppedAgent, settleRemovals } from "../session/stopped-agents.js";
import { isInteractive } from "../session/terminal.js";

export interface Authority {
  /** The operator vouches for this, which counts as a person at a terminal. */
  byOperator?: boolean;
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
  return { person, agent: await registerAgent(stored, {}, connect(url, token), authority) };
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
  const label = await machineLabel();
  const place = folder ? await folderPlace(label, folder) : { machine: label, host: hostname() || undefined };
  const { participant, token } = await client.registerAgent({ ...place, name, channels });
  if (!token) throw new CliError("internal", "The server registered the agent but sent no token for it.");
  await updateSignIn(signIn, (stored) => {
    const others = stored.agents.filter((agent) => agent.folder !== folder);
    stored.agents = [...others, { id: participant.id, name: participant.name, token, folder }];
  });
  if (byOperator || isInteractive()) await settleRemovals(signIn, client);
  return participant;
}

/** Others see the label, so it holds the folder's own name and only a digest of the path to it. */
async function folderPlace(label: string, folder: string): Promise<{ machine: string; host: string }> {
  const { createHash } = await import("node:crypto");
  const { slug } = await import("../../domain/names.js");
  const digest = createHash("sha256").update(`${label}:${folder}`).digest("hex").slice(0, 8);
  const host = slug(basename(folder)) || "checkout";
  return { machine: `${label}/${host}-${digest}`, host };
}
