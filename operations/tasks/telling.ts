import type { Principal } from "../../domain/actor.js";
import { groupBy } from "../../domain/group-by.js";
import { ingest } from "../../domain/ingest.js";
import type { NoticeFacts } from "../../domain/schemas/notices.js";
import type { Trouble } from "../../domain/schemas/tasks.js";
import { isWorthTelling } from "../../domain/tasks/broken-tool.js";
import type { Tx } from "../../store/database/queries.js";
import { findReaders } from "../../store/inbox/notices.js";
import { findJobAuthorId } from "../../store/jobs/jobs.js";
import { findParticipant } from "../../store/members/participants.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { listDependants } from "../../store/tasks/states.js";
import { filterReaders, listOrphanedQuestions, putQuestionsTo } from "../../store/tasks/threads.js";
import { handOver } from "../inbox/hand-over.js";
import { postNotice, withdrawNotice } from "../inbox/notices.js";

// Who hears of what happens to a task.

const OUTPUT_CHARACTERS = 2000;

/** A notice that names a task of another channel goes only to those who may read that one too. */
export async function tell(
  tx: Tx,
  { id, channelId }: TaskRow,
  ids: (string | null)[],
  facts: NoticeFacts,
  named?: TaskRow,
): Promise<void> {
  const readers = await findReaders(
    tx,
    ids.flatMap((one) => one ?? []),
  );
  const isElsewhere = named && named.channelId !== channelId;
  for (const recipientId of isElsewhere ? await filterReaders(tx, readers, named.channelId) : readers)
    postNotice(tx, { recipientId, facts, channelId, threadId: id });
}

/** Whom a task is done for: its job's author, or its own. */
async function clientOf(tx: Tx, { jobId, authorId }: TaskRow): Promise<string> {
  return jobId ? findJobAuthorId(tx, jobId) : authorId;
}

export async function reportFailure(tx: Tx, task: TaskRow): Promise<void> {
  const client = await findParticipant(tx, "server", await clientOf(tx, task));
  if (client) await tell(tx, task, [client.id, client.ownerId], { reason: "task_failed", taskId: task.id });
}

export async function reportCancelled(tx: Tx, by: Principal, was: TaskRow): Promise<void> {
  const concerned = [await clientOf(tx, was), was.holderId ?? (was.state === "open" ? was.assigneeId : null)];
  const others = concerned.filter((id) => id !== by.id);
  await tell(tx, was, others, { reason: "task_cancelled", taskId: was.id, by: by.name });
}

export async function reportStranded(tx: Tx, dependency: TaskRow): Promise<void> {
  const state = dependency.state === "failed" ? "failed" : "cancelled";
  for (const [task, count] of byAuthor(await listDependants(tx, dependency, ["blocked"]))) {
    const facts = { reason: "task_stranded", taskId: task.id, count, dependencyId: dependency.id, state } as const;
    await tell(tx, task, [await clientOf(tx, task)], facts, dependency);
  }
}

/** Those who are building on its result keep their claims, and judge for themselves. */
export async function reportReopened(tx: Tx, dependency: TaskRow): Promise<void> {
  for (const task of await listDependants(tx, dependency, ["claimed"])) {
    const facts = { reason: "dependency_reopened", taskId: task.id, dependencyId: dependency.id } as const;
    await tell(tx, task, [task.holderId, await clientOf(tx, task)], facts, dependency);
  }
}

export async function reportUnassigned(tx: Tx, tasks: TaskRow[]): Promise<void> {
  for (const [task, count] of byAuthor(tasks))
    await tell(tx, task, [task.authorId], { reason: "task_unassigned", taskId: task.id, count });
}

/** Puts what a task waits on to the person behind it, if nobody else is left to answer. */
export async function findAnswerers(tx: Tx, among: Parameters<typeof listOrphanedQuestions>[1]): Promise<void> {
  if (Object.values(among).flat().length === 0) return;
  const heirs = (await listOrphanedQuestions(tx, among)).flatMap(({ personIds: [recipientId], ...question }) =>
    recipientId ? { ...question, recipientId } : [],
  );
  if (heirs.length === 0) return;
  await putQuestionsTo(tx, heirs);
  for (const heir of heirs) handOver(tx, { ...heir, pending: true });
}

/** One notice for an agent, or for all of an owner's workers on a job. */
export const brokenKey = (agentOrJobId: string): string => `the tool of ${agentOrJobId} is broken`;

export function brokenToolFacts({ name }: Principal, { text, retryAt }: Trouble): NoticeFacts {
  const output = ingest(text, "trouble").text.slice(-OUTPUT_CHARACTERS).toWellFormed();
  return { reason: "tool_broken", agent: name, output, retryAt };
}

export function reportBrokenTool(tx: Tx, task: TaskRow, worker: Principal, trouble: Trouble): void {
  if (!isWorthTelling(trouble, Date.now())) return;
  postNotice(tx, {
    recipientId: worker.ownerId ?? worker.id,
    key: brokenKey(task.jobId ?? worker.id),
    facts: brokenToolFacts(worker, trouble),
    channelId: task.channelId,
    threadId: task.id,
  });
}

export function reportWorkingTool(tx: Tx, task: TaskRow, worker: Pick<Principal, "id" | "ownerId">): void {
  withdrawNotice(tx, { recipientId: worker.ownerId ?? worker.id, key: brokenKey(task.jobId ?? worker.id) });
}

/** For one notice to each author in each channel: the first of their tasks there, and how many they are. */
function byAuthor(tasks: TaskRow[]): [first: TaskRow, count: number][] {
  const groups = groupBy(tasks, ({ jobId, authorId, channelId }) => jobId ?? `${authorId} ${channelId}`);
  return [...groups.values()].flatMap(([first, ...rest]) => (first ? [[first, rest.length + 1]] : []));
}
