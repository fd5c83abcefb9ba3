CREATE TABLE "run_logs" (
	"workspace_id" text NOT NULL,
	"run_id" text NOT NULL,
	"starts_at" bigint NOT NULL,
	"ends_at" bigint NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "run_logs_workspace_id_run_id_ends_at_pk" PRIMARY KEY("workspace_id","run_id","ends_at")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "runs_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"task_id" text NOT NULL,
	"claim" integer NOT NULL,
	"job_id" text,
	"channel_id" text NOT NULL,
	"agent_id" text NOT NULL,
	"recorder_id" text NOT NULL,
	"start_key" text,
	"role" text NOT NULL,
	"tool" text,
	"started_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"seen_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"ended_at" timestamp with time zone,
	"outcome" text,
	"budget_usd" double precision,
	"cost_usd" double precision,
	"input_tokens" bigint,
	"output_tokens" bigint,
	"refused" text[] DEFAULT '{}' NOT NULL,
	"log_offset" bigint DEFAULT 0 NOT NULL,
	"log_bytes" bigint DEFAULT 0 NOT NULL,
	"log_erased" boolean DEFAULT false NOT NULL,
	CONSTRAINT "runs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "run_logs" ADD CONSTRAINT "run_logs_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_task" FOREIGN KEY ("workspace_id","task_id") REFERENCES "public"."tasks"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "runs_in_order" ON "runs" USING btree ("workspace_id","position");--> statement-breakpoint
CREATE INDEX "runs_of_task" ON "runs" USING btree ("workspace_id","task_id","position");--> statement-breakpoint
CREATE INDEX "runs_of_job" ON "runs" USING btree ("workspace_id","job_id") WHERE job_id is not null;--> statement-breakpoint
CREATE INDEX "runs_by_time" ON "runs" USING btree ("workspace_id","started_at");--> statement-breakpoint
CALL isolate('runs');
CALL isolate('run_logs');
