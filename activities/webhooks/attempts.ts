import { setTimeout as sleep } from "node:timers/promises";
import { type AttemptOutcome, BOOKING_PATIENCE_MS } from "../../domain/ladder.js";
import { type CallResult, TIMED_OUT, type WebhookCaller } from "../../domain/webhooks.js";
import { recordAttempt } from "../../operations/delivery/ladder.js";
import type { Database } from "../../store/database/database.js";
import type { Tx } from "../../store/database/queries.js";
import { type DueWebhook, findDueWebhooks, markSeen } from "../../store/delivery/ladder.js";
import { Pacer } from "./pacer.js";

interface Occasion {
  workspaceId: string;
  /** Aborted when this worker shuts down. */
  shutdown: AbortSignal;
}

export interface Attempt extends Occasion {
  itemId: string;
  recipientIds: string[];
  /** From 1. Whoever has had this attempt is not called again. */
  number: number;
}

interface Booking {
  due: DueWebhook;
  booked: boolean;
  waitMs: number;
}

const NOBODY_LEFT: AttemptOutcome = { unreached: [], heldBack: false, waitMs: 0 };

/** Makes webhook attempts at a pace that each receiver takes. One of these serves a whole process. */
export class WebhookAttempts {
  private readonly pacer = new Pacer();

  constructor(
    private readonly db: Database,
    private readonly caller: WebhookCaller,
  ) {}

  /** Calls those still unreached, all at once. One who is held back has no attempt recorded. */
  async make(attempt: Attempt): Promise<AttemptOutcome> {
    const bookings = await this.db.transaction(attempt.workspaceId, async (tx) => {
      const found = await findDueWebhooks(tx, [attempt.itemId], attempt.recipientIds);
      const made = found.map((due) => this.book(due, attempt));
      const atOnce = made.filter(({ booked, waitMs }) => booked && waitMs === 0).map(({ due }) => due);
      await countAsSeen(tx, atOnce);
      return made;
    });
    const outcomes = await Promise.all(bookings.map((booking) => this.keep(booking, attempt)));
    return {
      unreached: outcomes.flatMap(({ unreached }) => unreached),
      heldBack: outcomes.some(({ heldBack }) => heldBack),
      waitMs: outcomes.reduce((longest, { waitMs }) => Math.max(longest, waitMs), 0),
    };
  }

  /** Makes one recipient's first attempts for several items at once. False if the receiver takes no more for now. */
  async makeFirst(occasion: Occasion, recipientId: string, itemIds: string[]): Promise<boolean> {
    const { workspaceId, shutdown } = occasion;
    const { uncalled, booked } = await this.db.transaction(workspaceId, async (tx) => {
      const uncalled = (await findDueWebhooks(tx, itemIds, [recipientId])).filter((due) => due.attemptsMade === 0);
      const booked = uncalled.filter(({ target }) => this.pacer.book(target, 0).booked);
      await countAsSeen(tx, booked);
      return { uncalled, booked };
    });
    const calls = await Promise.all(booked.map(async (due) => ({ due, result: await this.ring(due, shutdown) })));
    const made = calls.filter(({ result }) => result.ok || !shutdown.aborted);
    await this.db.transaction(workspaceId, (tx) =>
      Promise.all(made.map(({ due, result }) => recordAttempt(tx, due, 1, result))),
    );
    shutdown.throwIfAborted();
    return booked.length === uncalled.length && !calls.some(({ result }) => result.outcome === TIMED_OUT);
  }

  /** What rings may wait longer for its call, and so goes before a backlog. */
  private book(due: DueWebhook, { number }: Attempt): Booking {
    if (due.attemptsMade >= number) return { due, booked: false, waitMs: 0 };
    const rings = due.entry.kind === "notice" || due.entry.message?.urgent;
    return { due, ...this.pacer.book(due.target, BOOKING_PATIENCE_MS[rings ? "ringing" : "plain"]) };
  }

  private async keep({ due, booked, waitMs }: Booking, attempt: Attempt): Promise<AttemptOutcome> {
    const unreached = [due.recipientId];
    if (!booked) return { unreached, heldBack: due.attemptsMade < attempt.number, waitMs };
    if (waitMs === 0) return this.call(due, attempt);

    await sleep(waitMs, undefined, { signal: attempt.shutdown });
    const pausedMs = this.pacer.pausedForMs(due.target);
    if (pausedMs > 0) return { unreached, heldBack: true, waitMs: pausedMs };
    // It may have been acknowledged or retracted meanwhile.
    const [stillDue] = await this.db.transaction(attempt.workspaceId, async (tx) => {
      const found = await findDueWebhooks(tx, [attempt.itemId], unreached);
      await countAsSeen(tx, found);
      return found;
    });
    return stillDue ? this.call(stillDue, attempt) : NOBODY_LEFT;
  }

  private async call(due: DueWebhook, { workspaceId, number, shutdown }: Attempt): Promise<AttemptOutcome> {
    const result = await this.ring(due, shutdown);
    // Our own shutdown is not the receiver's failure: another worker makes this attempt again.
    if (!result.ok) shutdown.throwIfAborted();
    const unreached = await this.db.transaction(workspaceId, (tx) => recordAttempt(tx, due, number, result));
    return unreached ? { unreached: [due.recipientId], heldBack: false, waitMs: result.pauseMs ?? 0 } : NOBODY_LEFT;
  }

  private async ring(
    { target, itemId, recipientId, entry, about }: DueWebhook,
    shutdown: AbortSignal,
  ): Promise<CallResult> {
    const result = await this.caller.call(target, `msg_${itemId}_${recipientId}`, entry, about, shutdown);
    if (result.pauseMs) this.pacer.pause(target, result.pauseMs);
    return result;
  }
}

/**
 * A receiver may act on a call before it answers, or never answer, so the loop cap counts the call itself.
 * The calls are all for one item, or all to one recipient.
 */
async function countAsSeen(tx: Tx, called: DueWebhook[]): Promise<void> {
  const fromAgents = called.filter(({ entry }) => entry.message?.author.kind === "agent");
  const [itemIds, recipientIds] = [fromAgents.map((due) => due.itemId), fromAgents.map((due) => due.recipientId)];
  if (fromAgents.length > 0) await markSeen(tx, itemIds, recipientIds);
}
