import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, Principal } from "../../domain/actor.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Job, PauseCause } from "../../domain/schemas/jobs.js";
import { Message } from "../../domain/schemas/messages.js";
import { JobBoard } from "../../domain/schemas/runners.js";
import { TaskState } from "../../domain/schemas/tasks.js";
import { countsOf } from "../../domain/tasks/states.js";
import { mayRead, readableChannelIds } from "../channels/readable.js";
import { NEWEST, readPage } from "../database/paging.js";
import { Flag, fixed, Int, isoTime, list, type Statement, Text, Texts, type Tx, when } from "../database/queries.js";
import { PRINCIPAL } from "../members/participants.js";
import { nameOf, namesOf, participantView } from "../members/views.js";
import { MESSAGE_VIEW } from "../messages/views.js";
import { msUntil } from "../tasks/leases.js";
import { TITLE } from "../tasks/views.js";

export const JobSettings = Job.pick({
  branch: true,
  base: true,
  remote: true,
  check: true,
  setup: true,
  doneWhen: true,
  copy: true,
  protect: true,
  review: true,
  timeoutSeconds: true,
});
export type JobSettings = z.infer<typeof JobSettings>;

/** All that is stored of a job, and what its state follows from. */
export const JobRow = Job.omit({ state: true, reason: true, pausedFor: true }).extend({
  channelId: Text,
  authorId: Text,
  agent: Principal,
  allowedIds: Texts,
  approvePlan: Flag,
  preambleId: Text.nullable(),
  tasks: z.partialRecord(TaskState, Int).transform(countsOf),
  planState: TaskState,
  pause: z.object({ cause: PauseCause, by: Text.optional() }).nullable(),
  ending: z.object({ state: z.enum(["done", "cancelled"]), by: Text.nullable() }).nullable(),
  deadlineMs: z.number(),
  isPastDeadline: Flag,
  rounds: Int,
  announced: Text,
  reportIds: Texts,
  version: Int,
  /** The runner whose landing lease is running. */
  lander: Text.nullable(),
  hasRunner: Flag,
});
export type JobRow = z.infer<typeof JobRow>;

const JOB_ROW = fixed`j.settings || jsonb_build_object('id', j.id, 'channelId', j.channel_id, 'authorId', j.author_id,
  'goal', (select text from messages where workspace_id = j.workspace_id and id = j.id),
  'channel', (select name from channels where workspace_id = j.workspace_id and id = j.channel_id),
  'author', ${participantView("j.author_id")},
  'agent', (select to_json(agent) from (select ${PRINCIPAL} from participants p where p.workspace_id = j.workspace_id and p.id = j.agent_id) agent),
  'allowedIds', j.allowed_ids, 'allowed', ${namesOf("j.allowed_ids")}, 'approvePlan', j.approve_plan, 'preambleId', j.preamble_id,
  'head', j.head, 'endsAt', ${isoTime("j.ends_at")}, 'deadlineMs', ${msUntil("j.ends_at")},
  'isPastDeadline', j.ends_at <= clock_timestamp(), 'budgetUsd', j.budget_usd, 'maxTokens', j.max_tokens, 'maxTasks', j.max_tasks,
  'costUsd', round(j.cost_usd::numeric, 6), 'tokens', j.tokens, 'checks', j.checks, 'flakyChecks', j.flaky_checks, 'rounds', j.rounds,
  'runsWithoutCost', (select count(*) from runs where workspace_id = j.workspace_id and job_id = j.id and cost_usd is null),
  'tasks', (select coalesce(json_object_agg(state, count), '{}') from (
    select state, count(*) from tasks where workspace_id = j.workspace_id and job_id = j.id and id <> j.id group by state) counted),
  'planState', (select state from tasks where workspace_id = j.workspace_id and id = j.id),
  'pause', j.pause, 'ending', j.ending, 'announced', j.announced, 'reportIds', j.report_ids, 'version', j.version,
  'lander', case when j.lander_until > clock_timestamp() then j.lander end,
  'hasRunner', coalesce(j.lander_until > clock_timestamp(), false), 'runnerSeenAt', ${isoTime("j.runner_seen_at")},
  'createdAt', ${isoTime("j.created_at")}, 'endedAt', ${isoTime("j.ended_at")})`;

export function findJob(tx: Tx, reader: Actor | "server", id: string): Statement<JobRow | undefined> {
  return tx.first(
    JobRow,
    sql`select ${JOB_ROW} from jobs j where j.workspace_id = ${tx.workspaceId} and j.id = ${id}
      ${reader === "server" ? sql`` : sql`and ${mayRead(reader, "j.channel_id")}`}`,
  );
}

function readable(tx: Tx, reader: Actor, channelId: string | undefined): SQL {
  return sql`from jobs j where j.workspace_id = ${tx.workspaceId} and j.channel_id = any(${readableChannelIds(reader)})
    ${when(channelId, sql`and j.channel_id = ${channelId}`)}`;
}

/** Newest first. */
export function listJobs(
  tx: Tx,
  reader: Actor,
  { cursor = NEWEST, limit }: PageQuery,
  channelId?: string,
): Statement<Page<JobRow>> {
  const query = sql`select j.position, ${JOB_ROW} as item ${readable(tx, reader, channelId)} and j.position < ${cursor}
    order by j.position desc limit ${limit + 1}`;
  return readPage(tx, JobRow, limit, query);
}

/** Those that have not ended, then those that ended since that time; the newest first in each. */
export function listJobsSince(
  tx: Tx,
  reader: Actor,
  since: string,
  limit: number,
  channelId?: string,
): Statement<JobRow[]> {
  return tx.all(
    JobRow,
    sql`select ${JOB_ROW} from (
        select j.* ${readable(tx, reader, channelId)} and coalesce(j.ended_at >= ${since}, true)
        order by j.ended_at is null desc, j.position desc limit ${limit}) j
      order by j.ended_at is null desc, j.position desc`,
  );
}

const Lanes = JobBoard.pick({ held: true, queue: true });

export function readLanes(tx: Tx, jobId: string): Statement<z.infer<typeof Lanes>> {
  const inJob = sql`from tasks t where t.workspace_id = ${tx.workspaceId} and t.job_id = ${jobId}`;
  return tx.one(
    Lanes,
    sql`select
      array(select json_build_object('taskId', t.id, 'title', ${TITLE}, 'agent', ${nameOf("t.holder_id")}, 'claim', t.claim,
        'since', ${isoTime("t.changed_at")}) ${inJob} and t.state = 'claimed' order by t.position) as held,
      array(select json_build_object('taskId', t.id, 'title', ${TITLE}, 'commit', t.pending_commit,
        'queuedAt', ${isoTime("t.changed_at")}) ${inJob} and t.state = 'landing' order by t.changed_at, t.position) as queue`,
  );
}

export function readDeleted(tx: Tx, jobId: string): Statement<string[]> {
  return tx.one(Texts, sql`select deleted from jobs where workspace_id = ${tx.workspaceId} and id = ${jobId}`);
}

const Vetted = z.object({ message: Message, isAllowed: Flag });
export type Vetted = z.infer<typeof Vetted>;

/**
 * The messages with these ids and the latest of this thread, in order. Each says whether its author, or the author's
 * owner, is one of `allowedIds`.
 */
export function readVetted(
  tx: Tx,
  threadId: string,
  ids: string[],
  latest: number,
  allowedIds: string[],
): Statement<Vetted[]> {
  return tx.all(
    Vetted,
    sql`select ${MESSAGE_VIEW} as message, (select array[id, owner_id] && ${list(allowedIds)}::text[]
        from participants where workspace_id = m.workspace_id and id = m.author_id) as "isAllowed"
      from messages m where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(ids)}::text[] || array(
        select id from messages where workspace_id = ${tx.workspaceId} and thread_id = ${threadId} order by seq desc limit ${latest}))
      order by m.position`,
  );
}

/** The latest tasks that one which comes after all of its plan has waited for. */
export function listEarlierInPlan(tx: Tx, taskId: string, limit: number): Statement<string[]> {
  return tx.all(
    Text,
    sql`select earlier.id from tasks t join tasks earlier
        on earlier.workspace_id = t.workspace_id and earlier.job_id = t.job_id and earlier.plan_id = t.plan_id and earlier.stage < t.stage
      where t.workspace_id = ${tx.workspaceId} and t.id = ${taskId} order by earlier.position desc limit ${limit}`,
  );
}

/** The task that is to undo this one, unless that was cancelled or is done. */
export function findPendingRevert(tx: Tx, jobId: string, taskId: string): Statement<string | undefined> {
  return tx.first(
    Text,
    sql`select id from tasks where workspace_id = ${tx.workspaceId} and job_id = ${jobId} and reverts_id = ${taskId}
      and state not in ('done', 'cancelled')`,
  );
}
