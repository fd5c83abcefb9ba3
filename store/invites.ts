import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import type { Role } from "../domain/roles.js";
import type { Invite, InviteAcceptance, InvitePreview, IssuedCode } from "../domain/schemas/access.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { SignIn } from "../domain/schemas/workspaces.js";
import { type Actor, requirePerson, requireRole } from "./actor.js";
import { recordAudit } from "./audit.js";
import { type Database, one, type Tx } from "./database.js";
import { hashSecret, newId, newInviteCode } from "./ids.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { accessParticipant, lockRoster, type ParticipantRow } from "./participants.js";
import { accessPerson, addPerson, requireRankOver } from "./people.js";
import { isoTime } from "./views.js";
import { readWorkspace, signIn } from "./workspaces.js";

export type Code = Omit<IssuedCode, "url">;

interface OpenInvite {
  id: string;
  role: Role;
  participantId: string | null;
}

const LINK_HOURS = 10 / 60;
const STATE = sql`case when i.used_at is not null then 'used' when i.revoked_at is not null then 'revoked'
  when i.expires_at <= now() then 'expired' else 'open' end`;

export async function createInvite(tx: Tx, actor: Actor, role: Role, hours: number): Promise<Code> {
  requireRole(actor, role === "owner" ? "owner" : "admin", `invite someone as ${role}`);
  const invite = await insertCode(tx, actor.id, role, null, hours);
  await recordAudit(tx, actor, "invite.create", invite.id, { role });
  return invite;
}

/** A code that signs a person in again: made by themselves, or by an admin after they lost their token. */
export async function createLink(tx: Tx, actor: Actor, reference: string): Promise<Code> {
  requirePerson(actor, "make a sign-in link");
  const person = await accessPerson(tx, reference);
  if (person.id !== actor.id) requireRankOver(actor, person, `make a sign-in link for ${person.name}`);
  return issueLink(tx, actor, person);
}

/** The operator's way to let anyone back in; without a handle, the longest-standing owner. */
export async function createRecoveryLink(tx: Tx, handle: string | undefined): Promise<Code> {
  await readWorkspace(tx);
  const owners = await tx.rows<{ id: string }>(sql`
    select id from participants where workspace_id = ${tx.workspaceId} and role = 'owner' and removed_at is null
    order by position limit 1`);
  return issueLink(tx, "server", await accessPerson(tx, handle ?? one(owners).id));
}

export async function listInvites(tx: Tx, actor: Actor, page: PageQuery): Promise<Page<Invite>> {
  requireRole(actor, "admin", "list invites");
  const rows = await tx.rows<Positioned<Invite>>(sql`
    select i.position, json_build_object('id', i.id, 'role', i.role, 'state', ${STATE}, 'createdBy', p.name,
      'createdAt', ${isoTime("i.created_at")}, 'expiresAt', ${isoTime("i.expires_at")}) as item
    from invites i join participants p on p.workspace_id = i.workspace_id and p.id = i.created_by
    where i.workspace_id = ${tx.workspaceId} and i.participant_id is null and i.position < ${page.cursor ?? NEWEST}
    order by i.position desc limit ${page.limit + 1}`);
  return toPage(rows, page.limit);
}

export async function revokeInvite(tx: Tx, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "admin", "revoke an invite");
  const [invite] = await tx.rows<{ used: boolean }>(sql`
    update invites set revoked_at = coalesce(revoked_at, now()) where workspace_id = ${tx.workspaceId} and id = ${id}
    returning used_at is not null as used`);
  if (!invite) throw new ConstellationError("not_found", 'No invite has this id. See "constellation invite list".');
  if (invite.used)
    throw new ConstellationError("invite_invalid", "This invite was already used. Remove the member instead.");
  await recordAudit(tx, actor, "invite.revoke", id);
}

export function previewInvite(db: Database, code: string): Promise<InvitePreview> {
  return withOpenInvite(db, code, async (tx, { role, participantId }) => {
    const { id, name } = await readWorkspace(tx);
    const person = participantId ? await accessParticipant(tx, participantId) : undefined;
    return { workspace: { id, name }, role, handle: person?.name };
  });
}

/** Uses the code up, unless it fails: a taken handle leaves it open. `known` is the person in another workspace. */
export function acceptInvite(db: Database, { code, handle }: InviteAcceptance, known?: Actor): Promise<SignIn> {
  return withOpenInvite(db, code, async (tx, { id, role, participantId }) => {
    const person = participantId
      ? await accessParticipant(tx, participantId)
      : await addPerson(tx, handle ?? known?.name ?? missingHandle(), role, known);
    await tx.rows(sql`update invites set used_at = now() where workspace_id = ${tx.workspaceId} and id = ${id}`);
    await recordAudit(tx, person, participantId ? "link.accept" : "invite.accept", id, { role });
    return signIn(tx, person.id, participantId ? "sign-in link" : "invite");
  });
}

async function withOpenInvite<Result>(
  db: Database,
  code: string,
  work: (tx: Tx, invite: OpenInvite) => Promise<Result>,
): Promise<Result> {
  const hash = hashSecret(code);
  const { workspaceId } = one(
    await db.acrossWorkspaces<{ workspaceId: string | null }>(
      sql`select workspace_of_invite(${hash}) as "workspaceId"`,
    ),
  );
  if (!workspaceId) {
    throw new ConstellationError(
      "invite_invalid",
      "This code is not known here. Check that the whole link was copied.",
    );
  }
  return db.transaction(workspaceId, async (tx) => {
    await lockRoster(tx);
    const invite = one(
      await tx.rows<OpenInvite & Pick<Invite, "state">>(sql`
        select i.id, i.role, i.participant_id as "participantId", ${STATE} as state
        from invites i where i.workspace_id = ${workspaceId} and i.hash = ${hash} for update`),
    );
    if (invite.state === "open") return work(tx, invite);
    const fate = { used: "was already used", revoked: "was revoked", expired: "has expired" }[invite.state];
    throw new ConstellationError(
      "invite_invalid",
      invite.participantId
        ? `This sign-in link ${fate}. Make a new one with "constellation link" or "constellation open".`
        : `This invite ${fate}. Ask an admin for a new one.`,
    );
  });
}

async function issueLink(tx: Tx, actor: Actor | "server", person: ParticipantRow): Promise<Code> {
  const link = await insertCode(
    tx,
    actor === "server" ? null : actor.id,
    person.role ?? "member",
    person.id,
    LINK_HOURS,
  );
  await recordAudit(tx, actor, "link.create", link.id, { for: person.name });
  return link;
}

async function insertCode(
  tx: Tx,
  createdBy: string | null,
  role: Role,
  participantId: string | null,
  hours: number,
): Promise<Code> {
  const code = newInviteCode();
  const rows = await tx.rows<Omit<Code, "code">>(sql`
    insert into invites (workspace_id, id, hash, role, participant_id, created_by, expires_at)
    values (${tx.workspaceId}, ${newId()}, ${hashSecret(code)}, ${role}, ${participantId}, ${createdBy},
      now() + interval '1 hour' * ${hours})
    returning id, expires_at as "expiresAt"`);
  return { ...one(rows), code };
}

function missingHandle(): never {
  throw new ConstellationError("invalid_request", 'Give "handle": the name you will go by in this workspace.');
}
