import type { Logger } from "pino";
import type { Receipt } from "../domain/schemas/messages.js";
import type { Database, Tx } from "../store/database.js";
import type { SendOutcome, Sent } from "../store/send/index.js";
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
const PATIENCE_MS = 100;
/** After Temporal was slow, sends do not wait for it for this long. */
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

  /** Commits what `store` does. Resolves only when the message is in every recipient's inbox; throws a refusal. */
  async send(workspaceId: string, store: (tx: Tx) => Promise<SendOutcome>): Promise<Receipt> {
    this.sending++;
    try {
      return await this.storeAndDeliver(workspaceId, store);
    } finally {
      this.sending--;
    }
  }

  private async storeAndDeliver(workspaceId: string, store: (tx: Tx) => Promise<SendOutcome>): Promise<Receipt> {
    const { db, metrics } = this.deps;
    const stopClock = metrics.deliverySeconds.startTimer();
    const sent = await db.transaction(workspaceId, store);
    if ("refused" in sent) throw sent.refused;

    const { message } = sent.receipt;
    const byWorkflow = !sent.repeated && (await this.deliverByWorkflow(sent));
    if (!byWorkflow) await this.batches.deliver(workspaceId, sent.job.channelId);
    if (!sent.repeated) {
      metrics.sends.inc({ author: message.author.kind });
      stopClock({ by: byWorkflow ? "workflow" : "api" });
    }
    return sent.receipt;
  }

  /** False when Temporal is away, behind or slow. The outbox row gets the ladder started later. */
  private async deliverByWorkflow({ job, receipt }: Sent): Promise<boolean> {
    const { workflows, wakeups, log } = this.deps;
    const { channelId } = job;
    if (this.sending > SLOTS || this.starting >= SLOTS || Date.now() < this.slowUntil) return false;

    const isDelivered = (): boolean => wakeups.isDelivered(channelId, receipt.message.seq);
    const watch = wakeups.watch(`channel ${channelId}`);
    const deadline = Date.now() + PATIENCE_MS;
    this.starting++;
    const started = workflows.startLadder(job).catch((err) => {
      log.debug({ err }, "A ladder was left to the dispatcher");
      watch.end();
    });
    while (!isDelivered() && (await watch.next(deadline - Date.now())));
    watch.end();
    void started.then(() => this.starting--);
    if (!isDelivered()) this.slowUntil = Date.now() + COOL_OFF_MS;
    return isDelivered();
  }
}
