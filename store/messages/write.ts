import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Redacted } from "../../domain/ingest.js";
import { type Approval, Receipt, type Verdict } from "../../domain/schemas/messages.js";
import { Flag, fixed, Int, list, type Statement, Texts, type Tx } from "../database/queries.js";
import { ADDRESSES, RECIPIENTS } from "../inbox/fan-out.js";
import { IS_WOKEN } from "../members/presence.js";
import { IS_ONLINE, LAST_SEEN } from "../members/views.js";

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
  onlyIds: string[] | null;
  outsiderIds: string[];
  inTask: boolean;
  approval?: Approval;
  verdict?: { given: Verdict; on: string };
  replyTo?: string;
  answersThrough?: number;
  via?: "slack";
}

const Stored = z.object({
  position: Int,
  delivered: Int,
  hasWebhooks: Flag,
  offline: Receipt.shape.offline,
  /** The hosted agents that it addresses. */
  hostedIds: Texts,
});

const STORED = fixed`recipients as materialized (
    select m.workspace_id, member.participant_id, ${ADDRESSES} as addressed from m join ${RECIPIENTS}
  ), addressed as materialized (
    select p.* from recipients r, lateral (
      select workspace_id, id, name, hosted, paused, owner_id from participants
      where workspace_id = r.workspace_id and id = r.participant_id offset 0) p
    where r.addressed)
  select position, (select count(*) from recipients) as delivered,
    exists (select from recipients r join webhooks w
      on w.workspace_id = r.workspace_id and w.participant_id = r.participant_id and w.disabled_at is null) as "hasWebhooks",
    array(select id from addressed where hosted and not paused) as "hostedIds",
    array(select jsonb_build_object('name', p.name, 'lastSeenAt', ${LAST_SEEN})
        || case when p.paused then '{"paused": true}' when ${IS_ONLINE} then '{"untilPrompt": true}' else '{}' end::jsonb
      from addressed p where p.paused or not (p.hosted or ${IS_WOKEN}) order by p.name) as offline
  from m`;

/** Stores a message and moves its channel on. Expects the channel's lock. */
export function insertMessage(tx: Tx, m: MessageFields): Statement<z.infer<typeof Stored>> {
  return tx.one(
    Stored,
    sql`with m as (
        insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms,
          awaiting_reply, urgent, mention_ids, writer_ids, hop, chain_id, roll_call_ids, people_only, bundle_id,
          only_ids, outsider_ids, in_task, approval, verdict, verdict_on, reply_to, answers_through, via)
        values (${tx.workspaceId}, ${m.id}, ${m.channelId}, ${m.seq}, ${m.threadId}, ${m.authorId}, ${m.fromAgent},
          ${m.text}, stems(${list(m.terms)}), ${m.awaitingReply}, ${m.urgent}, ${list(m.mentionIds)}, ${list(m.writerIds)},
          ${m.hop}, ${m.chainId}, ${list(m.rollCallIds)}, ${m.peopleOnly}, ${m.bundleId},
          ${list(m.onlyIds)}, ${list(m.outsiderIds)}, ${m.inTask}, ${m.approval ? JSON.stringify(m.approval) : null},
          ${m.verdict?.given ?? null}, ${m.verdict?.on ?? null}, ${m.replyTo ?? null}, ${m.answersThrough ?? null},
          ${m.via ?? null})
        returning workspace_id, position, channel_id, author_id, awaiting_reply, mention_ids, writer_ids, only_ids,
          outsider_ids, people_only
      ), advanced as (
        update channels set last_seq = ${m.seq}, last_person_seq = case when ${m.fromAgent} then last_person_seq else ${m.seq} end
        where workspace_id = ${tx.workspaceId} and id = ${m.channelId}
      ), ${STORED}`,
  );
}

/** False if it was erased before. Its place in the thread and in inboxes stays, so nothing else shifts. */
export function eraseText(tx: Tx, id: string): Statement<boolean> {
  return tx.exists(sql`
    update messages set text = '[retracted]', terms = '{}', bundle_id = null, retracted_at = now()
    where workspace_id = ${tx.workspaceId} and id = ${id} and retracted_at is null`);
}
