import type { Database } from "../store/database/database.js";
import { fanOut } from "../store/inbox/fan-out.js";

interface Batch {
  channelIds: Set<string>;
  started: boolean;
  written: Promise<void>;
}

/** A workspace's inbox writers take turns anyway, so sends that arrive during one write share the next. */
export class FanOutBatches {
  private readonly latest = new Map<string, Batch>();

  constructor(private readonly db: Database) {}

  /** Resolves once everything committed to the channel before this call is in the inboxes. */
  deliver(workspaceId: string, channelId: string): Promise<void> {
    const latest = this.latest.get(workspaceId);
    const batch = latest && !latest.started ? latest : this.queue(workspaceId, latest);
    batch.channelIds.add(channelId);
    return batch.written;
  }

  private queue(workspaceId: string, previous: Batch | undefined): Batch {
    const write = async (): Promise<void> => {
      batch.started = true;
      try {
        await this.db.transaction(workspaceId, (tx) => fanOut(tx, ...batch.channelIds));
      } finally {
        if (this.latest.get(workspaceId) === batch) this.latest.delete(workspaceId);
      }
    };
    const batch: Batch = {
      channelIds: new Set(),
      started: false,
      written: Promise.resolve(previous?.written).then(write, write),
    };
    this.latest.set(workspaceId, batch);
    return batch;
  }
}
