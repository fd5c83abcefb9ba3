import { CloseButton, SegmentedControl } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import { Redirect, useLocation, useSearchParams } from "wouter";
import type { Message } from "../../domain/schemas/messages.js";
import { useThread } from "../live/use-messages.js";
import { Composer } from "../messages/composer.js";
import { focusNewest, showNewest, Timeline } from "../messages/timeline.js";
import { useSignedIn } from "../session/context.js";
import { channelPath, threadPath } from "../shell/paths.js";
import { ChainPicture } from "../trace/chain.js";
import { usePlaceNames } from "../ui/place.js";
import { Loaded } from "../ui/states.js";

const SHOWN_AT_ONCE = 100;

export function Thread({ id, channel, onClose }: { id: string; channel: string; onClose(): void }): ReactNode {
  const { workspace } = useSignedIn();
  const [, navigate] = useLocation();
  const [parameters, setParameters] = useSearchParams();
  const showsChain = parameters.get("show") === "chain";
  const placeOf = usePlaceNames();
  const query = useThread(id);
  const list = useRef<HTMLDivElement>(null);
  const [first, last] = [query.data?.[0], query.data?.at(-1)];
  if (first && first.channel !== channel) return <Redirect to={threadPath(first)} replace />;

  function close(): void {
    navigate(channelPath(channel));
    // On a narrow screen the channel is only there once the thread has gone.
    requestAnimationFrame(onClose);
  }

  return (
    <section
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
          data={["Messages", "Chain"]}
          value={showsChain ? "Chain" : "Messages"}
          onChange={(value) => setParameters(value === "Chain" ? { show: "chain" } : {}, { replace: true })}
        />
        <CloseButton aria-label="Close the thread" onClick={close} />
      </header>
      {showsChain ? (
        <div className="scroller">
          <ChainPicture threadId={id} />
        </div>
      ) : (
        <Loaded query={query}>
          {(messages) => <Messages list={list} all={messages} markedId={parameters.get("at")} />}
        </Loaded>
      )}
      {last && last.hop >= workspace.loopCap && (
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
          onSent={() => showNewest(list)}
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
}

function Messages({ list, all, markedId }: MessagesProps): ReactNode {
  const marked = all.findIndex(({ id }) => id === markedId);
  const [from, setFrom] = useState(Math.max(0, Math.min(all.length - SHOWN_AT_ONCE, marked < 0 ? all.length : marked)));
  const loadOlder = from > 0 ? () => setFrom(Math.max(0, from - SHOWN_AT_ONCE)) : undefined;
  return (
    <Timeline
      list={list}
      label="Messages in the thread"
      of="thread"
      messages={all.slice(from)}
      markedId={markedId}
      loadOlder={loadOlder}
    />
  );
}
