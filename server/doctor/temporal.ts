import { Connection, type ConnectionOptions, isGrpcServiceError } from "@temporalio/client";
import { tsToMs } from "@temporalio/common";
import { ago, duration } from "../../cli/output/format.js";
import { SEARCH_ATTRIBUTES } from "../../domain/outbox.js";
import { GRPC_WITHOUT_PROXY } from "../../network/proxy.js";
import { type Finding, fail, ok, PATIENCE_MS } from "./finding.js";

export interface TemporalTarget {
  namespace: string;
  connectionOptions: ConnectionOptions;
}

const NOT_FOUND = 5;
const WORKFLOW_QUEUE = 1;
// An idle worker renews its poll every minute, and Temporal lists it for minutes after it has gone.
const POLL_RENEWED_MS = 75_000;

export async function checkTemporal(target: TemporalTarget, taskQueue: string | undefined): Promise<Finding[]> {
  const { namespace, connectionOptions } = target;
  const where = connectionOptions.address ?? "localhost:7233";
  const connection = Connection.lazy({ ...connectionOptions, interceptors: [], channelArgs: GRPC_WITHOUT_PROXY });
  try {
    return await connection.withDeadline(Date.now() + 2 * PATIENCE_MS, async () => {
      const { config } = await connection.workflowService.describeNamespace({ namespace });
      const kept = duration(tsToMs(config?.workflowExecutionRetentionTtl));
      return [
        ok("Temporal", `${where}, namespace ${namespace}, closed workflows kept for ${kept}`),
        ...(await checkSearchAttributes(connection, namespace)),
        ...(taskQueue ? [await checkWorker(connection, namespace, taskQueue)] : []),
      ];
    });
  } catch (error) {
    if (!isGrpcServiceError(error)) throw error;
    const fix =
      error.code === NOT_FOUND
        ? `temporal operator namespace create --namespace ${namespace} --retention 72h`
        : "Check that it runs, and TEMPORAL_ADDRESS with its TLS settings. Messages reach inboxes meanwhile.";
    return [fail("Temporal", `${where} cannot be used: ${error.details}`, fix)];
  } finally {
    await connection.close();
  }
}

async function checkSearchAttributes({ operatorService }: Connection, namespace: string): Promise<Finding[]> {
  // A managed Temporal may not let us ask.
  const known = await operatorService.listSearchAttributes({ namespace }).catch(() => undefined);
  const missing = Object.values(SEARCH_ATTRIBUTES).filter((name) => known && !(name in known.customAttributes));
  if (missing.length === 0) return [];
  const fix = "Start a worker, which adds them, or have Temporal's administrator add them with the type Keyword.";
  return [fail("Temporal", `The namespace lacks the search attributes ${missing.join(", ")}.`, fix)];
}

async function checkWorker({ workflowService }: Connection, namespace: string, name: string): Promise<Finding> {
  const request = { namespace, taskQueue: { name }, taskQueueType: WORKFLOW_QUEUE };
  const { pollers } = await workflowService.describeTaskQueue(request);
  const polledAt = Math.max(0, ...pollers.map(({ lastAccessTime }) => tsToMs(lastAccessTime)));
  return Date.now() - polledAt < POLL_RENEWED_MS
    ? ok("Worker", `polled ${name} ${ago(new Date(polledAt).toISOString())}`)
    : fail("Worker", `No worker polls ${name}.`, "Start one with the same settings: constellation worker");
}
