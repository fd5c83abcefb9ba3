import { z } from "zod";
import { LIMITS } from "../limits.js";
import { isWaiting } from "../needs.js";
import { wordNotice } from "../notices.js";
import type { FullNeed, MorningDigest } from "../schemas/digest.js";
import type { Entry } from "../schemas/inbox.js";
import { type Job, JobBounds } from "../schemas/jobs.js";
import type { Message } from "../schemas/messages.js";
import type { Notice } from "../schemas/notices.js";
import { sumOf } from "../tasks/states.js";
import { count } from "../wording.js";

export const ACTIONS = [
  "approve",
  "deny",
  "resume",
  "retry",
  "cancel",
  "ask_again",
  "dismiss",
  "go_on",
  "finish",
] as const;
export type Action = (typeof ACTIONS)[number];

/** How long a settled card keeps its text in Slack, and takes replies. */
export const KEPT_DAYS = 30;

/** One message in Slack. It is stored, so it holds names and ids, and nobody's text. */
export const Card = z.object({
  kind: z.enum(["approval", "question", "stop", "task_failed", "task_stranded", "notice", "mention", "report"]),
  heading: z.string(),
  actions: z.array(z.enum(ACTIONS)),
  channel: z.string().nullable(),
  threadId: z.string().optional(),
  /** What it quotes, and what a reply replies to. */
  messageId: z.string().optional(),
  entryId: z.string().optional(),
  /** The agent that was stopped, or did not answer. */
  agent: z.string().optional(),
  /** What `go_on` raises. */
  bounds: JobBounds.optional(),
});
export type Card = z.infer<typeof Card>;

export interface Wanted {
  /** Names its occasion. */
  key: string;
  card: Card;
  /** Text that is no message's, shown only while the card is open. */
  aside?: string;
  /** It only tells, and is settled as soon as it is posted. */
  isFinal?: boolean;
}

export interface Report {
  job: Job;
  messageId: string;
}

export interface Reader {
  linkedAt: string;
  privateText: boolean;
  /** The names of the public channels that they may read. */
  publicChannels: string[];
  /** The latest report of each job that is at rest, or has ended without their being told. */
  reports: Report[];
  /** Those of their unread messages that are reports, and so no mentions. */
  reportIds: string[];
}

/** What a person's Slack should show now, the most pressing first. */
export function wantedCards({ needsYou, unread = [] }: MorningDigest, reader: Reader): Wanted[] {
  // What is only there to be read does not come as a flood on linking.
  const isNew = (at: string): boolean => Date.parse(at) >= Date.parse(reader.linkedAt);
  // A question that mentions them and is not among their needs waits its turn there, or can no longer be answered.
  const mentions = unread.filter(
    ({ createdAt, mentioned, message }) =>
      isNew(createdAt) && !(mentioned && message?.awaitingReply) && !reader.reportIds.includes(message?.id ?? ""),
  );
  return [
    ...needsYou.filter((need) => isWaiting(need) || isNew(need.at)).flatMap((need) => ofNeed(need, reader)),
    ...reader.reports.map(ofReport),
    ...mentions.flatMap(ofMention),
  ];
}

/** A private channel's name can tell as much as its text. */
export function withoutName(text: string, channel: string | null, instead: string): string {
  return text.replaceAll(`#${channel}`, instead);
}

/** What is not known to be public counts as private. */
export function isPrivateTo({ publicChannels }: Reader, channel: string | null): boolean {
  return channel !== null && !publicChannels.includes(channel);
}

function ofNeed(need: FullNeed, reader: Reader): Wanted[] {
  const { privateText } = reader;
  const { kind, id, channel, from, at, message, notice } = need;
  const isPrivate = isPrivateTo(reader, channel);
  switch (kind) {
    case "approval":
    case "question":
      return message ? [ofQuestion(message)] : [];
    case "stop": {
      const heading = `${from} needs you to go on. ${need.text}`;
      const card: Card = {
        kind,
        heading,
        actions: ["resume"],
        channel,
        threadId: id || undefined,
        agent: from ?? undefined,
      };
      // It may have been meant for another channel than the stop's.
      const aside = privateText && need.unsent ? `It wanted to send: ${need.unsent}` : undefined;
      return [{ key: `stop ${id || from} ${at}`, card, aside }];
    }
    case "task_failed":
    case "task_stranded": {
      const [heading, actions]: [string, Action[]] =
        kind === "task_failed"
          ? [`Task ${id} has failed.`, ["retry", "cancel"]]
          : [`Task ${id} waits for a task that was cancelled.`, ["cancel"]];
      const card = { kind, heading, actions, channel, threadId: id, messageId: message?.id };
      return [{ key: `${kind} ${id} ${at}`, card, aside: privateText || !isPrivate ? need.reason : undefined }];
    }
    case "notice":
      return notice ? [ofNotice(id, notice, isPrivate, privateText)] : [];
  }
}

function ofQuestion({ id, threadId, channel, author, approval, urgent }: Message): Wanted {
  const grant = typeof approval === "object" ? approval.grant : undefined;
  const terms = grant
    ? ` It would let ${author.name} create ${count(grant.tasks, "task")} in ${count(grant.hours, "hour")}.`
    : "";
  const heading = `${urgent ? "Urgent: " : ""}${author.display} ${approval ? `needs your approval.${terms}` : "has a question for you."}`;
  const actions: Action[] = approval ? ["approve", "deny"] : [];
  return {
    key: `message ${id}`,
    card: { kind: approval ? "approval" : "question", heading, actions, channel, threadId, messageId: id },
  };
}

function ofMention({ id: entryId, message }: Entry): Wanted[] {
  if (!message) return [];
  const { id, threadId, channel, author, urgent } = message;
  const heading = `${author.display} ${urgent ? "sent an urgent message" : "mentioned you"}.`;
  return [
    {
      key: `message ${id}`,
      card: { kind: "mention", heading, actions: ["dismiss"], channel, threadId, messageId: id, entryId },
    },
  ];
}

const UNNAMED = "CHANNEL";

function ofNotice(entryId: string, notice: Notice, isPrivate: boolean, privateText: boolean): Wanted {
  const { channel = null, threadId, messageId = threadId } = notice;
  // A tool's output may be of a run in any channel.
  const output = notice.reason === "tool_broken" ? notice.output : undefined;
  // Taken out before the wording, wherever that puts them: a heading is stored, and shown on a locked phone.
  const { happened } = wordNotice({
    ...notice,
    ...(notice.reason === "tool_broken" && { output: "see Constellation." }),
    ...(isPrivate && { channel: UNNAMED }),
  });
  const mayAskAgain =
    (notice.reason === "turn_failed" || notice.reason === "gave_up") &&
    !["removed", "left_channel"].includes(notice.cause);
  const card: Card = {
    kind: "notice",
    heading: withoutName(happened, UNNAMED, "a private channel"),
    actions: mayAskAgain && messageId ? ["ask_again", "dismiss"] : ["dismiss"],
    channel,
    threadId,
    messageId,
    entryId,
    agent: "agent" in notice ? notice.agent : undefined,
  };
  return { key: `notice ${entryId}`, card, aside: privateText && output ? `It printed: ${output}` : undefined };
}

const AT_REST: Partial<Record<Job["state"], Action[]>> = { paused: ["go_on", "finish"], waiting: ["finish"] };

const PAUSED_BECAUSE: Record<NonNullable<Job["pausedFor"]>, string> = {
  person: "A person paused it.",
  time: "Its time is up.",
  cost: "Its budget is spent.",
  tokens: "Its tokens are spent.",
  tasks: "It needs more tasks than it may have.",
  machine: "The check fails on a commit that passed it before.",
  branch: "A commit that someone made on its branch cannot be landed.",
  last_check: "The last check failed.",
  done_when: "Its --done-when command still fails.",
};

function ofReport({ job, messageId }: Report): Wanted {
  const { id, state, channel, tasks, pausedFor } = job;
  const standing = state === "waiting" ? "waits on a person" : `is ${state}`;
  const why = pausedFor ? ` ${PAUSED_BECAUSE[pausedFor]}` : "";
  const heading = `Job ${id} ${standing}: ${tasks.done} of ${count(sumOf(tasks), "task")} done.${why}`;
  const actions = AT_REST[state] ?? [];
  const card: Card = { kind: "report", heading, actions, channel, threadId: id, messageId, bounds: doubled(job) };
  return { key: `report ${messageId}`, card, isFinal: actions.length === 0 };
}

/** A job that is at a bound would pause again at once. A job whose time is up gets the usual time by itself. */
function doubled({ pausedFor, budgetUsd, costUsd, maxTokens, tokens, maxTasks }: Job): Card["bounds"] {
  if (pausedFor === "tasks") return { maxTasks: Math.min(2 * maxTasks, LIMITS.jobTasks) };
  const spent = costUsd ?? 0;
  return {
    ...(budgetUsd !== null && spent >= budgetUsd && { budgetUsd: Math.ceil(200 * spent) / 100 }),
    ...(maxTokens !== null && tokens >= maxTokens && { maxTokens: 2 * tokens }),
  };
}
