import {
  Client,
  type ConnectionLike,
  ScheduleAlreadyRunning,
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
} from "@temporalio/client";
import { LADDER_SCHEDULE, type LadderSchedule } from "../domain/ladder.js";
import type { Batch, ChainEvent, DeliverWork, Item, Place } from "../domain/outbox.js";
import type { ChainSchedule } from "../workflows/agent-chain.js";
import type { agentChain, deliverBatch, deliverMessage, followJob, followTask } from "../workflows/index.js";
import {
  batchLabels,
  batchWorkflowId,
  CHAIN_SIGNAL,
  CHANGED_SIGNAL,
  chainLabels,
  chainWorkflowId,
  jobLabels,
  jobWorkflowId,
  ladderLabels,
  ladderWorkflowId,
  modelQueueOf,
  retentionScheduleId,
  SETTLED_SIGNAL,
  taskLabels,
  taskWorkflowId,
} from "../workflows/names.js";
import { type ContextHolder, withSdkContexts } from "./sdk-contexts.js";

export interface WorkflowSettings {
  namespace: string;
  taskQueue: string;
  uiUrl?: string;
  ladderSchedule?: LadderSchedule;
  chainSchedule?: ChainSchedule;
}

const ACTIVITY_QUEUE = 2;
/** Temporal's keys run from 1, the first served, to 5. */
const PRIORITY = { pressing: 1, usual: 3 };
const MINUTE = 60_000;
const CHAIN_SCHEDULE: ChainSchedule = { idleMs: 15 * MINUTE, personMs: 3 * 24 * 60 * MINUTE, historyEvents: 1000 };
const CALL_DEADLINE_MS = 5000;

/** Starts, signals and queries our workflows. Every call fails within seconds while Temporal is away. */
export class WorkflowClient {
  private connected?: { client: Client; connection: ContextHolder };
  private eager = false;

  constructor(readonly settings: WorkflowSettings) {}

  /** On a worker's own connection, workflows can start eagerly: their first task runs here with no poll between. */
  use(connection: (ConnectionLike & ContextHolder) | undefined, { eager = false } = {}): void {
    this.eager = eager;
    this.connected = connection && {
      connection,
      client: new Client({ connection, namespace: this.settings.namespace }),
    };
  }

  /** False if this item's ladder was started before. With `again`, only if it is still running. */
  async startLadder(work: DeliverWork, { again = false, pressing = false } = {}): Promise<boolean> {
    const { workspaceId, item } = work;
    try {
      await this.call(({ workflow }) =>
        workflow.start<typeof deliverMessage>("deliverMessage", {
          ...ladderLabels(item, work),
          taskQueue: this.settings.taskQueue,
          args: [{ workspaceId, item, schedule: this.ladderSchedule }],
          workflowIdReusePolicy: again ? "ALLOW_DUPLICATE" : "REJECT_DUPLICATE",
          priority: { priorityKey: PRIORITY[pressing ? "pressing" : "usual"], fairnessKey: workspaceId },
          requestEagerStart: this.eager,
        }),
      );
      return true;
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
      throw error;
    }
  }

  async startBatch(batch: Batch): Promise<void> {
    await this.call(({ workflow }) =>
      workflow.start<typeof deliverBatch>("deliverBatch", {
        ...batchLabels(batch),
        taskQueue: this.settings.taskQueue,
        args: [batch, this.ladderSchedule],
        priority: { priorityKey: PRIORITY.usual, fairnessKey: batch.workspaceId },
        requestEagerStart: this.eager,
      }),
    );
  }

  /** Has retention run now and every hour, unless that is so already. */
  async scheduleRetention(): Promise<void> {
    const { taskQueue } = this.settings;
    await this.call(({ schedule }) =>
      schedule.create({
        scheduleId: retentionScheduleId(taskQueue),
        spec: { intervals: [{ every: "1 hour" }] },
        action: {
          type: "startWorkflow",
          workflowType: "applyRetention",
          taskQueue,
        },
        state: { triggerImmediately: true },
      }),
    ).catch((error) => {
      if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    });
  }

  async ladderState(item: Item): Promise<"running" | "completed" | "stopped"> {
    const { status } = await this.call(({ workflow }) => workflow.getHandle(ladderWorkflowId(item)).describe());
    return status.name === "RUNNING" ? "running" : status.name === "COMPLETED" ? "completed" : "stopped";
  }

  /** Tells a ladder that everyone has been reached. */
  async settleLadder(item: Item): Promise<void> {
    try {
      await this.call(({ workflow }) => workflow.getHandle(ladderWorkflowId(item)).signal(SETTLED_SIGNAL));
    } catch (error) {
      if (!(error instanceof WorkflowNotFoundError)) throw error;
    }
  }

  /** Starts the chain's workflow first, unless it is running. */
  async signalChain(chainId: string, { workspaceId, channelId, threadId }: Place, event: ChainEvent): Promise<void> {
    const place = { workspaceId, channelId, threadId };
    const schedule = this.settings.chainSchedule ?? CHAIN_SCHEDULE;
    await this.call(({ workflow }) =>
      workflow.signalWithStart<typeof agentChain, [ChainEvent]>("agentChain", {
        ...chainLabels(chainId, place),
        taskQueue: this.settings.taskQueue,
        args: [{ chainId, place, schedule, ladderSchedule: this.ladderSchedule }],
        signal: CHAIN_SIGNAL,
        signalArgs: [event],
      }),
    );
  }

  /** Starts the task's workflow first, unless it is running. */
  async signalTask(taskId: string, place: Place): Promise<void> {
    await this.call(({ workflow }) =>
      workflow.signalWithStart<typeof followTask, []>("followTask", {
        ...taskLabels(taskId, place),
        taskQueue: this.settings.taskQueue,
        args: [{ workspaceId: place.workspaceId, taskId }],
        signal: CHANGED_SIGNAL,
      }),
    );
  }

  /** The same for a job. */
  async signalJob(jobId: string, place: Place): Promise<void> {
    await this.call(({ workflow }) =>
      workflow.signalWithStart<typeof followJob, []>("followJob", {
        ...jobLabels(jobId, place),
        taskQueue: this.settings.taskQueue,
        args: [{ workspaceId: place.workspaceId, jobId }],
        signal: CHANGED_SIGNAL,
      }),
    );
  }

  /** Whether a worker with a model gateway has polled in the last few minutes. False while Temporal is away. */
  async hasWorkerWithGateway(): Promise<boolean> {
    const { namespace, taskQueue } = this.settings;
    const name = modelQueueOf(taskQueue);
    const queue = await this.call(({ workflowService }) =>
      workflowService.describeTaskQueue({ namespace, taskQueue: { name }, taskQueueType: ACTIVITY_QUEUE }),
    ).catch(() => undefined);
    return Boolean(queue?.pollers.length);
  }

  /** Changes when Temporal's state has been lost and made anew. */
  async namespaceId(): Promise<string> {
    const { namespace } = this.settings;
    const { namespaceInfo } = await this.call(({ workflowService }) =>
      workflowService.describeNamespace({ namespace }),
    );
    return namespaceInfo?.id ?? "";
  }

  ladderUrl(item: Item): string | null {
    return this.urlOf(ladderWorkflowId(item));
  }

  batchUrl(batchId: string): string | null {
    return this.urlOf(batchWorkflowId(batchId));
  }

  chainUrl(chainId: string): string | null {
    return this.urlOf(chainWorkflowId(chainId));
  }

  taskUrl(taskId: string): string | null {
    return this.urlOf(taskWorkflowId(taskId));
  }

  jobUrl(jobId: string): string | null {
    return this.urlOf(jobWorkflowId(jobId));
  }

  private urlOf(workflowId: string): string | null {
    const { uiUrl, namespace } = this.settings;
    return uiUrl ? `${uiUrl}/namespaces/${encodeURIComponent(namespace)}/workflows/${workflowId}` : null;
  }

  private get ladderSchedule(): LadderSchedule {
    return this.settings.ladderSchedule ?? LADDER_SCHEDULE;
  }

  /** The SDK's retries can outlast the deadline that it sends along, so the wait is bounded here too. */
  private async call<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    if (!this.connected) throw new Error("Temporal is not connected");
    const { client, connection } = this.connected;
    const inTime = (): Promise<Result> => client.withDeadline(Date.now() + CALL_DEADLINE_MS, () => work(client));
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("Temporal did not answer in time")), CALL_DEADLINE_MS).unref();
    });
    try {
      return await Promise.race([withSdkContexts(connection, inTime), late]);
    } finally {
      clearTimeout(timer);
    }
  }
}
