CREATE TABLE "job_checks" (
	"workspace_id" text NOT NULL,
	"job_id" text NOT NULL,
	"id" text NOT NULL,
	"lander" text NOT NULL,
	"kind" text NOT NULL,
	"commit" text NOT NULL,
	"task_ids" text[] NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"ended_at" timestamp with time zone,
	"outcome" text,
	"output" text,
	CONSTRAINT "job_checks_workspace_id_job_id_id_pk" PRIMARY KEY("workspace_id","job_id","id")
);
--> statement-breakpoint
CREATE TABLE "job_waits" (
	"workspace_id" text NOT NULL,
	"job_id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "job_waits_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"task_id" text NOT NULL,
	"started_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"ended_at" timestamp with time zone,
	"outcome" text,
	"commit" text,
	"bundle_id" text,
	CONSTRAINT "job_waits_workspace_id_job_id_position_pk" PRIMARY KEY("workspace_id","job_id","position")
);
--> statement-breakpoint
ALTER TABLE "job_checks" ADD CONSTRAINT "job_checks_job" FOREIGN KEY ("workspace_id","job_id") REFERENCES "public"."jobs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_waits" ADD CONSTRAINT "job_waits_job" FOREIGN KEY ("workspace_id","job_id") REFERENCES "public"."jobs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "job_waits_under_way" ON "job_waits" USING btree ("workspace_id","task_id") WHERE ended_at is null;--> statement-breakpoint
CALL isolate('job_checks');--> statement-breakpoint
CALL isolate('job_waits');
