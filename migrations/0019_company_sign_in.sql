CREATE TABLE "accounts" (
	"workspace_id" text NOT NULL,
	"participant_id" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "accounts_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"issuer" text NOT NULL,
	"subject" text NOT NULL,
	"email" text,
	"linked_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "accounts_workspace_id_participant_id_pk" PRIMARY KEY("workspace_id","participant_id")
);
--> statement-breakpoint
ALTER TABLE "invites" ADD COLUMN "email" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "sign_in_ends_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "from_admin_link" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "company_sign_in_hours" integer;--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_participant" FOREIGN KEY ("workspace_id","participant_id") REFERENCES "public"."participants"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "accounts_identity" ON "accounts" USING btree ("issuer","subject","workspace_id");--> statement-breakpoint
CALL isolate('accounts');
--> statement-breakpoint

-- Which token made another was not recorded. An admin's link ended all earlier ones, so any since may come from it.
UPDATE tokens t SET from_admin_link = true WHERE revoked_at IS NULL AND EXISTS (
  SELECT FROM tokens WHERE workspace_id = t.workspace_id AND participant_id = t.participant_id
    AND position <= t.position AND starts_with(label, 'sign-in link from '));
--> statement-breakpoint

CREATE FUNCTION workspaces_of_account(of_issuer text, of_subject text) RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id FROM accounts WHERE issuer = of_issuer AND subject = of_subject ORDER BY position
$$;
REVOKE EXECUTE ON FUNCTION workspaces_of_account FROM PUBLIC;
GRANT EXECUTE ON FUNCTION workspaces_of_account TO constellation_runtime;
--> statement-breakpoint

CREATE OR REPLACE FUNCTION authenticate(token_hash text) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  token tokens;
  live boolean;
BEGIN
  SELECT * INTO token FROM tokens WHERE hash = token_hash;
  IF NOT FOUND THEN RETURN NULL; END IF;
  live := token.revoked_at IS NULL AND coalesce(least(token.expires_at, token.sign_in_ends_at) > now(), true);
  -- Seldom written, so that a read does not cost a commit.
  IF live AND (token.last_used_at IS NULL OR token.last_used_at < now() - interval '20 seconds') THEN
    UPDATE tokens SET last_used_at = now() WHERE (workspace_id, id) IN (
      SELECT workspace_id, id FROM tokens WHERE workspace_id = token.workspace_id AND id = token.id
      FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
  RETURN json_build_object('workspaceId', token.workspace_id, 'id', token.participant_id, 'tokenId', token.id, 'live', live);
END $$;
