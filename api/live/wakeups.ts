import { groupBy } from "../../domain/group-by.js";
import type { Topic } from "../../operations/operation.js";
import type { StoreEvent, Subscriber } from "../../store/database/events.js";

/** One reader's wait for a topic. A change that comes while the reader is busy is kept for its next wait. */
export class Watch {
  ended?: "closed" | "revoked";
  readonly since = performance.now();
  private changed = false;
  private resume?: () => void;
  /** For each channel's offer, those who wait behind this reader: offers yet to be seen, and those being looked at. */
  private unseen = new Map<string, Watch[]>();
  private seeing = new Map<string, Watch[]>();

  constructor(
    private readonly onEnd: () => void,
    /** Readers in one line could take the same things. */
    readonly line?: string,
  ) {}

  /**
   * Wakes only the first of a line. If it goes back to waiting, there is nothing for the others either. If it ends, with
   * a task or for any other reason, the next is woken.
   */
  static offer(channelId: string, line: Watch[]): void {
    const [first, ...behind] = line.filter(({ ended }) => !ended);
    if (!first) return;
    first.unseen.set(channelId, [...new Set([...(first.unseen.get(channelId) ?? []), ...behind])]);
    first.wake();
  }

  wake(): void {
    this.changed = true;
    this.resume?.();
  }

  end(reason: "closed" | "revoked" = "closed"): void {
    if (this.ended) return;
    this.ended = reason;
    this.onEnd();
    for (const [channelId, behind] of [...this.seeing, ...this.unseen]) Watch.offer(channelId, behind);
    this.resume?.();
  }

  /** True if there may be something new; false if the time ran out or the watch has ended. */
  async next(timeoutMs: number): Promise<boolean> {
    this.seeing.clear();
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
    [this.seeing, this.unseen] = [this.unseen, this.seeing];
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
  watch(topic: Topic | Topic[], tokenId?: string, line?: string): Watch {
    const keys = [topic, tokenId ? `token ${tokenId}` : []].flat();
    const watch = new Watch(() => {
      for (const key of keys) {
        this.watches.get(key)?.delete(watch);
        if (this.watches.get(key)?.size === 0) this.watches.delete(key);
      }
    }, line);
    for (const key of keys) this.watches.set(key, (this.watches.get(key) ?? new Set()).add(watch));
    if (this.closed) watch.end();
    return watch;
  }

  /** Whether this process has heard that the channel's messages up to `seq` are in the inboxes. */
  isDelivered(channelId: string, seq: number): boolean {
    return (this.deliveredUpTo.get(channelId) ?? 0) >= seq;
  }

  onEvent({
    inboxes = [],
    revokedTokenIds = [],
    channel,
    takers = [],
    offeredTo = [],
    offeredIn,
    changeIn,
  }: StoreEvent): void {
    if (changeIn) for (const watch of this.watches.get(`workspace ${changeIn}`) ?? []) watch.wake();
    for (const id of takers) for (const watch of this.watches.get(`tasks ${id}`) ?? []) watch.wake();
    if (offeredIn) this.offer(offeredIn, offeredTo);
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

  private offer(channelId: string, memberIds: string[]): void {
    const waiting = memberIds
      .flatMap((id) => [`offers ${id}`, `offers ${id} ${channelId}`])
      .flatMap((topic) => [...(this.watches.get(topic) ?? [])])
      .sort((a, b) => a.since - b.since);
    for (const line of groupBy(waiting, (watch) => watch.line ?? watch).values()) Watch.offer(channelId, line);
  }

  private all(): Watch[] {
    return [...this.watches.values()].flatMap((watches) => [...watches]);
  }
}
