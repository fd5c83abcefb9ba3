import { pausedError } from "../../domain/actor.js";
import { countsAfter } from "../../domain/backstop.js";
import { causeAmong } from "../../domain/cause.js";
import { ConstellationError } from "../../domain/errors.js";
import { decideHop } from "../../domain/hops.js";
import { newId } from "../../domain/ids.js";
import { findMentions, type Mention } from "../../domain/mentions.js";
import type { Approval, Receipt } from "../../domain/schemas/messages.js";
import { indexTerms } from "../../domain/words.js";
import { type ChannelRow, lockChannel } from "../../store/channels/channels.js";
import { enterNewDirect, isMember, openDirect } from "../../store/channels/memberships.js";
import { lockTasks } from "../../store/database/locks.js";
import { one, sideBySide } from "../../store/database/queries.js";
import { lockSender, type SenderState } from "../../store/members/sender.js";
import { type CauseFacts, readCauseFacts, readThreadTip, type ThreadTip } from "../../store/messages/chains.js";
import type { Remembered } from "../../store/messages/idempotency.js";
import { type Addressee, wasMentionedIn } from "../../store/messages/mentions.js";
import { readMessage } from "../../store/messages/read.js";
import { takeStopsLiftedBy } from "../../store/messages/stops.js";
import { notAMember, requireUnarchived } from "../channels/refusals.js";
import type { Scope } from "../operation.js";
import { audienceOf, lookUp, requireReachable } from "./audience.js";
import { type Cleared, type Content, deliverWork, publish } from "./publish.js";
import { refuseForRate } from "./refusals.js";
import { keyMismatch, type Retries, retriesOf } from "./retries.js";
import { hopFactsOf, type Refused, stopAgent } from "./stops.js";
import { Unwritten } from "./unwritten.js";

/** A channel to open a thread in, or a thread of it. */
export interface Destination {
  channel: ChannelRow;
  threadId?: string;
  /** The thread is a task's. A caller that holds the tasks' lock need not say so. */
  inTask?: boolean;
}

export interface Outgoing extends Content {
  /** Those in `text`, unless given. */
  mentions?: Mention[];
  /** Participants that it mentions whatever its text says. */
  callsOn?: string[];
  /** It may go into a public channel's thread without joining. */
  fromOutside?: boolean;
  /** For a message whose id is needed before it is sent. */
  id?: string;
  /** It is part of an act that has been counted against the send rate already. */
  unmetered?: boolean;
  idempotencyKey?: string;
  /** What else a retry must repeat. */
  particulars?: unknown;
}

/** The first receipt of a request that is being retried. A caller whose own checks would now refuse it asks this first. */
export async function findRepeat(scope: Scope, to: Destination, outgoing: Outgoing): Promise<Receipt | undefined> {
  const earlier = await retriesFor(scope, to, outgoing)?.findEarlier();
  return earlier && repeat(scope, to.channel, earlier);
}

/** One message on its way. */
export interface Send {
  scope: Scope;
  to: Destination;
  outgoing: Outgoing;
  mentions: Mention[];
  terms: string[];
  retries?: Retries;
}

export function sendOf(scope: Scope, to: Destination, outgoing: Outgoing): Send {
  const { text, mentions = findMentions(text) } = outgoing;
  return { scope, to, outgoing, mentions, terms: indexTerms(text), retries: retriesFor(scope, to, outgoing) };
}

/**
 * Stores a message with its audit row and its outbox row. Once the transaction commits, it will reach the inbox of
 * everyone who is a recipient now. The same idempotency key gives the first receipt again and stores nothing.
 */
export async function sendMessage(scope: Scope, to: Destination, outgoing: Outgoing): Promise<Receipt> {
  const answer = one([...(await sendAll([sendOf(scope, to, outgoing)])).values()]);
  if (answer instanceof ConstellationError) throw answer;
  return answer;
}

/**
 * Reads once for all of these, decides each in turn, and writes once. The answers are those that they would get one by
 * one, provided that none `mustFollow` an earlier one. For more than one, expects `prepareLocks`.
 * `follow` is called as soon as the last insert, if any, is sent, so Postgres works on while that one's answer is read.
 */
export async function sendAll(
  sends: Send[],
  follow?: () => Promise<void>,
): Promise<Map<Send, Receipt | ConstellationError>> {
  const answers = new Map<Send, Receipt | ConstellationError>();
  const unwritten = new Unwritten();
  const cleared = new Map<Send, Cleared>();
  async function write(): Promise<void> {
    const receipts = await publish([...cleared.values()]);
    for (const send of cleared.keys()) answers.set(send, one(receipts.splice(0, 1)));
    cleared.clear();
  }

  for (const [send, facts] of await readFacts(sends)) {
    const decided = await (facts instanceof ConstellationError
      ? facts
      : decide(send, facts, unwritten).catch(asRefusal));
    if (decided instanceof ConstellationError) answers.set(send, decided);
    else if ("repeated" in decided) answers.set(send, decided.repeated);
    else if ("cleared" in decided) cleared.set(send, decided.cleared);
    else {
      // It tells the owners of all who have written in the chain so far.
      await write();
      answers.set(send, await stopAgent(send.scope.tx, send.scope.actor, decided.sender, decided.stopped));
    }
  }
  await Promise.all([write(), follow?.()]);
  return answers;
}

/** A refusal concerns one send. Any other error ends the transaction. */
export function asRefusal(error: unknown): ConstellationError {
  if (error instanceof ConstellationError) return error;
  throw error;
}

interface Facts {
  channel: ChannelRow;
  sender: SenderState;
  earlier?: Remembered;
  thread?: ThreadTip;
  causes?: CauseFacts;
  joined: boolean;
  addressees?: Addressee[];
}

/**
 * Locks the channel, then the sender. The first makes `seq` gap-free and keeps concurrent replies from sharing a hop;
 * the second guards the sender's counters and keys. A chain needs no lock: a cause never changes.
 * A reply in a task's thread may change the task, so it takes the tasks' lock before both.
 */
function readFacts(sends: Send[]): Promise<[Send, Facts | ConstellationError][]> {
  const read = sideBySide(sends, ({ scope, scope: { tx, actor }, to, outgoing, mentions, retries }) => [
    to.inTask ? lockTasks(tx) : undefined,
    lockChannel(tx, to.channel.id),
    lockSender(tx, actor.id),
    retries?.findEarlier(),
    to.threadId ? readThreadTip(tx, to.threadId) : undefined,
    actor.kind === "agent" ? readCauseFacts(tx, actor, to.channel.id) : undefined,
    to.channel.kind === "direct" && !to.threadId ? enterNewDirect(tx, to.channel.id, actor.id) : undefined,
    isMember(tx, actor.id, to.channel.id),
    lookUp(scope, to.channel, { mentions, ids: outgoing.callsOn ?? [] }),
  ]);
  return Promise.all(
    read.map(([send, results]) =>
      results.then<[Send, Facts], [Send, ConstellationError]>(
        ([, channel, sender, earlier, thread, causes, , joined, addressees]) => [
          send,
          { channel, sender, earlier, thread, causes, joined, addressees },
        ],
        (error) => [send, asRefusal(error)],
      ),
    ),
  );
}

type Decision = { cleared: Cleared } | { repeated: Receipt } | { stopped: Refused; sender: SenderState };

/** Throws a refusal before it has written anything that a rollback would have to undo, but for a new direct conversation. */
async function decide(send: Send, stored: Facts, unwritten: Unwritten): Promise<Decision> {
  const { scope, to, outgoing, mentions, retries } = send;
  const { tx, actor, services } = scope;
  const { threadId } = to;
  const { text, approval, act, callsOn = [] } = outgoing;
  const { channel, sender, thread, causes, earlier, joined, addressees } = unwritten.over(stored, actor.id, threadId);
  // It is held by now. If a caller has failed to say `inTask`, this is reported as out of order.
  if (thread?.task) await lockTasks(tx);
  if (!joined && channel.kind === "direct") throw shutOut();
  if (earlier) return { repeated: await repeat(scope, channel, earlier) };

  if (sender.removed) throw new ConstellationError("unauthenticated", `${actor.name} was removed from the workspace.`);
  if (sender.paused) throw pausedError(actor);
  // Finished work is never lost, and the claims that allow it are bounded.
  const isReport = act === "ends_claim";
  if (!isReport) requireUnarchived(channel);
  if (!joined && !(await mayWriteFromOutside(scope, to, outgoing))) throw notAMember(actor, channel);
  const tooMany =
    isReport || outgoing.unmetered ? undefined : await refuseForRate(tx, actor, sender, services.sendRate);
  if (tooMany) {
    unwritten.noteAttempt(actor.id, sender);
    throw tooMany;
  }
  if (act !== "ends_claim" && !(outgoing.urgent && actor.kind === "person")) await services.backlog.requireRoom(tx);
  const audience = await audienceOf(scope, channel, { mentions, ids: callsOn }, addressees);
  if (approval) requireAskable(scope, approval);
  if (outgoing.awaitingReply) requireReachable(audience, channel, approval !== undefined);

  const id = outgoing.id ?? outgoing.bundle?.id ?? newId();
  const cause = causes && causeAmong(causes);
  const hopFacts = hopFactsOf(sender, thread);
  const step = decideHop({ messageId: id, sender: actor, cause, mentions: audience, act, ...hopFacts });
  if (!step.accepted) {
    unwritten.noteAttempt(actor.id, sender);
    return {
      sender,
      stopped: { ...step, channel, threadId, thread, cause, unsent: text, isTask: act === "opens_task" },
    };
  }

  if (channel.kind === "direct") await openDirect(tx, channel.id);
  const fromAgent = actor.kind === "agent";
  const addressedIds = [...audience.reached.map(({ id }) => id), ...(thread?.writerIds ?? [])];
  const lifted = fromAgent ? [] : await takeStopsLiftedBy(tx, actor.id, threadId ?? id, addressedIds);
  const sent = {
    act,
    isReply: thread !== undefined,
    mentionsAgent: audience.agents > 0,
    inWantedTask: hopFacts.wanted !== undefined,
    callsForHelp: step.peopleOnly,
  };
  const cleared = {
    scope,
    content: outgoing,
    terms: send.terms,
    id,
    channel,
    threadId: threadId ?? id,
    thread,
    audience,
    step,
    lifted,
    retries,
    seq: channel.lastSeq + 1,
    counts: fromAgent ? countsAfter(sender, sent) : sender,
    hopsRemaining: Math.max(0, hopFacts.limits.loopCap - step.hop),
  };
  unwritten.noteMessage(cleared, sender);
  return { cleared };
}

function retriesFor(scope: Scope, { channel, threadId }: Destination, outgoing: Outgoing): Retries | undefined {
  const { text, awaitingReply = false, urgent = false, bundle, approval, particulars } = outgoing;
  const request = [threadId ?? channel.id, awaitingReply, urgent, bundle?.digest ?? text];
  const kind = approval || particulars ? [approval, particulars] : [];
  const aim = outgoing.replyTo ?? outgoing.mayReplyTo;
  return retriesOf(scope, outgoing.idempotencyKey, [...request, ...kind, ...(aim ? [aim] : [])]);
}

async function repeat(scope: Scope, channel: ChannelRow, { messageId, outcome }: Remembered): Promise<Receipt> {
  if (!outcome) throw keyMismatch();
  const message = await readMessage(scope.tx, messageId);
  // After a retraction the key matches any request, also one from someone who has lost that channel since.
  if (message.channel !== channel.name) throw keyMismatch();
  scope.posted.push({ message, work: deliverWork(scope, channel, message), repeated: true });
  return { message, ...outcome };
}

/** Someone who was mentioned from outside a public channel may answer in that thread. */
async function mayWriteFromOutside(
  { tx, actor }: Scope,
  { channel, threadId }: Destination,
  outgoing: Outgoing,
): Promise<boolean> {
  if (channel.kind !== "public" || !threadId) return false;
  return outgoing.fromOutside || (await wasMentionedIn(tx, actor.id, threadId));
}

function requireAskable({ actor }: Scope, approval: Approval): void {
  if (approval === true || actor.kind === "agent") return;
  throw new ConstellationError("invalid_request", "Only an agent asks for a grant: a person's tasks need none.");
}

function shutOut(): ConstellationError {
  return new ConstellationError(
    "not_a_member",
    "This conversation was closed to you when a sign-in link from an admin was used. It opens again when another " +
      "participant writes in it; ask them in a channel.",
  );
}
