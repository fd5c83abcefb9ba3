import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Redacted } from "../../domain/ingest.js";
import { type Approval, Message, Receipt, type Verdict } from "../../domain/schemas/messages.js";
import { callsAsTable } from "../database/merging.js";
import { Flag, fixed, Int, type Statement, Texts, type Tx } from "../database/queries.js";
import { ADDRESSES, RECIPIENTS } from "../inbox/fan-out.js";
import { IS_WOKEN } from "../members/presence.js";
import { IS_ONLINE, LAST_SEEN } from "../members/views.js";
import { MESSAGE_VIEW } from "./views.js";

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
  message: Message,
  position: Int,
  delivered: Int,
  hasWebhooks: Flag,
  offline: Receipt.shape.offline,
  /** The hosted agents that it addresses. */
  hostedIds: Texts,
});
type Stored = z.infer<typeof Stored>;

const FIELDS = `id text, "channelId" text, seq bigint, "threadId" text, "authorId" text, "fromAgent" boolean, text text,
  terms text[], "awaitingReply" boolean, urgent boolean, "mentionIds" text[], "writerIds" text[], hop int, "chainId" text,
  "rollCallIds" text[], "peopleOnly" boolean, "bundleId" text, "onlyIds" text[], "outsiderIds" text[], "inTask" boolean,
  approval jsonb, verdict jsonb, "replyTo" text, "answersThrough" bigint, via text`;

const STORED = fixed`
  select ${MESSAGE_VIEW} as message, position, reach.* from m, lateral (
    with recipients as materialized (
      select member.participant_id, ${ADDRESSES} as addressed from (select) once join ${RECIPIENTS}
    ), addressed as materialized (
      select p.* from recipients r, lateral (
        select workspace_id, id, name, hosted, paused, owner_id from participants
        where workspace_id = m.workspace_id and id = r.participant_id offset 0) p
      where r.addressed)
    select (select count(*) from recipients) as delivered,
      exists (select from recipients r join webhooks hook
        on hook.workspace_id = m.workspace_id and hook.participant_id = r.participant_id and hook.disabled_at is null) as "hasWebhooks",
      array(select id from addressed where hosted and not paused) as "hostedIds",
      array(select jsonb_build_object('name', p.name, 'lastSeenAt', ${LAST_SEEN})
          || case when p.paused then '{"paused": true}' when ${IS_ONLINE} then '{"untilPrompt": true}' else '{}' end::jsonb
        from addressed p where p.paused or not (p.hosted or ${IS_WOKEN}) order by p.name) as offline) reach
  order by position`;

function insertMessages(tx: Tx, messages: MessageFields[]): Statement<Stored[]> {
  return tx.all(
    Stored,
    sql`with m as (
        insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms,
          awaiting_reply, urgent, mention_ids, writer_ids, hop, chain_id, roll_call_ids, people_only, bundle_id,
          only_ids, outsider_ids, in_task, approval, verdict, verdict_on, reply_to, answers_through, via)
        select ${tx.workspaceId}, id, "channelId", seq, "threadId", "authorId", "fromAgent", text, stems(terms),
          "awaitingReply", urgent, "mentionIds", "writerIds", hop, "chainId", "rollCallIds", "peopleOnly", "bundleId",
          "onlyIds", "outsiderIds", "inTask", approval, verdict->>'given', verdict->>'on', "replyTo", "answersThrough", via
        from ${callsAsTable(messages, FIELDS)} order by call
        returning *
      ), advanced as (
        update channels c set last_seq = (select max(seq) from m where channel_id = c.id),
          last_person_seq = coalesce((select max(seq) from m where channel_id = c.id and not from_agent), last_person_seq)
        where workspace_id = ${tx.workspaceId} and id = any(array(select distinct channel_id from m)))
      ${STORED}`,
  );
}

/** Stores a message and moves its channel on. Expects the channel's lock. */
export function insertMessage(tx: Tx, message: MessageFields): Statement<Stored> {
  return tx.merged(insertMessages, message);
}

/** False if it was erased before. Its place in the thread and in inboxes stays, so nothing else shifts. */
export function eraseText(tx: Tx, id: string): Statement<boolean> {
  return tx.exists(sql`
    update messages set text = '[retracted]', terms = '{}', bundle_id = null, retracted_at = now()
    where workspace_id = ${tx.workspaceId} and id = ${id} and retracted_at is null`);
}
