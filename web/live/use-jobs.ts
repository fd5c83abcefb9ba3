import type { UseQueryResult } from "@tanstack/react-query";
import { useCallback } from "react";
import { allPages } from "../../client/calls.js";
import { hasJobEnded } from "../../domain/jobs/state.js";
import type { Job, TracedJob } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { useSignedIn } from "../session/context.js";
import { useRead } from "./queries.js";
import { queryClient } from "./query-client.js";

// Runs, checks and spending are no events, so a job is also read on a timer until it ends.
const FOLLOW_MS = 3000;
/** What ended in a transaction that had not yet committed is still found by the next read. */
const OVERLAP_MS = 60_000;

export function useJob(id: string): UseQueryResult<TracedJob> {
  return useRead(["job", id], (api) => api.job(id), {
    refetchInterval: ({ state }) => state.data !== undefined && !hasJobEnded(state.data) && FOLLOW_MS,
    meta: { restMs: 1000 },
  });
}

/** In the order of its plans, without the task that plans it. */
export function useJobTasks(id: string): UseQueryResult<Task[]> {
  return useRead(["tasks", "of job", id], (api) => allPages((page) => api.tasks({ ...page, job: id })), {
    // Events add every task that changes to each list of tasks.
    select: useCallback((tasks: Task[]) => tasks.filter((task) => task.jobId === id && task.id !== id), [id]),
  });
}

/** It is read whole once, and after that only as far as it can have changed. */
export function useTimeline(job: Job): UseQueryResult<Timeline> {
  const key = ["job", job.id, "timeline"];
  const { workspace } = useSignedIn();
  return useRead(
    key,
    async (api) => {
      const had = queryClient.getQueryData<Timeline>([workspace.id, ...key]);
      if (!had) return api.jobTimeline(job.id);
      const news = await api.jobTimeline(job.id, { since: new Date(Date.parse(had.now) - OVERLAP_MS).toISOString() });
      return {
        now: news.now,
        isCut: had.isCut || news.isCut,
        workers: updated(had.workers, news.workers),
        runs: updated(had.runs, news.runs),
        checks: updated(had.checks, news.checks),
        waits: updated(had.waits, news.waits),
      };
    },
    { refetchInterval: !hasJobEnded(job) && FOLLOW_MS, meta: { restMs: 1500 } },
  );
}

function updated<Item extends { id: string }>(items: Item[], news: Item[]): Item[] {
  const ids = new Set(news.map(({ id }) => id));
  return [...items.filter(({ id }) => !ids.has(id)), ...news];
}
