import pLimit, { type LimitFunction } from "p-limit";
import { StoreError } from "./failures.js";

/** Keeps each workspace to a share of the connections, so that a crowd which waits for its locks stalls no other. */
export class Shares {
  private readonly queues = new Map<string, { limit: LimitFunction; users: number }>();

  constructor(
    private readonly size: number,
    private readonly limitMs: number,
  ) {}

  /** `work` calls `begin` once it has its connection. If the time limit came first, that throws, and so has this. */
  run<Result>(workspaceId: string, work: (begin: () => void) => Promise<Result>): Promise<Result> {
    const queue = this.queues.get(workspaceId) ?? { limit: pLimit(this.size), users: 0 };
    this.queues.set(workspaceId, queue);
    queue.users++;
    return new Promise((resolve, reject) => {
      let late: StoreError | undefined;
      const timer = setTimeout(() => {
        late = new StoreError("No connection to Postgres came free in time", undefined, true);
        reject(late);
      }, this.limitMs);
      const begin = (): void => {
        clearTimeout(timer);
        if (late) throw late;
      };
      void queue
        .limit(() => (late ? Promise.reject(late) : work(begin)))
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          if (--queue.users === 0) this.queues.delete(workspaceId);
        });
    });
  }
}
