import type { Receipt } from "../../domain/schemas/messages.js";
import { refresh } from "../live/cache.js";
import { isRefusal, noticeSignOut } from "../live/query-client.js";
import type { SignedIn } from "../session/context.js";
import type { PageClient } from "../session/page-client.js";
import { explain } from "../ui/explain.js";
import { changeDesk, deskAt, type Outgoing, placesWithUnsent } from "./drafts.js";
import { describeOutcome } from "./outcome.js";

// A send goes on when its box has left the screen.

type Listener = (place: string, receipt: Receipt, sent: Outgoing) => void;

/** The server knows a repeat by its key for 24 hours. */
const SAFE_TO_REPEAT_MS = 23 * 3_600_000;

/** The last send from each place, after which the next one goes, so that they arrive in order. */
const queues = new Map<string, Promise<void>>();
const listeners = new Set<Listener>();

export function onArrival(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Sends what is in the outbox at `place`, and takes it out or notes why it failed. */
export function dispatch({ api, workspace }: SignedIn, place: string, outgoing: Outgoing): void {
  async function attempt(): Promise<void> {
    try {
      const receipt = await joiningIfNeeded(api, outgoing.channel, () => post(api, outgoing));
      changeDesk(place, () => ({ outcome: describeOutcome(receipt) }));
      replace(place, outgoing);
      refresh([workspace.id, "needs"]);
      for (const listener of listeners) listener(place, receipt, outgoing);
    } catch (error) {
      noticeSignOut(error);
      const refusal = isRefusal(error) ? { code: error.code, words: explain(error) } : undefined;
      replace(place, outgoing, { ...outgoing, state: refusal ? "refused" : "unconfirmed", refusal });
    }
  }
  queues.set(place, Promise.resolve(queues.get(place)).then(attempt));
}

export function resend(signedIn: SignedIn, place: string, outgoing: Outgoing, change?: Partial<Outgoing>): void {
  const again: Outgoing = { ...outgoing, ...change, state: "sending", isRetry: true };
  replace(place, outgoing, again);
  dispatch(signedIn, place, again);
}

/** Sends again whatever the server has neither confirmed nor refused. */
export function resendUnconfirmed(signedIn: SignedIn): void {
  for (const place of placesWithUnsent(signedIn.me.id)) {
    for (const outgoing of deskAt(place).outbox.filter(goesByItself)) resend(signedIn, place, outgoing);
  }
}

export function goesByItself({ state, writtenAt }: Outgoing): boolean {
  return state === "unconfirmed" && Date.now() - writtenAt < SAFE_TO_REPEAT_MS;
}

/** Without `by`, it leaves the outbox. */
export function replace(place: string, { idempotencyKey }: Outgoing, by?: Outgoing): void {
  changeDesk(place, ({ outbox }) => ({
    outbox: outbox.flatMap((one) => (one.idempotencyKey === idempotencyKey ? (by ?? []) : one)),
  }));
}

export async function joiningIfNeeded<Result>(
  api: PageClient,
  channel: string,
  write: () => Promise<Result>,
): Promise<Result> {
  try {
    return await write();
  } catch (error) {
    if (!isRefusal(error) || error.facts.remedy?.action !== "join_channel") throw error;
    await api.join(channel);
    return write();
  }
}

function post(api: PageClient, outgoing: Outgoing): Promise<Receipt> {
  const { act, channel, to = "", replyTo, answersThrough, text, awaitingReply, urgent, idempotencyKey } = outgoing;
  const options = { idempotencyKey };
  switch (act) {
    case "send":
      return api.send(channel, { text, awaitingReply, urgent }, options);
    case "reply":
      return api.reply(to, { text, awaitingReply, urgent, replyTo, answersThrough }, options);
    case "resume":
      return api.resume(to, { text }, options);
    case "reopen":
      return api.reopenTask(to, { text }, options);
    default:
      return api.reply(to, { text, verdict: act, replyTo: to }, options);
  }
}
