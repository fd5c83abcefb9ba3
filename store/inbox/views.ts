import { sql } from "drizzle-orm";
import { LIMITS } from "../../domain/limits.js";
import { withText } from "../../domain/notices.js";
import { Entry } from "../../domain/schemas/inbox.js";
import { UnwordedNotice } from "../../domain/schemas/notices.js";
import { fixed, isoTime } from "../database/queries.js";
import { MESSAGE_VIEW } from "../messages/views.js";

/** Ends a query for the entries aliased `e` that are to be counted, so that no count costs more as an inbox fills. */
export const COUNTED = sql.raw(`order by e.id limit ${LIMITS.pendingCounted}`);

/** The inbox entry in the row aliased `e`. A notice quotes its message on reading, so a retraction reaches it too. */
export const ENTRY_VIEW = fixed`json_strip_nulls(json_build_object(
  'id', e.id::text, 'kind', e.kind, 'mentioned', e.mentioned, 'addressed', e.addressed,
  'createdAt', ${isoTime("e.created_at")},
  'message', case when e.kind = 'message' then
    (select ${MESSAGE_VIEW} from messages m where m.workspace_id = e.workspace_id and m.id = e.item_id) end,
  'notice', case when e.kind = 'notice' then
    (select n.facts || jsonb_build_object('reason', n.reason, 'threadId', n.thread_id, 'messageId', n.message_id,
       'channel', (select name from channels where workspace_id = n.workspace_id and id = n.channel_id),
       'excerpt', (select left(m.text, 300) || case when length(m.text) > 300 then '…' else '' end
         from messages m where n.reason = 'urgent' and m.workspace_id = n.workspace_id and m.id = n.message_id))
       || coalesce((select jsonb_build_object(case when n.facts ? 'agent' then 'agent' else 'participant' end, name)
         from participants where workspace_id = n.workspace_id and id = n.facts->>'namedId'), '{}')
     from notices n where n.workspace_id = e.workspace_id and n.id = e.item_id) end))`;

/** Parses what `ENTRY_VIEW` gives. */
export const EntryRow = Entry.extend({ notice: UnwordedNotice.transform(withText).optional() });
