import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { allPages } from "../../client/calls.js";
import type { Message } from "../../domain/schemas/messages.js";
import { useSignedIn } from "../session/context.js";
import { isDue, patch, refresh } from "./cache.js";
import { useRead } from "./queries.js";
import { queryClient } from "./query-client.js";

/** A part of a channel's history without gaps, oldest first. */
export interface Stretch {
  messages: Message[];
  /** The `seq` of the channel's newest message, which may lie past the stretch. */
  newest: number;
  /** That of its oldest, once known: retention removes old threads. */
  oldest?: number;
}

export interface History {
  query: UseQueryResult<Stretch>;
  /** Each is absent at its end of the history. */
  loadOlder?: () => void;
  loadNewer?: () => void;
  /** Moves the stretch to a `seq`, or to the end. */
  moveTo(seq?: number): Promise<Message[]>;
  /** While the reader is at the end, new messages push the oldest out. */
  setFollowing(following: boolean): void;
}

const MOST_HELD = 200;
const SHOWN_BEFORE = 3;
const scrolledBack = new Set<string>();

export function useHistory(channel: string): History {
  const { api, workspace } = useSignedIn();
  const key = ["messages", "channel", channel];
  const change = (how: (held: Stretch) => Stretch): void => patch([workspace.id, ...key], how);

  const query = useRead(
    key,
    async () => {
      const { items, next } = await api.history(channel);
      const held = queryClient.getQueryData<Stretch>([workspace.id, ...key]);
      if (!held) scrolledBack.delete(channel);
      const blank = { messages: [], newest: 0, oldest: next ? undefined : items.at(-1)?.seq };
      return extended(held ?? blank, items.toReversed(), channel);
    },
    { gcTime: 0 },
  );

  const more = useMutation({
    async mutationFn({ before, after }: { before?: number; after?: number }) {
      const { items, next } = await api.history(channel, before ? { cursor: String(before) } : { after });
      change((held) => {
        const all = merge(held.messages, items);
        if (held.messages.at(-1)?.seq === after) return { ...held, messages: all.slice(-MOST_HELD) };
        if (held.messages[0]?.seq !== before) return held;
        return { ...held, messages: all.slice(0, MOST_HELD), oldest: next ? undefined : all[0]?.seq };
      });
    },
  });

  async function moveTo(seq?: number): Promise<Message[]> {
    const after = Math.max(0, (seq ?? 0) - 1 - SHOWN_BEFORE);
    const messages = merge((await api.history(channel, seq === undefined ? {} : { after })).items);
    change((held) => ({ ...held, messages, newest: Math.max(held.newest, messages.at(-1)?.seq ?? 0) }));
    return messages;
  }

  const { messages = [], newest = 0, oldest = 1 } = query.data ?? {};
  const [first, last] = [messages[0]?.seq ?? 1, messages.at(-1)?.seq ?? 0];
  return {
    query,
    moveTo,
    loadOlder: first > oldest ? () => more.isPending || more.mutate({ before: first }) : undefined,
    loadNewer: last < newest ? () => more.isPending || more.mutate({ after: last }) : undefined,
    setFollowing: (following) => void (following ? scrolledBack.delete(channel) : scrolledBack.add(channel)),
  };
}

/** A whole thread. Later reads take only what follows. */
export function useThread(threadId: string): UseQueryResult<Message[]> {
  const { workspace } = useSignedIn();
  const key = ["messages", "thread", threadId];
  return useRead(
    key,
    async (api) => {
      const held = queryClient.getQueryData<Message[]>([workspace.id, ...key]) ?? [];
      const from = held.at(-1)?.seq.toString();
      return merge(held, await allPages((page) => api.thread(threadId, { ...page, cursor: page.cursor ?? from })));
    },
    { gcTime: 0 },
  );
}

/** Adds the latest of a channel's messages in a range of `seq`. Without `after`, it is not known what was missed. */
export function addMessages(
  workspaceId: string,
  channel: string,
  news: Message[],
  { after, through }: { after?: number; through: number },
): void {
  if (after === through) return;
  patch<Stretch>([workspaceId, "messages", "channel", channel], (held, key) => {
    if (news.length === 0 && held.newest < through) refresh(key);
    return extended(held, news, channel);
  });
  const isWhole = after !== undefined && news.length === through - after;
  patch<Message[]>([workspaceId, "messages", "thread"], (held, key) => {
    const replies = news.filter(({ threadId }) => threadId === held[0]?.threadId);
    // A thread is read on from its last message, so nothing may be added past what it misses.
    if (isWhole && !isDue(key)) return merge(held, replies);
    refresh(key);
    return held;
  });
}

function extended(held: Stretch, news: Message[], channel: string): Stretch {
  const newest = Math.max(held.newest, news.at(-1)?.seq ?? 0);
  const [from, last] = [news[0]?.seq, held.messages.at(-1)?.seq ?? 0];
  if (from === undefined) return held;
  const joined = from <= last + 1 ? merge(held.messages, news) : undefined;
  if (scrolledBack.has(channel)) return { ...held, newest, messages: joined?.slice(0, MOST_HELD) ?? held.messages };
  return { ...held, newest, messages: joined?.slice(-MOST_HELD) ?? news };
}

function merge(...lists: Message[][]): Message[] {
  const bySeq = new Map(lists.flat().map((message) => [message.seq, message]));
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}
