import { hostname } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { DefaultLogger, NativeConnection, type NativeConnectionOptions, Runtime, Worker } from "@temporalio/worker";
import type { Level, Logger } from "pino";
import { type ActivityDeps, createActivities } from "../activities/index.js";
import { runDispatcher } from "./dispatcher.js";
import { searchAttributeKeeper } from "./search-attributes.js";
import { WITH_GATEWAY, type WorkflowClient } from "./workflow-client.js";

export interface WorkerDeps extends ActivityDeps {
  workflows: WorkflowClient;
  connectionOptions: NativeConnectionOptions;
  log: Logger;
}

export interface RunningWorker {
  /** Resolves the first time the worker is connected and polling. */
  ready: Promise<void>;
  /** Lets activities in flight finish for a few seconds; Temporal runs the rest again elsewhere. */
  stop(): Promise<void>;
}

export const WORKFLOW_BUNDLE = fileURLToPath(import.meta.resolve("#package/dist/workflow-bundle.js"));
const RECONNECT_MS = 1000;

/** Runs the Temporal worker and the outbox dispatcher, waiting for Temporal whenever it is away. */
export function startWorker(deps: WorkerDeps): RunningWorker {
  installRuntime(deps.log);
  const stopping = new AbortController();
  let onReady = (): void => {};
  const ready = new Promise<void>((resolve) => {
    onReady = resolve;
  });

  async function keepRunning(): Promise<void> {
    let lastFailure = "";
    while (!stopping.signal.aborted) {
      try {
        await runConnected(deps, stopping.signal, onReady);
      } catch (err) {
        if (String(err) !== lastFailure && !stopping.signal.aborted)
          deps.log.warn({ err }, "The worker is waiting for Temporal");
        lastFailure = String(err);
        await delay(RECONNECT_MS, undefined, { signal: stopping.signal }).catch(() => {});
      }
    }
  }

  const running = keepRunning();
  return {
    ready,
    async stop() {
      stopping.abort();
      await running;
    },
  };
}

async function runConnected(deps: WorkerDeps, stop: AbortSignal, onReady: () => void): Promise<void> {
  const { workflows, log } = deps;
  const { namespace, taskQueue } = workflows.settings;
  const connection = await NativeConnection.connect(deps.connectionOptions);
  const disconnected = new AbortController();
  try {
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue,
      identity: `${process.pid}@${hostname()}${deps.gateway.state === "ready" ? WITH_GATEWAY : ""}`,
      workflowBundle: { codePath: WORKFLOW_BUNDLE },
      activities: createActivities(deps),
      // An activity mostly waits on a far side, and one that hangs must not keep the others from a slot.
      maxConcurrentActivityTaskExecutions: 2000,
      // Held back for longer, a heartbeat would be late under load, and a model call would be paid for twice.
      maxHeartbeatThrottleInterval: "2 s",
      maxCachedWorkflows: 500,
      shutdownGraceTime: "3 s",
      shutdownForceTime: "6 s",
    });
    const prepareNamespace = searchAttributeKeeper(connection, namespace, log);
    await worker.runUntil(async () => {
      workflows.use(connection, { eager: true });
      onReady();
      log.info({ namespace, taskQueue }, "The worker is polling");
      await runDispatcher({ ...deps, prepareNamespace }, AbortSignal.any([stop, disconnected.signal]));
    });
  } finally {
    disconnected.abort();
    workflows.use(undefined);
    await connection.close();
  }
}

let runtimeInstalled = false;

/** Sends the SDK's logs through ours, and leaves signals to the caller, who stops things in order. */
function installRuntime(log: Logger): void {
  if (runtimeInstalled) return;
  runtimeInstalled = true;
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger("WARN", ({ level, message, meta: { error, workflowId, activityType } = {} }) =>
      log[level.toLowerCase() as Level]({ source: "temporal", workflowId, activityType, err: error }, message),
    ),
    telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
  });
}
