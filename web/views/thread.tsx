import { CloseButton, SegmentedControl } from "@mantine/core";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Redirect, useLocation, useSearchParams } from "wouter";
import type { Message } from "../../domain/schemas/messages.js";
import { useRead } from "../live/queries.js";
import { useThread } from "../live/use-messages.js";
import { Composer } from "../messages/composer.js";
import { focusNewest, type Goal, scrollToEnd, Timeline } from "../messages/timeline.js";
import { useSignedIn } from "../session/context.js";
import { channelPath, messagePath, threadPath } from "../shell/paths.js";
import { TaskPanel, TaskRuns } from "../tasks/task-panel.js";
import { useFoundWords } from "../text/use-found-words.js";
import { ChainPicture } from "../trace/chain.js";
import { usePlaceNames } from "../ui/place.js";
import { Loaded, Loading } from "../ui/states.js";
import { Pending } from "./thread-pending.js";

const SHOWN_AT_ONCE = 100;
const VIEWS = [
  { value: "messages", label: "Messages" },
  { value: "chain", label: "Chain" },
  { value: "runs", label: "Runs" },
];

export function ToMessage({ id }: { id: string }): ReactNode {
  const query = useRead(["message", id], (api) => api.message(id));
  return <Loaded query={query}>{(message) => <Redirect to={messagePath(message)} replace />}</Loaded>;
}

export function Thread({ id, channel, onClose }: { id: string; channel: string; onClose(): void }): ReactNode {
  const { workspace } = useSignedIn();
  const [, navigate] = useLocation();
  const [parameters, setParameters] = useSearchParams();
  const placeOf = usePlaceNames();
  const query = useThread(id);
  const list = useRef<HTMLDivElement>(null);
  const [first, last] = [query.data?.[0], query.data?.at(-1)];
  const views = first?.taskId ? VIEWS : VIEWS.slice(0, 2);
  const show = views.find(({ value }) => value === parameters.get("show"))?.value ?? "messages";
  const pane = useRef<HTMLElement>(null);
  useFoundWords(pane, "[data-marked]", parameters.get("q"));
  if (first && first.channel !== channel) return <Redirect to={threadPath(first)} replace />;

  function close(): void {
    navigate(channelPath(channel));
    // On a narrow screen the channel is only there once the thread has gone.
    requestAnimationFrame(onClose);
  }

  return (
    <section
      ref={pane}
      className="pane"
      aria-label="Thread"
      onKeyDown={({ key, defaultPrevented, currentTarget, target }) => {
        // A dialog's keys come through here too, though it is drawn elsewhere.
        if (key === "Escape" && !defaultPrevented && currentTarget.contains(target as Node)) close();
      }}
    >
      <header className="bar">
        <h2>Thread</h2>
        <span className="grow clip muted">{placeOf(channel)}</span>
        <SegmentedControl
          size="xs"
          aria-label="Show"
          data={views}
          value={show}
          onChange={(value) => setParameters(value === "messages" ? {} : { show: value }, { replace: true })}
        />
        <CloseButton aria-label="Close the thread" onClick={close} />
      </header>
      {first?.taskId && show !== "chain" && <TaskPanel id={first.taskId} />}
      {first?.taskId && show === "runs" ? (
        <div className="scroller">
          <div className="column">
            <TaskRuns id={first.taskId} />
          </div>
        </div>
      ) : show === "chain" ? (
        <div className="scroller">
          <Loaded query={query}>{(messages) => <ChainPicture thread={messages} at={parameters.get("at")} />}</Loaded>
        </div>
      ) : (
        <Loaded query={query}>
          {(messages) => (
            <Messages list={list} all={messages} markedId={parameters.get("at")} foundBy={parameters.get("q")} />
          )}
        </Loaded>
      )}
      {first && <Pending threadId={first.id} />}
      {last && !last.taskId && last.hop >= workspace.loopCap && (
        <div className="strip capped" data-warning>
          All {workspace.loopCap} hops are used. Your reply resets the count.
        </div>
      )}
      {first && (
        <Composer
          channel={channel}
          threadId={first.threadId}
          label="Reply in the thread"
          autoFocus={!matchMedia("(pointer: coarse)").matches}
          onSent={() => scrollToEnd(list)}
          onLeaveUpwards={() => focusNewest(list)}
        />
      )}
    </section>
  );
}

interface MessagesProps {
  list: Parameters<typeof Timeline>[0]["list"];
  all: Message[];
  markedId: string | null;
  foundBy: string | null;
}

function Messages({ list, all, markedId, foundBy }: MessagesProps): ReactNode {
  const firstUnread = useFirstUnread(all, markedId === null);
  const unreadId = firstUnread.data ?? undefined;
  const goal = useMemo((): Goal | undefined => {
    if (markedId) return { id: markedId, isMarked: true, foundBy: foundBy ?? undefined };
    return unreadId ? { id: unreadId } : undefined;
  }, [markedId, foundBy, unreadId]);
  const [earliest, setEarliest] = useState(Math.max(0, all.length - SHOWN_AT_ONCE));
  // Whatever is shown meanwhile would count as read.
  if (firstUnread.isLoading) return <Loading />;
  const goalAt = all.findIndex(({ id }) => id === goal?.id);
  const from = goalAt < 0 ? earliest : Math.min(earliest, goalAt);
  const loadOlder = from > 0 ? () => setEarliest(Math.max(0, from - SHOWN_AT_ONCE)) : undefined;
  return (
    <Timeline
      list={list}
      label="Messages in the thread"
      of="thread"
      messages={all.slice(from)}
      goal={goal}
      loadOlder={loadOlder}
      showNewest={() => scrollToEnd(list)}
    />
  );
}

/** The id of the first message that was unread when the thread was opened. */
function useFirstUnread(thread: Message[], isWanted: boolean): UseQueryResult<string | null> {
  const { api } = useSignedIn();
  const [{ channel = "", threadId, seq: first = 0 } = {}] = thread;
  return useQuery({
    // Not under the workspace's key, so that nothing reads it again.
    queryKey: ["first unread", threadId],
    async queryFn() {
      const { items } = await api.unread(channel, { first, last: thread.at(-1)?.seq ?? 0, thread: threadId });
      return items.at(-1)?.messageId ?? null;
    },
    enabled: isWanted,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}
