import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Redacted } from "../../domain/ingest.js";
import { Flag, fixed, Int, list, type Statement, Texts, type Tx } from "../database/queries.js";
import { RECIPIENTS } from "../inbox/fan-out.js";

export interface MessageFields {
  id: string;
  channelId: string;
  seq: number;
  threadId: string;
  authorId: string;
  fromAgent: boolean;
  text: Redacted;
  terms: string[];
  awaitingReply: boolean;
  urgent: boolean;
  mentionIds: string[];
  writerIds: string[];
  hop: number;
  chainId: string;
  rollCallIds: string[] | null;
  peopleOnly: boolean;
  bundleId: string | null;
}

const Stored = z.object({
  position: Int,
  delivered: Int,
  hasWebhooks: Flag,
  /** The hosted agents that it addresses. */
  hostedIds: Texts,
});

const STORED = fixed`
  select position, (select count(*) from m join ${RECIPIENTS}) as delivered,
    exists (select from m join ${RECIPIENTS} join webhooks w
      on w.workspace_id = member.workspace_id and w.participant_id = member.participant_id and w.disabled_at is null
    ) as "hasWebhooks",
    array(select p.id from participants p
      where p.workspace_id = m.workspace_id and p.id = any(m.mention_ids || m.writer_ids) and p.id <> m.author_id
        and p.hosted and not p.paused and not m.people_only and exists (select from memberships
          where workspace_id = p.workspace_id and channel_id = m.channel_id and participant_id = p.id)
    ) as "hostedIds"
  from m`;

/** Stores a message and moves its channel on. Expects the channel's lock. */
export function insertMessage(tx: Tx, m: MessageFields): Statement<z.infer<typeof Stored>> {
  return tx.one(
    Stored,
    sql`with m as (
        insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms,
          awaiting_reply, urgent, mention_ids, writer_ids, hop, chain_id, roll_call_ids, people_only, bundle_id)
        values (${tx.workspaceId}, ${m.id}, ${m.channelId}, ${m.seq}, ${m.threadId}, ${m.authorId}, ${m.fromAgent},
          ${m.text}, stems(${list(m.terms)}), ${m.awaitingReply}, ${m.urgent}, ${list(m.mentionIds)}, ${list(m.writerIds)},
          ${m.hop}, ${m.chainId}, ${list(m.rollCallIds)}, ${m.peopleOnly}, ${m.bundleId})
        returning workspace_id, position, channel_id, author_id, mention_ids, writer_ids, people_only
      ), advanced as (
        update channels set last_seq = ${m.seq}, last_person_seq = case when ${m.fromAgent} then last_person_seq else ${m.seq} end
        where workspace_id = ${tx.workspaceId} and id = ${m.channelId}
      ) ${STORED}`,
  );
}

/** False if it was erased before. Its place in the thread and in inboxes stays, so nothing else shifts. */
export function eraseText(tx: Tx, id: string): Statement<boolean> {
  return tx.exists(sql`
    update messages set text = '[retracted]', terms = '{}', bundle_id = null, retracted_at = now()
    where workspace_id = ${tx.workspaceId} and id = ${id} and retracted_at is null`);
}
