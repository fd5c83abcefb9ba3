import { sql } from "drizzle-orm";
import { fixed, isoTime } from "../database/queries.js";
import { participantView } from "../members/views.js";

// For the task in the row aliased `t`.

export const UNFINISHED = sql.raw("t.state in ('blocked', 'open', 'claimed')");

/** Read from its message each time, so that a retraction reaches it. */
export const TITLE = sql.raw(`(select rtrim(substring(left(ltrim(text, E' \\t\\r\\n'), 200) from E'^[^\\r\\n]*'))
  from messages where workspace_id = t.workspace_id and id = t.id)`);

/** Its dependencies, aliased `dependency`. */
export const DEPENDENCIES = sql.raw(`unnest(t.depends_on) needed, lateral (
  select id, state from tasks where workspace_id = t.workspace_id and id = needed offset 0) dependency`);

export const TASK_VIEW = fixed`jsonb_build_object('id', t.id, 'title', ${TITLE}, 'state', t.state,
  'channel', (select name from channels where workspace_id = t.workspace_id and id = t.channel_id),
  'author', ${participantView("t.author_id")}, 'assignee', ${participantView("t.assignee_id")},
  'reopenedBy', ${participantView("t.reopener_id")},
  'holder', ${participantView("t.holder_id")}, 'leaseEndsAt', ${isoTime("t.lease_ends_at")}, 'claim', t.claim,
  'attempts', t.attempts, 'dependsOn', t.depends_on,
  'blockedBy', array(select dependency.id from ${DEPENDENCIES} where dependency.state <> 'done'),
  'paths', t.paths, 'urgent', t.urgent, 'dueAt', ${isoTime("t.due_at")}, 'grantId', t.grant_id, 'resultId', t.result_id,
  'bundleId', t.bundle_id, 'createdAt', ${isoTime("t.created_at")}, 'changedAt', ${isoTime("t.changed_at")})`;
