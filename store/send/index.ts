import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import { decideHop } from "../../domain/hops.js";
import type { Ingested } from "../../domain/ingest.js";
import type { DeliverJob } from "../../domain/jobs.js";
import { findMentions, type Mention } from "../../domain/mentions.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { indexTerms } from "../../domain/words.js";
import type { Actor } from "../actor.js";
import { recordAudit } from "../audit.js";
import { accessChannel, isMember, notAMember } from "../channels.js";
import { list, one, type Tx } from "../database.js";
import { RECIPIENTS } from "../fan-out.js";
import { queueTurns } from "../hosted/queue.js";
import { newId } from "../ids.js";
import { accessMessage, readMessage } from "../messages.js";
import { enqueue } from "../outbox.js";
import { requireReachable, resolveMentions } from "./audience.js";
import { readCause, readThreadTip } from "./history.js";
import { findEarlierReceipt, rememberReceipt } from "./idempotency.js";
import { refuseForLimit, refuseForRate } from "./refusals.js";
import { countSend, lockSender } from "./sender.js";

export interface Outgoing extends Ingested {
  /** A channel's name, or the id of any message in a thread. */
  to: { channel: string } | { thread: string };
  awaitingReply?: boolean;
  urgent?: boolean;
  /** Those in `text`, unless given. */
  mentions?: Mention[];
  /** A bundle stored in this transaction, whose id the message takes. `digest` stands for it when a retry is compared. */
  bundle?: { id: string; digest: string };
  idempotencyKey?: string;
  byHostedAgent?: boolean;
}

export interface Sent {
  receipt: Receipt;
  job: DeliverJob & { channelId: string };
  /** An earlier request with the same key stored the message, and this one stored nothing. */
  repeated: boolean;
}

/** A refusal is returned, not thrown, because its audit row and notices must commit. */
export type SendOutcome = Sent | { refused: ConstellationError };

// The API starts a ladder itself when it can; the dispatcher stays out of its way for this long.
const HEAD_START_SECONDS = 1;

/**
 * Stores a message with its audit row and its outbox row. Once the transaction commits, it will reach the inbox of
 * everyone who is a recipient now. The same idempotency key gives the first receipt again and stores nothing.
 *
 * Locks the channel, then the sender. The first makes `seq` gap-free and keeps concurrent replies from sharing a hop;
 * the second guards the sender's counters and keys. A chain needs no lock: a cause never changes.
 */
export async function sendMessage(tx: Tx, actor: Actor, outgoing: Outgoing, sendRate: number): Promise<SendOutcome> {
  const { channelId, threadId } = await findDestination(tx, outgoing.to);
  const [channel, sender, earlier, thread, cause, audience, joined] = await Promise.all([
    lockChannel(tx, channelId),
    lockSender(tx, actor),
    findEarlierReceipt(tx, actor, outgoing, threadId ?? channelId),
    threadId ? readThreadTip(tx, threadId) : undefined,
    actor.kind === "agent" ? readCause(tx, actor, channelId) : undefined,
    resolveMentions(tx, actor, channelId, outgoing.mentions ?? findMentions(outgoing.text)),
    isMember(tx, actor, channelId),
  ]);
  if (earlier) {
    const message = await readMessage(tx, earlier.messageId);
    return { receipt: { message, ...earlier.outcome }, job: deliverJob(tx, channelId, message), repeated: true };
  }

  if (sender.paused) {
    throw new ConstellationError(
      "agent_paused",
      `${actor.name} is paused and cannot send. Stop here; its owner can resume it.`,
    );
  }
  if (!joined) throw notAMember(actor, channel);
  if (sendRate > 0 && sender.sentThisMinute >= sendRate) return refuseForRate(tx, actor, sender, sendRate);
  if (outgoing.awaitingReply) await requireReachable(tx, audience, channel);

  const id = outgoing.bundle?.id ?? newId();
  const { limits } = sender;
  const unattendedCount = sender.unattendedCount ?? 0;
  const decision = decideHop({
    messageId: id,
    sender: actor,
    limits,
    thread,
    cause,
    mentions: audience,
    unattendedCount,
  });
  if (!decision.accepted) {
    return refuseForLimit(tx, actor, sender, { ...decision, channel, threadId, cause });
  }

  const { hop, chainId } = decision;
  const fromAgent = actor.kind === "agent";
  const seq = channel.lastSeq + 1;
  const writerIds = [...new Set([...(thread?.writerIds ?? []), actor.id])];
  const [stored, message] = await Promise.all([
    tx.rows<{ position: number; delivered: number; hasWebhooks: boolean; hostedIds: string[] }>(sql`
      with m as (
        insert into messages (workspace_id, id, channel_id, seq, thread_id, author_id, from_agent, text, terms,
          awaiting_reply, urgent, mention_ids, writer_ids, hop, chain_id, roll_call_ids, people_only, bundle_id)
        values (${tx.workspaceId}, ${id}, ${channelId}, ${seq}, ${threadId ?? id}, ${actor.id}, ${fromAgent},
          ${outgoing.text}, stems(${list(indexTerms(outgoing.text))}), ${outgoing.awaitingReply ?? false},
          ${outgoing.urgent ?? false}, ${list(audience.ids)}, ${list(writerIds)}, ${hop}, ${chainId},
          ${list(decision.rollCallIds)}, ${decision.peopleOnly}, ${outgoing.bundle?.id ?? null})
        returning workspace_id, position, channel_id, author_id, mention_ids, writer_ids, people_only
      ), advanced as (
        update channels set last_seq = ${seq}, last_person_seq = case when ${fromAgent} then last_person_seq else ${seq} end
        where workspace_id = ${tx.workspaceId} and id = ${channelId}
      )
      select position, (select count(*) from m join ${RECIPIENTS}) as delivered,
        exists (select from m join ${RECIPIENTS} join webhooks w
          on w.workspace_id = member.workspace_id and w.participant_id = member.participant_id and w.disabled_at is null
        ) as "hasWebhooks",
        array(select p.id from participants p
          where p.workspace_id = m.workspace_id and p.id = any(m.mention_ids || m.writer_ids) and p.id <> m.author_id
            and p.hosted and not p.paused and not m.people_only and exists (select from memberships
              where workspace_id = p.workspace_id and channel_id = m.channel_id and participant_id = p.id)
        ) as "hostedIds"
      from m`),
    readMessage(tx, id),
  ]);
  const { position, delivered, hasWebhooks, hostedIds } = one(stored);

  const { redactions } = outgoing;
  const { notReached, offline } = audience;
  const outcome = { delivered, hopsRemaining: Math.max(0, limits.loopCap - hop), redactions, notReached, offline };
  const job = deliverJob(tx, channelId, message);
  const place = { workspaceId: tx.workspaceId, channelId, threadId: message.threadId };
  const pressing = hasWebhooks || message.urgent;
  await Promise.all([
    countSend(tx, actor, sender, position),
    recordAudit(tx, actor, outgoing.bundle ? "bundle.share" : "message.send", id, {
      channel: channel.name,
      hop,
      bundleId: outgoing.bundle?.id,
      redactions: redactions.length > 0 ? redactions : undefined,
    }),
    rememberReceipt(tx, actor, outgoing, threadId ?? channelId, { messageId: id, outcome }),
    enqueue(tx, job, pressing ? { pressing } : { headStartSeconds: HEAD_START_SECONDS }),
    queueTurns(tx, hostedIds, { ...place, chainId }),
    // A chain has a workflow from its second hop or its first hosted turn on.
    (hop >= 2 || (hop === 1 && outgoing.byHostedAgent)) &&
      enqueue(tx, {
        ...place,
        kind: "chain",
        chainId,
        event: { type: "hop", hop: { messageId: id, authorId: actor.id, hop, position } },
      }),
    !fromAgent &&
      thread &&
      thread.hop >= limits.loopCap &&
      enqueue(tx, { ...place, kind: "chain", chainId: thread.chainId, event: { type: "resumed" } }),
  ]);
  return { receipt: { message, ...outcome }, job, repeated: false };
}

async function findDestination(tx: Tx, to: Outgoing["to"]): Promise<{ channelId: string; threadId?: string }> {
  return "thread" in to ? accessMessage(tx, to.thread) : { channelId: (await accessChannel(tx, to.channel)).id };
}

export async function lockChannel(tx: Tx, id: string): Promise<{ id: string; name: string; lastSeq: number }> {
  return one(
    await tx.rows(sql`
      select id, name, last_seq as "lastSeq" from channels where workspace_id = ${tx.workspaceId} and id = ${id}
      for no key update`),
  );
}

function deliverJob(tx: Tx, channelId: string, { id, threadId }: Receipt["message"]): Sent["job"] {
  return { kind: "deliver", item: { kind: "message", id }, workspaceId: tx.workspaceId, channelId, threadId };
}
