import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { ingestHandle } from "../domain/ingest.js";
import type { Role } from "../domain/roles.js";
import type { Participant, PersonChange } from "../domain/schemas/participants.js";
import { type Actor, requirePerson, requireRole } from "./actor.js";
import { recordAudit } from "./audit.js";
import { FIRST_CHANNEL, joinChannels } from "./channels.js";
import { list, type Tx } from "./database.js";
import { newId } from "./ids.js";
import {
  accessParticipant,
  changeParticipant,
  insertParticipant,
  lockRoster,
  type ParticipantRow,
  readParticipant,
} from "./participants.js";
import { revokeTokensOf } from "./tokens.js";

/** Adds a person, as a member of the first channel. `known` is the same person in another workspace. */
export async function addPerson(tx: Tx, handle: string, role: Role, known?: Actor): Promise<ParticipantRow> {
  if (known) requirePerson(known, "join a workspace");
  const personId = known?.personId ?? newId();
  await lockRoster(tx);
  const [already] = await tx.rows<{ name: string }>(sql`
    select name from participants where workspace_id = ${tx.workspaceId} and person_id = ${personId} and removed_at is null`);
  if (already) {
    throw new ConstellationError(
      "name_taken",
      `You are already in this workspace, as ${already.name}. To sign in on another machine, use "constellation link".`,
    );
  }
  const person = await insertParticipant(tx, { kind: "person", name: ingestHandle(handle), role, personId });
  await joinChannels(tx, person, person, [FIRST_CHANNEL]);
  return person;
}

export async function updatePerson(
  tx: Tx,
  actor: Actor,
  reference: string,
  change: PersonChange,
): Promise<Participant> {
  await lockRoster(tx);
  const person = await accessPerson(tx, reference);
  const name = change.name === undefined ? person.name : ingestHandle(change.name);
  const role = change.role ?? person.role;
  if (person.id !== actor.id) requireRankOver(actor, person, `change ${person.name}`);
  if (role !== person.role) {
    requireRole(actor, role === "owner" ? "owner" : "admin", `give the ${role} role`);
    await requireAnotherOwner(tx, person);
    await revokeOpenCodes(tx, person.id);
  }
  await changeParticipant(tx, person, { name, role });
  await recordAudit(tx, actor, "person.update", person.id, {
    name,
    role,
    was: { name: person.name, role: person.role },
  });
  return readParticipant(tx, person.id);
}

/** Removes an agent, or a person with their agents. What they wrote stays, and their names become free. */
export async function removeParticipant(tx: Tx, actor: Actor, reference: string): Promise<void> {
  await lockRoster(tx);
  const leaver = await accessParticipant(tx, reference);
  requirePerson(actor, "remove anyone");
  if (actor.id !== (leaver.ownerId ?? leaver.id)) requireRankOver(actor, leaver, `remove ${leaver.name}`);
  await requireAnotherOwner(tx, leaver);
  const removed = await tx.rows<{ id: string; name: string }>(sql`
    update participants set removed_at = now()
    where workspace_id = ${tx.workspaceId} and ${leaver.id} in (id, owner_id) and removed_at is null
    returning id, name`);
  const ids = removed.map(({ id }) => id);
  await tx.rows(
    sql`delete from memberships where workspace_id = ${tx.workspaceId} and participant_id = any(${list(ids)})`,
  );
  await tx.rows(
    sql`delete from webhooks where workspace_id = ${tx.workspaceId} and participant_id = any(${list(ids)})`,
  );
  await revokeTokensOf(tx, ids);
  await revokeOpenCodes(tx, leaver.id);
  await recordAudit(tx, actor, `${leaver.kind}.remove`, leaver.id, { names: removed.map(({ name }) => name) });
}

export async function accessPerson(tx: Tx, reference: string): Promise<ParticipantRow> {
  const person = await accessParticipant(tx, reference);
  if (person.kind === "person") return person;
  throw new ConstellationError("invalid_request", `${person.name} is an agent, and this is for people only.`);
}

/** Admins manage members, other admins and agents; only an owner manages an owner. */
export function requireRankOver(actor: Actor, other: ParticipantRow, action: string): void {
  requireRole(actor, other.role === "owner" ? "owner" : "admin", action);
}

async function requireAnotherOwner(tx: Tx, leaver: ParticipantRow): Promise<void> {
  if (leaver.role !== "owner") return;
  const others = await tx.rows(sql`
    select from participants
    where workspace_id = ${tx.workspaceId} and role = 'owner' and removed_at is null and id <> ${leaver.id}`);
  if (others.length > 0) return;
  throw new ConstellationError("last_owner", `${leaver.name} is the only owner. Make someone else an owner first.`);
}

/** An open code by or for a person rests on the rank they had when it was made. */
async function revokeOpenCodes(tx: Tx, personId: string): Promise<void> {
  await tx.rows(sql`
    update invites set revoked_at = now()
    where workspace_id = ${tx.workspaceId} and ${personId} in (created_by, participant_id)
      and used_at is null and revoked_at is null`);
}
