import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { LIMITS } from "../../domain/limits.js";
import { Task, TaskState } from "../../domain/schemas/tasks.js";
import { Cause } from "../../domain/tasks/causes.js";
import { reasonOf } from "../../domain/tasks/reasons.js";
import { GIVEN_UP } from "../../domain/tasks/states.js";
import { mayRead } from "../channels/readable.js";
import { fixed, isoTime, Text } from "../database/queries.js";
import { participantView } from "../members/views.js";
import { IN_WAY } from "./held-paths.js";

// For the task in the row aliased `t`.

/** Written out, so that Postgres can match a partial index. */
export function stateIn(states: readonly TaskState[], alias = "t"): SQL {
  return sql.raw(`${alias}.state in ('${states.join("', '")}')`);
}

export function firstLineOf(messageId: string): SQL {
  return sql.raw(`(select rtrim(substring(left(ltrim(text, E' \\t\\r\\n'), 200) from E'^[^\\r\\n]*'))
    from messages where workspace_id = current_workspace() and id = ${messageId})`);
}

/** Read from its message each time, so that a retraction reaches it. */
export const TITLE = firstLineOf("coalesce(t.text_id, t.id)");

const COLUMNS = "id, state, channel_id, depends_on, after_all, plan_id, stage";

/** The tasks that are not done and that the one aliased `alias` comes after, by name or as part of its plan. */
export function holdingUp(alias: string): SQL {
  return sql.raw(`select named.* from unnest(${alias}.depends_on) needed, lateral (
      select ${COLUMNS} from tasks where workspace_id = t.workspace_id and id = needed and state <> 'done' offset 0) named
    union all select ${COLUMNS} from tasks
      where ${alias}.after_all and workspace_id = t.workspace_id and plan_id = ${alias}.plan_id and stage < ${alias}.stage
        and state <> 'done'`);
}

// Enough for any plan that a person writes, and a bound on a page of tasks in one long chain.
const TASKS_SEARCHED = 200;

function viewOf(isKnown: SQL): SQL {
  return sql`jsonb_build_object('id', t.id, 'title', ${TITLE}, 'state', t.state, 'cause', t.cause,
    'questionId', t.question_id, 'textId', coalesce(t.text_id, t.id),
    'channel', (select name from channels where workspace_id = t.workspace_id and id = t.channel_id),
    'author', ${participantView("t.author_id")}, 'assignee', ${participantView("t.assignee_id")},
    'reopenedBy', ${participantView("t.reopener_id")},
    'holder', ${participantView("t.holder_id")}, 'leaseEndsAt', ${isoTime("t.lease_ends_at")}, 'claim', t.claim,
    'attempts', t.attempts, 'afterAll', t.after_all,
    'dependsOn', array(select needed from unnest(t.depends_on) with ordinality given(needed, place)
      left join lateral (select channel_id from tasks where workspace_id = t.workspace_id and id = needed offset 0) dependency on true
      where ${isKnown} order by place),
    'blockedBy', array(select id from (${holdingUp("t")}) dependency where ${isKnown} limit ${sql.raw(`${LIMITS.taskDependencies}`)}),
    'stuckBehind', case when t.state = 'blocked' then (
      with recursive before as (
        select * from (${holdingUp("t")}) dependency where ${isKnown}
        union select dependency.* from before, lateral (${holdingUp("before")}) dependency
          where before.state = 'blocked' and ${isKnown})
      select json_build_object('id', id, 'state', state) from (select * from before limit ${sql.raw(`${TASKS_SEARCHED}`)}) near
      where ${stateIn(GIVEN_UP, "near")} limit 1) end,
    'inWay', ${IN_WAY},
    'paths', t.paths, 'urgent', t.urgent, 'dueAt', ${isoTime("t.due_at")}, 'grantId', t.grant_id, 'resultId', t.result_id,
    'bundleId', t.bundle_id, 'jobId', t.job_id, 'commit', t.commit, 'pendingCommit', t.pending_commit,
    'reverts', t.reverts_commit, 'createdAt', ${isoTime("t.created_at")}, 'changedAt', ${isoTime("t.changed_at")})`;
}

/** Whether the reader may know of the task aliased `dependency`. One in another channel is in a public one. */
export function isKnownTo(reader: Actor): SQL {
  return knowsAllPublic(reader) ? sql`true` : mayRead(reader, "dependency.channel_id");
}

const knowsAllPublic = ({ guestId, audienceId }: Actor): boolean => !guestId && !audienceId;
export const WHOLE_VIEW = fixed`${viewOf(sql`true`)}`;

export function taskView(reader: Actor): SQL {
  return knowsAllPublic(reader) ? WHOLE_VIEW : viewOf(isKnownTo(reader));
}

/** Parses what `taskView` gives. */
export const TaskView = Task.omit({ reason: true })
  .extend({
    cause: Cause.nullable(),
    stuckBehind: z.object({ id: Text, state: TaskState }).nullable(),
    inWay: z.object({ id: Text, holder: Text }).nullable(),
  })
  .transform(
    ({ cause, stuckBehind, inWay, ...task }): Task => ({
      ...task,
      reason: reasonOf({ ...task, cause, stuckBehind, inWay }),
    }),
  );
