import type { Tx } from "../../store/database/queries.js";
import { hasBacklogOf } from "../../store/delivery/outbox.js";
import { RecordedRefusal } from "../operation.js";

const RECOUNT_MS = 1000;
const RETRY_AFTER_SECONDS = 10;

/** Holds back the sends of a workspace whose workflows are far behind. One of these serves a whole process. */
export class BacklogGuard {
  /** Counting takes longer as the backlog grows, so each answer serves for a second. */
  private readonly isFull = new Map<string, boolean>();
  private clearedAt = 0;

  /** `limit` is in outbox rows that Temporal has not begun; 0 is unlimited. */
  constructor(private readonly limit: number) {}

  async requireRoom(tx: Tx): Promise<void> {
    if (this.limit === 0) return;
    if (performance.now() - this.clearedAt > RECOUNT_MS) {
      this.isFull.clear();
      this.clearedAt = performance.now();
    }
    const isFull = this.isFull.get(tx.workspaceId) ?? (await hasBacklogOf(tx, this.limit));
    this.isFull.set(tx.workspaceId, isFull);
    if (!isFull) return;
    throw new RecordedRefusal(
      "rate_limited",
      `The server is ${this.limit} deliveries behind in this workspace. This message was not sent; try again in ` +
        `${RETRY_AFTER_SECONDS} s. If that lasts, whoever runs the server should run "constellation doctor" there.`,
      { retryAfterSeconds: RETRY_AFTER_SECONDS },
    );
  }
}
