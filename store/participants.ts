import { and, eq, isNull, or, sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { nearMatches, normalizeName } from "../domain/names.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { Member, Participant } from "../domain/schemas/participants.js";
import { one, type Tx } from "./database.js";
import { newId } from "./ids.js";
import { type Positioned, toPage } from "./paging.js";
import { participants } from "./schema/identity.js";
import { IS_ONLINE, isoTime, LAST_SEEN, participantView } from "./views.js";

export type ParticipantRow = typeof participants.$inferSelect;
type ParticipantFields = Omit<typeof participants.$inferInsert, "workspaceId" | "id">;

/** Makes changes to who is in the workspace take turns. It comes before every other lock. */
export async function lockRoster(tx: Tx): Promise<void> {
  await tx.rows(sql`select from workspaces where workspace_id = ${tx.workspaceId} for no key update`);
}

/** The present participant with this id, name or `owner/name`. */
export async function accessParticipant(tx: Tx, reference: string): Promise<ParticipantRow> {
  const [, owner, wanted = ""] = /^(?:([^/]*)\/)?(.*)$/s.exec(normalizeName(reference)) ?? [];
  const found = await tx
    .select()
    .from(participants)
    .where(
      and(
        eq(participants.workspaceId, tx.workspaceId),
        isNull(participants.removedAt),
        or(eq(participants.id, wanted), eq(participants.name, wanted)),
      ),
    );
  // The id wins, so that nobody can catch what is meant for another by taking their id as a name.
  const participant = found.find(({ id }) => id === wanted) ?? found[0];
  if (participant && (owner === undefined || owner === (await readParticipant(tx, participant.id)).owner)) {
    return participant;
  }
  const suggestions = nearMatches(wanted, await namesInUse(tx));
  const hint = suggestions.length > 0 ? `Did you mean ${suggestions.join(" or ")}?` : 'See "constellation members".';
  throw new ConstellationError("not_found", `Nobody here has that name or id. ${hint}`, { suggestions });
}

export async function namesInUse(tx: Tx): Promise<string[]> {
  const rows = await tx.rows<{ name: string }>(
    sql`select name from participants where workspace_id = ${tx.workspaceId} and removed_at is null`,
  );
  return rows.map(({ name }) => name);
}

/** Expects the roster lock. */
export async function insertParticipant(tx: Tx, fields: ParticipantFields): Promise<ParticipantRow> {
  await requireFreeName(tx, fields.name);
  return one(
    await tx
      .insert(participants)
      .values({ ...fields, workspaceId: tx.workspaceId, id: newId() })
      .returning(),
  );
}

/** Expects the roster lock. */
export async function changeParticipant(
  tx: Tx,
  row: ParticipantRow,
  change: Partial<ParticipantFields>,
): Promise<void> {
  if (change.name !== undefined && change.name !== row.name) await requireFreeName(tx, change.name);
  await tx
    .update(participants)
    .set(change)
    .where(and(eq(participants.workspaceId, tx.workspaceId), eq(participants.id, row.id)));
}

async function requireFreeName(tx: Tx, name: string): Promise<void> {
  const [holder] = await tx.rows<{ kind: string }>(
    sql`select kind from participants where workspace_id = ${tx.workspaceId} and name = ${name} and removed_at is null`,
  );
  if (!holder) return;
  throw new ConstellationError(
    "name_taken",
    `${holder.kind === "agent" ? "An agent" : "A person"} in this workspace is already called "${name}". Choose another name.`,
  );
}

export async function readParticipant(tx: Tx, id: string): Promise<Participant> {
  const rows = await tx.rows<{ participant: Participant }>(
    sql`select ${participantView("wanted.id")} as participant from (select ${id}::text as id) wanted`,
  );
  return one(rows).participant;
}

export async function listMembers(tx: Tx, page: PageQuery, channelId?: string): Promise<Page<Member>> {
  const inChannel = sql`and exists (select from memberships
    where workspace_id = p.workspace_id and channel_id = ${channelId} and participant_id = p.id)`;
  const rows = await tx.rows<Positioned<Member>>(sql`
    select p.position, ${participantView("p.id")}::jsonb || (
      select jsonb_build_object('online', ${IS_ONLINE}, 'lastSeenAt', ${LAST_SEEN}, 'pending', count(*),
        'oldestPendingAt', ${isoTime("min(created_at)")})
      from inbox_entries where workspace_id = p.workspace_id and recipient_id = p.id and acked_at is null) as item
    from participants p
    where p.workspace_id = ${tx.workspaceId} and p.removed_at is null and p.position > ${page.cursor ?? 0}
      ${channelId ? inChannel : sql``}
    order by p.position limit ${page.limit + 1}`);
  return toPage(rows, page.limit);
}
