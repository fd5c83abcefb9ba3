import { and, eq, isNull } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { ingest, ingestHandle } from "../domain/ingest.js";
import { deriveAgentName } from "../domain/names.js";
import type { AgentChange, NewAgent, Participant, RegisteredAgent } from "../domain/schemas/participants.js";
import { type Actor, requirePerson, requireRole } from "./actor.js";
import { recordAudit } from "./audit.js";
import { FIRST_CHANNEL, joinChannels } from "./channels.js";
import type { Tx } from "./database.js";
import { announce } from "./events.js";
import { takeUpPending } from "./hosted/queue.js";
import { readSettings, saveSettings } from "./hosted/settings.js";
import {
  accessParticipant,
  changeParticipant,
  insertParticipant,
  lockRoster,
  namesInUse,
  type ParticipantRow,
  readParticipant,
} from "./participants.js";
import { participants } from "./schema/identity.js";
import { issueToken, revokeTokensOf } from "./tokens.js";

/**
 * The same machine again is the same agent, with its inbox and channels, and a new token that replaces the old.
 * A hosted agent gets no token, and its settings are updated.
 */
export async function registerAgent(
  tx: Tx,
  owner: Actor,
  request: NewAgent,
): Promise<RegisteredAgent & { created: boolean }> {
  requirePerson(owner, "register an agent");
  const { text: machine, redactions } = ingest(request.machine, "machine");
  const chosenName = request.name === undefined ? undefined : ingestHandle(request.name);
  await lockRoster(tx);
  // The owner may have been removed while this waited, and the agent would outlive them.
  await accessParticipant(tx, owner.id);
  const known = await findAgentOn(tx, owner, machine);
  const hosted = request.hosted !== undefined;
  if (known && known.hosted !== hosted) {
    throw new ConstellationError(
      "invalid_request",
      `This machine label belongs to ${known.name}, which is ${known.hosted ? "" : "not "}hosted. Use another label.`,
    );
  }
  const host = request.host === undefined ? machine : ingest(request.host, "host").text;
  const name = chosenName ?? known?.name ?? deriveAgentName(owner.name, host, new Set(await namesInUse(tx)));
  const agent = known ?? (await insertParticipant(tx, { kind: "agent", name, ownerId: owner.id, machine, hosted }));
  await joinChannels(tx, owner, agent, request.channels ?? (known ? [] : [FIRST_CHANNEL]));
  if (name !== agent.name) await changeParticipant(tx, agent, { name });
  await revokeTokensOf(tx, [agent.id]);
  if (request.hosted) await saveSettings(tx, owner, agent, request.hosted);
  const token = hosted ? undefined : (await issueToken(tx, agent.id, "agent")).token;
  await recordAudit(tx, owner, "agent.register", agent.id, { name, again: known !== undefined, redactions });
  return { participant: await readParticipant(tx, agent.id), token, created: !known };
}

export async function updateAgent(tx: Tx, actor: Actor, reference: string, change: AgentChange): Promise<Participant> {
  await lockRoster(tx);
  const agent = await accessManagedAgent(tx, actor, reference);
  const name = change.name === undefined ? agent.name : ingestHandle(change.name);
  const paused = change.paused ?? agent.paused;
  if (change.hosted) {
    await readSettings(tx, agent);
    await saveSettings(tx, actor, agent, change.hosted);
  }
  if (agent.hosted && agent.paused && !paused) await takeUpPending(tx, [agent.id]);
  await changeParticipant(tx, agent, { name, paused });
  if (name !== agent.name) await recordAudit(tx, actor, "agent.rename", agent.id, { name, was: agent.name });
  if (paused !== agent.paused)
    await recordAudit(tx, actor, paused ? "agent.pause" : "agent.resume", agent.id, { name });
  if (agent.paused && !paused) await announce(tx, { inboxes: [agent.id] });
  return readParticipant(tx, agent.id);
}

/** An agent that the actor owns or, as an admin, may manage. */
export async function accessManagedAgent(tx: Tx, actor: Actor, reference: string): Promise<ParticipantRow> {
  const agent = await accessParticipant(tx, reference);
  if (agent.kind !== "agent") throw new ConstellationError("not_found", `${agent.name} is a person, not an agent.`);
  if (agent.ownerId !== actor.id) requireRole(actor, "admin", `manage the agent ${agent.name}`);
  return agent;
}

async function findAgentOn(tx: Tx, owner: Actor, machine: string): Promise<ParticipantRow | undefined> {
  const [agent] = await tx
    .select()
    .from(participants)
    .where(
      and(
        eq(participants.workspaceId, tx.workspaceId),
        eq(participants.ownerId, owner.id),
        eq(participants.machine, machine),
        isNull(participants.removedAt),
      ),
    );
  return agent;
}
