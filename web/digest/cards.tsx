import { Button, Group, Text } from "@mantine/core";
import { CircleX, Info, type LucideIcon, OctagonPause, Siren, TriangleAlert, Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { FullNeed } from "../../domain/schemas/digest.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Notice } from "../../domain/schemas/notices.js";
import { ChangeToApprove, PlanCard } from "../jobs/approvals.js";
import { useChange } from "../live/queries.js";
import { Decision, nameToMention, Verdict, type Way } from "../messages/decision.js";
import { MessageView } from "../messages/message.js";
import { chainPath, channelPath, jobPath, taskPath, threadPath } from "../shell/paths.js";
import { CancelTask, Reopen } from "../tasks/task-panel.js";
import { Prose } from "../text/prose.js";
import { revealed, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Controls } from "../ui/steady.js";
import { wordForPage } from "./notice-words.js";
import { RaiseBudget } from "./raise-budget.js";

/** What comes back after it was settled is a new card. */
export function keyOfNeed({ kind, id, from, channel, at }: FullNeed): string {
  return `${kind} ${id} ${from} ${channel} ${at}`;
}

export function NeedCard({ need }: { need: FullNeed }): ReactNode {
  const { kind, id, message, job } = need;
  if (kind === "stop") return <StopCard {...need} />;
  if (kind === "notice") return <NoticeCard {...need} />;
  if (kind === "task_failed" || kind === "task_stranded") return <TaskCard {...need} />;
  if (!message) return null;
  if (job?.approves === "plan") return <PlanCard jobId={job.id} message={message} />;
  const { author, urgent } = message;
  return (
    <div className="card" data-tone={urgent ? "danger" : "accent"}>
      <MessageView message={message} quoted />
      {job?.approves === "change" && <ChangeToApprove bundleId={job.bundleId} commit={job.commit} />}
      {kind === "approval" ? (
        <Verdict {...message} />
      ) : (
        <Decision box={`card ${id}`} prompt={`Answer ${author.display}`} ways={[replyTo(message, "Answer")]} />
      )}
    </div>
  );
}

export function UnreadCard({ entry: { id, message } }: { entry: Entry }): ReactNode {
  if (!message) return null;
  return (
    <div className="card" data-tone={message.urgent ? "danger" : undefined}>
      <MessageView message={message} quoted />
      <Decision
        box={`card ${message.id}`}
        prompt={`Reply to ${message.author.display}`}
        ways={[replyTo(message, "Reply")]}
      >
        <Dismiss entryId={id} />
      </Decision>
    </div>
  );
}

function replyTo({ id, channel, author, awaitingReply }: Message, label: string): Way {
  return {
    act: "reply",
    channel,
    to: id,
    replyTo: id,
    label,
    outcome: "You replied.",
    mentioning: awaitingReply ? nameToMention(author) : undefined,
  };
}

function StopCard({ id, channel, from, text, at, stops = [] }: FullNeed): ReactNode {
  const placeOf = usePlaceNames();
  const where = { channel: channel ?? "", label: "Resume", otherwise: "Carry on.", outcome: "You resumed it." };
  // Without a thread, a message that addresses the agent lifts the stop.
  const way: Way = id ? { ...where, act: "resume", to: id } : { ...where, act: "send", mentioning: from ?? undefined };
  return (
    <div className="card" data-tone="warning">
      <Headline icon={OctagonPause} at={at}>
        {text}
      </Headline>
      {stops.map(({ agent, channel: there, threadId, unsent }) => (
        <div key={`${agent} ${threadId} ${unsent}`} className="card-part">
          <span className="muted">
            <b>{agent}</b> {unsent ? "wanted to send this" : "was next"} in{" "}
            <Link href={threadId ? threadPath({ channel: there, threadId }) : channelPath(there)}>
              {threadId && "a thread of "}
              {placeOf(there)}
            </Link>
          </span>
          {unsent && <Prose text={unsent} />}
        </div>
      ))}
      <Decision box={`stop ${id || from}`} prompt="Tell them how to go on" ways={[way]}>
        {id && (
          <Button component={Link} href={chainPath({ channel: where.channel, threadId: id })} variant="subtle">
            See the chain
          </Button>
        )}
      </Decision>
    </div>
  );
}

function TaskCard({ kind, id, channel, text, at, message, reason, job }: FullNeed): ReactNode {
  const task = { id, channel: channel ?? "" };
  const hasFailed = kind === "task_failed";
  return (
    <div className="card" data-tone={hasFailed ? "danger" : "warning"}>
      <Headline icon={hasFailed ? CircleX : Unlink} at={at}>
        <Link href={job ? jobPath(job.id, id) : taskPath(task)}>{revealed(text)}</Link>{" "}
        {hasFailed
          ? `has failed. ${revealed(reason ?? "")}`
          : "waits for a task that was cancelled. Reopen that one, or cancel this."}
      </Headline>
      {hasFailed && message && <MessageView message={message} quoted showing="end" />}
      {hasFailed ? (
        <Reopen {...task}>
          <CancelTask id={id} />
        </Reopen>
      ) : (
        <Group className="card-actions" gap="xs">
          <Controls>
            <Button component={Link} href={taskPath(task)} variant="default">
              See what it waits for
            </Button>
            <CancelTask id={id} />
          </Controls>
        </Group>
      )}
    </div>
  );
}

function NoticeCard({ id, at, notice, message }: FullNeed): ReactNode {
  if (!notice) return null;
  const { reason } = notice;
  const isFailure = reason === "turn_failed" || reason === "budget" || reason === "gave_up";
  const isUrgent = reason === "urgent";
  const dismiss = <Dismiss entryId={id} />;
  const way = message && wayOn(notice, message);
  return (
    <div className="card" data-tone={isUrgent ? "danger" : isFailure ? "warning" : undefined}>
      <Headline icon={isUrgent ? Siren : isFailure ? TriangleAlert : Info} at={at}>
        {revealed(wordForPage(notice))}
      </Headline>
      {message && <MessageView message={message} quoted />}
      {way ? (
        <Decision box={`notice ${id}`} prompt="Reply in the thread" ways={[way]}>
          {dismiss}
        </Decision>
      ) : (
        <Group className="card-actions" gap="xs">
          <Controls>
            {notice.reason === "budget" && <RaiseBudget {...notice} />}
            {dismiss}
          </Controls>
        </Group>
      )}
    </div>
  );
}

/** Asking again is offered only where that can bring an answer. */
function wayOn(notice: Notice, message: Message): Way | undefined {
  if (notice.reason === "budget") return undefined;
  const mayRetry =
    (notice.reason === "turn_failed" || notice.reason === "gave_up") &&
    notice.cause !== "removed" &&
    notice.cause !== "left_channel";
  if (!mayRetry) return replyTo(message, "Reply");
  return {
    ...replyTo(message, "Retry"),
    answersThrough: 0,
    mentioning: notice.agent,
    otherwise: "Please try again.",
    outcome: "You asked again.",
  };
}

function Headline({ icon: Icon, at, children }: { icon: LucideIcon; at: string; children: ReactNode }): ReactNode {
  return (
    <div className="row notice">
      <Icon />
      <Text size="sm" fw={550} className="grow">
        {children}
      </Text>
      <span className="wide-only">
        <Time at={at} />
      </span>
    </div>
  );
}

function Dismiss({ entryId }: { entryId: string }): ReactNode {
  const dismiss = useChange((api) => api.ack([entryId]), { outcome: "Dismissed." });
  return (
    <Button variant="subtle" color="gray" loading={dismiss.isPending} onClick={() => dismiss.mutate()}>
      Dismiss
    </Button>
  );
}
