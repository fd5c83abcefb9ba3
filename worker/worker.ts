import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { NativeConnection, type NativeConnectionOptions, Worker, type WorkerOptions } from "@temporalio/worker";
import type { Logger } from "pino";
import { type ActivityDeps, createActivities } from "../activities/index.js";
import { modelQueueOf } from "../workflows/names.js";
import { runDispatcher } from "./dispatcher.js";
import { pause } from "./pause.js";
import { logTemporalTo } from "./runtime.js";
import { withSdkContexts } from "./sdk-contexts.js";
import { searchAttributeKeeper } from "./search-attributes.js";
import { runUpkeep } from "./upkeep.js";
import type { WorkflowClient } from "./workflow-client.js";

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

const workerOptions = (connection: NativeConnection): Partial<WorkerOptions> => ({
  connection,
  // An activity mostly waits on a far side, and one that hangs must not keep the others from a slot.
  maxConcurrentActivityTaskExecutions: 2000,
  // Held back for longer, a heartbeat would be late under load, and a model call would be paid for twice.
  maxHeartbeatThrottleInterval: "2 s",
  shutdownGraceTime: "3 s",
  shutdownForceTime: "6 s",
  interceptors: {
    activity: [() => ({ inbound: { execute: (input, next) => withSdkContexts(connection, () => next(input)) } })],
  },
});

/** Serves one task queue until `stop` is aborted. */
type Serve = (deps: WorkerDeps, connection: NativeConnection, stop: AbortSignal, onReady: () => void) => Promise<void>;

/** Runs the workflows, the outbox dispatcher, the upkeep and, with a gateway, model calls. Waits for Temporal if it is away. */
export function startWorker(deps: WorkerDeps): RunningWorker {
  logTemporalTo(deps.log);
  const stopping = new AbortController();
  const running = [runUpkeep(deps, stopping.signal)];
  const queues = deps.gateway.state === "ready" ? [serveWorkflows, serveModelCalls] : [serveWorkflows];
  const polling = queues.map(
    (serve) => new Promise<void>((onReady) => running.push(keepServing(serve, deps, stopping.signal, onReady))),
  );
  return {
    ready: Promise.all(polling).then(() => {}),
    async stop() {
      stopping.abort();
      await Promise.all(running);
    },
  };
}

async function keepServing(serve: Serve, deps: WorkerDeps, stop: AbortSignal, onReady: () => void): Promise<void> {
  let lastFailure = "";
  while (!stop.aborted) {
    try {
      const connection = await NativeConnection.connect(deps.connectionOptions);
      const disconnected = new AbortController();
      await serve(deps, connection, AbortSignal.any([stop, disconnected.signal]), onReady).finally(() => {
        disconnected.abort();
        return connection.close();
      });
    } catch (err) {
      if (String(err) !== lastFailure && !stop.aborted) deps.log.warn({ err }, "The worker is waiting for Temporal");
      lastFailure = String(err);
      await pause(RECONNECT_MS, stop);
    }
  }
}

const serveWorkflows: Serve = async (deps, connection, stop, onReady) => {
  const { workflows, log } = deps;
  const { namespace, taskQueue } = workflows.settings;
  const worker = await Worker.create({
    ...workerOptions(connection),
    namespace,
    taskQueue,
    workflowBundle: { codePath: WORKFLOW_BUNDLE },
    // `callModel` too, since a workflow that an earlier release began may have a call waiting on this queue.
    activities: createActivities(deps),
    maxCachedWorkflows: 500,
  });
  const prepareNamespace = searchAttributeKeeper(connection, namespace, log);
  try {
    await worker.runUntil(async () => {
      workflows.use(connection, { eager: true });
      onReady();
      log.info({ namespace, taskQueue }, "The worker is polling");
      await runDispatcher({ ...deps, prepareNamespace }, stop);
    });
  } finally {
    workflows.use(undefined);
  }
};

const serveModelCalls: Serve = async (deps, connection, stop, onReady) => {
  const { namespace, taskQueue } = deps.workflows.settings;
  const { callModel } = createActivities(deps);
  const worker = await Worker.create({
    ...workerOptions(connection),
    namespace,
    taskQueue: modelQueueOf(taskQueue),
    activities: { callModel },
  });
  await worker.runUntil(async () => {
    onReady();
    if (!stop.aborted) await once(stop, "abort");
  });
};
