import type { WebhookFormat } from "../../domain/schemas/delivery.js";
import type { WebhookTarget } from "../../domain/webhooks.js";

interface Rate {
  /** One call this often, once the burst is spent. */
  everyMs: number;
  burst: number;
}

// Slack takes one message a second. ntfy takes 60 requests from an address, then one every 5 s.
const RATES: Record<WebhookFormat, Rate> = {
  standard: { everyMs: 0, burst: 1 },
  slack: { everyMs: 1100, burst: 1 },
  ntfy: { everyMs: 5100, burst: 50 },
};
const SWEEP_MS = 60_000;

interface Receiver {
  /** When the calls booked so far will have been paid off at the steady rate. */
  bookedUntil: number;
  pausedUntil: number;
}

/** Keeps this process's calls within what each receiver takes, whichever message or workspace they are for. */
export class Pacer {
  private readonly receivers = new Map<string, Receiver>();
  private sweptAt = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  /** How long until the receiver takes a call. It is booked if that is within `patienceMs`. */
  book(target: WebhookTarget, patienceMs: number): { booked: boolean; waitMs: number } {
    const { everyMs, burst } = RATES[target.format];
    const receiver = this.receiverOf(target);
    const now = this.now();
    const at = Math.max(now, receiver.pausedUntil, receiver.bookedUntil - (burst - 1) * everyMs);
    const booked = at - now <= patienceMs;
    if (booked) receiver.bookedUntil = Math.max(at, receiver.bookedUntil) + everyMs;
    return { booked, waitMs: Math.ceil(at - now) };
  }

  /** The receiver has asked to be left alone for this long. Its burst is spent, whatever was counted here. */
  pause(target: WebhookTarget, ms: number): void {
    const { everyMs, burst } = RATES[target.format];
    const receiver = this.receiverOf(target);
    receiver.pausedUntil = Math.max(receiver.pausedUntil, this.now() + ms);
    receiver.bookedUntil = Math.max(receiver.bookedUntil, receiver.pausedUntil + (burst - 1) * everyMs);
  }

  pausedForMs(target: WebhookTarget): number {
    return Math.max(0, Math.ceil(this.receiverOf(target).pausedUntil - this.now()));
  }

  private receiverOf({ url, format }: WebhookTarget): Receiver {
    this.sweep();
    // ntfy counts by the caller's address, over all topics.
    const key = `${format} ${format === "ntfy" ? new URL(url).origin : url}`;
    const receiver = this.receivers.get(key) ?? { bookedUntil: 0, pausedUntil: 0 };
    this.receivers.set(key, receiver);
    return receiver;
  }

  private sweep(): void {
    const now = this.now();
    if (now - this.sweptAt < SWEEP_MS) return;
    this.sweptAt = now;
    for (const [key, { bookedUntil }] of this.receivers) if (bookedUntil < now) this.receivers.delete(key);
  }
}
