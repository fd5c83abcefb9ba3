ALTER TABLE "channels" ADD COLUMN "kind" text DEFAULT 'public' NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "direct_ids" text[];--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "created_by" text;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "archived_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "facts" jsonb;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "agent_id" text;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "channel_id" text;--> statement-breakpoint
ALTER TABLE "webhooks" ADD COLUMN "token_id" text;--> statement-breakpoint
ALTER TABLE "webhooks" ADD COLUMN "ends_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "audit" ADD COLUMN "channel_id" text;--> statement-breakpoint
ALTER TABLE "invites" ADD COLUMN "token_id" text;--> statement-breakpoint
ALTER TABLE "invites" ADD COLUMN "label" text;--> statement-breakpoint
ALTER TABLE "invites" ADD COLUMN "channel_ids" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "removed_by" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "post_only_ids" text[];--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "expires_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "displaced_by" text;--> statement-breakpoint
CREATE UNIQUE INDEX "channels_direct" ON "channels" USING btree ("workspace_id","direct_ids") WHERE direct_ids is not null;--> statement-breakpoint
CREATE INDEX "memberships_of_participant" ON "memberships" USING btree ("workspace_id","participant_id");--> statement-breakpoint
CREATE INDEX "tokens_expiring" ON "tokens" USING btree ("expires_at") WHERE expires_at is not null and revoked_at is null;--> statement-breakpoint

-- Notices were stored as sentences. These patterns take the facts back out, so that each is worded as it was.
UPDATE notices n SET
  channel_id = (SELECT id FROM channels WHERE workspace_id = n.workspace_id AND name = substring(n.text FROM ' in #([^ :]+)')),
  agent_id = CASE WHEN reason = 'loop_cap' AND NOT starts_with(key, 'chain ') THEN split_part(key, ' ', 1) END,
  facts = jsonb_strip_nulls(CASE reason
    WHEN 'urgent' THEN jsonb_build_object(
      'author', substring(text FROM '^An urgent message from (\S+)'),
      'agents', string_to_array(substring(text FROM ' has not reached your agents? (.*)\.$'), ', '))
    WHEN 'loop_cap' THEN jsonb_build_object(
      'limit', CASE WHEN starts_with(key, 'chain ') THEN 'loop_cap' ELSE 'unattended' END,
      'allowed', substring(key FROM '\d+$')::bigint,
      'agent', coalesce(substring(text FROM '; (\S+) was next\.'), substring(text FROM '^Your agent (\S+)')),
      'joined', text NOT LIKE '%constellation channel join %')
    WHEN 'webhook_disabled' THEN jsonb_build_object(
      'participant', substring(text FROM '^The webhook of (\S+)'),
      'cause', CASE WHEN text LIKE '%: it answered 410 %' THEN 'gone' ELSE 'failing' END)
    ELSE jsonb_build_object(
      'agent', split_part(text, ' ', 1),
      'status', substring(text FROM ' \(HTTP (\d+)\): ')::int,
      'tokens', substring(text FROM ' budget of (\d+) tokens')::bigint,
      'cause', coalesce((
        SELECT cause FROM (VALUES
          ('agent_budget', 'what is left of its daily'), ('workspace_budget', 'what is left of the workspace'),
          ('no_gateway', 'the worker has no usable'), ('no_model', 'no model is named'),
          ('no_key', 'the server has no usable key'), ('key_refused', 'the gateway refused the key'),
          ('request_refused', 'the gateway refused the request'), ('throttled', 'the gateway kept limiting'),
          ('gateway_down', 'the gateway stayed'), ('broken_off', 'the gateway broke off'),
          ('unreadable', 'the gateway''s answer could not'), ('call_lost', 'its model call was cut off'),
          ('bad_tool_call', 'the model''s tool call'), ('too_many_calls', 'it reached no answer'),
          ('declined', 'the model declined'), ('empty', 'the model''s answer was empty'),
          ('left_channel', 'it has left the channel'), ('removed', 'it was removed')
        ) causes (cause, opening) WHERE strpos(n.text, ': ' || opening) > 0), 'internal'))
  END);
--> statement-breakpoint
ALTER TABLE "notices" ALTER COLUMN "facts" SET NOT NULL, DROP COLUMN "text";
--> statement-breakpoint
UPDATE inbox_entries e SET channel_id = n.channel_id FROM notices n
WHERE n.workspace_id = e.workspace_id AND n.id = e.item_id AND n.recipient_id = e.recipient_id;
--> statement-breakpoint

-- Which token set a webhook was not recorded. The oldest live one is the likeliest; with none, it has ended.
UPDATE webhooks w SET token_id = (
  SELECT id FROM tokens WHERE workspace_id = w.workspace_id AND participant_id = w.participant_id AND revoked_at IS NULL
  ORDER BY position LIMIT 1);
UPDATE webhooks SET disabled_at = coalesce(disabled_at, now()) WHERE token_id IS NULL;
--> statement-breakpoint

-- Says whose token it is, also when it has ended, so that its holder can be told why.
CREATE OR REPLACE FUNCTION authenticate(token_hash text) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  token tokens;
  live boolean;
BEGIN
  SELECT * INTO token FROM tokens WHERE hash = token_hash;
  IF NOT FOUND THEN RETURN NULL; END IF;
  live := token.revoked_at IS NULL AND coalesce(token.expires_at > now(), true);
  -- Seldom written, so that a read does not cost a commit.
  IF live AND (token.last_used_at IS NULL OR token.last_used_at < now() - interval '20 seconds') THEN
    UPDATE tokens SET last_used_at = now() WHERE (workspace_id, id) IN (
      SELECT workspace_id, id FROM tokens WHERE workspace_id = token.workspace_id AND id = token.id
      FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
  RETURN json_build_object('workspaceId', token.workspace_id, 'id', token.participant_id, 'tokenId', token.id, 'live', live);
END $$;
--> statement-breakpoint

CREATE FUNCTION expired_tokens() RETURNS TABLE (workspace_id text, id text)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id, id FROM tokens WHERE expires_at <= now() AND revoked_at IS NULL LIMIT 1000
$$;
--> statement-breakpoint

-- No policy binds this function, so it is given the channels that its caller may read.
DROP FUNCTION search_messages;
CREATE FUNCTION search_messages(wanted text[], in_channels text[], by_author text, before_position bigint, max_rows integer)
RETURNS TABLE (id text, "position" bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  RETURN QUERY EXECUTE
    'SELECT id, position FROM messages
     WHERE workspace_id = $1 AND terms @> $2 AND position < $5 AND channel_id = ANY ($3) AND ($4 IS NULL OR author_id = $4)
     ORDER BY position DESC LIMIT $6'
  USING current_workspace(), stems(wanted), in_channels, by_author, before_position, max_rows;
END $$;
--> statement-breakpoint
REVOKE EXECUTE ON FUNCTION expired_tokens, search_messages FROM PUBLIC;
GRANT EXECUTE ON FUNCTION expired_tokens, search_messages TO constellation_runtime;
