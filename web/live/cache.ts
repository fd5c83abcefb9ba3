import type { Query, QueryKey } from "@tanstack/react-query";
import { queryClient } from "./query-client.js";

// A read that is under way may have begun before a change. So both of these let it end, and never cancel it: on a slow
// link, a stream of changes would otherwise keep every read from ending.

/** The least time between two reads, unless a costly one names its own as `meta.restMs`. */
const REST_MS = 400;
const awaitingRefresh = new WeakSet<Query>();

/** Applies a change to what has been read under this key. */
export function patch<Data>(queryKey: QueryKey, change: (data: Data, key: QueryKey) => Data): void {
  for (const query of queryClient.getQueryCache().findAll({ queryKey })) {
    whenIdle(query, () => {
      const { data, isInvalidated, dataUpdatedAt } = query.state;
      const changed = data && change(data as Data, query.queryKey);
      if (changed === data) return;
      queryClient.setQueryData(query.queryKey, changed, { updatedAt: dataUpdatedAt });
      if (isInvalidated) query.invalidate();
    });
  }
}

/** Reads again what is under this key: once, however often it is asked for meanwhile. */
export function refresh(queryKey: QueryKey, predicate?: (query: Query) => boolean): void {
  for (const query of queryClient.getQueryCache().findAll({ queryKey, predicate })) {
    if (awaitingRefresh.has(query)) continue;
    awaitingRefresh.add(query);
    const again = (): void => {
      awaitingRefresh.delete(query);
      void queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
    };
    const restMs = Number(query.meta?.restMs ?? REST_MS);
    whenIdle(query, () => setTimeout(again, Math.max(0, query.state.dataUpdatedAt + restMs - Date.now())));
  }
}

/** Whether what is under this key is waiting to be read again. */
export function isDue(queryKey: QueryKey): boolean {
  const query = queryClient.getQueryCache().find({ queryKey });
  return query !== undefined && (awaitingRefresh.has(query) || query.state.isInvalidated);
}

/** Reads again all of a workspace but what is large, which events keep current unless reading it failed. */
export function refreshLists(workspaceId: string): void {
  const isLarge = ({ queryKey: [, kind] }: Query): boolean =>
    ["messages", "message", "tasks", "file", "log"].includes(`${kind}`);
  refresh([workspaceId], (query) => !isLarge(query) || query.state.status === "error");
}

function whenIdle(query: Query, work: () => void): void {
  if (query.state.fetchStatus === "idle") {
    work();
    return;
  }
  const stop = queryClient.getQueryCache().subscribe((event) => {
    if (event.query !== query || (query.state.fetchStatus !== "idle" && event.type !== "removed")) return;
    stop();
    queueMicrotask(work);
  });
}
