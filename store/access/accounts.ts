import { type SQL, sql } from "drizzle-orm";
import type { Identity } from "../../domain/accounts.js";
import { type Actor, isAdmin, Principal } from "../../domain/actor.js";
import { Account } from "../../domain/schemas/accounts.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import type { Database } from "../database/database.js";
import { readPage } from "../database/paging.js";
import { fixed, isoTime, type Statement, Text, type Tx } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";

const VIEW = fixed`json_build_object('participantId', a.participant_id, 'issuer', a.issuer, 'subject', a.subject,
  'email', a.email, 'linkedAt', ${isoTime("a.linked_at")})`;

/** An account at a provider that the server no longer uses counts as none. */
const at = (tx: Tx, issuer: string | undefined): SQL =>
  sql`a.workspace_id = ${tx.workspaceId} and a.issuer = ${issuer ?? null}`;

export function findAccount(tx: Tx, issuer: string | undefined, personId: string): Statement<Account | undefined> {
  return tx.first(
    Account,
    sql`select ${VIEW} from accounts a where ${at(tx, issuer)} and a.participant_id = ${personId}`,
  );
}

/** An admin sees everyone's; anyone else their own. */
export function listAccounts(
  tx: Tx,
  reader: Actor,
  issuer: string | undefined,
  { cursor = 0, limit }: PageQuery,
): Statement<Page<Account>> {
  const query = sql`
    select a.position, ${VIEW} as item from accounts a
    where ${at(tx, issuer)} and a.position > ${cursor} and (${isAdmin(reader)} or a.participant_id = ${reader.id})
    order by a.position limit ${limit + 1}`;
  return readPage(tx, Account, limit, query);
}

export function findAccountHolder(tx: Tx, { issuer, subject }: Identity): Statement<Principal | undefined> {
  return tx.first(
    Principal,
    sql`select ${PRINCIPAL} from accounts a join participants p on p.workspace_id = a.workspace_id and p.id = a.participant_id
      where ${at(tx, issuer)} and a.subject = ${subject} and p.removed_at is null`,
  );
}

export function listWorkspacesOfAccount(db: Database, { issuer, subject }: Identity): Statement<string[]> {
  return db.acrossWorkspaces.all(Text, sql`select workspaces_of_account(${issuer}, ${subject})`);
}

/** Links it, or brings its address up to date. */
export function putAccount(tx: Tx, personId: string, identity: Identity): Statement<unknown> {
  const { issuer, subject, email, emailVerified } = identity;
  return tx.run(sql`
    insert into accounts as a (workspace_id, participant_id, issuer, subject, email)
    values (${tx.workspaceId}, ${personId}, ${issuer}, ${subject}, ${(emailVerified && email) || null})
    on conflict (workspace_id, participant_id) do update
      set issuer = excluded.issuer, subject = excluded.subject, email = excluded.email,
        linked_at = case when a.issuer = excluded.issuer then a.linked_at else now() end`);
}

/** Whether there was one. */
export function deleteAccount(tx: Tx, personId: string): Statement<boolean> {
  return tx.exists(sql`delete from accounts where workspace_id = ${tx.workspaceId} and participant_id = ${personId}`);
}
