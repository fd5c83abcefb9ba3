import { LIMITS } from "../../domain/limits.js";
import { isWaiting } from "../../domain/needs.js";
import { wordNotice } from "../../domain/notices.js";
import { type FullNeed, type MorningDigest, Need, NeedInJob } from "../../domain/schemas/digest.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import { archivedChannelNames, type ChannelRow } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { listPressing } from "../../store/inbox/pressing.js";
import { listThreadsInJobs } from "../../store/jobs/needs.js";
import { listQuestions } from "../../store/messages/questions.js";
import { readMessages } from "../../store/messages/read.js";
import { listStopsFor, type Stop } from "../../store/messages/stops.js";
import type { Troubled } from "../../store/tasks/read.js";
import { noteReading } from "../messages/reading.js";
import type { Scope } from "../operation.js";

export const MOST_LISTED = LIMITS.needsListed;
const EXCERPT_CHARACTERS = 300;
const KINDS: Need["kind"][] = ["approval", "stop", "task_failed", "task_stranded", "question", "notice"];

/** A need whose message is still to be read. */
type Found = FullNeed & { aboutId?: string };

/** What waits for the reader, from the state of things: each item goes when its cause does. */
export async function readNeeds(
  scope: Scope,
  troubled: Troubled[],
  channel: ChannelRow | undefined,
  full: boolean,
): Promise<Pick<MorningDigest, "needsYou" | "unread">> {
  const { tx, actor } = scope;
  const asked = { for: "me", channelId: channel?.id, limit: MOST_LISTED } as const;
  const [approvals, questions, stops, pressing, archived] = await inOrder(
    listQuestions(tx, actor, { ...asked, approvals: true }),
    listQuestions(tx, actor, { ...asked, approvals: false }),
    listStopsFor(tx, actor, 4 * MOST_LISTED, channel?.id),
    listPressing(tx, actor.id),
    archivedChannelNames(tx),
  );
  const unread = full ? pressing.flatMap(({ message }) => message ?? []) : [];
  await noteReading(scope, [...questions.items, ...unread]);
  // One resume lifts all the stops of a chain. That of the reader's own agent has the most to show.
  const isOwn = ({ agentId, ownerId }: Stop): boolean => actor.id === agentId || actor.id === ownerId;
  const chains = new Map(
    stops.toSorted((a, b) => Number(isOwn(a)) - Number(isOwn(b))).map((stop) => [stop.noticeKey, stop]),
  );
  const entries = pressing.filter(({ notice, message }) => !channel || (notice ?? message)?.channel === channel.name);
  const stoppedIn = ({ noticeKey }: Stop): FullNeed["stops"] =>
    stops
      .filter((stop) => stop.noticeKey === noticeKey)
      .map((stop) => ({ ...stop, unsent: isOwn(stop) ? stop.unsent.at(-1) : undefined }))
      .map(({ agent, channel, threadId, unsent }) => ({ agent, channel, threadId, unsent }));
  // Once its asker is removed, only a task can still wait for an answer.
  const awaited = [...approvals.items, ...questions.items].filter(({ author, taskId }) => !author.removed || taskId);
  const needs: Found[] = [
    ...awaited.toReversed().map((message) => ({ ...ofQuestion(message), message })),
    ...[...chains.values()].map((stop) => ({ ...ofStop(stop, isOwn(stop)), stops: stoppedIn(stop) })),
    ...troubled.flatMap((one) => ofTask(one).map((need) => ({ ...need, aboutId: one.task.resultId ?? undefined }))),
    ...entries.flatMap((entry) => ofNotice(entry, full)),
  ];
  // Nothing can be answered in an archived channel.
  const open = needs.filter(({ channel }) => channel === null || !archived.includes(channel));
  const listed = KINDS.flatMap((kind) => open.filter((need) => need.kind === kind).slice(0, MOST_LISTED));
  if (!full) return { needsYou: listed.map((need) => Need.parse(need)) };

  const about = await readMessages(
    tx,
    actor,
    listed.flatMap(({ aboutId }) => aboutId ?? []),
  );
  const inJobs = listed.length > 0 ? await listThreadsInJobs(tx, actor, listed.map(threadOf)) : [];
  const jobOf = (need: Found): FullNeed["job"] => {
    const found = inJobs.find(({ taskId }) => taskId === threadOf(need));
    return found && NeedInJob.parse({ ...found, approves: found.questionId === need.id ? found.approves : null });
  };
  const needsYou = listed.map(({ aboutId, ...need }) => ({
    message: about.find(({ id }) => id === aboutId),
    job: jobOf(need),
    ...need,
  }));
  const shown = new Set(needsYou.map(({ message }) => message?.id));
  return { needsYou, unread: entries.filter(({ message }) => message && !shown.has(message.id)).slice(0, MOST_LISTED) };
}

const threadOf = ({ id, message, notice }: Found): string => message?.threadId ?? notice?.threadId ?? id;

function ofQuestion({ id, channel, author, text, createdAt: at, approval }: Message): Need {
  const grant = typeof approval === "object" ? approval.grant : undefined;
  return { kind: approval ? "approval" : "question", id, channel, from: author.name, text: excerpt(text), at, grant };
}

function ofStop({ threadId, channel, agent, limit, allowed, createdAt: at, unsent }: Stop, isOwn: boolean): Need {
  const what = { loop_cap: "hops", unattended: "unattended messages", task: "messages in the task" }[limit];
  const text = `Stopped after ${allowed} ${what}.${threadId ? "" : " Any message from its owner resumes it."}`;
  return {
    kind: "stop",
    id: threadId ?? "",
    channel,
    from: agent,
    text,
    at,
    unsent: isOwn ? unsent.at(-1) : undefined,
  };
}

function ofTask({ task, theirs, stranded }: Troubled): Need[] {
  const { id, channel, author, title: text, changedAt: at, state, reason } = task;
  if (!theirs || (state !== "failed" && !stranded)) return [];
  return [
    {
      kind: stranded ? "task_stranded" : "task_failed",
      id,
      channel,
      from: author.name,
      text,
      at,
      reason: reason ?? undefined,
    },
  ];
}

function ofNotice({ id, notice, createdAt: at }: Entry, full: boolean): Found[] {
  if (!notice || !(full || isWaiting({ notice }))) return [];
  const { channel = null, messageId, threadId } = notice;
  const text = wordNotice(notice).happened;
  return [{ kind: "notice", id, channel, from: null, text, at, notice, aboutId: messageId ?? threadId }];
}

function excerpt(text: string): string {
  return text.length > EXCERPT_CHARACTERS ? `${text.slice(0, EXCERPT_CHARACTERS).toWellFormed()}…` : text;
}
