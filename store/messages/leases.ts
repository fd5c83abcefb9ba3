import { sql } from "drizzle-orm";
import type { Statement, Tx } from "../database/queries.js";

/** False while another of the participant's processes has the thread. Their long-lapsed leases go on the way. */
export function putThreadLease(
  tx: Tx,
  participantId: string,
  threadId: string,
  runner: string,
  seconds: number,
): Statement<boolean> {
  return tx.exists(sql`
    with lapsed as (
      delete from thread_leases where workspace_id = ${tx.workspaceId} and participant_id = ${participantId}
        and thread_id <> ${threadId} and ends_at < now() - interval '1 day')
    insert into thread_leases as l (workspace_id, participant_id, thread_id, runner, ends_at)
    values (${tx.workspaceId}, ${participantId}, ${threadId}, ${runner}, now() + interval '1 second' * ${seconds})
    on conflict (workspace_id, participant_id, thread_id) do update set runner = excluded.runner, ends_at = excluded.ends_at
      where l.runner = excluded.runner or l.ends_at <= now()`);
}

export function deleteThreadLease(tx: Tx, participantId: string, threadId: string, runner: string): Statement<unknown> {
  return tx.run(sql`
    delete from thread_leases
    where workspace_id = ${tx.workspaceId} and participant_id = ${participantId} and thread_id = ${threadId} and runner = ${runner}`);
}
