import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { ingest } from "../domain/ingest.js";
import type { IssuedToken, TokenRecord } from "../domain/schemas/access.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import { type Actor, type Authenticated, isAdmin, requirePerson, requireRole } from "./actor.js";
import { recordAudit } from "./audit.js";
import { type Database, list, one, type Tx } from "./database.js";
import { announce } from "./events.js";
import { hashSecret, newId, newToken } from "./ids.js";
import { type Positioned, toPage } from "./paging.js";
import { tokens } from "./schema/identity.js";
import { isoTime, participantView } from "./views.js";

export async function authenticate(db: Database, token: string): Promise<Authenticated> {
  const { actor } = one(
    await db.acrossWorkspaces<{ actor: Authenticated | null }>(sql`select authenticate(${hashSecret(token)}) as actor`),
  );
  if (actor) return actor;
  throw new ConstellationError(
    "unauthenticated",
    'The token is unknown or was revoked. Sign in again with "constellation login URL": the URL comes from ' +
      '"constellation link" on another machine of yours, from an admin, or from "constellation recover" on the server.',
  );
}

/** Only the token's hash is stored, so this is the one time it can be shown. */
export async function issueToken(tx: Tx, participantId: string, label: string): Promise<IssuedToken> {
  const issued = { id: newId(), token: newToken() };
  await tx
    .insert(tokens)
    .values({ workspaceId: tx.workspaceId, id: issued.id, participantId, label, hash: hashSecret(issued.token) });
  return issued;
}

export async function createPersonToken(tx: Tx, actor: Actor, label = "script"): Promise<IssuedToken> {
  requirePerson(actor, "make a token");
  const { text, redactions } = ingest(label, "label");
  const issued = await issueToken(tx, actor.id, text);
  await recordAudit(tx, actor, "token.create", issued.id, { redactions });
  return issued;
}

/** An admin sees every live token; anyone else their own and their agents'. */
export async function listTokens(tx: Tx, actor: Authenticated, page: PageQuery): Promise<Page<TokenRecord>> {
  const rows = await tx.rows<Positioned<TokenRecord>>(sql`
    select t.position, json_build_object('id', t.id, 'participant', ${participantView("t.participant_id")},
      'label', t.label, 'current', t.id = ${actor.tokenId}, 'createdAt', ${isoTime("t.created_at")},
      'lastUsedAt', ${isoTime("t.last_used_at")}) as item
    from tokens t join participants p on p.workspace_id = t.workspace_id and p.id = t.participant_id
    where t.workspace_id = ${tx.workspaceId} and t.revoked_at is null and t.position > ${page.cursor ?? 0}
      and (${isAdmin(actor)} or ${actor.id} in (p.id, p.owner_id))
    order by t.position limit ${page.limit + 1}`);
  return toPage(rows, page.limit);
}

export async function revokeToken(tx: Tx, actor: Actor, id: string): Promise<void> {
  const [token] = await tx.rows<Pick<Actor, "name" | "role"> & { own: boolean | null }>(sql`
    select p.name, p.role, ${actor.id} in (p.id, p.owner_id) as own
    from tokens t join participants p on p.workspace_id = t.workspace_id and p.id = t.participant_id
    where t.workspace_id = ${tx.workspaceId} and t.id = ${id} and t.revoked_at is null`);
  if (!token) throw new ConstellationError("not_found", 'No live token has this id. See "constellation token list".');
  if (!token.own) requireRole(actor, token.role === "owner" ? "owner" : "admin", `revoke a token of ${token.name}`);
  await tx.rows(sql`update tokens set revoked_at = now() where workspace_id = ${tx.workspaceId} and id = ${id}`);
  await announce(tx, { revokedTokenIds: [id] });
  await recordAudit(tx, actor, "token.revoke", id, { of: token.name });
}

export async function revokeTokensOf(tx: Tx, participantIds: string[]): Promise<void> {
  const revoked = await tx.rows<{ id: string }>(sql`
    update tokens set revoked_at = now()
    where workspace_id = ${tx.workspaceId} and participant_id = any(${list(participantIds)}) and revoked_at is null
    returning id`);
  if (revoked.length > 0) await announce(tx, { revokedTokenIds: revoked.map(({ id }) => id) });
}
