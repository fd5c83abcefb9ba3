import { pausedError } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { decideHop } from "../../domain/hops.js";
import { newId } from "../../domain/ids.js";
import type { Ingested } from "../../domain/ingest.js";
import type { ChainEvent } from "../../domain/jobs.js";
import { findMentions, type Mention } from "../../domain/mentions.js";
import type { Message, Receipt } from "../../domain/schemas/messages.js";
import { indexTerms } from "../../domain/words.js";
import { type ChannelRow, lockChannel } from "../../store/channels/channels.js";
import { enterNewDirect, isMember, openDirect } from "../../store/channels/memberships.js";
import { inOrder, type Statement } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { countSend, lockSender, type SenderState } from "../../store/members/sender.js";
import { readCause, readThreadTip, type ThreadTip } from "../../store/messages/chains.js";
import { readMessage } from "../../store/messages/read.js";
import { insertMessage } from "../../store/messages/write.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { notAMember, requireUnarchived } from "../channels/membership.js";
import { queueTurns } from "../hosted/queue.js";
import type { Posted, Scope } from "../operation.js";
import { type Audience, audienceOf, lookUpMentions, requireReachable } from "./audience.js";
import { refuseForLimit, refuseForRate } from "./refusals.js";
import { type Retries, retriesOf } from "./retries.js";

/** A channel to open a thread in, or a thread of it. */
export interface Destination {
  channel: ChannelRow;
  threadId?: string;
}

export interface Outgoing extends Ingested {
  awaitingReply?: boolean;
  urgent?: boolean;
  /** Those in `text`, unless given. */
  mentions?: Mention[];
  /** A bundle stored in this transaction, whose id the message takes. `digest` stands for it when a retry is compared. */
  bundle?: { id: string; digest: string };
  idempotencyKey?: string;
}

/** A message that every rule has let through, under locks that keep it so. */
interface Cleared extends Destination {
  id: string;
  sender: SenderState;
  thread?: ThreadTip;
  audience: Audience;
  step: Extract<ReturnType<typeof decideHop>, { accepted: true }>;
  retries?: Retries;
}

// The API starts a ladder itself when it can; the dispatcher stays out of its way for this long.
const HEAD_START_SECONDS = 1;

/**
 * Stores a message with its audit row and its outbox row. Once the transaction commits, it will reach the inbox of
 * everyone who is a recipient now. The same idempotency key gives the first receipt again and stores nothing.
 *
 * Locks the channel, then the sender. The first makes `seq` gap-free and keeps concurrent replies from sharing a hop;
 * the second guards the sender's counters and keys. A chain needs no lock: a cause never changes.
 */
export async function sendMessage(scope: Scope, to: Destination, outgoing: Outgoing): Promise<Receipt> {
  const { tx, actor, services } = scope;
  const { threadId } = to;
  const channelId = to.channel.id;
  const { text, awaitingReply = false, urgent = false, bundle, mentions = findMentions(text) } = outgoing;
  const retries = retriesOf(scope, outgoing.idempotencyKey, [
    threadId ?? channelId,
    awaitingReply,
    urgent,
    bundle?.digest ?? text,
  ]);
  const [channel, sender, earlier, thread, cause, , joined, addressees] = await inOrder(
    lockChannel(tx, channelId),
    lockSender(tx, actor.id),
    retries?.findEarlier(channelId),
    threadId ? readThreadTip(tx, threadId) : undefined,
    actor.kind === "agent" ? readCause(tx, actor, channelId) : undefined,
    to.channel.kind === "direct" ? enterNewDirect(tx, channelId, actor.id) : undefined,
    isMember(tx, actor.id, channelId),
    lookUpMentions(scope, to.channel, mentions),
  );
  if (!joined && channel.kind === "direct") throw shutOut();
  if (earlier) {
    const message = await readMessage(tx, earlier.messageId);
    scope.posted.push({ message, job: deliverJob(scope, channel, message), repeated: true });
    return { message, ...earlier.outcome };
  }

  if (sender.removed) throw new ConstellationError("unauthenticated", `${actor.name} was removed from the workspace.`);
  if (sender.paused) throw pausedError(actor);
  requireUnarchived(channel);
  if (!joined) throw notAMember(actor, channel);
  const tooMany = await refuseForRate(tx, actor, sender, services.sendRate);
  if (tooMany) throw tooMany;
  const audience = audienceOf(scope, channel, mentions, addressees);
  if (awaitingReply) await requireReachable(scope, audience, channel);

  const id = bundle?.id ?? newId();
  const unattendedCount = sender.unattendedCount ?? 0;
  const step = decideHop({
    messageId: id,
    sender: actor,
    limits: sender.limits,
    thread,
    cause,
    mentions: audience,
    unattendedCount,
  });
  if (!step.accepted) throw await refuseForLimit(tx, actor, sender, { ...step, channel, threadId, cause });
  if (channel.kind === "direct") await openDirect(tx, channelId);
  return store(scope, outgoing, { id, channel, threadId, sender, thread, audience, step, retries });
}

async function store(scope: Scope, outgoing: Outgoing, cleared: Cleared): Promise<Receipt> {
  const { tx, actor } = scope;
  const { id, channel, threadId = id, sender, thread, audience, step, retries } = cleared;
  const { text, redactions, awaitingReply = false, urgent = false, bundle } = outgoing;
  const { hop, chainId } = step;
  const fromAgent = actor.kind === "agent";
  const [{ position, delivered, hasWebhooks, hostedIds }, message] = await inOrder(
    insertMessage(tx, {
      ...step,
      id,
      channelId: channel.id,
      seq: channel.lastSeq + 1,
      threadId,
      authorId: actor.id,
      fromAgent,
      text,
      terms: indexTerms(text),
      awaitingReply,
      urgent,
      mentionIds: audience.ids,
      writerIds: [...new Set([...(thread?.writerIds ?? []), actor.id])],
      bundleId: bundle?.id ?? null,
    }),
    readMessage(tx, id),
  );

  const { notReached, offline } = audience;
  const { loopCap } = sender.limits;
  const outcome = { delivered, hopsRemaining: Math.max(0, loopCap - hop), redactions, notReached, offline };
  const job = deliverJob(scope, channel, message);
  const place = { channelId: channel.id, threadId };
  const tellChain = (chainId: string, event: ChainEvent): Statement<unknown> =>
    enqueue(tx, { ...place, workspaceId: tx.workspaceId, kind: "chain", chainId, event });
  // A chain has a workflow from its second hop or its first hosted turn on.
  const isFollowed = hop >= 2 || (hop === 1 && actor.hosted);
  await inOrder(
    countSend(tx, actor.id, sender, position),
    recordAudit(tx, actor, bundle ? "bundle.share" : "message.send", id, {
      channelId: channel.id,
      channel: channel.name,
      hop,
      bundleId: bundle?.id,
      redactions: redactions.length > 0 ? redactions : undefined,
    }),
    retries?.remember(id, outcome),
    enqueue(tx, job, hasWebhooks || urgent ? { pressing: true } : { headStartSeconds: HEAD_START_SECONDS }),
    isFollowed
      ? tellChain(chainId, { type: "hop", hop: { messageId: id, authorId: actor.id, hop, position } })
      : undefined,
    !fromAgent && thread && thread.hop >= loopCap ? tellChain(thread.chainId, { type: "resumed" }) : undefined,
  );
  await queueTurns(tx, hostedIds, { ...place, chainId });
  scope.posted.push({ message, job, repeated: false });
  return { message, ...outcome };
}

function deliverJob({ tx }: Scope, channel: ChannelRow, { id, threadId }: Message): Posted["job"] {
  return {
    kind: "deliver",
    item: { kind: "message", id },
    workspaceId: tx.workspaceId,
    channelId: channel.id,
    threadId,
  };
}

function shutOut(): ConstellationError {
  return new ConstellationError(
    "not_a_member",
    "This conversation was closed to you when a sign-in link from an admin was used. It opens again when another " +
      "participant writes in it; ask them in a channel.",
  );
}
