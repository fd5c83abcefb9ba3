import { asSendRequest, performTogether, type SendRequest } from "../operations/messages/together.js";
import type { Input } from "../operations/operation.js";
import type { OperationCall, Outcome } from "../operations/perform.js";
import type { Database } from "../store/database/database.js";
import { StoreError } from "../store/database/failures.js";

// A group's texts are redacted and indexed without a pause, so these bound how long other workspaces wait.
const MOST_SENDS = 64;
const MOST_CHARACTERS = 128 * 1024;
/** A group that takes longer than this is waiting for something, which the next may not need. */
const PATIENCE_MS = 250;

interface Waiting extends SendRequest {
  alone(): Promise<Outcome<unknown>>;
  resolve(outcome: Outcome<unknown> | Promise<Outcome<unknown>>): void;
  reject(error: unknown): void;
}

/** The sends that reach a workspace while one of its groups is being committed make up the next. */
export class SendGroups {
  private readonly queues = new Map<string, Waiting[]>();

  constructor(private readonly db: Database) {}

  /** Resolves once the request is committed or refused. `alone` performs it in a transaction of its own. */
  join(call: OperationCall, input: Input, alone: Waiting["alone"]): Promise<Outcome<unknown>> {
    const request = asSendRequest(call, input);
    if (!request) return alone();
    const { workspaceId } = call.caller;
    return new Promise((resolve, reject) => {
      const waiting = { alone, resolve, reject, ...request };
      const queue = this.queues.get(workspaceId);
      if (queue) queue.push(waiting);
      else void this.drain(workspaceId, [waiting]);
    });
  }

  private async drain(workspaceId: string, queue: Waiting[]): Promise<void> {
    this.queues.set(workspaceId, queue);
    while (queue.length > 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((next) => {
        timer = setTimeout(next, PATIENCE_MS);
        const group = takeGroup(queue);
        // The next group is read while Postgres writes this one, unless it is so small that it had better grow first.
        const onWriting = (): void => {
          if (2 * queue.length >= group.length) setImmediate(next);
        };
        void this.commit(workspaceId, group, onWriting).then(next);
      });
      clearTimeout(timer);
    }
    this.queues.delete(workspaceId);
  }

  private async commit(workspaceId: string, group: Waiting[], onWriting: () => void): Promise<void> {
    const [first, second] = group;
    if (first && !second) return first.alone().then(first.resolve, first.reject);

    let mayHaveCommitted = false;
    try {
      const outcomes = await this.db.transaction(workspaceId, async (tx) => {
        const performed = await performTogether(tx, group, onWriting);
        await tx.runDeferred();
        mayHaveCommitted = true;
        return performed;
      });
      for (const waiting of group) waiting.resolve(outcomes.get(waiting) ?? waiting.alone());
    } catch (error) {
      // If one send may be the cause, each is tried by itself, and only that one fails.
      const concernsAll = mayHaveCommitted || (error instanceof StoreError && error.outage);
      for (const { alone, resolve, reject } of group) concernsAll ? reject(error) : resolve(alone());
    }
  }
}

function takeGroup(queue: Waiting[]): Waiting[] {
  let characters = 0;
  const end = queue.findIndex(({ input }, index) => {
    characters += input.body.text.length;
    return index === MOST_SENDS || (index > 0 && characters > MOST_CHARACTERS);
  });
  return queue.splice(0, end === -1 ? queue.length : end);
}
