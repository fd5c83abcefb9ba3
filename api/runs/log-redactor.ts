import { Piscina } from "piscina";
import type { Offered, Taken } from "../../domain/runs/log-pieces.js";
import { ByteBudget } from "../bundles/byte-budget.js";

const IDLE_THREAD_MS = 60_000;

/** Redacts runs' logs on a thread of their own, where workspaces take turns with one piece each. */
export class LogRedactor {
  private readonly turns = new ByteBudget(Number.POSITIVE_INFINITY, 1);
  private thread?: Piscina<Offered, Taken>;

  take(workspaceId: string, offered: Offered): Promise<Taken> {
    this.thread ??= new Piscina({
      filename: import.meta.resolve("#package/dist/app/log-thread.js"),
      name: "takeFromLog",
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_THREAD_MS,
    });
    const { thread } = this;
    return this.turns.spend(workspaceId, 1, () => thread.run(offered));
  }

  async close(): Promise<void> {
    await this.thread?.destroy();
  }
}
