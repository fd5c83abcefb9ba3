import { join } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { readCredentials, type StoredAgent, type StoredSignIn, updateSignIn } from "../../home/credentials.js";
import { homeFolder } from "../../home/folder.js";
import { note } from "../output/print.js";
import { currentWorktree, isWithin, type Worktree } from "./checkout.js";
import { placeOf } from "./place.js";
import { requireNoStoppedAgent } from "./stopped-agents.js";

type Connect = (token: string) => ConstellationClient;

// After any other failure a later try may succeed, and the worktree must not be its parent meanwhile.
const REFUSALS = ["unauthenticated", "forbidden", "not_found", "invalid_request"];

/**
 * In a git worktree that has no agent yet, registers one. Its parent is the agent that would have acted, and the server
 * pauses and removes the two together. Elsewhere it gives nothing, and the folder decides as usual.
 */
export async function agentForNewWorktree(signIn: StoredSignIn, connect: Connect): Promise<StoredAgent | undefined> {
  const worktree = currentWorktree();
  if (!worktree || ownAgent(signIn, worktree)) return undefined;
  const parent = parentFor(signIn, worktree);
  if (!parent) return undefined;
  const removedHere = signIn.removedAgents?.find(({ folder }) => folder && concerns(folder, worktree));
  if (removedHere) {
    await requireNoStoppedAgent(signIn, connect(signIn.person.token), ({ id }) => id === removedHere.id);
    return parent;
  }
  try {
    return await oneAtATime(() => register(signIn, worktree, parent, connect));
  } catch (error) {
    if (!(error instanceof ConstellationError) || !REFUSALS.includes(error.code)) throw error;
    note(`This worktree acts as ${parent.name}, since it could not get an agent of its own: ${error.message}`);
    return parent;
  }
}

/** One that was removed keeps its place, and is refused, until a person has added an agent on this machine. */
function ownAgent({ agents }: StoredSignIn, worktree: Worktree): StoredAgent | undefined {
  return agents.find(
    ({ folder, isChild, removalSettled }) =>
      folder && !(isChild && removalSettled) && isWithin(folder, worktree.folder) && isWithin(process.cwd(), folder),
  );
}

function parentFor({ agents }: StoredSignIn, worktree: Worktree): StoredAgent | undefined {
  const depth = ({ folder = "" }: StoredAgent): number => folder.length;
  return agents
    .filter(({ folder, isChild }) => !isChild && (!folder || concerns(folder, worktree)))
    .sort((a, b) => depth(b) - depth(a))[0];
}

function concerns(folder: string, worktree: Worktree): boolean {
  return isWithin(worktree.origin, folder) || isWithin(worktree.folder, folder);
}

async function register(
  signIn: StoredSignIn,
  worktree: Worktree,
  parent: StoredAgent,
  connect: Connect,
): Promise<StoredAgent> {
  const latest = readCredentials().signIns.find(({ workspace }) => workspace.id === signIn.workspace.id);
  const made = latest && ownAgent(latest, worktree);
  if (made) return made;
  // A parent whose token has ended gets no child with a working one.
  const { paused } = await connect(parent.token).me();
  const person = connect(signIn.person.token);
  // A paused parent's child is paused too. Otherwise a new worktree would give a stopped agent a new name.
  if (!paused) await requireNoStoppedAgent(signIn, person);
  const { folder } = worktree;
  const { participant, token = "" } = await person
    .with({ headers: { "constellation-agent": parent.id } })
    .registerAgent({ ...(await placeOf(folder)), parent: parent.id });
  const agent = { id: participant.id, name: participant.name, token, folder, isChild: true };
  await updateSignIn(signIn, (stored) => {
    stored.agents = [...stored.agents.filter((other) => other.folder !== folder), agent];
  });
  return agent;
}

/** A session's hooks and its MCP server start together, and a second registration would end the first one's token. */
async function oneAtATime<Result>(work: () => Promise<Result>): Promise<Result> {
  const { default: lockfile } = await import("proper-lockfile");
  const retries = { retries: 600, minTimeout: 10, maxTimeout: 100 };
  const release = await lockfile.lock(join(homeFolder(), "new-agent"), { realpath: false, retries });
  try {
    return await work();
  } finally {
    await release();
  }
}
