import type { Principal } from "../../domain/actor.js";
import { newId } from "../../domain/ids.js";
import { type Redacted, vouchRedacted } from "../../domain/ingest.js";
import { listTokenIds } from "../../store/access/tokens.js";
import { deleteAllMemberships } from "../../store/channels/memberships.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { markRetired } from "../../store/jobs/agents.js";
import { insertParticipant, isNameTaken } from "../../store/members/participants.js";
import { endTokens } from "../access/credentials.js";

// Everything here expects the roster's lock and the tasks'.

/** With a number it is a worker; without, the agent in whose name the server writes. */
export async function addJobAgent(
  tx: Tx,
  jobId: string,
  owner: Principal,
  worker?: { number: number; machine: Redacted },
): Promise<Principal> {
  const wanted = [`job-${jobId.slice(0, 6)}`, ...(worker ? [worker.number] : [])].join("-");
  const id = newId();
  const name = vouchRedacted((await isNameTaken(tx, wanted)) ? `${wanted}-${id}` : wanted);
  // An owner has one agent for each machine label.
  const machine = vouchRedacted(worker ? `${worker.machine} (${name})` : name);
  return insertParticipant(tx, { id, kind: "agent", name, ownerId: owner.id, machine, hosted: false, jobId });
}

/** What they wrote stays. Unlike a removal, it says nothing about them or their machine. */
export async function retire(tx: Tx, agents: Principal[]): Promise<void> {
  if (agents.length === 0) return;
  const ids = agents.map(({ id }) => id);
  const [, , tokenIds] = await inOrder(markRetired(tx, ids), deleteAllMemberships(tx, ids), listTokenIds(tx, ids));
  await endTokens(tx, tokenIds);
}
