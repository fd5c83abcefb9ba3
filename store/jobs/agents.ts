import { sql } from "drizzle-orm";
import { Principal } from "../../domain/actor.js";
import { noteUpdate } from "../database/locks.js";
import { list, type Statement, type Tx } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";

/** Those that are not retired; with `ids`, only of these. */
export function listJobAgents(tx: Tx, jobId: string, ids?: string[]): Statement<Principal[]> {
  return tx.all(
    Principal,
    sql`select ${PRINCIPAL} from participants p
      where p.workspace_id = ${tx.workspaceId} and p.job_id = ${jobId} and p.removed_at is null
        ${ids ? sql`and p.id = any(${list(ids)})` : sql``}`,
  );
}

/** Expects the tasks' lock. */
export function markRetired(tx: Tx, ids: string[]): Statement<unknown> {
  noteUpdate(tx, "participant", ids);
  return tx.run(
    sql`update participants set removed_at = now() where workspace_id = ${tx.workspaceId} and id = any(${list(ids)})`,
  );
}
