import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { type StoredSignIn, updateSignIn } from "../../home/credentials.js";
import { isInteractive, personRequired } from "./terminal.js";

// Every agent of a machine can run the CLI, and the CLI holds their owner's token. So while one of them is stopped,
// that token is kept for a person at a terminal.

/** An agent of this machine that is paused, or that was removed since a person last added one here. */
export interface StoppedAgent {
  id: string;
  name: string;
  state: "is paused" | "was removed";
}

/** Asks the server with the person's client, since an agent can be stopped from anywhere. */
async function stoppedAgents(signIn: StoredSignIn, person: ConstellationClient): Promise<StoppedAgent[]> {
  const members = new Map((await allPages((page) => person.participants(page))).map((member) => [member.id, member]));
  const watched = [...signIn.agents.filter(({ removalSettled }) => !removalSettled), ...(signIn.removedAgents ?? [])];
  return watched.flatMap(({ id, name }): StoppedAgent[] => {
    const member = members.get(id);
    if (!member) return [{ id, name, state: "was removed" }];
    return member.paused ? [{ id, name: member.name, state: "is paused" }] : [];
  });
}

export async function requireNoStoppedAgent(
  signIn: StoredSignIn,
  person: ConstellationClient,
  matters: (agent: StoppedAgent) => boolean = () => true,
): Promise<void> {
  if (isInteractive()) return;
  const stopped = (await stoppedAgents(signIn, person)).find(matters);
  if (!stopped) return;
  throw personRequired(
    `The agent ${stopped.name} of this machine ${stopped.state}, so only a person at a terminal can do this here.`,
  );
}

/** A person who adds an agent here lets the machine work again, whichever of its agents were removed. */
export async function settleRemovals(signIn: StoredSignIn, person: ConstellationClient): Promise<void> {
  const removed = (await stoppedAgents(signIn, person)).filter(({ state }) => state === "was removed");
  if (removed.length === 0) return;
  const wasRemoved = (agent: { id: string }): boolean => removed.some(({ id }) => id === agent.id);
  await updateSignIn(signIn, (stored) => {
    stored.removedAgents = stored.removedAgents?.filter((agent) => !wasRemoved(agent));
    for (const agent of stored.agents.filter(wasRemoved)) agent.removalSettled = true;
  });
}
