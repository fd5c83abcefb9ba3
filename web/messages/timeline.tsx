import { Button, Center } from "@mantine/core";
import { ArrowDown, CornerDownRight } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactNode, type RefObject, useLayoutEffect, useState } from "react";
import { Link } from "wouter";
import type { Message } from "../../domain/schemas/messages.js";
import { useMessage } from "../live/queries.js";
import { useSeen } from "../live/use-seen.js";
import { messagePath, threadPath } from "../shell/paths.js";
import { day, revealed } from "../ui/format.js";
import { firstInView, KeepPlace } from "./keep-place.js";
import { MessageView } from "./message.js";

export interface Goal {
  id: string;
  /** It is pointed out, and shown whole or where `foundBy` found it. */
  isMarked?: boolean;
  foundBy?: string;
}

interface TimelineProps {
  list: RefObject<HTMLDivElement | null>;
  label: string;
  messages: Message[];
  /** A channel interleaves threads, so its replies are indented and say what they answer. */
  of: "channel" | "thread";
  /** The message to go to. Another object goes there again. */
  goal?: Goal;
  loadOlder?(): void;
  loadNewer?(): void;
  onFollowing?(following: boolean): void;
  /** The reader has scrolled to this message, or without one to the end. */
  onPlace?(top: Message | undefined): void;
  showNewest(): void;
}

const LOADED_AHEAD_PIXELS = 600;
const AT_END_PIXELS = 40;

export function Timeline(props: TimelineProps): ReactNode {
  const { list, label, messages, of, goal, loadOlder, loadNewer, onFollowing, onPlace, showNewest } = props;
  const wereUnread = useSeen(list, messages);
  const [scrolledBack, setScrolledBack] = useState(false);
  const atEnd = !scrolledBack && !loadNewer;
  const target = messages.some(({ id }) => id === goal?.id) ? goal : undefined;
  const [reached, setReached] = useState<Goal>();
  useLayoutEffect(() => {
    if (!target || target === reached) return;
    list.current?.querySelector(`[data-message="${target.id}"]`)?.scrollIntoView({ block: "start" });
    setReached(target);
  }, [target, reached, list]);
  useLayoutEffect(() => onFollowing?.(atEnd), [onFollowing, atEnd]);

  // The list is reversed, so `scrollTop` is 0 at its end and negative above.
  function onScroll(element: HTMLElement): void {
    const { scrollTop, scrollHeight, clientHeight } = element;
    const top = -scrollTop > AT_END_PIXELS || loadNewer ? firstInView(element) : undefined;
    onPlace?.(messages.find(({ id }) => id === top?.dataset.message));
    setScrolledBack(-scrollTop > AT_END_PIXELS);
    if (scrollHeight - clientHeight + scrollTop < LOADED_AHEAD_PIXELS) loadOlder?.();
    else if (-scrollTop < LOADED_AHEAD_PIXELS) loadNewer?.();
  }

  const more = (words: string, load?: () => void): ReactNode =>
    load && (
      <Center p="xs">
        <Button variant="subtle" onClick={load}>
          {words}
        </Button>
      </Center>
    );

  // What is about to be replaced: the list stays at its end only if it was there.
  const wasAtEnd = (): boolean =>
    -(list.current?.scrollTop ?? 0) <= AT_END_PIXELS && !list.current?.hasAttribute("data-has-newer");

  return (
    <KeepPlace list={list} isWanted={() => !wasAtEnd()}>
      <div
        ref={list}
        className="scroller timeline"
        role="log"
        aria-label={label}
        aria-live={atEnd ? "polite" : "off"}
        data-has-newer={loadNewer ? "" : undefined}
        data-from-top={of === "thread" || undefined}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do
        tabIndex={0}
        onScroll={({ currentTarget }) => onScroll(currentTarget)}
        onKeyDown={moveBetweenMessages}
      >
        <div>
          {more("Earlier messages", loadOlder)}
          {messages.map((message, index) => {
            const before = messages[index - 1];
            const isMarked = goal?.isMarked && message.id === goal.id;
            const isReply = of === "channel" && message.id !== message.threadId;
            const followsOn = message.replyTo
              ? message.replyTo === before?.id
              : !isReply || before?.threadId === message.threadId;
            return (
              <Fragment key={message.id}>
                {!(before && onSameDay(before, message)) && <div className="day muted">{day(message.createdAt)}</div>}
                {!followsOn && <Answering reply={message} among={messages} />}
                <MessageView
                  message={message}
                  tabIndex={-1}
                  data-reply={isReply || undefined}
                  data-unread={wereUnread.has(message.id) || undefined}
                  data-marked={isMarked || undefined}
                  unfolded={isMarked && !goal.foundBy}
                  foundBy={isMarked ? goal.foundBy : undefined}
                />
              </Fragment>
            );
          })}
          {more("Later messages", loadNewer)}
        </div>
      </div>
      {!atEnd && (
        <div className="to-newest">
          <Button radius="xl" leftSection={<ArrowDown />} onClick={showNewest}>
            Newest
          </Button>
        </div>
      )}
    </KeepPlace>
  );
}

export function scrollToEnd(list: RefObject<HTMLElement | null>): void {
  list.current?.scrollTo({ top: 0 });
}

export function focusNewest(list: RefObject<HTMLElement | null>): void {
  list.current?.querySelector<HTMLElement>("article:last-of-type")?.focus();
}

function Answering({ reply, among }: { reply: Message; among: Message[] }): ReactNode {
  const id = reply.replyTo ?? reply.threadId;
  const earlier = useMessage(
    id,
    among.find((message) => message.id === id),
  );
  return (
    <Link className="thread-link muted" href={reply.replyTo ? messagePath({ ...reply, id }) : threadPath(reply)}>
      <CornerDownRight />
      <span className="clip">
        {earlier && !earlier.retractedAt
          ? `${earlier.author.display}: ${revealed(earlier.text.slice(0, 200))}`
          : "In a thread"}
      </span>
    </Link>
  );
}

function onSameDay(a: Message, b: Message): boolean {
  return new Date(a.createdAt).toDateString() === new Date(b.createdAt).toDateString();
}

function moveBetweenMessages(event: KeyboardEvent<HTMLElement>): void {
  const all = [...event.currentTarget.querySelectorAll("article")];
  const index = all.indexOf(event.target as HTMLElement);
  if (index < 0) return;
  const box = event.currentTarget.parentElement?.querySelector("textarea");
  if (event.key === "ArrowUp") all[index - 1]?.focus();
  else if (event.key === "ArrowDown") (all[index + 1] ?? box)?.focus();
  else if (event.key === "Enter") all[index]?.querySelector<HTMLElement>("[data-opens-thread]")?.click();
  else return;
  event.preventDefault();
}
