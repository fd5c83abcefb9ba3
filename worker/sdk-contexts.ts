import { asyncLocalStorage } from "@temporalio/activity";
import type { Connection } from "@temporalio/client";

export type ContextHolder = Pick<Connection, "callContextStorage">;

const connections = new Set<ContextHolder>();
let running = 0;

/**
 * Every activity, and every call with a deadline, runs through this. The SDK keeps their contexts in AsyncLocalStorage, which
 * before Node 24 slows each promise of the process until it is disabled. The SDK's next use enables it again.
 */
export async function withSdkContexts<Result>(connection: ContextHolder, work: () => Promise<Result>): Promise<Result> {
  running++;
  connections.add(connection);
  try {
    return await work();
  } finally {
    if (--running === 0) {
      asyncLocalStorage.disable();
      for (const { callContextStorage } of connections) callContextStorage.disable();
      connections.clear();
    }
  }
}
