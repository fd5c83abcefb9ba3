CREATE TABLE "hosted_agents" (
	"workspace_id" text NOT NULL,
	"agent_id" text NOT NULL,
	"instructions" text NOT NULL,
	"redactions" json NOT NULL,
	"model" text,
	"daily_token_budget" bigint NOT NULL,
	CONSTRAINT "hosted_agents_workspace_id_agent_id_pk" PRIMARY KEY("workspace_id","agent_id")
);
--> statement-breakpoint
CREATE TABLE "hosted_turns" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"agent_id" text NOT NULL,
	"channel_id" text NOT NULL,
	"thread_id" text NOT NULL,
	"through_seq" bigint,
	"calls" integer DEFAULT 0 NOT NULL,
	"reserved_tokens" bigint DEFAULT 0 NOT NULL,
	"transcript" json DEFAULT '[]'::json NOT NULL,
	"revision" integer DEFAULT 0 NOT NULL,
	"source_ids" text[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "hosted_turns_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "token_usage" (
	"workspace_id" text NOT NULL,
	"day" date NOT NULL,
	"agent_id" text NOT NULL,
	"calls" integer NOT NULL,
	"input_tokens" bigint NOT NULL,
	"output_tokens" bigint NOT NULL,
	"cache_read_input_tokens" bigint NOT NULL,
	"cache_creation_input_tokens" bigint NOT NULL,
	CONSTRAINT "token_usage_workspace_id_day_agent_id_pk" PRIMARY KEY("workspace_id","day","agent_id")
);
--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "daily_token_budget" bigint DEFAULT 5000000 NOT NULL;--> statement-breakpoint
ALTER TABLE "hosted_agents" ADD CONSTRAINT "hosted_agents_participant" FOREIGN KEY ("workspace_id","agent_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "hosted_turns" ADD CONSTRAINT "hosted_turns_agent" FOREIGN KEY ("workspace_id","agent_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "token_usage" ADD CONSTRAINT "token_usage_agent" FOREIGN KEY ("workspace_id","agent_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "hosted_turns_claim" ON "hosted_turns" USING btree ("workspace_id","thread_id","agent_id");--> statement-breakpoint
CALL isolate('hosted_agents');
CALL isolate('hosted_turns');
CALL isolate('token_usage');
