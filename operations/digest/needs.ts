import { wordNotice } from "../../domain/notices.js";
import type { Need } from "../../domain/schemas/digest.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { NoticeReason } from "../../domain/schemas/notices.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { readAttention } from "../../store/inbox/attention.js";
import { listQuestions } from "../../store/messages/questions.js";
import { listStopsFor, type Stop } from "../../store/messages/stops.js";
import type { Troubled } from "../../store/tasks/read.js";
import type { Scope } from "../operation.js";

export const MOST_LISTED = 50;
const EXCERPT_CHARACTERS = 300;
const KINDS: Need["kind"][] = ["approval", "stop", "task_failed", "task_stranded", "question", "notice"];

/** Trouble that leaves no state behind to read it from, so its notice stands for it until that is acknowledged. */
const TOLD_ONLY: NoticeReason[] = ["urgent", "turn_failed", "budget", "gave_up", "webhook_disabled"];

/** What waits for the reader, from the state of things: each item goes when its cause does. */
export async function readNeeds({ tx, actor }: Scope, troubled: Troubled[], channel?: ChannelRow): Promise<Need[]> {
  const asked = { for: "me", channelId: channel?.id, limit: MOST_LISTED } as const;
  const [approvals, questions, stops, { items: entries }] = await inOrder(
    listQuestions(tx, actor, { ...asked, approvals: true }),
    listQuestions(tx, actor, { ...asked, approvals: false }),
    listStopsFor(tx, actor, 4 * MOST_LISTED, channel?.id),
    readAttention(tx, actor.id),
  );
  // One resume lifts all the stops of a chain. That of the reader's own agent has the most to show.
  const isOwn = ({ agentId, ownerId }: Stop): boolean => actor.id === agentId || actor.id === ownerId;
  const chains = new Map(
    stops.toSorted((a, b) => Number(isOwn(a)) - Number(isOwn(b))).map((stop) => [stop.noticeKey, stop]),
  );
  const needs = [
    ...[...approvals.items, ...questions.items].toReversed().map(ofQuestion),
    ...[...chains.values()].map((stop) => ofStop(stop, isOwn(stop))),
    ...troubled.flatMap(ofTask),
    ...entries.filter(({ notice }) => !channel || notice?.channel === channel.name).flatMap(ofNotice),
  ];
  return KINDS.flatMap((kind) => needs.filter((need) => need.kind === kind).slice(0, MOST_LISTED));
}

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
  const { id, channel, author, title: text, changedAt: at, state } = task;
  if (!theirs || (state !== "failed" && !stranded)) return [];
  return [{ kind: stranded ? "task_stranded" : "task_failed", id, channel, from: author.name, text, at }];
}

function ofNotice({ id, notice, createdAt: at }: Entry): Need[] {
  if (!notice || !TOLD_ONLY.includes(notice.reason)) return [];
  return [{ kind: "notice", id, channel: notice.channel ?? null, from: null, text: wordNotice(notice).happened, at }];
}

function excerpt(text: string): string {
  return text.length > EXCERPT_CHARACTERS ? `${text.slice(0, EXCERPT_CHARACTERS).toWellFormed()}…` : text;
}
