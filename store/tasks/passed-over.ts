import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { Participant } from "../../domain/schemas/participants.js";
import { readableChannelIds } from "../channels/readable.js";
import { Flag, list, type Statement, type Tx, when } from "../database/queries.js";
import { participantView } from "../members/views.js";
import { type Allowed, whoIsNotAllowed } from "./allowed.js";
import { own, ROW, TaskRow } from "./rows.js";

const PassedOver = TaskRow.extend({
  outsider: Participant,
  part: z.enum(["wrote", "reopened", "finished"]),
  /** It was meant for this worker: it is assigned to it, or by an author whom it allows. */
  isExpected: Flag,
});
export type PassedOver = z.infer<typeof PassedOver>;

/** The open tasks that the worker could take but for someone whom it does not allow. Those not yet noted come first. */
export function listPassedOver(
  tx: Tx,
  worker: Actor,
  filter: Allowed & { channelId?: string },
  limit: number,
): Statement<PassedOver[]> {
  return tx.all(
    PassedOver,
    sql`select ${ROW}, ${participantView("t.outsider_id")} as outsider, t.is_expected as "isExpected",
        case t.outsider_id when t.author_id then 'wrote' when t.reopener_id then 'reopened' else 'finished' end as part
      from (
        select * from (
          select t.*, ${whoIsNotAllowed(worker, filter)} as outsider_id,
            t.assignee_id is not null or t.author_id = any(${list(filter.authorIds ?? [])}::text[]) as is_expected
          from tasks t where ${own(tx)} and t.state = 'open' and t.job_id is null
            and coalesce(t.assignee_id, ${worker.id}) = ${worker.id} and t.channel_id = any(${readableChannelIds(worker)})
            and t.channel_id in (select channel_id from memberships
              where workspace_id = ${tx.workspaceId} and participant_id = ${worker.id} and receive <> 'none')
            ${when(filter.channelId, sql`and t.channel_id = ${filter.channelId}`)}) t
        where outsider_id is not null
        order by is_expected desc, t.cause is not null and t.cause->>'kind' = 'not_allowed', t.position limit ${limit}) t`,
  );
}
