import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { TaskState } from "../../domain/schemas/tasks.js";
import { KEPT_DAYS } from "../../domain/slack/cards.js";
import type { Link } from "../../domain/slack/records.js";
import { isReadable, mayRead } from "../channels/readable.js";
import { Flag, list, type Statement, Text, Texts, type Tx } from "../database/queries.js";
import { TITLE } from "../tasks/views.js";

export function listPublicChannelNames(tx: Tx, reader: Actor): Statement<string[]> {
  return tx.all(
    Text,
    sql`select c.name from channels c where c.workspace_id = ${tx.workspaceId} and c.kind = 'public' and ${isReadable(reader)}`,
  );
}

const LatestReport = z.object({ jobId: Text, messageId: Text });

/** Of the reader's jobs, but for those that ended before the link, and the reports whose cards are settled. */
export function listLatestReports(tx: Tx, reader: Actor, link: Link): Statement<z.infer<typeof LatestReport>[]> {
  return tx.all(
    LatestReport,
    sql`select j.id as "jobId", latest as "messageId"
      from jobs j, lateral (select j.report_ids[cardinality(j.report_ids)] as latest) last
      where j.workspace_id = ${tx.workspaceId} and j.author_id = ${reader.id} and latest is not null
        and ${mayRead(reader, "j.channel_id")}
        and coalesce(j.ended_at >= greatest(${link.linkedAt}, now() - interval '1 day' * ${KEPT_DAYS}), true)
        and not exists (select from slack_cards
          where workspace_id = j.workspace_id and link_id = ${link.id} and key = 'report ' || latest and settled_at is not null)
      order by j.position`,
  );
}

/** Those of these messages that are a job's report. */
export function listReportsAmong(tx: Tx, messageIds: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select m.id from messages m join jobs j on j.workspace_id = m.workspace_id and j.id = m.thread_id
      where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(messageIds)}) and m.id = any(j.report_ids)`,
  );
}

const Titled = z.object({
  id: Text,
  textId: Text,
  title: Text,
  isRetracted: Flag,
  state: TaskState,
  jobId: Text.nullable(),
});

export function listTitles(tx: Tx, reader: Actor, taskIds: string[]): Statement<z.infer<typeof Titled>[]> {
  return tx.all(
    Titled,
    sql`select t.id, m.id as "textId", ${TITLE} as title, m.retracted_at is not null as "isRetracted", t.state, t.job_id as "jobId"
      from tasks t join messages m on m.workspace_id = t.workspace_id and m.id = coalesce(t.text_id, t.id)
      where t.workspace_id = ${tx.workspaceId} and t.id = any(${list(taskIds)}) and ${mayRead(reader, "t.channel_id")}`,
  );
}

const Repeated = z.object({ id: Text, repeatedIds: Texts, anyRetracted: Flag });

/** What the server writes in a job's own thread, such as a report or a plan, repeats the titles of the job's tasks. */
export function listRepeated(tx: Tx, messageIds: string[]): Statement<z.infer<typeof Repeated>[]> {
  return tx.all(
    Repeated,
    sql`select m.id, array_agg(source.id) as "repeatedIds", bool_or(source.retracted_at is not null) as "anyRetracted"
      from messages m
      join jobs j on j.workspace_id = m.workspace_id and j.id = m.thread_id and j.agent_id = m.author_id
      join tasks t on t.workspace_id = j.workspace_id and t.job_id = j.id
      join messages source on source.workspace_id = t.workspace_id and source.id in (t.id, t.text_id)
      where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(messageIds)})
        and source.position < m.position and coalesce(source.retracted_at > m.created_at, true)
      group by m.id`,
  );
}
