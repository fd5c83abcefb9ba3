import { fixed, isoTime } from "../database/queries.js";
import { namesOf, participantView } from "../members/views.js";

/** The message in the row aliased `m`, as the API gives it. */
export const MESSAGE_VIEW = fixed`(select json_strip_nulls(json_build_object(
    'id', m.id, 'threadId', m.thread_id, 'seq', m.seq, 'text', m.text, 'author', ${participantView("m.author_id")},
    'channel', home.name, 'private', nullif(home.kind <> 'public', false),
    'direct', case when home.kind = 'direct' then ${namesOf("home.direct_ids")} end,
    'awaitingReply', m.awaiting_reply, 'urgent', m.urgent, 'hop', m.hop, 'peopleOnly', m.people_only,
    'mentions', ${namesOf("m.mention_ids")}, 'bundleId', m.bundle_id,
    'taskId', case when m.in_task then m.thread_id end, 'approval', m.approval,
    'verdict', case when m.retracted_at is null then m.verdict end,
    'verdictOn', case when m.retracted_at is null then m.verdict_on end,
    'replyTo', m.reply_to, 'answersThrough', m.answers_through, 'via', m.via,
    'createdAt', ${isoTime("m.created_at")}, 'retractedAt', ${isoTime("m.retracted_at")}))
  from channels home where home.workspace_id = m.workspace_id and home.id = m.channel_id)`;
