import { defineSearchAttributeKey, type SearchAttributePair } from "@temporalio/common";
import { type Batch, type Item, type Place, SEARCH_ATTRIBUTES } from "../domain/outbox.js";

// Running workflows and recorded histories depend on everything here.

export const SETTLED_SIGNAL = "settled";
export const CHAIN_SIGNAL = "event";
export const CHANGED_SIGNAL = "changed";

interface Labels {
  workflowId: string;
  staticSummary: string;
  typedSearchAttributes: SearchAttributePair[];
}

export const ladderWorkflowId = (item: Item): string => `${item.kind}-${item.id}`;
export const batchWorkflowId = (batchId: string): string => `batch-${batchId}`;
export const retentionScheduleId = (taskQueue: string): string => `${taskQueue}-retention`;
export const chainWorkflowId = (chainId: string): string => `chain-${chainId}`;
export const taskWorkflowId = (taskId: string): string => `task-${taskId}`;
export const jobWorkflowId = (jobId: string): string => `job-${jobId}`;
/** Only workers that have a model gateway poll it. */
export const modelQueueOf = (taskQueue: string): string => `${taskQueue}-models`;

export function ladderLabels(item: Item, place: Place): Labels {
  return {
    workflowId: ladderWorkflowId(item),
    staticSummary: `Deliver ${item.kind} ${item.id}${place.threadId ? ` in thread ${place.threadId}` : ""}`,
    typedSearchAttributes: searchAttributes(place),
  };
}

export function batchLabels({ id, workspaceId, messageIds }: Batch): Labels {
  return {
    workflowId: batchWorkflowId(id),
    staticSummary: `Deliver ${messageIds.length} messages`,
    typedSearchAttributes: searchAttributes({ workspaceId }),
  };
}

export function chainLabels(chainId: string, place: Place): Labels {
  return {
    workflowId: chainWorkflowId(chainId),
    staticSummary: `Agents answering each other since message ${chainId}`,
    typedSearchAttributes: searchAttributes(place),
  };
}

export function taskLabels(taskId: string, place: Place): Labels {
  return {
    workflowId: taskWorkflowId(taskId),
    staticSummary: `Task ${taskId}`,
    typedSearchAttributes: searchAttributes(place),
  };
}

export function jobLabels(jobId: string, place: Place): Labels {
  return {
    workflowId: jobWorkflowId(jobId),
    staticSummary: `Job ${jobId}`,
    typedSearchAttributes: searchAttributes(place),
  };
}

function searchAttributes(place: Place): SearchAttributePair[] {
  return Object.entries(SEARCH_ATTRIBUTES).flatMap(([field, name]) => {
    const value = place[field as keyof Place];
    return value ? [{ key: defineSearchAttributeKey(name, "KEYWORD"), value }] : [];
  });
}
