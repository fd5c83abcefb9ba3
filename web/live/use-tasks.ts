import type { UseQueryResult } from "@tanstack/react-query";
import { allPages } from "../../client/calls.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { ENDED, NOT_ENDED } from "../../domain/tasks/states.js";
import { patch } from "./cache.js";
import { useRead } from "./queries.js";

const LEASES_MS = 20_000;

/** Every task that has not ended, and those that ended within `endedWithin`, such as "7d". Oldest first. */
export function useTasks(endedWithin: string): UseQueryResult<Task[]> {
  return useRead(["tasks", endedWithin], async (api) => {
    const lists = await Promise.all([
      allPages((page) => api.tasks({ ...page, state: NOT_ENDED.join() })),
      allPages((page) => api.tasks({ ...page, state: ENDED.join(), since: endedWithin })),
    ]);
    return merge(lists.flat());
  });
}

/** The held tasks, read on a timer: renewing a lease is no event. */
export function useHeldTasks(): Task[] | undefined {
  return useRead(["leases"], (api) => allPages((page) => api.tasks({ ...page, state: "claimed" })), {
    refetchInterval: LEASES_MS,
    gcTime: 0,
  }).data;
}

export function putTasks(workspaceId: string, changed: Task[]): void {
  patch<Task[]>([workspaceId, "tasks"], (tasks) => merge([...tasks, ...changed]));
}

function merge(tasks: Task[]): Task[] {
  return [...new Map(tasks.map((task) => [task.id, task])).values()].sort((a, b) =>
    a.createdAt.localeCompare(b.createdAt),
  );
}
