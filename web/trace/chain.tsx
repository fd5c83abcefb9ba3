import { Group, Stack, Text } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import type { ReactNode } from "react";
import type { Chain, Message } from "../../domain/schemas/messages.js";
import { useRead } from "../live/queries.js";
import { Empty, Loaded } from "../ui/states.js";
import { Sequence } from "./sequence.js";
import { TraceLink } from "./trace-link.js";

const MOST_SEGMENTS = 24;

function HopMeter({ hops, cap }: Pick<Chain, "hops" | "cap">): ReactNode {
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

/** The chain of the message `at`, or else of the last that an agent wrote: a person's reply does not take it away. */
export function ChainPicture({ thread, at }: { thread: Message[]; at: string | null }): ReactNode {
  const upTo = thread.find(({ id }) => id === at)?.seq ?? Number.POSITIVE_INFINITY;
  const last = thread.findLast(({ seq, author }) => author.kind === "agent" && seq <= upTo) ?? thread.at(-1);
  const { threadId = "", seq: through } = last ?? {};
  const reset = thread.find(({ seq, author }) => author.kind === "person" && seq > (through ?? 0));
  // A chain also grows in other channels, whose messages this view does not hear of.
  const query = useRead(["chain", threadId, through], (api) => api.chain(threadId, { atSeq: through }), {
    refetchInterval: 5000,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(chain) =>
        chain.path.length === 0 ? (
          <Empty icon={GitFork} title="No hops yet">
            No agent has written, so the agents here have all {chain.cap} hops before them.
          </Empty>
        ) : (
          <Stack p="md" flex="none">
            <Group justify="space-between">
              <HopMeter {...chain} />
              <TraceLink url={chain.traceUrl} />
            </Group>
            <Sequence chain={chain} resetBy={reset?.author.name} />
            <Text size="xs" c="dimmed">
              A solid arrow is a mention, and a dashed one answers the speaker before. A number opens its message.
            </Text>
          </Stack>
        )
      }
    </Loaded>
  );
}
