-- The workspace of the running transaction; null when none is set, which matches no row.
CREATE FUNCTION current_workspace() RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('constellation.workspace', true), '');
--> statement-breakpoint

-- Every table goes through this. FORCE binds the tables' owner too, who gets a policy of
-- its own for the SECURITY DEFINER functions below; the runtime role is not covered by it.
CREATE PROCEDURE isolate(target regclass, privileges text DEFAULT 'SELECT, INSERT, UPDATE, DELETE')
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', target);
  EXECUTE format('CREATE POLICY one_workspace ON %s USING (workspace_id = current_workspace())', target);
  EXECUTE format('CREATE POLICY table_owner ON %s TO CURRENT_USER USING (true)', target);
  -- Every index starts with it. Taken for selective, it would make any index look as good as the right one.
  EXECUTE format('ALTER TABLE %s ALTER workspace_id SET (n_distinct = 1)', target);
  EXECUTE format('GRANT %s ON %s TO constellation_runtime', privileges, target);
END $$;
--> statement-breakpoint
CALL isolate('audit', 'SELECT, INSERT');
CALL isolate('workspaces', 'SELECT, INSERT, UPDATE');
CALL isolate('participants', 'SELECT, INSERT, UPDATE');
CALL isolate('tokens');
CALL isolate('invites');
CALL isolate('channels');
CALL isolate('memberships');
CALL isolate('messages');
CALL isolate('idempotency_keys');
CALL isolate('fan_out_marks');
CALL isolate('inbox_entries');
CALL isolate('notices');
CALL isolate('webhooks');
CALL isolate('webhook_attempts');
CALL isolate('presence');
CALL isolate('outbox');
CALL isolate('bundles');
CALL isolate('bundle_files');
--> statement-breakpoint
GRANT USAGE ON SCHEMA public, drizzle TO constellation_runtime;
GRANT SELECT ON drizzle.__drizzle_migrations TO constellation_runtime;
--> statement-breakpoint

-- Ladder outcomes for /metrics. Sequences count across processes without a lock.
CREATE SEQUENCE tally_live;
CREATE SEQUENCE tally_webhook;
CREATE SEQUENCE tally_webhook_failed;
CREATE SEQUENCE tally_owner;
GRANT USAGE ON tally_live, tally_webhook, tally_webhook_failed, tally_owner TO constellation_runtime;
--> statement-breakpoint

-- English stems without a stop list: "not" and "on" matter in talk about code.
CREATE TEXT SEARCH DICTIONARY english_stems (TEMPLATE = snowball, LANGUAGE = english);
CREATE FUNCTION stems(terms text[]) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT DISTINCT coalesce((ts_lexize('english_stems', term))[1], term) FROM unnest(terms) term);
--> statement-breakpoint

-- What follows is all that can see more than one workspace.

CREATE FUNCTION authenticate(token_hash text) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  token tokens;
BEGIN
  SELECT * INTO token FROM tokens WHERE hash = token_hash AND revoked_at IS NULL;
  IF NOT FOUND THEN RETURN NULL; END IF;
  -- Seldom written, so that a read does not cost a commit.
  IF token.last_used_at IS NULL OR token.last_used_at < now() - interval '30 seconds' THEN
    UPDATE tokens SET last_used_at = now() WHERE (workspace_id, id) IN (
      SELECT workspace_id, id FROM tokens WHERE workspace_id = token.workspace_id AND id = token.id
      FOR NO KEY UPDATE SKIP LOCKED);
  END IF;
  RETURN (
    SELECT json_build_object('workspaceId', workspace_id, 'id', id, 'kind', kind, 'name', name, 'role', role,
      'ownerId', owner_id, 'personId', person_id, 'tokenId', token.id)
    FROM participants WHERE workspace_id = token.workspace_id AND id = token.participant_id AND removed_at IS NULL);
END $$;
--> statement-breakpoint

CREATE FUNCTION workspace_of_invite(code_hash text) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
RETURN (SELECT workspace_id FROM invites WHERE hash = code_hash);
--> statement-breakpoint

CREATE FUNCTION list_workspaces(after_position bigint, max_rows integer) RETURNS SETOF workspaces
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT * FROM workspaces WHERE position > after_position ORDER BY position LIMIT max_rows
$$;
--> statement-breakpoint

-- Erases the transaction's own workspace. It is here because only the owner may delete audit rows.
CREATE FUNCTION erase_workspace() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  DELETE FROM workspaces WHERE workspace_id = current_workspace();
  DELETE FROM outbox WHERE workspace_id = current_workspace();
  DELETE FROM inbox_entries WHERE workspace_id = current_workspace();
  DELETE FROM webhook_attempts WHERE workspace_id = current_workspace();
  DELETE FROM idempotency_keys WHERE workspace_id = current_workspace();
  DELETE FROM presence WHERE workspace_id = current_workspace();
  DELETE FROM audit WHERE workspace_id = current_workspace();
$$;
--> statement-breakpoint

-- Searches the transaction's own workspace. It is here because a policy keeps Postgres from using a GIN index.
-- Planned anew each time: a rare word wants that index, and a common one a walk back from the newest message.
CREATE FUNCTION search_messages(wanted text[], in_channel text, by_author text, before_position bigint, max_rows integer)
RETURNS TABLE (id text, "position" bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  RETURN QUERY EXECUTE
    'SELECT id, position FROM messages
     WHERE workspace_id = $1 AND terms @> $2 AND position < $5
       AND ($3 IS NULL OR channel_id = $3) AND ($4 IS NULL OR author_id = $4)
     ORDER BY position DESC LIMIT $6'
  USING current_workspace(), stems(wanted), in_channel, by_author, before_position, max_rows;
END $$;
--> statement-breakpoint

-- A claim is a lease: the row comes due again, later each time, until it is deleted.
-- Temporal knows no priorities, so a backlog waits here: beyond 64 ladders not yet begun, only pressing jobs go.
CREATE FUNCTION claim_outbox(only_pressing boolean, max_rows integer) RETURNS TABLE (id bigint, job jsonb)
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  WITH due AS MATERIALIZED (
    SELECT workspace_id, id FROM outbox WHERE pressing = only_pressing AND due_at <= now()
    ORDER BY due_at
    LIMIT CASE WHEN only_pressing THEN max_rows ELSE least(max_rows, greatest(0, 64 - (
      SELECT count(*) FROM outbox
      WHERE offers > 0 AND started_at IS NULL AND ladder_of IS NOT NULL AND NOT pressing AND due_at > now()))) END
    FOR UPDATE SKIP LOCKED)
  UPDATE outbox SET offers = offers + 1, due_at = now() + interval '10 seconds' * 2 ^ least(offers, 5)
  FROM due WHERE outbox.workspace_id = due.workspace_id AND outbox.id = due.id
  RETURNING outbox.id, outbox.job
$$;
--> statement-breakpoint

CREATE FUNCTION reoffer_outbox() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  UPDATE outbox SET due_at = now(), offers = 0 WHERE (workspace_id, id) IN (
    SELECT workspace_id, id FROM outbox WHERE due_at > now() FOR UPDATE SKIP LOCKED)
$$;
--> statement-breakpoint

CREATE FUNCTION outbox_backlog() RETURNS TABLE (waiting bigint, climbing bigint, oldest_seconds double precision)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT count(*) FILTER (WHERE started_at IS NULL), count(started_at),
    coalesce(extract(epoch FROM now() - min(created_at) FILTER (WHERE started_at IS NULL)), 0)::double precision
  FROM outbox
$$;
--> statement-breakpoint

CREATE FUNCTION prune(max_rows integer) RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  DELETE FROM presence WHERE until < now() - interval '1 hour';
  DELETE FROM invites WHERE expires_at < now() - interval '90 days';
  WITH pruned AS (
    DELETE FROM idempotency_keys WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM idempotency_keys WHERE created_at < now() - interval '24 hours' LIMIT max_rows))
    RETURNING 1)
  SELECT count(*) FROM pruned
$$;
--> statement-breakpoint

REVOKE EXECUTE ON ROUTINE isolate, authenticate, workspace_of_invite, list_workspaces, erase_workspace,
  search_messages, claim_outbox, reoffer_outbox, outbox_backlog, prune FROM PUBLIC;
GRANT EXECUTE ON FUNCTION authenticate, workspace_of_invite, list_workspaces, erase_workspace,
  search_messages, claim_outbox, reoffer_outbox, outbox_backlog, prune TO constellation_runtime;
--> statement-breakpoint

-- Names this database's task queue, so that installations sharing a Temporal namespace never take each other's work.
DO $$ BEGIN
  EXECUTE format('CREATE FUNCTION installation_id() RETURNS text LANGUAGE sql IMMUTABLE RETURN %L',
    left(gen_random_uuid()::text, 8));
END $$;
