import {
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { allPages, type Paging } from "../../client/calls.js";
import type { Channel } from "../../domain/schemas/channels.js";
import type { Page } from "../../domain/schemas/common.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Member } from "../../domain/schemas/participants.js";
import { useSignedIn } from "../session/context.js";
import type { PageClient } from "../session/page-client.js";
import { useRow } from "../ui/steady.js";
import { refreshLists } from "./cache.js";
import { useCurrent } from "./retractions.js";

/** Its first part names the kind of thing, by which `apply-pulse.ts` keeps it current. */
type Key = readonly unknown[];
export type Pages<Item> = UseInfiniteQueryResult<InfiniteData<Page<Item>>>;

const PRESENCE_MS = 15_000;
const KEPT_BY_EVENTS = { staleTime: Number.POSITIVE_INFINITY };

export function useRead<Data>(
  key: Key,
  read: (api: PageClient) => Promise<Data>,
  options?: Omit<UseQueryOptions<Data>, "queryKey" | "queryFn">,
): UseQueryResult<Data> {
  const { api, workspace } = useSignedIn();
  return useQuery({ ...KEPT_BY_EVENTS, ...options, queryKey: [workspace.id, ...key], queryFn: () => read(api) });
}

export function usePages<Item>(key: Key, read: (api: PageClient, page: Paging) => Promise<Page<Item>>): Pages<Item> {
  const { api, workspace } = useSignedIn();
  return useInfiniteQuery({
    queryKey: [workspace.id, ...key],
    queryFn: ({ pageParam }) => read(api, { cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    // On coming back, the pages that were read are shown while they are read again.
    refetchOnWindowFocus: false,
  });
}

/**
 * Changes something, then reads again what is on screen. The row that it was done in stays, and shows `outcome`. A failure
 * is shown in a toast unless `showsError`.
 */
export function useChange<Input = void, Result = unknown>(
  change: (api: PageClient, input: Input) => Promise<Result>,
  { showsError = false, outcome }: { showsError?: boolean; outcome?: string } = {},
): UseMutationResult<Result, Error, Input> {
  const { api, workspace } = useSignedIn();
  const row = useRow();
  return useMutation({
    meta: { showsError },
    mutationFn: (input) => change(api, input),
    onMutate: row.hold,
    onSuccess() {
      if (outcome) row.settle(outcome);
      refreshLists(workspace.id);
    },
  });
}

export function useChannels(): UseQueryResult<Channel[]> {
  return useRead(["channels"], (api) => allPages((page) => api.channels(page)));
}

export function useMembers(): UseQueryResult<Member[]> {
  return useRead(["members"], useMembersReader(), { refetchInterval: PRESENCE_MS });
}

/** What a participant is called now, which a message that was loaded earlier does not know. */
export function useDisplay({ id, display }: Pick<Member, "id" | "display">): string {
  const select = (members: Member[]): string | undefined => members.find((member) => member.id === id)?.display;
  const queryKey = [useSignedIn().workspace.id, "members"];
  return useQuery({ queryKey, queryFn: useMembersReader(), enabled: false, select }).data ?? display;
}

function useMembersReader(): () => Promise<Member[]> {
  const { api } = useSignedIn();
  return () => allPages((page) => api.participants(page));
}

export function useMessage(id: string, known?: Message): Message | undefined {
  const fetched = useRead(["message", id], (api) => api.message(id), { enabled: !known });
  return useCurrent(known ?? fetched.data);
}
