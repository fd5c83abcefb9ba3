import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { type RefObject, useRef } from "react";
import { allPages } from "../../client/calls.js";
import { DEFAULT_PAGE_ITEMS } from "../../domain/limits.js";
import type { Message } from "../../domain/schemas/messages.js";
import { useSignedIn } from "../session/context.js";
import { useRead } from "./queries.js";
import { queryClient } from "./query-client.js";

export interface MessageWindow {
  query: UseQueryResult<Message[]>;
  /** Absent once the first message is loaded. */
  loadOlder?: () => void;
  /** Set by the list. While it is true, the oldest messages may be let go. */
  following: RefObject<boolean>;
}

const KEPT_WHILE_FOLLOWING = 300;
const LONGEST_GAP_FILLED = 1000;

/** The end of a channel's history, oldest first. Its `seq` has no gaps, which tells what is missing. */
export function useHistory(channel: string): MessageWindow {
  const { api, workspace } = useSignedIn();
  const following = useRef(true);
  const key = ["live", "messages", "channel", channel];
  const held = (): Message[] => queryClient.getQueryData([workspace.id, ...key]) ?? [];

  const query = useRead(
    key,
    async () => {
      const latest = (await api.history(channel)).items.toReversed();
      const [heldUpTo, latestFrom] = [held().at(-1)?.seq, latest[0]?.seq ?? 0];
      if (heldUpTo === undefined || latestFrom - heldUpTo > LONGEST_GAP_FILLED) return latest;
      const between =
        latestFrom > heldUpTo + 1 ? await allPages((page) => api.history(channel, { ...page, after: heldUpTo })) : [];
      const all = merge(held(), latest, between);
      return following.current ? all.slice(-KEPT_WHILE_FOLLOWING) : all;
    },
    { gcTime: 0 },
  );

  const older = useMutation({
    async mutationFn(before: number) {
      const { items } = await api.history(channel, { cursor: String(before) });
      if (held()[0]?.seq === before) queryClient.setQueryData([workspace.id, ...key], merge(items, held()));
    },
  });
  const first = query.data?.[0]?.seq ?? 1;
  return { query, following, loadOlder: first > 1 ? () => older.isPending || older.mutate(first) : undefined };
}

/** A whole thread. Later reads take only its end again, which also picks up a recent retraction. */
export function useThread(threadId: string): UseQueryResult<Message[]> {
  const { workspace } = useSignedIn();
  const key = ["live", "messages", "thread", threadId];
  const held = (): Message[] => queryClient.getQueryData([workspace.id, ...key]) ?? [];
  return useRead(
    key,
    async (api) => {
      const from = held().at(-DEFAULT_PAGE_ITEMS)?.seq.toString();
      const end = await allPages((page) => api.thread(threadId, { ...page, cursor: page.cursor ?? from }));
      return merge(held(), end);
    },
    { gcTime: 0 },
  );
}

/** Puts a changed message into every list that holds it, however far back. */
export function replaceMessage(workspaceId: string, changed: Message): void {
  queryClient.setQueriesData<Message[]>({ queryKey: [workspaceId, "live", "messages"] }, (messages) =>
    messages?.map((message) => (message.id === changed.id ? changed : message)),
  );
}

function merge(...lists: Message[][]): Message[] {
  const bySeq = new Map(lists.flat().map((message) => [message.seq, message]));
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}
