import type { Logger } from "pino";
import type { Posted } from "../operations/operation.js";
import type { Committed } from "../operations/perform.js";
import type { Database } from "../store/database/database.js";
import type { WorkflowClient } from "../worker/workflow-client.js";
import { FanOutBatches } from "./fan-out-batches.js";
import type { Wakeups } from "./live/wakeups.js";
import type { Metrics } from "./metrics.js";

interface CourierDeps {
  db: Database;
  workflows: WorkflowClient;
  wakeups: Wakeups;
  metrics: Metrics;
  log: Logger;
}

/** With more sends than this under way, or ladders starting, it is a burst: their ladders are left to the dispatcher. */
const SLOTS = 3;
/** An urgent message's ladder starts in a burst too, up to this many at once. */
const URGENT_SLOTS = 8;
const PATIENCE_MS = 100;
/** After a burst, or after Temporal was slow, sends do not wait for it for this long. */
const COOL_OFF_MS = 1000;

/** Sees a message from its transaction into the inboxes. */
export class Courier {
  private sending = 0;
  private starting = 0;
  private slowUntil = 0;

  private readonly batches: FanOutBatches;

  constructor(private readonly deps: CourierDeps) {
    this.batches = new FanOutBatches(deps.db);
  }

  /** Resolves only when each message that `commit` posted is in every recipient's inbox. */
  async carry<Result extends Committed>(commit: () => Promise<Result>): Promise<Result> {
    const { metrics } = this.deps;
    const started = performance.now();
    this.sending++;
    try {
      const committed = await commit();
      // Many messages in one transaction are a burst too, and one fan-out delivers all of a channel's.
      const isBurst = committed.posted.length > SLOTS;
      const deliveredIn = new Set<string>();
      for (const posted of committed.posted) {
        const { channelId } = posted.work;
        const starting = isBurst || posted.repeated ? undefined : this.startUnlessBusy(posted);
        const byWorkflow = starting && !committed.fannedOut && (await this.waitForWorkflow(posted, starting));
        if (!byWorkflow && !committed.fannedOut && !deliveredIn.has(channelId)) {
          await this.batches.deliver(committed.workspaceId, channelId);
          deliveredIn.add(channelId);
        }
        if (posted.repeated) continue;
        metrics.sends.inc({ author: posted.message.author.kind });
        metrics.deliverySeconds.observe({ by: byWorkflow ? "workflow" : "api" }, (performance.now() - started) / 1000);
      }
      return committed;
    } finally {
      this.sending--;
    }
  }

  /** Nothing in a burst, or when Temporal has been slow. The outbox row gets the ladder started later. */
  private startUnlessBusy(posted: Posted): Promise<boolean> | undefined {
    if (this.sending > SLOTS) this.slowUntil = Date.now() + COOL_OFF_MS;
    if (this.starting < SLOTS && Date.now() >= this.slowUntil) return this.startLadder(posted);
    if (posted.message.urgent && this.starting < URGENT_SLOTS) void this.startLadder(posted);
    return undefined;
  }

  /** False when Temporal is away, behind or slow. */
  private async waitForWorkflow({ work, message }: Posted, starting: Promise<boolean>): Promise<boolean> {
    const { wakeups } = this.deps;
    const isDelivered = (): boolean => wakeups.isDelivered(work.channelId, message.seq);
    const watch = wakeups.watch(`channel ${work.channelId}`);
    const deadline = Date.now() + PATIENCE_MS;
    void starting.then((started) => started || watch.end());
    while (!isDelivered() && (await watch.next(deadline - Date.now())));
    watch.end();
    if (!isDelivered()) this.slowUntil = Date.now() + COOL_OFF_MS;
    return isDelivered();
  }

  private async startLadder({ work, message }: Posted): Promise<boolean> {
    this.starting++;
    try {
      await this.deps.workflows.startLadder(work, { pressing: message.urgent });
      return true;
    } catch (err) {
      this.deps.log.debug({ err }, "A ladder was left to the dispatcher");
      return false;
    } finally {
      this.starting--;
    }
  }
}
