CREATE TABLE "slack_cards" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"link_id" text NOT NULL,
	"key" text NOT NULL,
	"card" jsonb NOT NULL,
	"ts" text,
	"fingerprint" text NOT NULL,
	"quoted_ids" text[] NOT NULL,
	"heard" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"settled_at" timestamp with time zone,
	CONSTRAINT "slack_cards_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "slack_links" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"participant_id" text NOT NULL,
	"code_hash" text NOT NULL,
	"code_expires_at" timestamp with time zone NOT NULL,
	"made_with" text NOT NULL,
	"origin" text NOT NULL,
	"private_text" boolean NOT NULL,
	"token_id" text,
	"slack_user" text,
	"slack_channel" text,
	"linked_at" timestamp with time zone,
	"holder" text,
	"held_until" timestamp with time zone,
	CONSTRAINT "slack_links_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "via" text;--> statement-breakpoint
ALTER TABLE "webhooks" ADD COLUMN "origin" text;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "report_ids" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "slack_cards" ADD CONSTRAINT "slack_cards_link" FOREIGN KEY ("workspace_id","link_id") REFERENCES "public"."slack_links"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slack_links" ADD CONSTRAINT "slack_links_workspace_id_workspaces_workspace_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("workspace_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "slack_cards_of_link" ON "slack_cards" USING btree ("workspace_id","link_id","key");--> statement-breakpoint
CREATE UNIQUE INDEX "slack_cards_once" ON "slack_cards" USING btree ("workspace_id","link_id","key") WHERE settled_at is null;--> statement-breakpoint
CREATE INDEX "slack_links_code" ON "slack_links" USING btree ("code_hash");--> statement-breakpoint
CREATE INDEX "slack_links_user" ON "slack_links" USING btree ("slack_user");--> statement-breakpoint
CALL isolate('slack_links');--> statement-breakpoint
CALL isolate('slack_cards');--> statement-breakpoint

-- One bridge serves every workspace, and Slack names only an account or a code.
CREATE FUNCTION slack_links_in_use(of_user text) RETURNS TABLE (workspace_id text, id text)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id, id FROM slack_links WHERE slack_user = coalesce(of_user, slack_user)
$$;--> statement-breakpoint
CREATE FUNCTION workspace_of_slack_code(wanted_hash text) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
RETURN (SELECT workspace_id FROM slack_links WHERE code_hash = wanted_hash);--> statement-breakpoint
REVOKE EXECUTE ON FUNCTION slack_links_in_use, workspace_of_slack_code FROM PUBLIC;--> statement-breakpoint
GRANT EXECUTE ON FUNCTION slack_links_in_use, workspace_of_slack_code TO constellation_runtime;
