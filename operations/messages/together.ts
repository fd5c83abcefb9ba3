import { ConstellationError } from "../../domain/errors.js";
import { groupBy } from "../../domain/group-by.js";
import { EVERYONE } from "../../domain/names.js";
import type { Draft, Receipt, ReplyDraft } from "../../domain/schemas/messages.js";
import { lockChannels } from "../../store/channels/channels.js";
import { lockTasks, noteUpdate } from "../../store/database/locks.js";
import type { Tx } from "../../store/database/queries.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { lockSenders } from "../../store/members/sender.js";
import type { Input, Scope } from "../operation.js";
import { admitted, type OperationCall, type Outcome } from "../perform.js";
import { readOpening, readReply } from "./drafts.js";
import { asRefusal, type Send, sendAll, sendOf } from "./send.js";
import { reply, send } from "./write.js";

/** A request to start a thread in a channel, or to reply. */
export interface SendRequest {
  call: OperationCall;
  input: Input<{ name: string; id: string }, unknown, Draft & ReplyDraft>;
}

/** Nothing for a request that cannot share a transaction. */
export function asSendRequest(call: OperationCall, input: Input): SendRequest | undefined {
  const request = { call, input } as SendRequest;
  return call.operation === send || (call.operation === reply && !request.input.body.verdict) ? request : undefined;
}

/**
 * Performs requests of one workspace in one transaction, with the answers that they would get one by one. Several are also
 * written to the inboxes. A reply in a task's thread is left without an outcome, since it may change much else.
 * `onWriting` hears when all are decided, and most of what is left is Postgres's to do.
 */
export async function performTogether(
  tx: Tx,
  requests: SendRequest[],
  onWriting = (): void => {},
): Promise<Map<SendRequest, Outcome<Receipt>>> {
  const { workspaceId } = tx;
  const outcomes = new Map<SendRequest, Outcome<Receipt>>();
  const read = new Map<SendRequest, Send>();
  // Requests of one kind look the same things up, and so share statements if they are next to each other.
  const byKind = [...groupBy(requests, ({ call }) => call.operation).values()].flat();
  await Promise.all(
    byKind.map(async (request) => {
      const found = await readRequest(tx, request).catch(asRefusal);
      if (found instanceof ConstellationError) outcomes.set(request, { workspaceId, posted: [], refusal: found });
      else if (!found.to.inTask) read.set(request, found);
    }),
  );

  const answers = await sendInOrder(
    tx,
    requests.flatMap((request) => read.get(request) ?? []),
    onWriting,
  );
  for (const [request, sent] of read) {
    const answer = answers.get(sent);
    const committed = { workspaceId, posted: sent.scope.posted, fannedOut: read.size > 1 };
    if (answer instanceof ConstellationError) outcomes.set(request, { refusal: answer, ...committed });
    else if (answer) outcomes.set(request, { result: answer, ...committed });
  }
  return outcomes;
}

async function readRequest(tx: Tx, { call, input }: SendRequest): Promise<Send> {
  const { services, operation, caller } = call;
  const scope: Scope = { tx, services, posted: [], actor: await admitted(tx, operation, caller) };
  const [to, outgoing] = await (operation === send ? readOpening : readReply)(scope, input);
  return sendOf(scope, to, outgoing);
}

async function sendInOrder(tx: Tx, sends: Send[], onWriting: () => void): ReturnType<typeof sendAll> {
  // One alone takes no lock but its own, and leaves the inboxes to its workflow.
  if (sends.length <= 1) return sendAll(sends);
  const rounds = inRounds(sends);
  const answers: [Send, Receipt | ConstellationError][] = [];
  async function sendRounds(): Promise<void> {
    for (const round of rounds) {
      const deliver = (): Promise<void> => {
        if (round === rounds.at(-1)) onWriting();
        return fanOut(tx, ...channelIdsOf(round));
      };
      answers.push(...(await sendAll(round, deliver)));
      await tx.runDeferred();
    }
  }
  await Promise.all([prepareLocks(tx, sends, rounds.length), sendRounds()]);
  return new Map(answers);
}

/**
 * A round locks all its channels and then its senders as it reads. It makes those statements send by send, so the channels
 * are noted here. A second round's locks would be out of order, so then all are taken now.
 */
function prepareLocks(tx: Tx, sends: Send[], rounds: number): Promise<unknown> {
  const channelIds = channelIdsOf(sends);
  const tasks = lockTasks(tx).send();
  noteUpdate(tx, "channel", channelIds);
  if (rounds === 1) return tasks;
  const senderIds = [...new Set(sends.map(({ scope }) => scope.actor.id))];
  return Promise.all([tasks, lockChannels(tx, channelIds), lockSenders(tx, senderIds).send()]);
}

function channelIdsOf(sends: Send[]): string[] {
  return [...new Set(sends.map(({ to }) => to.channel.id))];
}

function inRounds(sends: Send[]): Send[][] {
  const rounds: Send[][] = [];
  for (const next of sends) {
    const round = rounds.at(-1);
    if (round && !round.some((earlier) => mustFollow(next, earlier))) round.push(next);
    else rounds.push([next]);
  }
  return rounds;
}

/** Whether a send could depend on an earlier one in a way that only Postgres can tell, once that is in the inboxes. */
function mustFollow({ scope: { actor }, to, outgoing }: Send, earlier: Send): boolean {
  const author = earlier.scope.actor;
  const { idempotencyKey, mayReplyTo } = outgoing;
  return (
    // A person's message resets counts and cancels causes.
    (author.kind === "person" && actor.kind === "agent") ||
    // A mention can be a cause, and lets an outsider into the thread.
    (author.id !== actor.id && earlier.mentions.some(({ name }) => name === actor.name || name === EVERYONE)) ||
    (author.id === actor.id && idempotencyKey !== undefined && idempotencyKey === earlier.outgoing.idempotencyKey) ||
    // The earlier one may have answered the question, or let this sender back in.
    (mayReplyTo !== undefined && to.threadId === earlier.to.threadId) ||
    // It may answer the earlier one.
    (earlier.outgoing.awaitingReply === true && to.threadId !== undefined && to.threadId === earlier.to.threadId) ||
    (to.channel.kind === "direct" && to.channel.id === earlier.to.channel.id)
  );
}
