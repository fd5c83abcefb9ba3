import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ConstellationError } from "../../domain/errors.js";
import { explain } from "../ui/explain.js";
import { toast } from "../ui/toast.js";

export const SESSIONS = ["sessions"];

// The client retries by itself, and a server on this machine is there when the browser thinks it is offline.
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  queryCache: new QueryCache({
    onError(error, query) {
      if (query.queryKey[0] !== SESSIONS[0]) noticeSignOut(error);
    },
  }),
  mutationCache: new MutationCache({
    onError(error, _variables, _result, mutation) {
      noticeSignOut(error);
      if (!mutation.meta?.showsError) toast(explain(error));
    },
  }),
});

export function noticeSignOut(error: unknown): void {
  if (isRefusal(error) && error.code === "unauthenticated") void queryClient.invalidateQueries({ queryKey: SESSIONS });
}

/** The server answered, and said no. */
export function isRefusal(error: unknown): error is ConstellationError {
  return error instanceof ConstellationError && error.status < 500;
}
