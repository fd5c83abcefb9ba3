import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { allPages } from "../../client/calls.js";
import type { Run } from "../../domain/schemas/runs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { useSignedIn } from "../session/context.js";
import { useRead } from "./queries.js";
import { queryClient } from "./query-client.js";

const FOLLOW_MS = 1500;
const END_BYTES = 32 * 1024;

/** Runs are no events, so they are read on a timer while one can start or go on. */
export function useRuns({ id, state }: Pick<Task, "id" | "state">): UseQueryResult<Run[]> {
  return useRead(["task", id, "runs"], (api) => allPages((page) => api.runs(id, page)), {
    refetchInterval: (query) => (state === "claimed" || query.state.data?.some(isRunning) === true) && FOLLOW_MS,
  });
}

export const isRunning = ({ outcome }: Pick<Run, "outcome">): boolean => outcome === null;

export interface RunLog {
  text: string;
  /** The place in the log that it has been read to. */
  to: number;
  lacksStart: boolean;
}

/** A run's log, or its end, which grows with the run's `logBytes`. */
export function useRunLog({ id, logBytes: to }: Run, isWhole: boolean): UseQueryResult<RunLog> {
  const key = ["log", id, isWhole];
  const { workspace } = useSignedIn();
  const query = useRead(
    key,
    async (api): Promise<RunLog> => {
      const { data, isInvalidated } = queryClient.getQueryState<RunLog>([workspace.id, ...key]) ?? {};
      const start = isWhole ? 0 : Math.max(0, to - END_BYTES);
      // After a retraction, what was read may have been erased.
      const had = data && !isInvalidated && data.to >= start ? data : { text: "", to: start, lacksStart: start > 0 };
      const text = had.text + (await api.runLog(id, { from: had.to, to }));
      const isLong = !isWhole && text.length > 4 * END_BYTES;
      return { text: isLong ? text.slice(-END_BYTES) : text, to, lacksStart: had.lacksStart || isLong };
    },
    { gcTime: 0 },
  );
  const { data, isFetching, isError, refetch } = query;
  const isBehind = data !== undefined && data.to < to && !isFetching && !isError;
  useEffect(() => void (isBehind && refetch()), [isBehind, refetch]);
  return query;
}
