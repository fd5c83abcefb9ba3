ALTER TABLE "messages" ADD COLUMN "reply_to" text;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "answers_through" bigint;--> statement-breakpoint

-- Whether the later message m of a thread answers its question q.
CREATE OR REPLACE FUNCTION answers(m messages, q messages) RETURNS boolean LANGUAGE sql STABLE
RETURN m.retracted_at IS NULL AND NOT m.awaiting_reply AND m.author_id <> q.author_id AND CASE
  -- A verdict settles the approval that it is on, and nothing else does.
  WHEN q.approval IS NOT NULL OR m.verdict IS NOT NULL THEN m.verdict_on IS NOT DISTINCT FROM q.id
  WHEN q.seq > m.answers_through OR m.reply_to <> q.id THEN false
  -- Any person may answer for agents, but nobody for a person.
  ELSE (q.mention_ids = '{}' OR m.author_id = ANY (q.mention_ids) OR (NOT m.from_agent AND NOT EXISTS (
      SELECT FROM participants
      WHERE workspace_id = q.workspace_id AND id = ANY (q.mention_ids) AND kind = 'person' AND removed_at IS NULL)))
    -- A plain reply that mentions some of the thread's askers is for them alone.
    AND (m.reply_to IS NOT NULL OR m.mention_ids = '{}' OR q.author_id = ANY (m.mention_ids) OR NOT EXISTS (
      SELECT FROM messages asked
      WHERE asked.workspace_id = m.workspace_id AND asked.thread_id = m.thread_id AND asked.awaiting_reply
        AND asked.author_id = ANY (m.mention_ids) AND asked.seq < m.seq))
END;
