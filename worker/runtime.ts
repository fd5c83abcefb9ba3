import { DefaultLogger, type LogEntry, Runtime } from "@temporalio/worker";
import type { Level, Logger } from "pino";

let current: Logger | undefined;

/** Sets up the SDK, of which a process has one. Signals are left to the caller, who stops things in order. */
export function logTemporalTo(log: Logger): void {
  if (!current) {
    Runtime.install({
      shutdownSignals: [],
      logger: new DefaultLogger("WARN", forward),
      telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
    });
  }
  current = log;
}

function forward({ level, message, meta: { error, workflowId, activityType } = {} }: LogEntry): void {
  // The SDK warns of a worker that runs only activities, as the one for model calls is meant to.
  if (message.startsWith("No workflows registered")) return;
  current?.[level.toLowerCase() as Level]({ source: "temporal", workflowId, activityType, err: error }, message);
}
