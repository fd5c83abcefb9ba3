CREATE TABLE "bundle_files" (
	"workspace_id" text NOT NULL,
	"bundle_id" text NOT NULL,
	"path" text NOT NULL,
	"bytes" integer NOT NULL,
	"sha256" text NOT NULL,
	"redacted" boolean NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "bundle_files_workspace_id_bundle_id_path_pk" PRIMARY KEY("workspace_id","bundle_id","path")
);
--> statement-breakpoint
CREATE TABLE "bundles" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"title" text NOT NULL,
	"notes" text,
	"git" jsonb,
	CONSTRAINT "bundles_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "channels" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "channels_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"topic" text,
	"last_seq" bigint DEFAULT 0 NOT NULL,
	"last_person_seq" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "channels_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "idempotency_keys" (
	"workspace_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"key_hash" text NOT NULL,
	"request_hash" text NOT NULL,
	"message_id" text NOT NULL,
	"outcome" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "idempotency_keys_workspace_id_participant_id_key_hash_pk" PRIMARY KEY("workspace_id","participant_id","key_hash")
);
--> statement-breakpoint
CREATE TABLE "memberships" (
	"workspace_id" text NOT NULL,
	"channel_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"is_agent" boolean NOT NULL,
	"receive" text NOT NULL,
	CONSTRAINT "memberships_workspace_id_channel_id_participant_id_pk" PRIMARY KEY("workspace_id","channel_id","participant_id")
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "messages_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" text NOT NULL,
	"seq" bigint NOT NULL,
	"thread_id" text NOT NULL,
	"author_id" text NOT NULL,
	"from_agent" boolean NOT NULL,
	"text" text NOT NULL,
	"terms" text[] NOT NULL,
	"awaiting_reply" boolean NOT NULL,
	"urgent" boolean NOT NULL,
	"mention_ids" text[] NOT NULL,
	"writer_ids" text[] NOT NULL,
	"hop" integer NOT NULL,
	"chain_id" text NOT NULL,
	"roll_call_ids" text[],
	"people_only" boolean NOT NULL,
	"bundle_id" text,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"retracted_at" timestamp with time zone,
	CONSTRAINT "messages_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "fan_out_marks" (
	"workspace_id" text NOT NULL,
	"channel_id" text NOT NULL,
	"seq" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "fan_out_marks_workspace_id_channel_id_pk" PRIMARY KEY("workspace_id","channel_id")
);
--> statement-breakpoint
CREATE TABLE "inbox_entries" (
	"workspace_id" text NOT NULL,
	"recipient_id" text NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "inbox_entries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"item_id" text NOT NULL,
	"channel_id" text,
	"message_position" bigint,
	"from_agent" boolean DEFAULT false NOT NULL,
	"urgent" boolean DEFAULT false NOT NULL,
	"mentioned" boolean DEFAULT false NOT NULL,
	"addressed" boolean NOT NULL,
	"created_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"handed_at" timestamp with time zone,
	"cue_at" timestamp with time zone,
	"confirmed_at" timestamp with time zone,
	"attempts" integer DEFAULT 0 NOT NULL,
	"webhook_reached_at" timestamp with time zone,
	"owner_told_at" timestamp with time zone,
	"acked_at" timestamp with time zone,
	CONSTRAINT "inbox_entries_workspace_id_recipient_id_id_pk" PRIMARY KEY("workspace_id","recipient_id","id")
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"recipient_id" text NOT NULL,
	"key" text NOT NULL,
	"reason" text NOT NULL,
	"text" text NOT NULL,
	"thread_id" text,
	"message_id" text,
	CONSTRAINT "notices_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "outbox" (
	"workspace_id" text NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "outbox_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"ladder_of" text,
	"job" jsonb NOT NULL,
	"pressing" boolean NOT NULL,
	"offers" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"started_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "outbox_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "presence" (
	"workspace_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"process_id" text NOT NULL,
	"until" timestamp with time zone NOT NULL,
	CONSTRAINT "presence_workspace_id_participant_id_process_id_pk" PRIMARY KEY("workspace_id","participant_id","process_id")
);
--> statement-breakpoint
CREATE TABLE "webhook_attempts" (
	"workspace_id" text NOT NULL,
	"recipient_id" text NOT NULL,
	"entry_id" bigint NOT NULL,
	"attempt" integer NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"reached" boolean NOT NULL,
	"outcome" text NOT NULL,
	CONSTRAINT "webhook_attempts_pk" PRIMARY KEY("workspace_id","recipient_id","entry_id","attempt")
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"workspace_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"url" text NOT NULL,
	"format" text NOT NULL,
	"secret" text NOT NULL,
	"failing_since" timestamp with time zone,
	"disabled_at" timestamp with time zone,
	CONSTRAINT "webhooks_workspace_id_participant_id_pk" PRIMARY KEY("workspace_id","participant_id")
);
--> statement-breakpoint
CREATE TABLE "audit" (
	"workspace_id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "audit_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"action" text NOT NULL,
	"person_id" text,
	"agent_id" text,
	"target" text NOT NULL,
	"detail" jsonb NOT NULL,
	CONSTRAINT "audit_workspace_id_position_pk" PRIMARY KEY("workspace_id","position")
);
--> statement-breakpoint
CREATE TABLE "invites" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "invites_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"hash" text NOT NULL,
	"role" text NOT NULL,
	"participant_id" text,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"used_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "invites_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "participants" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "participants_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"role" text,
	"person_id" text,
	"owner_id" text,
	"machine" text,
	"hosted" boolean DEFAULT false NOT NULL,
	"paused" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"removed_at" timestamp with time zone,
	"last_wrote" bigint DEFAULT 0 NOT NULL,
	"unattended_count" integer,
	"attended_by" bigint DEFAULT 0 NOT NULL,
	"rate_window_start" timestamp with time zone DEFAULT now() NOT NULL,
	"rate_count" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "participants_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "tokens_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"participant_id" text NOT NULL,
	"hash" text NOT NULL,
	"label" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_used_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "tokens_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "workspaces" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "workspaces_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"loop_cap" integer DEFAULT 8 NOT NULL,
	"unattended_limit" integer DEFAULT 200 NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "bundle_files" ADD CONSTRAINT "bundle_files_bundle" FOREIGN KEY ("workspace_id","bundle_id") REFERENCES "public"."bundles"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bundles" ADD CONSTRAINT "bundles_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "channels" ADD CONSTRAINT "channels_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_channel" FOREIGN KEY ("workspace_id","channel_id") REFERENCES "public"."channels"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_participant" FOREIGN KEY ("workspace_id","participant_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_channel" FOREIGN KEY ("workspace_id","channel_id") REFERENCES "public"."channels"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_author" FOREIGN KEY ("workspace_id","author_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fan_out_marks" ADD CONSTRAINT "fan_out_marks_channel" FOREIGN KEY ("workspace_id","channel_id") REFERENCES "public"."channels"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_recipient" FOREIGN KEY ("workspace_id","recipient_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_participant" FOREIGN KEY ("workspace_id","participant_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invites" ADD CONSTRAINT "invites_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "participants" ADD CONSTRAINT "participants_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "participants" ADD CONSTRAINT "participants_owner" FOREIGN KEY ("workspace_id","owner_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_participant" FOREIGN KEY ("workspace_id","participant_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "channels_name" ON "channels" USING btree ("workspace_id","name");--> statement-breakpoint
CREATE INDEX "idempotency_keys_by_age" ON "idempotency_keys" USING btree ("created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "messages_in_channel" ON "messages" USING btree ("workspace_id","channel_id","seq");--> statement-breakpoint
CREATE INDEX "messages_in_thread" ON "messages" USING btree ("workspace_id","thread_id","seq");--> statement-breakpoint
CREATE INDEX "messages_in_order" ON "messages" USING btree ("workspace_id","position");--> statement-breakpoint
CREATE INDEX "messages_in_chain" ON "messages" USING btree ("workspace_id","chain_id","position") WHERE from_agent;--> statement-breakpoint
CREATE INDEX "messages_asking" ON "messages" USING btree ("workspace_id","position") WHERE awaiting_reply;--> statement-breakpoint
CREATE UNIQUE INDEX "messages_of_bundle" ON "messages" USING btree ("workspace_id","bundle_id") WHERE bundle_id is not null;--> statement-breakpoint
CREATE INDEX "messages_terms" ON "messages" USING gin ("terms") WITH (gin_pending_list_limit=256);--> statement-breakpoint
CREATE UNIQUE INDEX "inbox_entries_of_item" ON "inbox_entries" USING btree ("workspace_id","item_id","recipient_id");--> statement-breakpoint
CREATE INDEX "inbox_entries_pending" ON "inbox_entries" USING btree ("workspace_id","recipient_id","id") WHERE acked_at is null;--> statement-breakpoint
CREATE INDEX "inbox_entries_cues" ON "inbox_entries" USING btree ("workspace_id","recipient_id","addressed","cue_at") WHERE cue_at is not null;--> statement-breakpoint
CREATE INDEX "inbox_entries_from_people" ON "inbox_entries" USING btree ("workspace_id","recipient_id","message_position") WHERE addressed and not from_agent;--> statement-breakpoint
CREATE UNIQUE INDEX "notices_once" ON "notices" USING btree ("workspace_id","recipient_id","key");--> statement-breakpoint
CREATE UNIQUE INDEX "outbox_ladder" ON "outbox" USING btree ("workspace_id","ladder_of");--> statement-breakpoint
CREATE INDEX "outbox_due" ON "outbox" USING btree ("pressing","due_at");--> statement-breakpoint
CREATE INDEX "audit_by_person" ON "audit" USING btree ("workspace_id","person_id","position");--> statement-breakpoint
CREATE INDEX "audit_by_action" ON "audit" USING btree ("workspace_id","action","position");--> statement-breakpoint
CREATE INDEX "invites_hash" ON "invites" USING btree ("hash");--> statement-breakpoint
CREATE UNIQUE INDEX "participants_name" ON "participants" USING btree ("workspace_id","name") WHERE removed_at is null;--> statement-breakpoint
CREATE UNIQUE INDEX "participants_person" ON "participants" USING btree ("workspace_id","person_id") WHERE removed_at is null and person_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "participants_machine" ON "participants" USING btree ("workspace_id","owner_id","machine") WHERE removed_at is null and owner_id is not null;--> statement-breakpoint
CREATE INDEX "tokens_hash" ON "tokens" USING btree ("hash");--> statement-breakpoint
CREATE INDEX "tokens_of_participant" ON "tokens" USING btree ("workspace_id","participant_id");