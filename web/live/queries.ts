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
import { queryClient } from "./query-client.js";

/** What is under a key that starts with "live" is read again whenever something arrives. */
type Key = readonly unknown[];
export type Pages<Item> = UseInfiniteQueryResult<InfiniteData<Page<Item>>>;

const PRESENCE_MS = 15_000;

export function useRead<Data>(
  key: Key,
  read: (api: PageClient) => Promise<Data>,
  options?: Omit<UseQueryOptions<Data>, "queryKey" | "queryFn">,
): UseQueryResult<Data> {
  const { api, workspace } = useSignedIn();
  return useQuery({ ...options, queryKey: [workspace.id, ...key], queryFn: () => read(api) });
}

export function usePages<Item>(key: Key, read: (api: PageClient, page: Paging) => Promise<Page<Item>>): Pages<Item> {
  const { api, workspace } = useSignedIn();
  return useInfiniteQuery({
    queryKey: [workspace.id, ...key],
    queryFn: ({ pageParam }) => read(api, { cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    gcTime: 0,
  });
}

/** Changes something, then reads again what is on screen. A failure is shown in a toast unless `showsError`. */
export function useChange<Input = void, Result = unknown>(
  change: (api: PageClient, input: Input) => Promise<Result>,
  { showsError = false } = {},
): UseMutationResult<Result, Error, Input> {
  const { api, workspace } = useSignedIn();
  return useMutation({
    meta: { showsError },
    mutationFn: (input) => change(api, input),
    onSuccess: () => void queryClient.invalidateQueries({ queryKey: [workspace.id] }),
  });
}

export function useChannels(): UseQueryResult<Channel[]> {
  return useRead(["live", "channels"], (api) => allPages((page) => api.channels(page)), { staleTime: 1000 });
}

export function useMembers(): UseQueryResult<Member[]> {
  return useRead(["members"], (api) => allPages((page) => api.participants(page)), { refetchInterval: PRESENCE_MS });
}

export function useMessage(id: string, known?: Message): Message | undefined {
  const fetched = useRead(["message", id], (api) => api.message(id), { enabled: !known, staleTime: 30_000 });
  return known ?? fetched.data;
}
