import type { Logger } from "pino";
import { inOrder } from "../store/database/queries.js";
import { claimRows, listDueWorkspaces, reofferOutbox } from "../store/delivery/outbox.js";
import { type DispatchDeps, dispatch, dispatchBatch } from "./dispatch.js";
import { pause } from "./pause.js";

export interface DispatcherDeps extends DispatchDeps {
  log: Logger;
  /** Readies a namespace that is seen for the first time, or in which starts fail. */
  prepareNamespace(): Promise<void>;
}

/** How many rows are being handed to Temporal at once. A ladder holds no slot once it has started. */
const SLOTS = 4;
/** With more messages than this left over from one second, the worker is behind, and they share a workflow. */
const OWN_LADDERS = 8;
const BATCH_SIZE = 500;
const POLL_MS = 200;
const LOAD_WINDOW_MS = 500;
const BUSY_SHARE = 0.8;
const RETRY_MS = 1000;
const NAMESPACE_CHECK_MS = 5000;

/** Hands whatever is in the outbox to Temporal until `stop` is aborted. Any number can run at once. */
export async function runDispatcher(deps: DispatcherDeps, stop: AbortSignal): Promise<void> {
  const { db, workflows, log } = deps;
  let knownNamespace: string | undefined;
  let checkedAt = 0;
  let failing = false;
  const rounds = new Rounds(deps);

  while (!stop.aborted) {
    try {
      if (failing || Date.now() - checkedAt > NAMESPACE_CHECK_MS) {
        const namespace = await workflows.namespaceId();
        if (namespace !== knownNamespace || failing) {
          await deps.prepareNamespace();
          // Starts may have failed or been forgotten. Offering one that is running does no harm.
          await reofferOutbox(db);
        }
        knownNamespace = namespace;
        checkedAt = Date.now();
      }
      const { errors, hasMore } = await rounds.next();
      // A row that failed waits out its lease, and holds up no other. If Temporal is the cause, this throws.
      if (errors.length > 0) {
        await workflows.namespaceId();
        await deps.prepareNamespace();
        log.warn({ err: errors[0], rows: errors.length }, "Outbox rows failed and will be offered again");
      }
      if (failing) log.info("The outbox is moving again");
      failing = false;
      if (!hasMore || errors.length > 0) await pause(POLL_MS, stop);
    } catch (err) {
      if (!failing && !stop.aborted) log.warn({ err }, "The outbox is waiting for Temporal or Postgres");
      failing = true;
      await pause(RETRY_MS, stop);
    }
  }
}

/** Each round takes every workspace's pressing rows, and then some of the backlog of the workspace whose turn it is. */
class Rounds {
  private readonly backlogSlots = paceBacklog();
  /** The workspaces that are still to have their turn before any has a second. */
  private waiting: string[] = [];
  private someHadMore = false;

  constructor(private readonly deps: DispatchDeps) {}

  async next(): Promise<{ errors: unknown[]; hasMore: boolean }> {
    const { pressing, others } = await listDueWorkspaces(this.deps.db);
    const errors: unknown[] = [];
    const handOver = async (starts: Promise<void>[]): Promise<void> => {
      for (const result of await Promise.allSettled(starts))
        if (result.status === "rejected") errors.push(result.reason);
    };
    if (this.waiting.length === 0) [this.waiting, this.someHadMore] = [others, false];

    for (const workspaceId of pressing) {
      const rows = await this.deps.db.transaction(workspaceId, (tx) => claimRows(tx, "pressing", SLOTS));
      await handOver(rows.map((row) => dispatch(this.deps, row, true)));
      this.someHadMore ||= rows.length === SLOTS;
      if (errors.length > 0) break;
    }
    const workspaceId = this.waiting.shift();
    if (workspaceId) await handOver(await this.startBacklog(workspaceId));
    return { errors, hasMore: this.waiting.length > 0 || this.someHadMore };
  }

  private async startBacklog(workspaceId: string): Promise<Promise<void>[]> {
    const slots = this.backlogSlots();
    const [messages, singles] = await this.deps.db.transaction(workspaceId, (tx) =>
      inOrder(claimRows(tx, "batchable", BATCH_SIZE), claimRows(tx, "single", slots)),
    );
    this.someHadMore ||= messages.length === BATCH_SIZE || singles.length === SLOTS;
    // A message that a batch has had is given to a batch again, since its own ladder would stand back.
    const keepsUp = messages.length <= (slots === SLOTS ? OWN_LADDERS : 1) && !messages.some(({ inBatch }) => inBatch);
    const own = (keepsUp ? [...messages, ...singles] : singles).map((row) => dispatch(this.deps, row));
    return keepsUp ? own : [...own, dispatchBatch(this.deps, workspaceId, messages)];
  }
}

/** While this process is saturated, as in a burst of sends, the backlog only trickles: nobody is waiting on it. */
function paceBacklog(): () => number {
  let since = performance.eventLoopUtilization();
  let busy = false;
  return () => {
    const { idle, active, utilization } = performance.eventLoopUtilization(since);
    if (idle + active < LOAD_WINDOW_MS) return busy ? 0 : SLOTS;
    since = performance.eventLoopUtilization();
    busy = utilization > BUSY_SHARE;
    return busy ? 1 : SLOTS;
  };
}
