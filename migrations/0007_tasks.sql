CREATE TABLE "grants" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "grants_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" text NOT NULL,
	"by_id" text NOT NULL,
	"to_id" text NOT NULL,
	"tasks" integer NOT NULL,
	"used" integer DEFAULT 0 NOT NULL,
	"loop_cap" integer,
	"ends_at" timestamp with time zone NOT NULL,
	CONSTRAINT "grants_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "question_shortlist" (
	"workspace_id" text NOT NULL,
	"position" bigint NOT NULL,
	"message_id" text NOT NULL,
	"thread_id" text NOT NULL,
	CONSTRAINT "question_shortlist_workspace_id_position_pk" PRIMARY KEY("workspace_id","position")
);
--> statement-breakpoint
CREATE TABLE "stops" (
	"workspace_id" text NOT NULL,
	"agent_id" text NOT NULL,
	"channel_id" text NOT NULL,
	"thread_id" text,
	"to_channel_id" text NOT NULL,
	"to_thread_id" text,
	"chain_id" text NOT NULL,
	"limit_kind" text NOT NULL,
	"allowed" integer NOT NULL,
	"raisable" boolean NOT NULL,
	"notice_key" text NOT NULL,
	"unsent" text[] NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tasks" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "tasks_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" text NOT NULL,
	"author_id" text NOT NULL,
	"state" text NOT NULL,
	"assignee_id" text,
	"holder_id" text,
	"lease_ends_at" timestamp with time zone,
	"lease_seconds" double precision,
	"claim" integer DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"depends_on" text[] NOT NULL,
	"paths" text[] NOT NULL,
	"urgent" boolean NOT NULL,
	"due_at" timestamp with time zone,
	"overdue_told" boolean DEFAULT false NOT NULL,
	"grant_id" text,
	"wanted" boolean NOT NULL,
	"loop_cap" integer,
	"agent_messages" integer DEFAULT 0 NOT NULL,
	"result_id" text,
	"bundle_id" text,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"changed_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "tasks_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "thread_leases" (
	"workspace_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"thread_id" text NOT NULL,
	"runner" text NOT NULL,
	"ends_at" timestamp with time zone NOT NULL,
	CONSTRAINT "thread_leases_workspace_id_participant_id_thread_id_pk" PRIMARY KEY("workspace_id","participant_id","thread_id")
);
--> statement-breakpoint
DROP INDEX "messages_asking";--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "only_ids" text[];--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "outsider_ids" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "in_task" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "approval" jsonb;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "verdict" text;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "verdict_on" text;--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "help_count" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "status" text;--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "description" text;--> statement-breakpoint
ALTER TABLE "grants" ADD CONSTRAINT "grants_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "question_shortlist" ADD CONSTRAINT "question_shortlist_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "stops" ADD CONSTRAINT "stops_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "thread_leases" ADD CONSTRAINT "thread_leases_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "grants_running" ON "grants" USING btree ("workspace_id","ends_at");--> statement-breakpoint
CREATE INDEX "question_shortlist_in_thread" ON "question_shortlist" USING btree ("workspace_id","thread_id");--> statement-breakpoint
CREATE UNIQUE INDEX "stops_once" ON "stops" USING btree ("workspace_id","agent_id",coalesce(thread_id, ''),coalesce(to_thread_id, to_channel_id));--> statement-breakpoint
CREATE INDEX "tasks_in_order" ON "tasks" USING btree ("workspace_id","position");--> statement-breakpoint
CREATE INDEX "tasks_by_state" ON "tasks" USING btree ("workspace_id","state","position");--> statement-breakpoint
CREATE INDEX "tasks_ended" ON "tasks" USING btree ("workspace_id","changed_at") WHERE state in ('done', 'cancelled');--> statement-breakpoint
CREATE INDEX "tasks_held" ON "tasks" USING btree ("workspace_id","holder_id") WHERE state = 'claimed';--> statement-breakpoint
CREATE INDEX "tasks_open" ON "tasks" USING btree ("workspace_id","assignee_id","urgent" DESC NULLS FIRST,"due_at","position") WHERE state = 'open';--> statement-breakpoint
CREATE INDEX "tasks_due" ON "tasks" USING btree ("due_at") WHERE not overdue_told and due_at is not null and state in ('blocked', 'open', 'claimed');--> statement-breakpoint
CREATE INDEX "messages_askers" ON "messages" USING btree ("workspace_id","thread_id","author_id") WHERE awaiting_reply;--> statement-breakpoint
CREATE INDEX "messages_by_agent" ON "messages" USING btree ("workspace_id","author_id","channel_id","created_at") WHERE from_agent;--> statement-breakpoint
CREATE INDEX "notices_of_stop" ON "notices" USING btree ("workspace_id","key") WHERE reason = 'loop_cap';--> statement-breakpoint
CALL isolate('tasks');
CALL isolate('grants');
CALL isolate('stops');
CALL isolate('question_shortlist');
CALL isolate('thread_leases');
--> statement-breakpoint

-- Whether the later message m of a thread answers its question q.
CREATE FUNCTION answers(m messages, q messages) RETURNS boolean LANGUAGE sql STABLE
RETURN m.retracted_at IS NULL AND NOT m.awaiting_reply AND m.author_id <> q.author_id AND CASE
  -- A verdict settles the approval that it is on, and nothing else does.
  WHEN q.approval IS NOT NULL OR m.verdict IS NOT NULL THEN m.verdict_on IS NOT DISTINCT FROM q.id
  -- Any person may answer for agents, but nobody for a person.
  ELSE (q.mention_ids = '{}' OR m.author_id = ANY (q.mention_ids) OR (NOT m.from_agent AND NOT EXISTS (
      SELECT FROM participants
      WHERE workspace_id = q.workspace_id AND id = ANY (q.mention_ids) AND kind = 'person' AND removed_at IS NULL)))
    -- A reply that mentions some of the thread's askers is for them alone.
    AND (m.mention_ids = '{}' OR q.author_id = ANY (m.mention_ids) OR NOT EXISTS (
      SELECT FROM messages asked
      WHERE asked.workspace_id = m.workspace_id AND asked.thread_id = m.thread_id AND asked.awaiting_reply
        AND asked.author_id = ANY (m.mention_ids) AND asked.seq < m.seq))
END;
--> statement-breakpoint
INSERT INTO question_shortlist (workspace_id, position, message_id, thread_id)
SELECT workspace_id, position, id, thread_id FROM messages q
WHERE awaiting_reply AND retracted_at IS NULL AND (
  SELECT 1 FROM messages m
  WHERE m.workspace_id = q.workspace_id AND m.thread_id = q.thread_id AND m.seq > q.seq AND answers(m, q) LIMIT 1) IS NULL;
--> statement-breakpoint

CREATE FUNCTION workspaces_with_late_tasks() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id FROM tasks WHERE state = 'claimed' AND lease_ends_at <= now()
  UNION SELECT workspace_id FROM tasks WHERE NOT overdue_told AND due_at <= now() AND state IN ('blocked', 'open', 'claimed')
$$;
REVOKE EXECUTE ON FUNCTION workspaces_with_late_tasks FROM PUBLIC;
GRANT EXECUTE ON FUNCTION workspaces_with_late_tasks TO constellation_runtime;
--> statement-breakpoint

-- A stop was known only by its notices. Each that is still pending, and that no person has ended, becomes a row.
INSERT INTO stops (workspace_id, agent_id, channel_id, thread_id, to_channel_id, to_thread_id, chain_id, limit_kind, allowed,
  raisable, notice_key, unsent, created_at)
SELECT n.workspace_id, agent.id, n.channel_id, n.thread_id, n.channel_id, n.thread_id,
  CASE WHEN n.agent_id IS NULL THEN split_part(n.key, ' ', 2) ELSE '' END,
  n.facts->>'limit', (n.facts->'allowed')::int, true, n.key, '{}', e.created_at
FROM notices n
JOIN inbox_entries e ON e.workspace_id = n.workspace_id AND e.item_id = n.id AND e.acked_at IS NULL
JOIN workspaces w ON w.workspace_id = n.workspace_id,
LATERAL (
  -- A chain's notice has only the agent's name of the time. If that has changed, another agent of the chain stands in.
  SELECT id FROM participants p
  WHERE workspace_id = n.workspace_id AND kind = 'agent' AND removed_at IS NULL AND coalesce(id = n.agent_id, name = n.facts->>'agent' OR id IN (
    SELECT author_id FROM messages WHERE workspace_id = n.workspace_id AND chain_id = split_part(n.key, ' ', 2) AND from_agent))
  ORDER BY name = n.facts->>'agent' DESC, id LIMIT 1) agent
WHERE n.reason = 'loop_cap' AND NOT CASE WHEN n.agent_id IS NULL
  THEN w.loop_cap > (n.facts->'allowed')::bigint OR EXISTS (
    SELECT FROM messages WHERE workspace_id = n.workspace_id AND thread_id = n.thread_id AND NOT from_agent AND created_at > e.created_at)
  ELSE w.unattended_limit > (n.facts->'allowed')::bigint OR EXISTS (
    SELECT FROM participants owner JOIN messages m ON m.workspace_id = owner.workspace_id AND m.position = owner.last_wrote
    WHERE owner.workspace_id = n.workspace_id AND owner.id = n.recipient_id AND m.created_at > e.created_at
  ) OR EXISTS (
    SELECT FROM inbox_entries
    WHERE workspace_id = n.workspace_id AND recipient_id = n.agent_id AND addressed AND NOT from_agent AND kind = 'message'
      AND created_at > e.created_at)
  END
ON CONFLICT DO NOTHING;
--> statement-breakpoint
ALTER TABLE "notices" DROP COLUMN "agent_id";
--> statement-breakpoint

-- @all now mentions a channel's members. Whoever has that name gets a number, and they and their owner a notice.
WITH renamed AS (
  UPDATE participants p SET name = (
    SELECT 'all-' || number FROM generate_series(2, 2 + (SELECT count(*) FROM participants WHERE workspace_id = p.workspace_id)) number
    WHERE NOT EXISTS (SELECT FROM participants WHERE workspace_id = p.workspace_id AND name = 'all-' || number AND removed_at IS NULL)
    ORDER BY number LIMIT 1)
  WHERE name = 'all' AND removed_at IS NULL
  RETURNING workspace_id, id, owner_id, hosted, name
), told AS (
  INSERT INTO notices (workspace_id, id, recipient_id, key, reason, facts)
  SELECT workspace_id, left(md5(gen_random_uuid()::text), 12), reader, 'renamed ' || id, 'renamed',
    jsonb_build_object('was', 'all', 'name', name)
  FROM renamed, unnest(ARRAY[CASE WHEN NOT hosted THEN id END, owner_id]) reader WHERE reader IS NOT NULL
  RETURNING workspace_id, recipient_id, id
)
INSERT INTO inbox_entries (workspace_id, recipient_id, kind, item_id, addressed)
SELECT workspace_id, recipient_id, 'notice', id, true FROM told;
