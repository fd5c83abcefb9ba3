import { Group, Stack, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import type { ReactNode } from "react";
import type { Chain } from "../../domain/schemas/messages.js";
import { useRead } from "../live/queries.js";
import { Empty, Loaded } from "../ui/states.js";
import { Sequence } from "./sequence.js";
import { TraceLink } from "./trace-link.js";

const MOST_SEGMENTS = 24;

/** It asks Temporal, which may be slow, so it is read on a timer and holds up no message. */
export function useChain(threadId: string): UseQueryResult<Chain> {
  return useRead(["chain", threadId], (api) => api.chain(threadId), { refetchInterval: 5000, gcTime: 0 });
}

export function HopMeter({ hops, cap }: Pick<Chain, "hops" | "cap">): ReactNode {
  const segments = Array.from({ length: Math.min(cap, MOST_SEGMENTS) }, (_, index) => index);
  return (
    <Group gap="sm" wrap="nowrap" flex="1 1 11rem">
      <Text size="xs" c="dimmed" flex="none">
        {hops} of {cap} hops
      </Text>
      <div className="hops" data-capped={hops >= cap || undefined}>
        {segments.map((index) => (
          <span key={index} data-used={index / segments.length < hops / cap || undefined} />
        ))}
      </div>
    </Group>
  );
}

export function ChainPicture({ threadId }: { threadId: string }): ReactNode {
  return (
    <Loaded query={useChain(threadId)}>
      {(chain) =>
        chain.path.length === 0 ? (
          <Empty icon={GitFork} title="No hops yet">
            A person wrote last, so the agents here have all {chain.cap} hops before them.
          </Empty>
        ) : (
          <Stack p="md" flex="none">
            <Group justify="space-between">
              <HopMeter {...chain} />
              <TraceLink url={chain.traceUrl} />
            </Group>
            <Sequence chain={chain} />
            <Text size="xs" c="dimmed">
              A solid arrow is a mention, and a dashed one answers the speaker before. A number opens its message.
            </Text>
          </Stack>
        )
      }
    </Loaded>
  );
}
