import type { z } from "zod";
import type * as schemas from "./schemas/outbox.js";

/** Where a workflow belongs; these become its search attributes. */
export interface Place {
  workspaceId: string;
  channelId?: string;
  threadId?: string;
}

export const SEARCH_ATTRIBUTES = {
  workspaceId: "ConstellationWorkspace",
  channelId: "ConstellationChannel",
  threadId: "ConstellationThread",
} as const satisfies Record<keyof Place, string>;

/** What an inbox entry holds. */
export type Item = z.infer<typeof schemas.Item>;

export type ChainEvent = z.infer<typeof schemas.ChainEvent>;

/** Work that waits in the outbox for Temporal. It holds ids only, since Temporal keeps what it is given. */
export type OutboxWork = z.infer<typeof schemas.OutboxWork>;

export type DeliverWork = Extract<OutboxWork, { kind: "deliver" }>;

/** Messages of one workspace that share a workflow. */
export interface Batch {
  workspaceId: string;
  id: string;
  messageIds: string[];
}

/** The ladder or hosted turn that this stands for. Its row stays in the outbox until that has ended. */
export function lastingWorkOf(work: OutboxWork): string | null {
  if (work.kind === "deliver") return work.item.id;
  return work.kind === "chain" && work.event.type === "turn" ? work.event.turnId : null;
}

/** What a task's workflow needs to know. It holds ids only. */
export interface TaskReview {
  state: string;
  attempts: number;
  holderId: string | null;
  /** The next deadline; absent once the task has ended, or while it has none. */
  timer?: { name: "The lease" | "The due time"; ms: number };
  ended: boolean;
}

/** What a job's workflow needs to know. */
export interface JobReview {
  state: string;
  /** Until its deadline; absent once that has passed. */
  deadlineMs?: number;
  ended: boolean;
}
