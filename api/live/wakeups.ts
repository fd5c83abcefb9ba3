import type { Topic } from "../../operations/operation.js";
import type { StoreEvent, Subscriber } from "../../store/database/events.js";

/** One reader's wait for a topic. A change that comes while the reader is busy is kept for its next wait. */
export class Watch {
  ended?: "closed" | "revoked";
  private changed = false;
  private resume?: () => void;

  constructor(private readonly onEnd: () => void) {}

  wake(): void {
    this.changed = true;
    this.resume?.();
  }

  end(reason: "closed" | "revoked" = "closed"): void {
    if (this.ended) return;
    this.ended = reason;
    this.onEnd();
    this.resume?.();
  }

  /** True if there may be something new; false if the time ran out or the watch has ended. */
  async next(timeoutMs: number): Promise<boolean> {
    if (!this.changed && !this.ended) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.resume = resolve;
        timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    const { changed } = this;
    this.changed = false;
    return changed && !this.ended;
  }
}

/** Routes Postgres's notifications to the readers that wait in this process. */
export class Wakeups implements Subscriber {
  private readonly watches = new Map<string, Set<Watch>>();
  private readonly deliveredUpTo = new Map<string, number>();
  private closed = false;

  get isClosed(): boolean {
    return this.closed;
  }

  /** The watch ends when the token is revoked. Make it before the first read, so that nothing falls between. */
  watch(topic: Topic | Topic[], tokenId?: string): Watch {
    const keys = [topic, tokenId ? `token ${tokenId}` : []].flat();
    const watch = new Watch(() => {
      for (const key of keys) {
        this.watches.get(key)?.delete(watch);
        if (this.watches.get(key)?.size === 0) this.watches.delete(key);
      }
    });
    for (const key of keys) this.watches.set(key, (this.watches.get(key) ?? new Set()).add(watch));
    if (this.closed) watch.end();
    return watch;
  }

  /** Whether this process has heard that the channel's messages up to `seq` are in the inboxes. */
  isDelivered(channelId: string, seq: number): boolean {
    return (this.deliveredUpTo.get(channelId) ?? 0) >= seq;
  }

  onEvent({ inboxes = [], revokedTokenIds = [], channel, tasksOf, changeIn }: StoreEvent): void {
    if (changeIn) for (const watch of this.watches.get(`workspace ${changeIn}`) ?? []) watch.wake();
    if (tasksOf) for (const watch of this.watches.get(`tasks ${tasksOf}`) ?? []) watch.wake();
    for (const id of revokedTokenIds) for (const watch of this.watches.get(`token ${id}`) ?? []) watch.end("revoked");
    for (const id of inboxes) for (const watch of this.watches.get(`inbox ${id}`) ?? []) watch.wake();
    if (!channel) return;
    if (channel.seq !== undefined) this.deliveredUpTo.set(channel.id, channel.seq);
    for (const watch of this.watches.get(`channel ${channel.id}`) ?? []) watch.wake();
  }

  onListening(): void {
    // The database may have been replaced by an older copy.
    this.deliveredUpTo.clear();
    for (const watch of this.all()) watch.wake();
  }

  close(): void {
    this.closed = true;
    for (const watch of this.all()) watch.end();
  }

  private all(): Watch[] {
    return [...this.watches.values()].flatMap((watches) => [...watches]);
  }
}
