CREATE TABLE "jobs" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "jobs_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" text NOT NULL,
	"author_id" text NOT NULL,
	"agent_id" text NOT NULL,
	"allowed_ids" text[] NOT NULL,
	"settings" jsonb NOT NULL,
	"approve_plan" boolean NOT NULL,
	"last_plan_id" text,
	"preamble_id" text,
	"head" text NOT NULL,
	"deleted" text[] DEFAULT '{}' NOT NULL,
	"ends_at" timestamp with time zone NOT NULL,
	"budget_usd" double precision,
	"max_tokens" bigint,
	"max_tasks" integer NOT NULL,
	"cost_usd" double precision,
	"tokens" bigint DEFAULT 0 NOT NULL,
	"checks" integer DEFAULT 0 NOT NULL,
	"flaky_checks" integer DEFAULT 0 NOT NULL,
	"rounds" integer DEFAULT 0 NOT NULL,
	"workers" integer DEFAULT 0 NOT NULL,
	"pause" jsonb,
	"ending" jsonb,
	"announced" text DEFAULT '' NOT NULL,
	"version" integer DEFAULT 0 NOT NULL,
	"lander" text,
	"lander_until" timestamp with time zone,
	"runner_seen_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp with time zone,
	CONSTRAINT "jobs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
DROP INDEX "tasks_due";--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "job_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "cause" jsonb;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "question_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "needs_approval" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "text_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "listens_to" text[];--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "told_seq" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "refusal" jsonb;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "said" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "runs" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "role" text DEFAULT 'work' NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "job_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "plan_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "stage" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "after_all" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "preamble_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "commit" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "pending_commit" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "reverts_id" text;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "reverts_commit" text;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "jobs_in_order" ON "jobs" USING btree ("workspace_id","position");--> statement-breakpoint
CREATE INDEX "tasks_of_job" ON "tasks" USING btree ("workspace_id","job_id","state","position") WHERE job_id is not null;--> statement-breakpoint
CREATE INDEX "tasks_of_plan" ON "tasks" USING btree ("workspace_id","plan_id","stage") WHERE plan_id is not null and state <> 'done';--> statement-breakpoint
CREATE INDEX "tasks_due" ON "tasks" USING btree ("due_at") WHERE not overdue_told and due_at is not null and state in ('blocked', 'open', 'claimed', 'waiting', 'landing');--> statement-breakpoint
CALL isolate('jobs');--> statement-breakpoint

-- Nobody knows what the holders of today's tasks have been given, so only later replies hold their work up.
UPDATE tasks t SET told_seq = c.last_seq FROM channels c
WHERE t.state = 'claimed' AND c.workspace_id = t.workspace_id AND c.id = t.channel_id;--> statement-breakpoint

CREATE OR REPLACE FUNCTION workspaces_with_late_tasks() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id FROM tasks WHERE state = 'claimed' AND lease_ends_at <= now()
  UNION SELECT workspace_id FROM tasks
    WHERE NOT overdue_told AND due_at <= now() AND state IN ('blocked', 'open', 'claimed', 'waiting', 'landing')
$$;--> statement-breakpoint

-- Whether the later message m of a thread answers its question q.
CREATE OR REPLACE FUNCTION answers(m messages, q messages) RETURNS boolean LANGUAGE sql STABLE
RETURN m.retracted_at IS NULL AND NOT m.awaiting_reply AND CASE
  -- A verdict settles the approval that it is on, and nothing else does. A person's task may wait for their own.
  WHEN q.approval IS NOT NULL OR m.verdict IS NOT NULL THEN m.verdict_on IS NOT DISTINCT FROM q.id
  WHEN m.author_id = q.author_id OR q.seq > m.answers_through OR m.reply_to <> q.id THEN false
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
