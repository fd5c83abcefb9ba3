
-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA drizzle;


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.messages (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    channel_id text NOT NULL,
    seq bigint NOT NULL,
    thread_id text NOT NULL,
    author_id text NOT NULL,
    from_agent boolean NOT NULL,
    text text NOT NULL,
    terms text[] NOT NULL,
    awaiting_reply boolean NOT NULL,
    urgent boolean NOT NULL,
    mention_ids text[] NOT NULL,
    writer_ids text[] NOT NULL,
    hop integer NOT NULL,
    chain_id text NOT NULL,
    roll_call_ids text[],
    people_only boolean NOT NULL,
    bundle_id text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    retracted_at timestamp with time zone,
    only_ids text[],
    outsider_ids text[] DEFAULT '{}'::text[] NOT NULL,
    in_task boolean DEFAULT false NOT NULL,
    approval jsonb,
    verdict text,
    verdict_on text
);
ALTER TABLE ONLY public.messages ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.messages FORCE ROW LEVEL SECURITY;
CREATE TABLE public.participants (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    role text,
    person_id text,
    owner_id text,
    machine text,
    hosted boolean DEFAULT false NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    removed_at timestamp with time zone,
    last_wrote bigint DEFAULT 0 NOT NULL,
    unattended_count integer,
    attended_by bigint DEFAULT 0 NOT NULL,
    rate_window_start timestamp with time zone DEFAULT now() NOT NULL,
    rate_count integer DEFAULT 0 NOT NULL,
    removed_by text,
    parent_id text,
    paused_with_parent boolean DEFAULT false NOT NULL,
    help_count integer DEFAULT 0 NOT NULL,
    status text,
    description text
);
ALTER TABLE ONLY public.participants ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.participants FORCE ROW LEVEL SECURITY;
CREATE FUNCTION public.answers(m public.messages, q public.messages) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (((m).retracted_at IS NULL) AND (NOT (m).awaiting_reply) AND ((m).author_id <> (q).author_id) AND CASE WHEN (((q).approval IS NOT NULL) OR ((m).verdict IS NOT NULL)) THEN (NOT ((m).verdict_on IS DISTINCT FROM (q).id)) ELSE ((((q).mention_ids = '{}'::text[]) OR ((m).author_id = ANY ((q).mention_ids)) OR ((NOT (m).from_agent) AND (NOT (EXISTS (SELECT FROM public.participants WHERE ((participants.workspace_id = (answers.q).workspace_id) AND (participants.id = ANY ((answers.q).mention_ids)) AND (participants.kind = 'person'::text) AND (participants.removed_at IS NULL))))))) AND (((m).mention_ids = '{}'::text[]) OR ((q).author_id = ANY ((m).mention_ids)) OR (NOT (EXISTS (SELECT FROM public.messages asked WHERE ((asked.workspace_id = (answers.m).workspace_id) AND (asked.thread_id = (answers.m).thread_id) AND asked.awaiting_reply AND (asked.author_id = ANY ((answers.m).mention_ids)) AND (asked.seq < (answers.m).seq))))))) END);
CREATE FUNCTION public.authenticate(token_hash text) RETURNS json
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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
CREATE FUNCTION public.current_workspace() RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN NULLIF(current_setting('constellation.workspace'::text, true), ''::text);
CREATE FUNCTION public.due_workspaces(only_pressing boolean) RETURNS SETOF text
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
DECLARE
  latest text := '';
BEGIN
  LOOP
    SELECT workspace_id INTO latest FROM outbox
    WHERE pressing = only_pressing AND workspace_id > latest AND due_at <= now() ORDER BY workspace_id LIMIT 1;
    EXIT WHEN NOT FOUND;
    RETURN NEXT latest;
  END LOOP;
END $$;
CREATE FUNCTION public.erase_workspace() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  DELETE FROM workspaces WHERE workspace_id = current_workspace();
  DELETE FROM outbox WHERE workspace_id = current_workspace();
  DELETE FROM inbox_entries WHERE workspace_id = current_workspace();
  DELETE FROM webhook_attempts WHERE workspace_id = current_workspace();
  DELETE FROM idempotency_keys WHERE workspace_id = current_workspace();
  DELETE FROM presence WHERE workspace_id = current_workspace();
  DELETE FROM audit WHERE workspace_id = current_workspace();
$$;
CREATE FUNCTION public.expire_audit(max_rows integer) RETURNS bigint
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  WITH expired AS (
    DELETE FROM audit WHERE workspace_id = current_workspace() AND position = ANY (ARRAY(
      SELECT position FROM unnest(ARRAY['message.send', 'bundle.share', 'inbox.ack', 'inbox.mark_read', 'turn.call',
        'task.create', 'task.claim', 'task.release', 'task.lapse', 'task.done', 'task.fail']) routine, LATERAL (
        SELECT position, at FROM audit WHERE workspace_id = current_workspace() AND action = routine
        ORDER BY action, position LIMIT max_rows) oldest
      WHERE at < now() - interval '1 day' * (SELECT retention_days FROM workspaces WHERE workspace_id = current_workspace())))
    RETURNING 1)
  SELECT count(*) FROM expired
$$;
CREATE FUNCTION public.expired_tokens() RETURNS TABLE(workspace_id text, id text)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  SELECT workspace_id, id FROM tokens WHERE expires_at <= now() AND revoked_at IS NULL LIMIT 1000
$$;
CREATE FUNCTION public.installation_id() RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN '2ddb1dce'::text;
CREATE PROCEDURE public.isolate(IN target regclass, IN privileges text DEFAULT 'SELECT, INSERT, UPDATE, DELETE'::text)
    LANGUAGE plpgsql
    AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', target);
  EXECUTE format('CREATE POLICY one_workspace ON %s USING (workspace_id = current_workspace())', target);
  EXECUTE format('CREATE POLICY table_owner ON %s TO CURRENT_USER USING (true)', target);
  -- Every index starts with it. Taken for selective, it would make any index look as good as the right one.
  EXECUTE format('ALTER TABLE %s ALTER workspace_id SET (n_distinct = 1)', target);
  EXECUTE format('GRANT %s ON %s TO constellation_runtime', privileges, target);
END $$;
CREATE TABLE public.workspaces (
    workspace_id text NOT NULL,
    "position" bigint NOT NULL,
    name text NOT NULL,
    loop_cap integer DEFAULT 8 NOT NULL,
    unattended_limit integer DEFAULT 200 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    daily_token_budget bigint DEFAULT 5000000 NOT NULL,
    retention_days integer
);
ALTER TABLE ONLY public.workspaces ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.workspaces FORCE ROW LEVEL SECURITY;
CREATE FUNCTION public.list_workspaces(after_position bigint, max_rows integer) RETURNS SETOF public.workspaces
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  SELECT * FROM workspaces WHERE position > after_position ORDER BY position LIMIT max_rows
$$;
CREATE FUNCTION public.outbox_backlog() RETURNS TABLE(waiting bigint, climbing bigint, oldest_seconds double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  SELECT count(*) FILTER (WHERE started_at IS NULL), count(started_at),
    coalesce(extract(epoch FROM now() - min(created_at) FILTER (WHERE started_at IS NULL)), 0)::double precision
  FROM outbox
$$;
CREATE FUNCTION public.prune(max_rows integer) RETURNS bigint
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  DELETE FROM presence WHERE until < now() - interval '1 hour';
  DELETE FROM invites WHERE expires_at < now() - interval '90 days';
  WITH pruned AS (
    DELETE FROM idempotency_keys WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM idempotency_keys WHERE created_at < now() - interval '24 hours' LIMIT max_rows))
    RETURNING 1)
  SELECT count(*) FROM pruned
$$;
CREATE FUNCTION public.reoffer_outbox() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  UPDATE outbox SET due_at = now(), offers = 0 WHERE (workspace_id, id) IN (
    SELECT workspace_id, id FROM outbox WHERE due_at > now() FOR UPDATE SKIP LOCKED)
$$;
CREATE FUNCTION public.search_messages(wanted text[], in_channels text[], by_author text, before_position bigint, max_rows integer) RETURNS TABLE(id text, "position" bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
BEGIN
  RETURN QUERY EXECUTE
    'SELECT id, position FROM messages
     WHERE workspace_id = $1 AND terms @> $2 AND position < $5 AND channel_id = ANY ($3) AND ($4 IS NULL OR author_id = $4)
     ORDER BY position DESC LIMIT $6'
  USING current_workspace(), stems(wanted), in_channels, by_author, before_position, max_rows;
END $_$;
CREATE TEXT SEARCH DICTIONARY public.english_stems (
    TEMPLATE = pg_catalog.snowball,
    language = 'english' );
CREATE FUNCTION public.stems(terms text[]) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT DISTINCT COALESCE((ts_lexize('public.english_stems'::regdictionary, term.term))[1], term.term) AS "coalesce" FROM unnest(stems.terms) term(term));
CREATE TABLE public.invites (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    hash text NOT NULL,
    role text NOT NULL,
    participant_id text,
    created_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    used_at timestamp with time zone,
    revoked_at timestamp with time zone,
    token_id text,
    label text,
    channel_ids text[] DEFAULT '{}'::text[] NOT NULL
);
ALTER TABLE ONLY public.invites ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.invites FORCE ROW LEVEL SECURITY;
CREATE FUNCTION public.workspace_of_invite(code_hash text) RETURNS text
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    RETURN (SELECT invites.workspace_id FROM public.invites WHERE (invites.hash = workspace_of_invite.code_hash));
CREATE FUNCTION public.workspaces_with_late_tasks() RETURNS SETOF text
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  SELECT workspace_id FROM tasks WHERE state = 'claimed' AND lease_ends_at <= now()
  UNION SELECT workspace_id FROM tasks WHERE NOT overdue_told AND due_at <= now() AND state IN ('blocked', 'open', 'claimed')
$$;
CREATE FUNCTION public.workspaces_with_retention() RETURNS SETOF text
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  SELECT workspace_id FROM workspaces WHERE retention_days IS NOT NULL ORDER BY position
$$;
CREATE TABLE drizzle.__drizzle_migrations (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);
CREATE SEQUENCE drizzle.__drizzle_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE drizzle.__drizzle_migrations_id_seq OWNED BY drizzle.__drizzle_migrations.id;
CREATE TABLE public.audit (
    workspace_id text NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    action text NOT NULL,
    person_id text,
    agent_id text,
    target text NOT NULL,
    detail jsonb NOT NULL,
    channel_id text
);
ALTER TABLE ONLY public.audit ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.audit FORCE ROW LEVEL SECURITY;
ALTER TABLE public.audit ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.batched_messages (
    workspace_id text NOT NULL,
    message_id text NOT NULL,
    batch_id text NOT NULL
);
ALTER TABLE ONLY public.batched_messages ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.batched_messages FORCE ROW LEVEL SECURITY;
CREATE TABLE public.bundle_files (
    workspace_id text NOT NULL,
    bundle_id text NOT NULL,
    path text NOT NULL,
    bytes integer NOT NULL,
    sha256 text NOT NULL,
    redacted boolean NOT NULL,
    content bytea NOT NULL,
    redacted_lines jsonb,
    unlisted_lines integer
);
ALTER TABLE ONLY public.bundle_files ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.bundle_files FORCE ROW LEVEL SECURITY;
CREATE TABLE public.bundles (
    workspace_id text NOT NULL,
    id text NOT NULL,
    title text NOT NULL,
    notes text,
    git jsonb,
    left_out jsonb DEFAULT '[]'::jsonb NOT NULL
);
ALTER TABLE ONLY public.bundles ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.bundles FORCE ROW LEVEL SECURITY;
CREATE TABLE public.channels (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    name text NOT NULL,
    topic text,
    last_seq bigint DEFAULT 0 NOT NULL,
    last_person_seq bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    kind text DEFAULT 'public'::text NOT NULL,
    direct_ids text[],
    created_by text,
    archived_at timestamp with time zone
);
ALTER TABLE ONLY public.channels ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.channels FORCE ROW LEVEL SECURITY;
ALTER TABLE public.channels ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.channels_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.fan_out_marks (
    workspace_id text NOT NULL,
    channel_id text NOT NULL,
    seq bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.fan_out_marks ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.fan_out_marks FORCE ROW LEVEL SECURITY;
CREATE TABLE public.grants (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    channel_id text NOT NULL,
    by_id text NOT NULL,
    to_id text NOT NULL,
    tasks integer NOT NULL,
    used integer DEFAULT 0 NOT NULL,
    loop_cap integer,
    ends_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.grants ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.grants FORCE ROW LEVEL SECURITY;
ALTER TABLE public.grants ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.grants_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.hosted_agents (
    workspace_id text NOT NULL,
    agent_id text NOT NULL,
    instructions text NOT NULL,
    redactions json NOT NULL,
    model text,
    daily_token_budget bigint NOT NULL
);
ALTER TABLE ONLY public.hosted_agents ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.hosted_agents FORCE ROW LEVEL SECURITY;
CREATE TABLE public.hosted_turns (
    workspace_id text NOT NULL,
    id text NOT NULL,
    agent_id text NOT NULL,
    channel_id text NOT NULL,
    thread_id text NOT NULL,
    through_seq bigint,
    calls integer DEFAULT 0 NOT NULL,
    reserved_tokens bigint DEFAULT 0 NOT NULL,
    transcript json DEFAULT '[]'::json NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    source_ids text[] DEFAULT '{}'::text[] NOT NULL
);
ALTER TABLE ONLY public.hosted_turns ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.hosted_turns FORCE ROW LEVEL SECURITY;
CREATE TABLE public.idempotency_keys (
    workspace_id text NOT NULL,
    participant_id text NOT NULL,
    key_hash text NOT NULL,
    request_hash text NOT NULL,
    message_id text NOT NULL,
    outcome json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.idempotency_keys ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.idempotency_keys FORCE ROW LEVEL SECURITY;
CREATE TABLE public.inbox_entries (
    workspace_id text NOT NULL,
    recipient_id text NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    item_id text NOT NULL,
    channel_id text,
    message_position bigint,
    from_agent boolean DEFAULT false NOT NULL,
    urgent boolean DEFAULT false NOT NULL,
    mentioned boolean DEFAULT false NOT NULL,
    addressed boolean NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    handed_at timestamp with time zone,
    cue_at timestamp with time zone,
    confirmed_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    webhook_reached_at timestamp with time zone,
    owner_told_at timestamp with time zone,
    acked_at timestamp with time zone
);
ALTER TABLE ONLY public.inbox_entries ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.inbox_entries FORCE ROW LEVEL SECURITY;
ALTER TABLE public.inbox_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.inbox_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.invites ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.invites_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.memberships (
    workspace_id text NOT NULL,
    channel_id text NOT NULL,
    participant_id text NOT NULL,
    is_agent boolean NOT NULL,
    receive text NOT NULL
);
ALTER TABLE ONLY public.memberships ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.memberships FORCE ROW LEVEL SECURITY;
ALTER TABLE public.messages ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.messages_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.notices (
    workspace_id text NOT NULL,
    id text NOT NULL,
    recipient_id text NOT NULL,
    key text NOT NULL,
    reason text NOT NULL,
    thread_id text,
    message_id text,
    facts jsonb NOT NULL,
    channel_id text
);
ALTER TABLE ONLY public.notices ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.notices FORCE ROW LEVEL SECURITY;
CREATE TABLE public.outbox (
    workspace_id text NOT NULL,
    id bigint NOT NULL,
    ladder_of text,
    job jsonb NOT NULL,
    pressing boolean NOT NULL,
    offers integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    batchable boolean DEFAULT false NOT NULL,
    batch_id text,
    has_webhooks boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.outbox FORCE ROW LEVEL SECURITY;
ALTER TABLE public.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.participants ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.participants_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.presence (
    workspace_id text NOT NULL,
    participant_id text NOT NULL,
    process_id text NOT NULL,
    until timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.presence ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.presence FORCE ROW LEVEL SECURITY;
CREATE TABLE public.question_shortlist (
    workspace_id text NOT NULL,
    "position" bigint NOT NULL,
    message_id text NOT NULL,
    thread_id text NOT NULL
);
ALTER TABLE ONLY public.question_shortlist ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.question_shortlist FORCE ROW LEVEL SECURITY;
CREATE TABLE public.stops (
    workspace_id text NOT NULL,
    agent_id text NOT NULL,
    channel_id text NOT NULL,
    thread_id text,
    to_channel_id text NOT NULL,
    to_thread_id text,
    chain_id text NOT NULL,
    limit_kind text NOT NULL,
    allowed integer NOT NULL,
    raisable boolean NOT NULL,
    notice_key text NOT NULL,
    unsent text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.stops ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.stops FORCE ROW LEVEL SECURITY;
CREATE SEQUENCE public.tally_live
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE SEQUENCE public.tally_owner
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE SEQUENCE public.tally_webhook
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE SEQUENCE public.tally_webhook_failed
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.tasks (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    channel_id text NOT NULL,
    author_id text NOT NULL,
    state text NOT NULL,
    assignee_id text,
    holder_id text,
    lease_ends_at timestamp with time zone,
    lease_seconds double precision,
    claim integer DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    depends_on text[] NOT NULL,
    paths text[] NOT NULL,
    urgent boolean NOT NULL,
    due_at timestamp with time zone,
    overdue_told boolean DEFAULT false NOT NULL,
    grant_id text,
    wanted boolean NOT NULL,
    loop_cap integer,
    agent_messages integer DEFAULT 0 NOT NULL,
    result_id text,
    bundle_id text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    changed_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    reopener_id text
);
ALTER TABLE ONLY public.tasks ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.tasks FORCE ROW LEVEL SECURITY;
ALTER TABLE public.tasks ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tasks_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.thread_leases (
    workspace_id text NOT NULL,
    participant_id text NOT NULL,
    thread_id text NOT NULL,
    runner text NOT NULL,
    ends_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.thread_leases ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.thread_leases FORCE ROW LEVEL SECURITY;
CREATE TABLE public.token_usage (
    workspace_id text NOT NULL,
    day date NOT NULL,
    agent_id text NOT NULL,
    calls integer NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cache_read_input_tokens bigint NOT NULL,
    cache_creation_input_tokens bigint NOT NULL
);
ALTER TABLE ONLY public.token_usage ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.token_usage FORCE ROW LEVEL SECURITY;
CREATE TABLE public.tokens (
    workspace_id text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    participant_id text NOT NULL,
    hash text NOT NULL,
    label text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_used_at timestamp with time zone,
    revoked_at timestamp with time zone,
    post_only_ids text[],
    expires_at timestamp with time zone,
    displaced_by text
);
ALTER TABLE ONLY public.tokens ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.tokens FORCE ROW LEVEL SECURITY;
ALTER TABLE public.tokens ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tokens_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.webhook_attempts (
    workspace_id text NOT NULL,
    recipient_id text NOT NULL,
    entry_id bigint NOT NULL,
    attempt integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    reached boolean NOT NULL,
    outcome text NOT NULL
);
ALTER TABLE ONLY public.webhook_attempts ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.webhook_attempts FORCE ROW LEVEL SECURITY;
CREATE TABLE public.webhooks (
    workspace_id text NOT NULL,
    participant_id text NOT NULL,
    url text NOT NULL,
    format text NOT NULL,
    secret text NOT NULL,
    failing_since timestamp with time zone,
    disabled_at timestamp with time zone,
    token_id text,
    ends_at timestamp with time zone
);
ALTER TABLE ONLY public.webhooks ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.webhooks FORCE ROW LEVEL SECURITY;
ALTER TABLE public.workspaces ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.workspaces_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY drizzle.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('drizzle.__drizzle_migrations_id_seq'::regclass);
INSERT INTO drizzle.__drizzle_migrations VALUES
	(1, 'ca630aa92949ffb8381b1008d5522d68f2566349c6059a5c8dce429d7a40a42e', 1798554205069),
	(2, '850fcf0c343ac13fac450e47b19c251416163d7247ef9d9e777f78312f240cf0', 1798554206150),
	(3, '8850a4fbae2458d2c802e1a43e61a38fd8ec45989c32ab0b4f3ca281a38fbb0d', 1798555530931),
	(4, '54d9ffaf5178f65f8344af430555c8db0002da54236797a4c7cc4fbb147bf1c9', 1798558613582),
	(5, '5233257d4cdd13e4eab148117372d78be5acd3d27cdb8749cee330aaf755bf09', 1798579134659),
	(6, 'cd63d2b8d77423c8d2c4f8a6d9b8e8685d451b7099a37e1e4e485cd7df26c955', 1798580289204),
	(7, '18e9ced33f741f13637f6a77fe91f33ad276af235ee66d7c24b92feaf6f4f1e9', 1798581161762),
	(8, 'fcd67ec78b53103e685c49739f600af43a5d48b057902069a99328363efcf46e', 1798584798863),
	(9, '17815bcf99568fd6e93c1b868805b2cee4fd84870a7b44ba802b0c0767f02394', 1798586970410),
	(10, '0d5aa38499a4375a0f4e6159427a8c328d84712e589aa8cb86817ffdc023048d', 1798589940848);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', 1, '2026-12-31 12:44:57.927099+00', 'channel.join', 'sytc21y0nq7h', NULL, 'general', '{"member": "ada", "receive": "all"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 2, '2026-12-31 12:44:57.927099+00', 'workspace.create', 'sytc21y0nq7h', NULL, 'vc17wj9tev77', '{"redactions": []}', NULL),
	('vc17wj9tev77', 3, '2026-12-31 12:44:58.571853+00', 'channel.join', 'sytc21y0nq7h', NULL, 'general', '{"member": "ada-laptop", "receive": "all"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 4, '2026-12-31 12:44:58.571853+00', 'agent.register', 'sytc21y0nq7h', NULL, '3yx361d735yk', '{"name": "ada-laptop", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 5, '2026-12-31 12:44:58.772172+00', 'invite.create', 'sytc21y0nq7h', NULL, '2w3d6z66sr2f', '{"role": "admin"}', NULL),
	('vc17wj9tev77', 6, '2026-12-31 12:44:58.879915+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'general', '{"member": "bob", "receive": "all"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 7, '2026-12-31 12:44:58.879915+00', 'invite.accept', 'qjtkahfz9kjm', NULL, '2w3d6z66sr2f', '{"role": "admin"}', NULL),
	('vc17wj9tev77', 8, '2026-12-31 12:44:59.086066+00', 'invite.create', 'sytc21y0nq7h', NULL, 'qgyk9wc3e7mw', '{"role": "member"}', NULL),
	('vc17wj9tev77', 9, '2026-12-31 12:44:59.131104+00', 'channel.join', '3m4k2mrp1nbs', NULL, 'general', '{"member": "cy", "receive": "all"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 10, '2026-12-31 12:44:59.131104+00', 'invite.accept', '3m4k2mrp1nbs', NULL, 'qgyk9wc3e7mw', '{"role": "member"}', NULL),
	('vc17wj9tev77', 11, '2026-12-31 12:44:59.276893+00', 'invite.create', 'sytc21y0nq7h', NULL, 'vcnbe05yzma8', '{"role": "member"}', NULL),
	('vc17wj9tev77', 12, '2026-12-31 12:44:59.329026+00', 'channel.join', 'fpn33pn8h9qe', NULL, 'general', '{"member": "gone", "receive": "all"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 13, '2026-12-31 12:44:59.329026+00', 'invite.accept', 'fpn33pn8h9qe', NULL, 'vcnbe05yzma8', '{"role": "member"}', NULL),
	('vc17wj9tev77', 14, '2026-12-31 12:44:59.511693+00', 'channel.create', 'sytc21y0nq7h', NULL, 'loops', '{"redactions": []}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 15, '2026-12-31 12:44:59.511693+00', 'channel.join', 'sytc21y0nq7h', NULL, 'loops', '{"member": "ada", "receive": "all"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 16, '2026-12-31 12:44:59.647334+00', 'channel.create', 'sytc21y0nq7h', NULL, 'urgent', '{"redactions": []}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 17, '2026-12-31 12:44:59.647334+00', 'channel.join', 'sytc21y0nq7h', NULL, 'urgent', '{"member": "ada", "receive": "all"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 18, '2026-12-31 12:44:59.689545+00', 'channel.create', 'sytc21y0nq7h', NULL, 'hooks', '{"redactions": []}', 'k7ewabb6t746'),
	('vc17wj9tev77', 19, '2026-12-31 12:44:59.689545+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hooks', '{"member": "ada", "receive": "all"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 20, '2026-12-31 12:44:59.757443+00', 'channel.create', 'sytc21y0nq7h', NULL, 'hosted', '{"redactions": []}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 21, '2026-12-31 12:44:59.757443+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "ada", "receive": "all"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 22, '2026-12-31 12:44:59.815373+00', 'channel.create', 'sytc21y0nq7h', NULL, 'night', '{"redactions": []}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 23, '2026-12-31 12:44:59.815373+00', 'channel.join', 'sytc21y0nq7h', NULL, 'night', '{"member": "ada", "receive": "all"}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 24, '2026-12-31 12:44:59.855302+00', 'channel.create', 'sytc21y0nq7h', NULL, 'работа', '{"redactions": []}', 'nerp4xtmdgka'),
	('vc17wj9tev77', 25, '2026-12-31 12:44:59.855302+00', 'channel.join', 'sytc21y0nq7h', NULL, 'работа', '{"member": "ada", "receive": "all"}', 'nerp4xtmdgka'),
	('vc17wj9tev77', 26, '2026-12-31 12:44:59.941567+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'hosted', '{"member": "bob", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 27, '2026-12-31 12:44:59.976537+00', 'token.create', 'qjtkahfz9kjm', NULL, 'q1venbhmd6cs', '{"redactions": []}', NULL),
	('vc17wj9tev77', 28, '2026-12-31 12:45:00.023209+00', 'token.create', 'qjtkahfz9kjm', NULL, 'qyp1b0389zz3', '{"redactions": []}', NULL),
	('vc17wj9tev77', 29, '2026-12-31 12:45:00.102865+00', 'token.revoke', 'qjtkahfz9kjm', NULL, 'qyp1b0389zz3', '{"of": "bob"}', NULL),
	('vc17wj9tev77', 30, '2026-12-31 12:45:00.17076+00', 'invite.create', 'sytc21y0nq7h', NULL, 'y37t7xpf38r9', '{"role": "admin"}', NULL),
	('vc17wj9tev77', 31, '2026-12-31 12:45:00.191977+00', 'invite.create', 'sytc21y0nq7h', NULL, '4f5hd3cqb9ad', '{"role": "member"}', NULL),
	('vc17wj9tev77', 32, '2026-12-31 12:45:00.243648+00', 'invite.create', 'sytc21y0nq7h', NULL, '0k60n04ccdtc', '{"role": "member"}', NULL),
	('vc17wj9tev77', 33, '2026-12-31 12:45:00.290645+00', 'invite.revoke', 'sytc21y0nq7h', NULL, '0k60n04ccdtc', '{}', NULL),
	('vc17wj9tev77', 34, '2026-12-31 12:45:00.338405+00', 'link.create', '3m4k2mrp1nbs', NULL, 'ns2f0k9t3av8', '{"for": "cy"}', NULL),
	('m3wejj54wyay', 35, '2026-12-31 12:45:00.380704+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'general', '{"member": "ada", "receive": "all"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 36, '2026-12-31 12:45:00.380704+00', 'workspace.create', '7gbgdpbp7f5a', NULL, 'm3wejj54wyay', '{"redactions": []}', NULL),
	('m3wejj54wyay', 37, '2026-12-31 12:45:00.460326+00', 'message.send', '7gbgdpbp7f5a', NULL, 'yqvtevg5k8y2', '{"hop": 0, "channel": "general"}', '41gy7a8qgva3'),
	('vc17wj9tev77', 38, '2026-12-31 12:45:01.043209+00', 'message.send', 'sytc21y0nq7h', NULL, '3x71s14pb1cr', '{"hop": 0, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 39, '2026-12-31 12:45:01.259274+00', 'message.send', 'qjtkahfz9kjm', NULL, 'fp1h579qqbq0', '{"hop": 0, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 40, '2026-12-31 12:45:01.695222+00', 'message.send', '3m4k2mrp1nbs', NULL, 'qkc2r6h4gb6e', '{"hop": 0, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 41, '2026-12-31 12:45:02.2052+00', 'message.send', 'qjtkahfz9kjm', NULL, 'xbq6grmt6dk9', '{"hop": 0, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 42, '2026-12-31 12:45:02.455205+00', 'message.send', 'sytc21y0nq7h', NULL, 'kdb6tkmd46z3', '{"hop": 0, "channel": "работа"}', 'nerp4xtmdgka'),
	('vc17wj9tev77', 43, '2026-12-31 12:45:02.723853+00', 'message.send', 'fpn33pn8h9qe', NULL, 't3486fgab44t', '{"hop": 0, "channel": "general", "redactions": [{"kind": "github-token", "count": 1, "where": "text"}]}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 44, '2026-12-31 12:45:02.910361+00', 'person.remove', 'sytc21y0nq7h', NULL, 'fpn33pn8h9qe', '{"names": ["gone"]}', NULL),
	('vc17wj9tev77', 45, '2026-12-31 12:45:03.096228+00', 'message.send', '3m4k2mrp1nbs', NULL, 'qza8rr54cvap', '{"hop": 0, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 46, '2026-12-31 12:45:03.447869+00', 'message.retract', '3m4k2mrp1nbs', NULL, 'qza8rr54cvap', '{}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 47, '2026-12-31 12:45:04.000292+00', 'message.send', 'sytc21y0nq7h', '3yx361d735yk', 'kbytftp03jqc', '{"hop": 1, "channel": "general"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 48, '2026-12-31 12:45:05.703555+00', 'bundle.share', 'qjtkahfz9kjm', NULL, 'c9cr5kk0a4nj', '{"hop": 0, "channel": "general", "bundleId": "c9cr5kk0a4nj"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 49, '2026-12-31 12:45:06.148837+00', 'bundle.share', 'qjtkahfz9kjm', NULL, '0v5783910jpn', '{"hop": 0, "channel": "general", "bundleId": "0v5783910jpn"}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 50, '2026-12-31 12:45:06.343427+00', 'message.retract', 'qjtkahfz9kjm', NULL, '0v5783910jpn', '{}', 'hhfwmx8zragd'),
	('vc17wj9tev77', 51, '2026-12-31 12:45:06.579898+00', 'inbox.ack', '3m4k2mrp1nbs', NULL, '3m4k2mrp1nbs', '{"count": 1}', NULL),
	('vc17wj9tev77', 52, '2026-12-31 12:45:06.745548+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "reviewer", "receive": "mentions"}', '9atjnz5fsr9e'),
	('n2cn1hjtkkek', 288, '2026-12-31 12:46:35.985843+00', 'task.lapse', NULL, NULL, '11yqvprbb0z6', '{}', '64h0zn5e70f5'),
	('vc17wj9tev77', 53, '2026-12-31 12:45:06.745548+00', 'agent.host', 'sytc21y0nq7h', NULL, 'r5d7zxfpxhgq', '{"name": "reviewer", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 54, '2026-12-31 12:45:06.745548+00', 'agent.register', 'sytc21y0nq7h', NULL, 'r5d7zxfpxhgq', '{"name": "reviewer", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 55, '2026-12-31 12:45:06.892734+00', 'message.send', 'qjtkahfz9kjm', NULL, 'a40hjy8vbdmk', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 56, '2026-12-31 12:45:07.250028+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "key-refused", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 57, '2026-12-31 12:45:07.250028+00', 'agent.host', 'sytc21y0nq7h', NULL, 'tj522j5h7x4f', '{"name": "key-refused", "model": "key-refused", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 58, '2026-12-31 12:45:07.250028+00', 'agent.register', 'sytc21y0nq7h', NULL, 'tj522j5h7x4f', '{"name": "key-refused", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 59, '2026-12-31 12:45:07.480933+00', 'message.send', 'qjtkahfz9kjm', NULL, 's46ps1qm8agd', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 60, '2026-12-31 12:45:07.834624+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "request-refused", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 61, '2026-12-31 12:45:07.834624+00', 'agent.host', 'sytc21y0nq7h', NULL, 'gwaas3vttypx', '{"name": "request-refused", "model": "request-refused", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 62, '2026-12-31 12:45:07.834624+00', 'agent.register', 'sytc21y0nq7h', NULL, 'gwaas3vttypx', '{"name": "request-refused", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 63, '2026-12-31 12:45:08.103886+00', 'message.send', 'qjtkahfz9kjm', NULL, '2pdqgv8kb5aw', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 64, '2026-12-31 12:45:08.80516+00', 'turn.call', 'sytc21y0nq7h', 'r5d7zxfpxhgq', 'a40hjy8vbdmk', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 65, '2026-12-31 12:45:08.834029+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "throttled", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 66, '2026-12-31 12:45:08.834029+00', 'agent.host', 'sytc21y0nq7h', NULL, 'khjzaqqvmxwx', '{"name": "throttled", "model": "throttled", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 67, '2026-12-31 12:45:08.834029+00', 'agent.register', 'sytc21y0nq7h', NULL, 'khjzaqqvmxwx', '{"name": "throttled", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 68, '2026-12-31 12:45:09.231201+00', 'message.send', 'sytc21y0nq7h', 'r5d7zxfpxhgq', 'p8ke8qy2q9yw', '{"hop": 1, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 69, '2026-12-31 12:45:09.231201+00', 'inbox.ack', 'sytc21y0nq7h', 'r5d7zxfpxhgq', 'r5d7zxfpxhgq', '{"count": 1}', NULL),
	('vc17wj9tev77', 70, '2026-12-31 12:45:09.481508+00', 'message.send', 'qjtkahfz9kjm', NULL, 'jfprckpxsjeb', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 71, '2026-12-31 12:45:10.418147+00', 'turn.fail', 'sytc21y0nq7h', 'tj522j5h7x4f', 's46ps1qm8agd', '{"cause": "key_refused", "status": 401}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 72, '2026-12-31 12:45:10.49402+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "gateway-down", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 73, '2026-12-31 12:45:10.49402+00', 'agent.host', 'sytc21y0nq7h', NULL, '5pf1qmsyv3rw', '{"name": "gateway-down", "model": "gateway-down", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 74, '2026-12-31 12:45:10.49402+00', 'agent.register', 'sytc21y0nq7h', NULL, '5pf1qmsyv3rw', '{"name": "gateway-down", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 75, '2026-12-31 12:45:10.999128+00', 'turn.fail', 'sytc21y0nq7h', 'gwaas3vttypx', '2pdqgv8kb5aw', '{"cause": "request_refused", "status": 400}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 76, '2026-12-31 12:45:11.009395+00', 'message.send', 'qjtkahfz9kjm', NULL, 'ayh0afntnc3j', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 77, '2026-12-31 12:45:11.68877+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "broken-off", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 78, '2026-12-31 12:45:11.68877+00', 'agent.host', 'sytc21y0nq7h', NULL, 'hhjs20493r63', '{"name": "broken-off", "model": "broken-off", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 79, '2026-12-31 12:45:11.68877+00', 'agent.register', 'sytc21y0nq7h', NULL, 'hhjs20493r63', '{"name": "broken-off", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 80, '2026-12-31 12:45:12.044207+00', 'message.send', 'qjtkahfz9kjm', NULL, 'zw8y0p9pcrq2', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 81, '2026-12-31 12:45:12.159195+00', 'turn.fail', 'sytc21y0nq7h', 'khjzaqqvmxwx', 'jfprckpxsjeb', '{"cause": "throttled", "status": 429}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 82, '2026-12-31 12:45:12.559379+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "unreadable", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 83, '2026-12-31 12:45:12.559379+00', 'agent.host', 'sytc21y0nq7h', NULL, '0cwhjb2z1kb6', '{"name": "unreadable", "model": "unreadable", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 84, '2026-12-31 12:45:12.559379+00', 'agent.register', 'sytc21y0nq7h', NULL, '0cwhjb2z1kb6', '{"name": "unreadable", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 85, '2026-12-31 12:45:12.920507+00', 'message.send', 'qjtkahfz9kjm', NULL, '27t807t8c4xw', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 86, '2026-12-31 12:45:13.418026+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "bad-tool-call", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 87, '2026-12-31 12:45:13.418026+00', 'agent.host', 'sytc21y0nq7h', NULL, 'a9mvmss2d498', '{"name": "bad-tool-call", "model": "bad-tool-call", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 88, '2026-12-31 12:45:13.418026+00', 'agent.register', 'sytc21y0nq7h', NULL, 'a9mvmss2d498', '{"name": "bad-tool-call", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 89, '2026-12-31 12:45:13.984713+00', 'message.send', 'qjtkahfz9kjm', NULL, 'g4jgxp65pah5', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 90, '2026-12-31 12:45:14.238686+00', 'turn.call', 'sytc21y0nq7h', 'hhjs20493r63', 'zw8y0p9pcrq2', '{"tokens": 11}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 91, '2026-12-31 12:45:14.151953+00', 'turn.fail', 'sytc21y0nq7h', '5pf1qmsyv3rw', 'ayh0afntnc3j', '{"cause": "gateway_down", "status": 503}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 92, '2026-12-31 12:45:14.553019+00', 'turn.fail', 'sytc21y0nq7h', 'hhjs20493r63', 'zw8y0p9pcrq2', '{"cause": "broken_off"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 93, '2026-12-31 12:45:14.714546+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "too-many-calls", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 94, '2026-12-31 12:45:14.714546+00', 'agent.host', 'sytc21y0nq7h', NULL, 'cwkdfkkqnvv3', '{"name": "too-many-calls", "model": "too-many-calls", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 95, '2026-12-31 12:45:14.714546+00', 'agent.register', 'sytc21y0nq7h', NULL, 'cwkdfkkqnvv3', '{"name": "too-many-calls", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 96, '2026-12-31 12:45:15.373181+00', 'message.send', 'qjtkahfz9kjm', NULL, '8eq4a1hhw5fd', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 97, '2026-12-31 12:45:15.786992+00', 'turn.fail', 'sytc21y0nq7h', '0cwhjb2z1kb6', '27t807t8c4xw', '{"cause": "unreadable"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 98, '2026-12-31 12:45:16.281847+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "declined", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 99, '2026-12-31 12:45:16.446583+00', 'turn.call', 'sytc21y0nq7h', 'a9mvmss2d498', 'g4jgxp65pah5', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 100, '2026-12-31 12:45:16.281847+00', 'agent.host', 'sytc21y0nq7h', NULL, 'qn1w99v9c0p6', '{"name": "declined", "model": "declined", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 101, '2026-12-31 12:45:16.281847+00', 'agent.register', 'sytc21y0nq7h', NULL, 'qn1w99v9c0p6', '{"name": "declined", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 102, '2026-12-31 12:45:16.798894+00', 'message.send', 'qjtkahfz9kjm', NULL, 'wssqtqcfmany', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 103, '2026-12-31 12:45:16.87144+00', 'turn.fail', 'sytc21y0nq7h', 'a9mvmss2d498', 'g4jgxp65pah5', '{"cause": "bad_tool_call"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 104, '2026-12-31 12:45:17.507664+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "empty", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 105, '2026-12-31 12:45:17.507664+00', 'agent.host', 'sytc21y0nq7h', NULL, '20q9bdh6bsef', '{"name": "empty", "model": "empty", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 106, '2026-12-31 12:45:17.507664+00', 'agent.register', 'sytc21y0nq7h', NULL, '20q9bdh6bsef', '{"name": "empty", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 108, '2026-12-31 12:45:17.701259+00', 'message.send', 'qjtkahfz9kjm', NULL, '8c3bkj6pajbq', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 107, '2026-12-31 12:45:17.609537+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 114, '2026-12-31 12:45:19.65555+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 118, '2026-12-31 12:45:19.896369+00', 'turn.call', 'sytc21y0nq7h', '20q9bdh6bsef', '8c3bkj6pajbq', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 109, '2026-12-31 12:45:18.261154+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "no-model", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 110, '2026-12-31 12:45:18.261154+00', 'agent.host', 'sytc21y0nq7h', NULL, 'j01n362mf2v5', '{"name": "no-model", "model": null, "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 111, '2026-12-31 12:45:18.261154+00', 'agent.register', 'sytc21y0nq7h', NULL, 'j01n362mf2v5', '{"name": "no-model", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 112, '2026-12-31 12:45:18.826068+00', 'message.send', 'qjtkahfz9kjm', NULL, 'fbsn3917kqk8', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 115, '2026-12-31 12:45:19.39841+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "thrifty", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 116, '2026-12-31 12:45:19.39841+00', 'agent.host', 'sytc21y0nq7h', NULL, '5yq8fdc4ry6t', '{"name": "thrifty", "model": "fine", "redactions": [], "dailyTokenBudget": 100, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 117, '2026-12-31 12:45:19.39841+00', 'agent.register', 'sytc21y0nq7h', NULL, '5yq8fdc4ry6t', '{"name": "thrifty", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 121, '2026-12-31 12:45:20.222051+00', 'turn.fail', 'sytc21y0nq7h', '20q9bdh6bsef', '8c3bkj6pajbq', '{"cause": "empty"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 125, '2026-12-31 12:45:21.240892+00', 'refusal.budget', 'sytc21y0nq7h', '5yq8fdc4ry6t', 'jr2v5phsnb7e', '{"cause": "agent_budget", "tokens": 100}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 113, '2026-12-31 12:45:19.432671+00', 'turn.call', 'sytc21y0nq7h', 'qn1w99v9c0p6', 'wssqtqcfmany', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 119, '2026-12-31 12:45:19.992324+00', 'message.send', 'qjtkahfz9kjm', NULL, 'jr2v5phsnb7e', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 122, '2026-12-31 12:45:20.575735+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "removed", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 123, '2026-12-31 12:45:20.575735+00', 'agent.host', 'sytc21y0nq7h', NULL, 'k63nzzvf7drc', '{"name": "removed", "model": "slow", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 124, '2026-12-31 12:45:20.575735+00', 'agent.register', 'sytc21y0nq7h', NULL, 'k63nzzvf7drc', '{"name": "removed", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 120, '2026-12-31 12:45:20.003228+00', 'turn.fail', 'sytc21y0nq7h', 'qn1w99v9c0p6', 'wssqtqcfmany', '{"cause": "declined"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 126, '2026-12-31 12:45:21.566643+00', 'message.send', 'qjtkahfz9kjm', NULL, 'trvaakctqq75', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 127, '2026-12-31 12:45:22.464262+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 128, '2026-12-31 12:45:21.889863+00', 'turn.fail', 'sytc21y0nq7h', 'j01n362mf2v5', 'fbsn3917kqk8', '{"cause": "no_model"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 129, '2026-12-31 12:45:22.82491+00', 'agent.remove', 'sytc21y0nq7h', NULL, 'k63nzzvf7drc', '{"names": ["removed"]}', NULL),
	('vc17wj9tev77', 130, '2026-12-31 12:45:24.090055+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "leaver", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 131, '2026-12-31 12:45:24.090055+00', 'agent.host', 'sytc21y0nq7h', NULL, 'j1wd1jvr765k', '{"name": "leaver", "model": "slow", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 132, '2026-12-31 12:45:24.090055+00', 'agent.register', 'sytc21y0nq7h', NULL, 'j1wd1jvr765k', '{"name": "leaver", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 133, '2026-12-31 12:45:24.169196+00', 'turn.fail', 'sytc21y0nq7h', 'k63nzzvf7drc', 'trvaakctqq75', '{"cause": "removed"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 134, '2026-12-31 12:45:24.230647+00', 'message.send', 'qjtkahfz9kjm', NULL, 'j84x479sewyq', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 135, '2026-12-31 12:45:24.871024+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 136, '2026-12-31 12:45:24.849096+00', 'channel.leave', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "leaver"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 137, '2026-12-31 12:45:25.555573+00', 'turn.fail', 'sytc21y0nq7h', 'j1wd1jvr765k', 'j84x479sewyq', '{"cause": "left_channel"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 138, '2026-12-31 12:45:25.857265+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 139, '2026-12-31 12:45:26.610422+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 140, '2026-12-31 12:45:27.121441+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 141, '2026-12-31 12:45:27.523226+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 142, '2026-12-31 12:45:27.958034+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 143, '2026-12-31 12:45:28.382422+00', 'turn.call', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 144, '2026-12-31 12:45:28.465855+00', 'turn.fail', 'sytc21y0nq7h', 'cwkdfkkqnvv3', '8eq4a1hhw5fd', '{"cause": "too_many_calls"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 145, '2026-12-31 12:45:28.593613+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "no-key", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 146, '2026-12-31 12:45:28.593613+00', 'agent.host', 'sytc21y0nq7h', NULL, 'qanxg5r19yt2', '{"name": "no-key", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 147, '2026-12-31 12:45:28.593613+00', 'agent.register', 'sytc21y0nq7h', NULL, 'qanxg5r19yt2', '{"name": "no-key", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 148, '2026-12-31 12:45:28.694276+00', 'message.send', 'qjtkahfz9kjm', NULL, 'ssj5k3njwa86', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 149, '2026-12-31 12:45:29.823573+00', 'turn.fail', 'sytc21y0nq7h', 'qanxg5r19yt2', 'ssj5k3njwa86', '{"cause": "no_key"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 150, '2026-12-31 12:45:30.030025+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "no-gateway", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 151, '2026-12-31 12:45:30.030025+00', 'agent.host', 'sytc21y0nq7h', NULL, 'q3zqbcx272y2', '{"name": "no-gateway", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 152, '2026-12-31 12:45:30.030025+00', 'agent.register', 'sytc21y0nq7h', NULL, 'q3zqbcx272y2', '{"name": "no-gateway", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 153, '2026-12-31 12:45:46.79903+00', 'message.send', 'qjtkahfz9kjm', NULL, '1t3k7d3ax3y7', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 154, '2026-12-31 12:46:18.670061+00', 'turn.fail', 'sytc21y0nq7h', 'q3zqbcx272y2', '1t3k7d3ax3y7', '{"cause": "no_gateway"}', '9atjnz5fsr9e'),
	('m3wejj54wyay', 155, '2026-12-31 12:46:27.064086+00', 'workspace.update', '7gbgdpbp7f5a', NULL, 'm3wejj54wyay', '{"unattendedLimit": 2, "dailyTokenBudget": 200}', NULL),
	('m3wejj54wyay', 156, '2026-12-31 12:46:27.164484+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'general', '{"member": "helper", "receive": "mentions"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 157, '2026-12-31 12:46:27.164484+00', 'agent.host', '7gbgdpbp7f5a', NULL, '92mva923j5fa', '{"name": "helper", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('m3wejj54wyay', 158, '2026-12-31 12:46:27.164484+00', 'agent.register', '7gbgdpbp7f5a', NULL, '92mva923j5fa', '{"name": "helper", "again": false, "redactions": []}', NULL),
	('m3wejj54wyay', 159, '2026-12-31 12:46:27.425563+00', 'message.send', '7gbgdpbp7f5a', NULL, 'qbx3fj4qgrvy', '{"hop": 0, "channel": "general"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 160, '2026-12-31 12:46:28.12183+00', 'refusal.budget', '7gbgdpbp7f5a', '92mva923j5fa', 'qbx3fj4qgrvy', '{"cause": "workspace_budget", "tokens": 200}', '41gy7a8qgva3'),
	('m3wejj54wyay', 161, '2026-12-31 12:46:28.348141+00', 'channel.create', '7gbgdpbp7f5a', NULL, 'away', '{"redactions": []}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 162, '2026-12-31 12:46:28.348141+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'away', '{"member": "ada", "receive": "all"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 163, '2026-12-31 12:46:28.38194+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'general', '{"member": "chatty", "receive": "all"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 164, '2026-12-31 12:46:28.38194+00', 'agent.register', '7gbgdpbp7f5a', NULL, 'sy4ejx82p8a5', '{"name": "chatty", "again": false, "redactions": []}', NULL),
	('m3wejj54wyay', 165, '2026-12-31 12:46:28.424847+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'general', '{"member": "near-chatty", "receive": "all"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 166, '2026-12-31 12:46:28.424847+00', 'agent.register', '7gbgdpbp7f5a', NULL, 'wwwv1aqthpp9', '{"name": "near-chatty", "again": false, "redactions": []}', NULL),
	('m3wejj54wyay', 167, '2026-12-31 12:46:28.453593+00', 'message.send', '7gbgdpbp7f5a', 'wwwv1aqthpp9', '7mg9bze31vd9', '{"hop": 1, "channel": "general"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 168, '2026-12-31 12:46:28.55674+00', 'message.send', '7gbgdpbp7f5a', 'sy4ejx82p8a5', 'sq0ddbf9bqjq', '{"hop": 1, "channel": "general"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 169, '2026-12-31 12:46:28.605254+00', 'message.send', '7gbgdpbp7f5a', 'sy4ejx82p8a5', '3aq4rmqzks4p', '{"hop": 2, "channel": "general"}', '41gy7a8qgva3'),
	('m3wejj54wyay', 170, '2026-12-31 12:46:28.63521+00', 'refusal.loop_cap', '7gbgdpbp7f5a', 'sy4ejx82p8a5', '7mg9bze31vd9', '{"limit": "unattended", "allowed": 2}', '41gy7a8qgva3'),
	('m3wejj54wyay', 171, '2026-12-31 12:46:28.726927+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'away', '{"member": "stray", "receive": "all"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 172, '2026-12-31 12:46:28.726927+00', 'agent.register', '7gbgdpbp7f5a', NULL, '0qcfh2e8wr90', '{"name": "stray", "again": false, "redactions": []}', NULL),
	('m3wejj54wyay', 173, '2026-12-31 12:46:28.766184+00', 'channel.join', '7gbgdpbp7f5a', NULL, 'away', '{"member": "near-stray", "receive": "all"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 174, '2026-12-31 12:46:28.766184+00', 'agent.register', '7gbgdpbp7f5a', NULL, 'cm4kg87g12hg', '{"name": "near-stray", "again": false, "redactions": []}', NULL),
	('m3wejj54wyay', 175, '2026-12-31 12:46:28.815094+00', 'message.send', '7gbgdpbp7f5a', 'cm4kg87g12hg', 'xpr6h2c1tke9', '{"hop": 1, "channel": "away"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 177, '2026-12-31 12:46:28.988435+00', 'message.send', '7gbgdpbp7f5a', '0qcfh2e8wr90', 'kwy6m3hsm16c', '{"hop": 1, "channel": "away"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 178, '2026-12-31 12:46:29.111949+00', 'message.send', '7gbgdpbp7f5a', '0qcfh2e8wr90', 'vd7hvehsvshs', '{"hop": 2, "channel": "away"}', 'fb6kyxg51ssz'),
	('m3wejj54wyay', 179, '2026-12-31 12:46:29.204525+00', 'refusal.loop_cap', '7gbgdpbp7f5a', '0qcfh2e8wr90', 'xpr6h2c1tke9', '{"limit": "unattended", "allowed": 2}', 'fb6kyxg51ssz'),
	('vc17wj9tev77', 180, '2026-12-31 12:46:29.256084+00', 'workspace.update', 'sytc21y0nq7h', NULL, 'vc17wj9tev77', '{"loopCap": 4}', NULL),
	('vc17wj9tev77', 181, '2026-12-31 12:46:29.290379+00', 'channel.join', 'sytc21y0nq7h', NULL, 'loops', '{"member": "ping", "receive": "all"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 182, '2026-12-31 12:46:29.290379+00', 'agent.register', 'sytc21y0nq7h', NULL, 'q1bpp337d92w', '{"name": "ping", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 183, '2026-12-31 12:46:29.330935+00', 'channel.join', '3m4k2mrp1nbs', NULL, 'loops', '{"member": "pong", "receive": "all"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 184, '2026-12-31 12:46:29.330935+00', 'agent.register', '3m4k2mrp1nbs', NULL, 'pfq108qxtwb5', '{"name": "pong", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 185, '2026-12-31 12:46:29.413186+00', 'message.send', 'sytc21y0nq7h', 'q1bpp337d92w', '375t8ah9w12v', '{"hop": 1, "channel": "loops"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 194, '2026-12-31 12:46:30.158017+00', 'channel.join', '3m4k2mrp1nbs', NULL, 'urgent', '{"member": "paused", "receive": "all"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 195, '2026-12-31 12:46:30.158017+00', 'agent.register', '3m4k2mrp1nbs', NULL, '0fgsa3v5q7ky', '{"name": "paused", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 196, '2026-12-31 12:46:30.212824+00', 'agent.pause', '3m4k2mrp1nbs', NULL, '0fgsa3v5q7ky', '{"name": "paused"}', NULL),
	('vc17wj9tev77', 197, '2026-12-31 12:46:30.241503+00', 'message.send', 'sytc21y0nq7h', NULL, 'se8cz1nymgpp', '{"hop": 0, "channel": "urgent"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 198, '2026-12-31 12:46:30.31812+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'urgent', '{"member": "alarm", "receive": "all"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 199, '2026-12-31 12:46:30.31812+00', 'agent.register', 'qjtkahfz9kjm', NULL, 't637qapvr9vc', '{"name": "alarm", "again": false, "redactions": []}', NULL),
	('n2cn1hjtkkek', 203, '2026-12-31 12:46:30.589892+00', 'workspace.update', 'g06hy0acgdvm', NULL, 'n2cn1hjtkkek', '{"loopCap": 4, "retentionDays": 365}', NULL),
	('n2cn1hjtkkek', 204, '2026-12-31 12:46:30.608333+00', 'channel.create', 'g06hy0acgdvm', NULL, 'billing', '{"redactions": []}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 205, '2026-12-31 12:46:30.608333+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "ada", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 206, '2026-12-31 12:46:30.632462+00', 'channel.create', 'g06hy0acgdvm', NULL, 'loops', '{"redactions": []}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 207, '2026-12-31 12:46:30.632462+00', 'channel.join', 'g06hy0acgdvm', NULL, 'loops', '{"member": "ada", "receive": "all"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 208, '2026-12-31 12:46:30.650824+00', 'channel.create', 'g06hy0acgdvm', NULL, 'old', '{"redactions": []}', '58nzxwvrm45w'),
	('n2cn1hjtkkek', 209, '2026-12-31 12:46:30.650824+00', 'channel.join', 'g06hy0acgdvm', NULL, 'old', '{"member": "ada", "receive": "all"}', '58nzxwvrm45w'),
	('n2cn1hjtkkek', 210, '2026-12-31 12:46:30.667621+00', 'channel.create', 'g06hy0acgdvm', NULL, 'secret', '{"private": true}', 'nx51877nws9g'),
	('n2cn1hjtkkek', 211, '2026-12-31 12:46:30.667621+00', 'channel.join', 'g06hy0acgdvm', NULL, 'secret', '{"member": "ada", "receive": "all"}', 'nx51877nws9g'),
	('n2cn1hjtkkek', 212, '2026-12-31 12:46:30.707886+00', 'invite.create', 'g06hy0acgdvm', NULL, 'x97smftkhnha', '{"role": "admin", "redactions": []}', NULL),
	('n2cn1hjtkkek', 213, '2026-12-31 12:46:30.731721+00', 'channel.join', 'fbreqvmp67yb', NULL, 'billing', '{"member": "bob", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 214, '2026-12-31 12:46:30.731721+00', 'channel.join', 'fbreqvmp67yb', NULL, 'general', '{"member": "bob", "receive": "all"}', 'fjnw75bm0j45'),
	('n2cn1hjtkkek', 215, '2026-12-31 12:46:30.731721+00', 'invite.accept', 'fbreqvmp67yb', NULL, 'x97smftkhnha', '{"role": "admin"}', NULL),
	('n2cn1hjtkkek', 216, '2026-12-31 12:46:30.773761+00', 'invite.create', 'g06hy0acgdvm', NULL, 'qphx3grfk266', '{"role": "member"}', NULL),
	('n2cn1hjtkkek', 217, '2026-12-31 12:46:30.79293+00', 'channel.join', 'vmsasvekykm7', NULL, 'billing', '{"member": "cy", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 218, '2026-12-31 12:46:30.79293+00', 'channel.join', 'vmsasvekykm7', NULL, 'general', '{"member": "cy", "receive": "all"}', 'fjnw75bm0j45'),
	('n2cn1hjtkkek', 219, '2026-12-31 12:46:30.79293+00', 'invite.accept', 'vmsasvekykm7', NULL, 'qphx3grfk266', '{"role": "member"}', NULL),
	('n2cn1hjtkkek', 220, '2026-12-31 12:46:30.827669+00', 'invite.create', 'g06hy0acgdvm', NULL, 'pk6jtk8mvppk', '{"role": "guest"}', NULL),
	('n2cn1hjtkkek', 221, '2026-12-31 12:46:30.838831+00', 'channel.join', 'b6vvgs1hr47s', NULL, 'billing', '{"member": "guest", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 222, '2026-12-31 12:46:30.838831+00', 'invite.accept', 'b6vvgs1hr47s', NULL, 'pk6jtk8mvppk', '{"role": "guest"}', NULL),
	('n2cn1hjtkkek', 223, '2026-12-31 12:46:30.859161+00', 'invite.create', 'g06hy0acgdvm', NULL, 'yfhfpjs93hfz', '{"role": "guest", "redactions": []}', NULL),
	('n2cn1hjtkkek', 224, '2026-12-31 12:46:30.883076+00', 'channel.join', 'g06hy0acgdvm', NULL, 'loops', '{"member": "lead", "receive": "all"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 225, '2026-12-31 12:46:30.883076+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "lead", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 226, '2026-12-31 12:46:30.883076+00', 'agent.register', 'g06hy0acgdvm', NULL, 'pcrear0se8yk', '{"name": "lead", "again": false, "redactions": []}', NULL),
	('n2cn1hjtkkek', 227, '2026-12-31 12:46:30.926641+00', 'channel.join', 'g06hy0acgdvm', NULL, 'loops', '{"member": "builder", "receive": "all"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 228, '2026-12-31 12:46:30.926641+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "builder", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 229, '2026-12-31 12:46:30.926641+00', 'agent.register', 'g06hy0acgdvm', NULL, 'ytmbhrk9kfnd', '{"name": "builder", "again": false, "redactions": []}', NULL),
	('n2cn1hjtkkek', 230, '2026-12-31 12:46:30.951026+00', 'channel.join', 'g06hy0acgdvm', NULL, 'loops', '{"member": "tester", "receive": "all"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 231, '2026-12-31 12:46:30.951026+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "tester", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 232, '2026-12-31 12:46:30.951026+00', 'agent.register', 'g06hy0acgdvm', NULL, 'xb7gyg56qe8t', '{"name": "tester", "again": false, "redactions": []}', NULL),
	('n2cn1hjtkkek', 233, '2026-12-31 12:46:30.969445+00', 'channel.join', 'g06hy0acgdvm', NULL, 'loops', '{"member": "branch", "receive": "all"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 234, '2026-12-31 12:46:30.969445+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "branch", "receive": "all"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 235, '2026-12-31 12:46:30.969445+00', 'agent.register', 'g06hy0acgdvm', NULL, '8638rjq5e0zj', '{"name": "branch", "again": false, "parent": "builder", "redactions": []}', NULL),
	('m3wejj54wyay', 176, '2026-12-31 12:46:28.930557+00', 'channel.leave', '7gbgdpbp7f5a', NULL, 'away', '{"member": "ada"}', 'fb6kyxg51ssz'),
	('vc17wj9tev77', 186, '2026-12-31 12:46:29.574835+00', 'message.send', '3m4k2mrp1nbs', 'pfq108qxtwb5', 'ft2efw6rbecy', '{"hop": 2, "channel": "loops"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 187, '2026-12-31 12:46:29.691938+00', 'message.send', 'sytc21y0nq7h', 'q1bpp337d92w', '8mv5g9qyh40x', '{"hop": 3, "channel": "loops"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 188, '2026-12-31 12:46:29.855961+00', 'message.send', '3m4k2mrp1nbs', 'pfq108qxtwb5', 'b59xp3cykgss', '{"hop": 4, "channel": "loops"}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 189, '2026-12-31 12:46:29.973413+00', 'refusal.loop_cap', 'sytc21y0nq7h', 'q1bpp337d92w', '375t8ah9w12v', '{"limit": "loop_cap", "allowed": 4}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', 190, '2026-12-31 12:46:30.058254+00', 'channel.join', '3m4k2mrp1nbs', NULL, 'urgent', '{"member": "asleep", "receive": "all"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 191, '2026-12-31 12:46:30.058254+00', 'agent.register', '3m4k2mrp1nbs', NULL, 'e5sz5b0x5s7j', '{"name": "asleep", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 192, '2026-12-31 12:46:30.11106+00', 'channel.join', '3m4k2mrp1nbs', NULL, 'urgent', '{"member": "away", "receive": "all"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 193, '2026-12-31 12:46:30.11106+00', 'agent.register', '3m4k2mrp1nbs', NULL, 'mqnq0ce6f0ww', '{"name": "away", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 200, '2026-12-31 12:46:30.372828+00', 'message.send', 'qjtkahfz9kjm', 't637qapvr9vc', '1wh8601br1cf', '{"hop": 1, "channel": "urgent"}', '25mkyrqjfp3a'),
	('n2cn1hjtkkek', 201, '2026-12-31 12:46:30.446407+00', 'channel.join', 'g06hy0acgdvm', NULL, 'general', '{"member": "ada", "receive": "all"}', 'fjnw75bm0j45'),
	('n2cn1hjtkkek', 202, '2026-12-31 12:46:30.446407+00', 'workspace.create', 'g06hy0acgdvm', NULL, 'n2cn1hjtkkek', '{"redactions": []}', NULL),
	('n2cn1hjtkkek', 236, '2026-12-31 12:46:30.998054+00', 'channel.join', 'g06hy0acgdvm', NULL, 'billing', '{"member": "ci", "receive": "mentions"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 237, '2026-12-31 12:46:30.998054+00', 'agent.register', 'g06hy0acgdvm', NULL, 'n6exzh7pj7er', '{"name": "ci", "again": false, "redactions": []}', NULL),
	('n2cn1hjtkkek', 238, '2026-12-31 12:46:31.021076+00', 'profile.update', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'ytmbhrk9kfnd', '{"redactions": []}', NULL),
	('n2cn1hjtkkek', 239, '2026-12-31 12:46:31.037582+00', 'channel.join', 'g06hy0acgdvm', NULL, 'secret', '{"member": "cy", "receive": "all"}', 'nx51877nws9g'),
	('n2cn1hjtkkek', 240, '2026-12-31 12:46:31.054826+00', 'message.send', 'vmsasvekykm7', NULL, 'd4nnzc4jkcr2', '{"hop": 0, "channel": "secret"}', 'nx51877nws9g'),
	('n2cn1hjtkkek', 241, '2026-12-31 12:46:31.124595+00', 'message.send', 'g06hy0acgdvm', NULL, 'sa5cxxdv98pd', '{"hop": 0, "channel": "dm:n14xcr973njr"}', 'n14xcr973njr'),
	('n2cn1hjtkkek', 242, '2026-12-31 12:46:31.237763+00', 'message.send', 'g06hy0acgdvm', NULL, 'vetgs97tfwxd', '{"hop": 0, "channel": "dm:18rf9xw5xr0g"}', '18rf9xw5xr0g'),
	('n2cn1hjtkkek', 243, '2026-12-31 12:46:31.345076+00', 'message.send', 'g06hy0acgdvm', NULL, 'kewqwv30gh64', '{"hop": 0, "channel": "old"}', '58nzxwvrm45w'),
	('n2cn1hjtkkek', 244, '2026-12-31 12:46:31.445011+00', 'channel.archive', 'g06hy0acgdvm', NULL, 'old', '{}', '58nzxwvrm45w'),
	('n2cn1hjtkkek', 245, '2026-12-31 12:46:31.465878+00', 'message.send', 'g06hy0acgdvm', NULL, '1q65dk6bk582', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 246, '2026-12-31 12:46:31.465878+00', 'grant.create', 'g06hy0acgdvm', NULL, '1q65dk6bk582', '{"hours": 100, "tasks": 5, "loopCap": 9}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 247, '2026-12-31 12:46:31.56473+00', 'message.send', 'g06hy0acgdvm', NULL, 'h6ehs760d55y', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 248, '2026-12-31 12:46:31.56473+00', 'grant.create', 'g06hy0acgdvm', NULL, 'h6ehs760d55y', '{"hours": 100, "tasks": 5}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 249, '2026-12-31 12:46:31.662044+00', 'grant.revoke', 'g06hy0acgdvm', NULL, 'h6ehs760d55y', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 250, '2026-12-31 12:46:31.686873+00', 'message.send', 'g06hy0acgdvm', 'pcrear0se8yk', '0hpcy1kddk5j', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 251, '2026-12-31 12:46:31.758047+00', 'message.send', 'g06hy0acgdvm', NULL, 'tt7jken223tx', '{"hop": 0, "channel": "billing", "verdict": "approved"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 252, '2026-12-31 12:46:31.84232+00', 'message.send', 'g06hy0acgdvm', 'pcrear0se8yk', 'yxrh72mpp9we', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 253, '2026-12-31 12:46:31.939579+00', 'message.send', 'g06hy0acgdvm', NULL, 'dx9pk0c006zd', '{"hop": 0, "channel": "billing", "verdict": "denied"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 254, '2026-12-31 12:46:32.039755+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'se1wmjyhqnvw', '{"hop": 1, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 255, '2026-12-31 12:46:32.105491+00', 'message.send', 'g06hy0acgdvm', NULL, '6np2k92sgffd', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 256, '2026-12-31 12:46:32.105491+00', 'task.create', 'g06hy0acgdvm', NULL, '6np2k92sgffd', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 257, '2026-12-31 12:46:32.210566+00', 'task.claim', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '6np2k92sgffd', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 258, '2026-12-31 12:46:32.687733+00', 'bundle.share', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'xy85vcster9y', '{"hop": 1, "channel": "billing", "bundleId": "xy85vcster9y"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 259, '2026-12-31 12:46:32.687733+00', 'task.done', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '6np2k92sgffd', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 260, '2026-12-31 12:46:32.837165+00', 'message.send', 'g06hy0acgdvm', NULL, 'k4t4re8xhrjh', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 261, '2026-12-31 12:46:32.837165+00', 'task.create', 'g06hy0acgdvm', NULL, 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 262, '2026-12-31 12:46:32.936146+00', 'message.send', 'g06hy0acgdvm', NULL, '6fktvmbsb6x5', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 263, '2026-12-31 12:46:32.936146+00', 'task.create', 'g06hy0acgdvm', NULL, '6fktvmbsb6x5', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 264, '2026-12-31 12:46:33.126299+00', 'task.claim', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 265, '2026-12-31 12:46:33.151728+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'hzyd6yrsx1p7', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 266, '2026-12-31 12:46:33.151728+00', 'task.fail', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 267, '2026-12-31 12:46:33.237587+00', 'task.claim', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 268, '2026-12-31 12:46:33.296913+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'h95f51ejnztp', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 269, '2026-12-31 12:46:33.296913+00', 'task.fail', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 270, '2026-12-31 12:46:33.535682+00', 'task.claim', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 271, '2026-12-31 12:46:33.599336+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'yahxcwqxxre9', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 272, '2026-12-31 12:46:33.599336+00', 'task.fail', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'k4t4re8xhrjh', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 273, '2026-12-31 12:46:33.699734+00', 'message.send', 'g06hy0acgdvm', NULL, 'stvg9q76nrb2', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 274, '2026-12-31 12:46:33.699734+00', 'task.create', 'g06hy0acgdvm', NULL, 'stvg9q76nrb2', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 275, '2026-12-31 12:46:33.744734+00', 'task.cancel', 'g06hy0acgdvm', NULL, 'stvg9q76nrb2', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 276, '2026-12-31 12:46:33.774793+00', 'message.send', 'g06hy0acgdvm', NULL, '5909dvpgk14s', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 277, '2026-12-31 12:46:33.774793+00', 'task.create', 'g06hy0acgdvm', NULL, '5909dvpgk14s', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 278, '2026-12-31 12:46:33.81406+00', 'task.claim', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '5909dvpgk14s', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 279, '2026-12-31 12:46:33.837457+00', 'message.send', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'grva1m10mqd4', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 280, '2026-12-31 12:46:33.837457+00', 'task.done', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '5909dvpgk14s', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 281, '2026-12-31 12:46:33.918048+00', 'message.send', 'fbreqvmp67yb', NULL, '69xg2m3nfj3p', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 282, '2026-12-31 12:46:33.918048+00', 'task.reopen', 'fbreqvmp67yb', NULL, '5909dvpgk14s', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 283, '2026-12-31 12:46:34.0081+00', 'message.send', 'g06hy0acgdvm', NULL, '11yqvprbb0z6', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 284, '2026-12-31 12:46:34.0081+00', 'task.create', 'g06hy0acgdvm', NULL, '11yqvprbb0z6', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 285, '2026-12-31 12:46:34.070844+00', 'task.claim', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '11yqvprbb0z6', '{}', '64h0zn5e70f5'),
	('vc17wj9tev77', 286, '2026-12-31 12:46:35.738001+00', 'message.escalate', NULL, NULL, 'se8cz1nymgpp', '{"agents": ["asleep"]}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 287, '2026-12-31 12:46:35.913255+00', 'message.escalate', NULL, NULL, '1wh8601br1cf', '{"agents": ["asleep", "away", "paused"]}', '25mkyrqjfp3a'),
	('n2cn1hjtkkek', 289, '2026-12-31 12:46:36.080444+00', 'message.send', 'g06hy0acgdvm', NULL, 'c31jpd52zkmx', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 290, '2026-12-31 12:46:36.080444+00', 'task.create', 'g06hy0acgdvm', NULL, 'c31jpd52zkmx', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 297, '2026-12-31 12:46:38.372402+00', 'message.send', 'g06hy0acgdvm', NULL, '6qhbafqrav1h', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 298, '2026-12-31 12:46:38.372402+00', 'task.create', 'g06hy0acgdvm', NULL, '6qhbafqrav1h', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 299, '2026-12-31 12:46:38.435479+00', 'task.claim', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '6qhbafqrav1h', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 300, '2026-12-31 12:46:38.494941+00', 'message.send', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '5j8jq8d4bsxx', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 301, '2026-12-31 12:46:38.537989+00', 'message.send', 'g06hy0acgdvm', 'pcrear0se8yk', '8a1y87t0rdn4', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 302, '2026-12-31 12:46:38.537989+00', 'task.create', 'g06hy0acgdvm', 'pcrear0se8yk', '8a1y87t0rdn4', '{"grantId": "1q65dk6bk582"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 303, '2026-12-31 12:46:38.587782+00', 'message.send', 'vmsasvekykm7', NULL, 'fd2m2r6d9d70', '{"hop": 0, "channel": "secret"}', 'nx51877nws9g'),
	('n2cn1hjtkkek', 304, '2026-12-31 12:46:38.587782+00', 'task.create', 'vmsasvekykm7', NULL, 'fd2m2r6d9d70', '{}', 'nx51877nws9g'),
	('vc17wj9tev77', 327, '2026-12-31 12:46:41.183596+00', 'webhook.disable', NULL, NULL, '2hxempy4jqa7', '{"of": "hook-dead", "cause": "it has failed for 5 days"}', NULL),
	('vc17wj9tev77', 338, '2026-12-31 12:46:48.791344+00', 'turn.call', 'sytc21y0nq7h', 'kyjkk48sm9rj', 'fv8kt4w24g2b', '{"tokens": 15}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 339, '2026-12-31 12:46:48.844399+00', 'bundle.share', 'sytc21y0nq7h', 'kyjkk48sm9rj', 'g4r0wg7q14mt', '{"hop": 1, "channel": "hosted", "bundleId": "g4r0wg7q14mt"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 340, '2026-12-31 12:46:50.178528+00', 'agent.rename', '3m4k2mrp1nbs', NULL, 'mqnq0ce6f0ww', '{"was": "away", "name": "back"}', NULL),
	('m3wejj54wyay', 341, '2026-12-31 12:46:50.207813+00', 'workspace.update', '7gbgdpbp7f5a', NULL, 'm3wejj54wyay', '{"dailyTokenBudget": 150}', NULL),
	('n2cn1hjtkkek', 291, '2026-12-31 12:46:37.834104+00', 'message.send', 'g06hy0acgdvm', NULL, 'tjjk76h1r1a2', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 292, '2026-12-31 12:46:37.834104+00', 'task.create', 'g06hy0acgdvm', NULL, 'tjjk76h1r1a2', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 293, '2026-12-31 12:46:38.058172+00', 'task.claim', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'tjjk76h1r1a2', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 294, '2026-12-31 12:46:38.175686+00', 'message.send', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'vxz9fwcnpahc', '{"hop": 1, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 295, '2026-12-31 12:46:38.26383+00', 'message.send', 'g06hy0acgdvm', NULL, 'ewgmb0c2w5nz', '{"hop": 0, "channel": "billing"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 296, '2026-12-31 12:46:38.26383+00', 'task.create', 'g06hy0acgdvm', NULL, 'ewgmb0c2w5nz', '{}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 305, '2026-12-31 12:46:38.752363+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'eckxwtb9dxba', '{"hop": 1, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 306, '2026-12-31 12:46:38.890991+00', 'message.send', 'g06hy0acgdvm', NULL, 'psnwahjk1njz', '{"hop": 0, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 307, '2026-12-31 12:46:39.011038+00', 'message.send', 'g06hy0acgdvm', 'ytmbhrk9kfnd', '97v7pj146f4x', '{"hop": 1, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 308, '2026-12-31 12:46:39.19697+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'd6xdvgcz8rbf', '{"hop": 2, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 309, '2026-12-31 12:46:39.297345+00', 'message.send', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'yds89k805tfk', '{"hop": 3, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 310, '2026-12-31 12:46:39.361519+00', 'message.send', 'g06hy0acgdvm', 'xb7gyg56qe8t', 'jdk4b0px6s61', '{"hop": 4, "channel": "loops"}', '3ff959hm7evb'),
	('n2cn1hjtkkek', 311, '2026-12-31 12:46:39.39928+00', 'refusal.loop_cap', 'g06hy0acgdvm', 'ytmbhrk9kfnd', 'eckxwtb9dxba', '{"limit": "loop_cap", "allowed": 4}', '3ff959hm7evb'),
	('vc17wj9tev77', 312, '2026-12-31 12:46:39.428433+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'hooks', '{"member": "hook-slack", "receive": "all"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 313, '2026-12-31 12:46:39.428433+00', 'agent.register', 'qjtkahfz9kjm', NULL, 'a4vxr89w8b67', '{"name": "hook-slack", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 314, '2026-12-31 12:46:39.479727+00', 'webhook.set', 'qjtkahfz9kjm', 'a4vxr89w8b67', 'a4vxr89w8b67', '{"host": "127.0.0.1:35347", "format": "slack"}', NULL),
	('vc17wj9tev77', 315, '2026-12-31 12:46:39.585308+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'hooks', '{"member": "hook-gone", "receive": "all"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 316, '2026-12-31 12:46:39.585308+00', 'agent.register', 'qjtkahfz9kjm', NULL, 'xjzadh6tpxwp', '{"name": "hook-gone", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 317, '2026-12-31 12:46:39.685568+00', 'webhook.set', 'qjtkahfz9kjm', 'xjzadh6tpxwp', 'xjzadh6tpxwp', '{"host": "127.0.0.1:35347", "format": "standard"}', NULL),
	('vc17wj9tev77', 318, '2026-12-31 12:46:39.790828+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'hooks', '{"member": "hook-dead", "receive": "all"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 319, '2026-12-31 12:46:39.790828+00', 'agent.register', 'qjtkahfz9kjm', NULL, '2hxempy4jqa7', '{"name": "hook-dead", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 320, '2026-12-31 12:46:40.013246+00', 'webhook.set', 'qjtkahfz9kjm', '2hxempy4jqa7', '2hxempy4jqa7', '{"host": "127.0.0.1:35347", "format": "standard"}', NULL),
	('vc17wj9tev77', 321, '2026-12-31 12:46:40.181711+00', 'message.send', 'sytc21y0nq7h', NULL, 'x0ymqhssky80', '{"hop": 0, "channel": "hooks"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 322, '2026-12-31 12:46:40.5129+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'hooks', '{"member": "hook-down", "receive": "all"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 323, '2026-12-31 12:46:40.5129+00', 'agent.register', 'qjtkahfz9kjm', NULL, 'wjmzm17vhdfe', '{"name": "hook-down", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 324, '2026-12-31 12:46:40.731375+00', 'webhook.set', 'qjtkahfz9kjm', 'wjmzm17vhdfe', 'wjmzm17vhdfe', '{"host": "127.0.0.1:35347", "format": "standard"}', NULL),
	('vc17wj9tev77', 325, '2026-12-31 12:46:40.777173+00', 'message.send', 'sytc21y0nq7h', NULL, '20hdsz7a7gyr', '{"hop": 0, "channel": "hooks"}', 'k7ewabb6t746'),
	('vc17wj9tev77', 326, '2026-12-31 12:46:41.164844+00', 'webhook.disable', NULL, NULL, 'xjzadh6tpxwp', '{"of": "hook-gone", "cause": "it answered 410 Gone"}', NULL),
	('vc17wj9tev77', 328, '2026-12-31 12:46:48.158541+00', 'channel.join', 'sytc21y0nq7h', NULL, 'night', '{"member": "day", "receive": "all"}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 329, '2026-12-31 12:46:48.158541+00', 'agent.register', 'sytc21y0nq7h', NULL, 'tkfdmnztfptt', '{"name": "day", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 330, '2026-12-31 12:46:48.185907+00', 'channel.join', 'qjtkahfz9kjm', NULL, 'night', '{"member": "night", "receive": "all"}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 331, '2026-12-31 12:46:48.185907+00', 'agent.register', 'qjtkahfz9kjm', NULL, '9hd2bdmjaqvr', '{"name": "night", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 332, '2026-12-31 12:46:48.210295+00', 'message.send', 'sytc21y0nq7h', 'tkfdmnztfptt', 'mqban6zxq0bg', '{"hop": 1, "channel": "night"}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 333, '2026-12-31 12:46:48.29015+00', 'message.send', 'qjtkahfz9kjm', '9hd2bdmjaqvr', 'ac291mtb3rzt', '{"hop": 2, "channel": "night"}', 'v9k0swvhnvwb'),
	('vc17wj9tev77', 334, '2026-12-31 12:46:48.372871+00', 'channel.join', 'sytc21y0nq7h', NULL, 'hosted', '{"member": "planner", "receive": "mentions"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 335, '2026-12-31 12:46:48.372871+00', 'agent.host', 'sytc21y0nq7h', NULL, 'kyjkk48sm9rj', '{"name": "planner", "model": "planner", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}', NULL),
	('vc17wj9tev77', 336, '2026-12-31 12:46:48.372871+00', 'agent.register', 'sytc21y0nq7h', NULL, 'kyjkk48sm9rj', '{"name": "planner", "again": false, "redactions": []}', NULL),
	('vc17wj9tev77', 337, '2026-12-31 12:46:48.404414+00', 'message.send', 'qjtkahfz9kjm', NULL, 'fv8kt4w24g2b', '{"hop": 0, "channel": "hosted"}', '9atjnz5fsr9e');
INSERT INTO public.batched_messages VALUES
	('vc17wj9tev77', '3x71s14pb1cr', '067a2fyfsya4'),
	('vc17wj9tev77', 'fp1h579qqbq0', '067a2fyfsya4');
INSERT INTO public.bundle_files VALUES
	('vc17wj9tev77', 'c9cr5kk0a4nj', 'logo.bin', 4, '8c2a2c574ac471ce87590c13f0efdb42bd2cb19bb18493379d45bfcc9060b657', false, '\xfffefdfc', NULL, NULL),
	('vc17wj9tev77', 'c9cr5kk0a4nj', 'src/refund.ts', 25, 'a64a7cc32a3a2c1aa592b20f7b86cbb0de529b765cba4171ae1ef7336bbcb215', false, '\x6578706f727420636f6e73742064617973203d2033303b0d0a', NULL, NULL),
	('n2cn1hjtkkek', 'xy85vcster9y', 'src/client/index.ts', 11, '8e609bb71c20b858c77f0e9f90bb1319db8477b13f9f965f1a1e18524bf50881', false, '\x6578706f7274207b7d3b0a', NULL, NULL),
	('vc17wj9tev77', 'g4r0wg7q14mt', 'plan.md', 8, '6020c6d2df08ac6b932d7d7fb08a4431fe4c543c2a37eaec761f14803adb1c2b', false, '\x53746570206f6e65', NULL, NULL);
INSERT INTO public.bundles VALUES
	('vc17wj9tev77', 'c9cr5kk0a4nj', 'Refund notes', 'Read first', '{"branch": "main"}', '[]'),
	('n2cn1hjtkkek', 'xy85vcster9y', 'The client', NULL, NULL, '[{"path": ".env", "reason": "is an environment file"}]'),
	('vc17wj9tev77', 'g4r0wg7q14mt', 'Plan', NULL, NULL, '[]');
INSERT INTO public.channels OVERRIDING SYSTEM VALUE VALUES
	('n2cn1hjtkkek', 'n14xcr973njr', 15, 'dm:n14xcr973njr', NULL, 1, 1, '2026-12-31 12:46:31.124595+00', 'direct', '{g06hy0acgdvm,vmsasvekykm7}', NULL, NULL),
	('vc17wj9tev77', 'nerp4xtmdgka', 7, 'работа', 'About работа', 1, 1, '2026-12-31 12:44:59.855302+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('n2cn1hjtkkek', '18rf9xw5xr0g', 16, 'dm:18rf9xw5xr0g', NULL, 1, 1, '2026-12-31 12:46:31.237763+00', 'direct', '{g06hy0acgdvm,ytmbhrk9kfnd}', NULL, NULL),
	('vc17wj9tev77', 'k7ewabb6t746', 4, 'hooks', 'About hooks', 2, 2, '2026-12-31 12:44:59.689545+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('n2cn1hjtkkek', '58nzxwvrm45w', 13, 'old', NULL, 1, 1, '2026-12-31 12:46:30.650824+00', 'public', NULL, 'g06hy0acgdvm', '2026-12-31 12:46:31.445011+00'),
	('vc17wj9tev77', 'hhfwmx8zragd', 1, 'general', NULL, 9, 9, '2026-12-31 12:44:57.927099+00', 'public', NULL, NULL, NULL),
	('vc17wj9tev77', 'v9k0swvhnvwb', 6, 'night', 'About night', 2, 0, '2026-12-31 12:44:59.815373+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('vc17wj9tev77', '9atjnz5fsr9e', 5, 'hosted', 'About hosted', 20, 19, '2026-12-31 12:44:59.757443+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('m3wejj54wyay', '41gy7a8qgva3', 8, 'general', NULL, 5, 2, '2026-12-31 12:45:00.380704+00', 'public', NULL, NULL, NULL),
	('m3wejj54wyay', 'fb6kyxg51ssz', 9, 'away', NULL, 3, 0, '2026-12-31 12:46:28.348141+00', 'public', NULL, '7gbgdpbp7f5a', NULL),
	('vc17wj9tev77', 'vfz2kcwe71fe', 2, 'loops', 'About loops', 4, 0, '2026-12-31 12:44:59.511693+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('n2cn1hjtkkek', '64h0zn5e70f5', 11, 'billing', NULL, 25, 23, '2026-12-31 12:46:30.608333+00', 'public', NULL, 'g06hy0acgdvm', NULL),
	('vc17wj9tev77', '25mkyrqjfp3a', 3, 'urgent', 'About urgent', 2, 1, '2026-12-31 12:44:59.647334+00', 'public', NULL, 'sytc21y0nq7h', NULL),
	('n2cn1hjtkkek', 'fjnw75bm0j45', 10, 'general', NULL, 0, 0, '2026-12-31 12:46:30.446407+00', 'public', NULL, NULL, NULL),
	('n2cn1hjtkkek', 'nx51877nws9g', 14, 'secret', NULL, 2, 2, '2026-12-31 12:46:30.667621+00', 'private', NULL, 'g06hy0acgdvm', NULL),
	('n2cn1hjtkkek', '3ff959hm7evb', 12, 'loops', NULL, 7, 3, '2026-12-31 12:46:30.632462+00', 'public', NULL, 'g06hy0acgdvm', NULL);
INSERT INTO public.fan_out_marks VALUES
	('vc17wj9tev77', 'nerp4xtmdgka', 1),
	('n2cn1hjtkkek', '64h0zn5e70f5', 25),
	('n2cn1hjtkkek', 'nx51877nws9g', 2),
	('vc17wj9tev77', 'hhfwmx8zragd', 9),
	('n2cn1hjtkkek', '3ff959hm7evb', 7),
	('vc17wj9tev77', 'k7ewabb6t746', 2),
	('vc17wj9tev77', 'v9k0swvhnvwb', 2),
	('vc17wj9tev77', '9atjnz5fsr9e', 20),
	('m3wejj54wyay', '41gy7a8qgva3', 5),
	('m3wejj54wyay', 'fb6kyxg51ssz', 3),
	('vc17wj9tev77', 'vfz2kcwe71fe', 4),
	('vc17wj9tev77', '25mkyrqjfp3a', 2),
	('n2cn1hjtkkek', 'fjnw75bm0j45', 0),
	('n2cn1hjtkkek', 'n14xcr973njr', 1),
	('n2cn1hjtkkek', '18rf9xw5xr0g', 1),
	('n2cn1hjtkkek', '58nzxwvrm45w', 1);
INSERT INTO public.grants OVERRIDING SYSTEM VALUE VALUES
	('n2cn1hjtkkek', 'h6ehs760d55y', 2, '64h0zn5e70f5', 'g06hy0acgdvm', 'xb7gyg56qe8t', 5, 0, NULL, '2026-12-31 12:46:31.662044+00'),
	('n2cn1hjtkkek', '1q65dk6bk582', 1, '64h0zn5e70f5', 'g06hy0acgdvm', 'pcrear0se8yk', 5, 1, 9, '2027-01-04 16:46:31.465878+00');
INSERT INTO public.hosted_agents VALUES
	('vc17wj9tev77', 'r5d7zxfpxhgq', 'Help.', '[]', 'fine', 1000000),
	('vc17wj9tev77', 'tj522j5h7x4f', 'Help.', '[]', 'key-refused', 1000000),
	('vc17wj9tev77', 'gwaas3vttypx', 'Help.', '[]', 'request-refused', 1000000),
	('vc17wj9tev77', 'khjzaqqvmxwx', 'Help.', '[]', 'throttled', 1000000),
	('vc17wj9tev77', '5pf1qmsyv3rw', 'Help.', '[]', 'gateway-down', 1000000),
	('vc17wj9tev77', 'hhjs20493r63', 'Help.', '[]', 'broken-off', 1000000),
	('vc17wj9tev77', '0cwhjb2z1kb6', 'Help.', '[]', 'unreadable', 1000000),
	('vc17wj9tev77', 'a9mvmss2d498', 'Help.', '[]', 'bad-tool-call', 1000000),
	('vc17wj9tev77', 'cwkdfkkqnvv3', 'Help.', '[]', 'too-many-calls', 1000000),
	('vc17wj9tev77', 'qn1w99v9c0p6', 'Help.', '[]', 'declined', 1000000),
	('vc17wj9tev77', '20q9bdh6bsef', 'Help.', '[]', 'empty', 1000000),
	('vc17wj9tev77', 'j01n362mf2v5', 'Help.', '[]', NULL, 1000000),
	('vc17wj9tev77', '5yq8fdc4ry6t', 'Help.', '[]', 'fine', 100),
	('vc17wj9tev77', 'k63nzzvf7drc', 'Help.', '[]', 'slow', 1000000),
	('vc17wj9tev77', 'j1wd1jvr765k', 'Help.', '[]', 'slow', 1000000),
	('vc17wj9tev77', 'qanxg5r19yt2', 'Help.', '[]', 'fine', 1000000),
	('vc17wj9tev77', 'q3zqbcx272y2', 'Help.', '[]', 'fine', 1000000),
	('m3wejj54wyay', '92mva923j5fa', 'Help.', '[]', 'fine', 1000000),
	('vc17wj9tev77', 'kyjkk48sm9rj', 'Help.', '[]', 'planner', 1000000);
INSERT INTO public.hosted_turns VALUES
	('vc17wj9tev77', 'xdnh5ye0gaxz', 'kyjkk48sm9rj', '9atjnz5fsr9e', 'fv8kt4w24g2b', 19, 1, 17393, '[{"role":"user","content":[{"type":"text","text":"[The thread. Answer what is new.]\n{\"id\":\"fv8kt4w24g2b\",\"seq\":19,\"channel\":\"hosted\",\"threadId\":\"fv8kt4w24g2b\",\"at\":\"2026-12-31T12:46:48.410Z\",\"from\":\"bob\",\"kind\":\"person\",\"new\":true,\"question\":true,\"text\":\"@planner ready?\"}"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_20_0","name":"share_bundle","input":{"title":"Plan","files":[{"path":"plan.md","content":"Step one"}]}}],"stopReason":"tool_use","redactions":[],"asked":{"notes":[],"fingerprint":"kfTf0lEKqspd8kvLssS87wVFDwppIvBtSu0KWzFLZ5c"}},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_20_0","content":"Bundle g4r0wg7q14mt, files: 1.\nSent to #hosted, thread g4r0wg7q14mt. Inboxes reached: 1. Hops left: 3."}]}]', 3, '{fv8kt4w24g2b,g4r0wg7q14mt,kyjkk48sm9rj}');
INSERT INTO public.idempotency_keys VALUES
	('m3wejj54wyay', '7gbgdpbp7f5a', 'kG8oxJtnuqLXccS2nJKdhaZgXOsgaVqU7wCsNqM3DYU', '5YR4A5_1d1ydFOXgiqu_8rBu10yzmvZBJ7TpfUlQrKE', 'yqvtevg5k8y2', '{"delivered":0,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:00.460326+00'),
	('vc17wj9tev77', 'sytc21y0nq7h', 'IAZRqLLVkS9pLbiUaKfUfYaj7WhE9I8bFfK-HZyafl4', 'OtRO_xsGDJ9mIrbO-w6p5G7QFBf7WVA0WW6qjV2zW7M', '3x71s14pb1cr', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:01.043209+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'UoohYXf6xCHh_Jn6_1QhjHEAQsAT132zoZGaB7B2gh8', '6Ss6SP6gdkxO7uv3HwdKBi_tLUwoqGZiGZGyvpRUbLE', 'fp1h579qqbq0', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[{"name":"cy","lastSeenAt":"2026-12-31T12:45:00.321Z"}]}', '2026-12-31 12:45:01.259274+00'),
	('vc17wj9tev77', '3m4k2mrp1nbs', 'qtrShlf9TytrB-3GLDmgldDiqPoJo7AVZRewJy6ie9o', 'aH5R11V2KA0QsAgQ9G8z_w3fLGGuFEI569ETEeg91U4', 'qkc2r6h4gb6e', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[{"name":"bob","lastSeenAt":"2026-12-31T12:44:59.920Z"}]}', '2026-12-31 12:45:01.695222+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', '_pzA0PKfKPgl6FweWRiR6OnLm4cQtXv9-3fdqQ41_Jc', 'aMgdL1bW3wrBo3oZqf3a-fb0l7J5yubfvalB0m1nVZY', 'xbq6grmt6dk9', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[{"name":"cy","lastSeenAt":"2026-12-31T12:45:00.321Z"}]}', '2026-12-31 12:45:02.2052+00'),
	('vc17wj9tev77', 'sytc21y0nq7h', 'B5u_YWEZsbBG-d6UFgT74dlxpk-gknUHdR4qFK4oxL4', 'GiHHyX1algWpBvyLjuOYkvzlRqCEFG_OFRKMiXy4Byo', 'kdb6tkmd46z3', '{"delivered":0,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:02.455205+00'),
	('vc17wj9tev77', 'fpn33pn8h9qe', 'WYH0_1OyvfpeSJtzEzysYNiHYvc8kjf-6rwE-e9gH4U', 'MTS0oAKmd1IpcZ3GyESVybD94QO0c4wgIcJB_E-8ktU', 't3486fgab44t', '{"delivered":4,"hopsRemaining":8,"redactions":[{"kind":"github-token","count":1,"where":"text"}],"notReached":[],"offline":[]}', '2026-12-31 12:45:02.723853+00'),
	('vc17wj9tev77', '3m4k2mrp1nbs', 'FqpKu-Rn_jugLfzf-JWpLzPFhtP0GbpvffVKvKAAzxE', '', 'qza8rr54cvap', '{"offline": [{"name": "ada", "lastSeenAt": "2026-12-31T12:44:58.304Z"}, {"name": "ada-laptop", "lastSeenAt": null}, {"name": "bob", "lastSeenAt": "2026-12-31T12:44:59.920Z"}], "delivered": 3, "notReached": [], "redactions": [], "hopsRemaining": 8}', '2026-12-31 12:45:03.096228+00'),
	('vc17wj9tev77', '3yx361d735yk', 'SnpjglADmeYc3pHUuqY1YPkSOLek2HhViRTyf_fdxxI', 'qzoG6w5W4uqLYLDXUoQSCIUg729hIGMEpYndpMoD3bw', 'kbytftp03jqc', '{"delivered":3,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:04.000292+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'heAD9aiLN9WITEB0-1fbzbeAE_koSywAnHll8faUJkA', '8417bYk615ZsPFLXn0WC4MrCRc4SgJSMErhbL0OSKhc', 'c9cr5kk0a4nj', '{"delivered":3,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:05.703555+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 's0BG0QhvV8fqyg8_NRR7_nckHRVt9NAc0pu-i3a1l2Q', '', '0v5783910jpn', '{"offline": [], "delivered": 3, "notReached": [], "redactions": [], "hopsRemaining": 8}', '2026-12-31 12:45:06.148837+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'SfXsRvWxtdvk5a0edXv4dr7bI6203Df1dNRCdEHP3B8', 'd9WoHdrIh38GdAopqQDksLuSOCAcf39KOJSfJp9_Dk8', 'a40hjy8vbdmk', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:06.892734+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'ZHu7vAJA9wHrHI6lJGbS4CJQLtTQtBCT_ioU6MaanKM', 'pcOvxmFJvan4ATKjBZtS7GdY3anF9bCbbcTYH47y2eU', 's46ps1qm8agd', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:07.480933+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', '8m-RuEnrnqeq_Omz-C9mSBrlK8tPC28DvjgE_NZGQ-8', 'LOvPJ61kOTa8Hbt6Ht940Wzyj1BhzSdK9lp7d-o78sA', '2pdqgv8kb5aw', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:08.103886+00'),
	('vc17wj9tev77', 'r5d7zxfpxhgq', 'ovqEeRSYfv2zlG5O6dJ12QaahcKzLMaLWFNWx9UQjko', 'chplpj0qA_8VUWu5xKjwYx9Iwin3Ea44eSW-BgdCTwQ', 'p8ke8qy2q9yw', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[{"name":"bob","lastSeenAt":"2026-12-31T12:44:59.920Z"}]}', '2026-12-31 12:45:09.231201+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', '7RrLXDC-VKryYtliDnYKkKWkckYeg0TmVn5VDCOlc80', 'vf4zFmbcHRaOhwx7kneb8ouQWnF06ECYw9aQhgTArVc', 'jfprckpxsjeb', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:09.481508+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'z3hGxJP9dI7Nrtm0ZmQcEtMhU-oJGZ5IUuDnFUe6Sz4', 'k3Yso3OM8wZweuR5T8gFvbL5UgA3g1FmxFeCjheHd74', 'ayh0afntnc3j', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:11.009395+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'QULrUWKTwIM-9UnhpBiQwSnsnHZvmaGfOOxHuGQmqJs', 'ew1cp9CrOD5hJZcQfvfiPicx1MpKvFd9-GHDGifxbMY', 'zw8y0p9pcrq2', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:12.044207+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'fLbk74XjAdpy-o21vngpV8ayfy93kFWipMPpLOPP_z0', '645ny5xzzBIiBA5KJ5mLO5qv3HB_u8UcNqoa4tmhaB0', '27t807t8c4xw', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:12.920507+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', '80Qanq3yrilVrjGj8MP--h6w8s0sT1rzGzWmXp0YKUA', '9BmE1BSG-_KFAYX_Xn6yAs_HuDgDgmu-nL-74vRAMqk', 'g4jgxp65pah5', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:13.984713+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'eDcyiagsrFhh2LdMivx2hhRG903oMcOAz4Ia02pI1ww', 'YOFJ2h6_cjbkmvqLeMggn3iChVtwrTFO_q6G5zrSzb8', '8eq4a1hhw5fd', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:15.373181+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'VCer3oD2rflFms5Mir-QSw8CwZLjJifFW2hGcRGUjgs', 'fwZFBRT4O47a_4m1UxmtSeSk8kyBxEJZdKB4vCuVbK0', 'wssqtqcfmany', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:16.798894+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'DDX0iDZJ0e41jt2pq3zkiJWz7m1jwIY-o7FIY7jzUnM', '5l4ClYFpIzO3u7oSx792e9tL5_f2LgYrJgUPvE5KrLY', '8c3bkj6pajbq', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:17.701259+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'VDEhrbh0MwaTESf8Njn_Iqymt8gOrhvOgM4Bd3bWgUo', 'hWceD3BCo941jCgKbxyBrEeAXboUd-0rWbENssgeBEU', 'fbsn3917kqk8', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:18.826068+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'kkug31E_pCV1idIIqnHuWvwLH2IHEqQV8XlpjS-MmTQ', 'BW6KQAkcq82AMLWr9uAZoKn-Kpk8ZJ2qdNk6zLIeDHA', 'jr2v5phsnb7e', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:19.992324+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'OTwIlp_g3H7fO--OfV1jU523iz3iYxR8_xVf5RjZof4', 'H6gVJhmC22DJ3Vm4pt3x1KTBht0Q8amyfLCNWQkzAY8', 'trvaakctqq75', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:21.566643+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'jYSkxm2wGo7ZiJkrrBO-jr2-NGr64f44KE84aoGN4cI', 'cS0ustZ6A8GVoXEEyD0u1LZPhpS0WUuyBU8ge5DTPno', 'j84x479sewyq', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:24.230647+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'B4Z3ptUOFIAqyLUpCAEbeGwjrful7Pa7ae4FLHqYxfs', 'EAG4OMj_-a6ostM84YKN9Egptcv864eDuMRoCieX4aI', 'ssj5k3njwa86', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:28.694276+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', '17IraSXOssWNyK36qdouoaf6xavpiizi4MWvsKUuKxw', 'cL6iqfzi_MdOzqsj3OAMFI0lSd7KUUP_9mR_qqQtuWw', '1t3k7d3ax3y7', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:45:46.79903+00'),
	('m3wejj54wyay', '7gbgdpbp7f5a', 'USx5XDwJRuOgzaF9j5BSVQyENubN4bVpMZeqDxMhtY4', 'tmo69arixy4eSi5Jqt5YOyupBiZdAmHsKxZG-9SIi7E', 'qbx3fj4qgrvy', '{"delivered":1,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:27.425563+00'),
	('m3wejj54wyay', 'wwwv1aqthpp9', 'jqJv3uIKCKufjZGxaBZ2dwFPl7OTvMrdkkRNamSxcz4', '5AcGzR4T5cBhoVppEj81fLR-8aWUhlSx0oo-7NdfrVY', '7mg9bze31vd9', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:28.453593+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'sJfO9hU7RnHHLlM-nlqbNlEjettTDQoUb_2R2f-_HhE', 'LI8hDNUjxTvs-LZfhPvVBmVqXI95Y374E7x1tzBgVcw', 'k4t4re8xhrjh', 'null', '2026-12-31 12:46:33.535682+00'),
	('m3wejj54wyay', 'sy4ejx82p8a5', 'IOpUc9VwvGF5ke7rGfesxpHdTf7rcBqYGTL7ixYXvZA', 'ccqNf2LbaQHCqWXz_YtRYqx3H6WBLRBdjdlAo5vomSA', 'sq0ddbf9bqjq', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:28.55674+00'),
	('m3wejj54wyay', 'sy4ejx82p8a5', 'pItGQQxWLl3FG2Nnp87FVMUdUWywm1PyHho8ePXUDqo', 'besdZqeZ1gU32_PjxrsXFigkQEPQUF28LcHh_QdSruE', '3aq4rmqzks4p', '{"delivered":2,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:28.605254+00'),
	('vc17wj9tev77', 'pfq108qxtwb5', 'wpaL2xoJUl996k2UGBOCvMKVUShAggNGK4z6uWlfTc8', 'zCp3kpl9R_f6gP7E861RcgJEYazRMwmpseiz6Ay9FU0', 'ft2efw6rbecy', '{"delivered":2,"hopsRemaining":2,"redactions":[],"notReached":[],"offline":[{"name":"ping","lastSeenAt":"2026-12-31T12:46:29.407Z"}]}', '2026-12-31 12:46:29.574835+00'),
	('vc17wj9tev77', 'q1bpp337d92w', 't7fG0CCoRr1ClTqU2c06S7tXp-SMkJencX9n7M8g1rQ', '-YrHcuCcO-fQx8sN_rCk2V0IYwC6gb-y2RLebg9Xdwc', '8mv5g9qyh40x', '{"delivered":2,"hopsRemaining":1,"redactions":[],"notReached":[],"offline":[{"name":"pong","lastSeenAt":"2026-12-31T12:46:29.561Z"}]}', '2026-12-31 12:46:29.691938+00'),
	('vc17wj9tev77', 't637qapvr9vc', 'RsBbIIVi6_Gur2YAtZ3ev65xEnDmXlVaOKMoqy-uwwU', 'VxKUDsKDl8RkCsJDg3Gc1HoaqavAgb-1omTwGxgGLRk', '1wh8601br1cf', '{"delivered":4,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:30.372828+00'),
	('m3wejj54wyay', 'cm4kg87g12hg', 'Gyxx2dAUBXS4bENNNQs4-mY3aunZL74cNex3MRnWkGo', 'fYnfC_ulBrFkIlFpJJmCp_p2m9RTRRept4yGMw6w8Hw', 'xpr6h2c1tke9', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:28.815094+00'),
	('m3wejj54wyay', '0qcfh2e8wr90', 'UPh9pv5j78l2dBroQy8vR3UNJcND18ckh3p_OLoFLTM', 'q1t-wQG4AQflLsgsNOx-Erlg4V-GGliom3caHgUBPzY', 'kwy6m3hsm16c', '{"delivered":1,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:28.988435+00'),
	('m3wejj54wyay', '0qcfh2e8wr90', 'k43Vn8vuVJIw9psWReXrHFB8kaOd8l0stZKwokjk47I', 'WoAXRgcyeOBpVmTvyP5ZS6Q2ci00r8dJOZ7jrcOPMZk', 'vd7hvehsvshs', '{"delivered":1,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:29.111949+00'),
	('vc17wj9tev77', 'q1bpp337d92w', '7KNr59M83JkuJvfpw8qkPZBEr5GTD7EI2IkasYfLg0U', 'aluyHL9RJF-_yZu6T3kEWb60lCp2tnJcqlOcc9wZcwo', '375t8ah9w12v', '{"delivered":2,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"pong","lastSeenAt":null}]}', '2026-12-31 12:46:29.413186+00'),
	('vc17wj9tev77', 'pfq108qxtwb5', 'd4Bkp5cL81DiOjVmk5QHxfDN59Gjob5x0bqJXsPu_OA', 'Ph18yRnK0w2jlKXVSAXP68lFIWurrFiZUOAGeS14D64', 'b59xp3cykgss', '{"delivered":2,"hopsRemaining":0,"redactions":[],"notReached":[],"offline":[{"name":"ping","lastSeenAt":"2026-12-31T12:46:29.407Z"}]}', '2026-12-31 12:46:29.855961+00'),
	('vc17wj9tev77', 'sytc21y0nq7h', '_sE10MdBwHfLYwP1eDY0ETbHsKBk3W12d4Y-ZCxocDw', 'taPLuIluhmvISh3Fw_tTxrV4OIFRSsiY-OY7ANoaZ-k', 'se8cz1nymgpp', '{"delivered":3,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"asleep","lastSeenAt":null}]}', '2026-12-31 12:46:30.241503+00'),
	('n2cn1hjtkkek', 'vmsasvekykm7', 'J99ANTZ5pO2POJWO7AkttU2TodKtzOZgViO6RYU9ESA', 'vUL1HsZUNbM_vcVsUWsz7OhAIgy-i3GkPfJn8euoR-4', 'd4nnzc4jkcr2', '{"delivered":1,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:31.054826+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'Z4co_M0LKYBWjqfqhGMaYw0jzORcQd4WCbsKIwL8ITs', 'Fc9xIVuwdFjBQ-yydze4hkAjKcXNsl8nXLFCwkSVYDw', 'sa5cxxdv98pd', '{"delivered":1,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"cy","lastSeenAt":"2026-12-31T12:46:31.052Z"}]}', '2026-12-31 12:46:31.124595+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'jmlkJ1CQ6BnCN5zUn6FMer04roUSw49lNExldQ_8lT0', 'pJK0P--0Y9vukjb6muf0_ecXHOc0Qdz0uMnSVwY46NQ', 'vetgs97tfwxd', '{"delivered":1,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"builder","lastSeenAt":"2026-12-31T12:46:31.017Z"}]}', '2026-12-31 12:46:31.237763+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'lpRSJg25CPl4D-gh0MRA3GckavHvipbKeG0-Yo-Izys', 'yr4w8TjReMGj8ic-ken9yfbSLvgvkaqm1uMPK4ZGM6c', 'kewqwv30gh64', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:31.345076+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'RPpBtf1QMx_1kNGd8GV8c5qTlk1z4ccwIP9aqppR_cU', 'QhZF_Biw22_AQy5yTbahlWpeV3VMTxhCWTYfZz_9cEg', '1q65dk6bk582', '{"delivered":7,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"lead","lastSeenAt":null}]}', '2026-12-31 12:46:31.465878+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'fckuBRhrUwxJnNunCgaNwMf79IHLNaK19-TVt_jBQ78', 't_1ku8W9j1E5Ve5VLeCZJD4Wua3C1yUOrOjTfp77EnE', 'h6ehs760d55y', '{"delivered":7,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"tester","lastSeenAt":null}]}', '2026-12-31 12:46:31.56473+00'),
	('n2cn1hjtkkek', 'pcrear0se8yk', 'tV1LJzo8FJJNvYAMZORw4i_PNo18ZnntOfuH79KG3Vs', 'FTlBQDumhbYy-tweIXTUzaf9ikCjx5ESW_yBwW1fh7A', '0hpcy1kddk5j', '{"delivered":7,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:31.686873+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'o33QnxrvMmPSxdqvXYiyofOJUNtNRpszZiFb5UImsJE', 'kkJBzdGKCwC29JxLFP1A3afjQpKHQiTr9kyXe-XipN4', 'tt7jken223tx', '{"delivered":7,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"lead","lastSeenAt":"2026-12-31T12:46:31.683Z"}]}', '2026-12-31 12:46:31.758047+00'),
	('n2cn1hjtkkek', 'pcrear0se8yk', 'tLqqeWxKRXHmqq8qgZ85O-r1JGv4p5GA4IHujIcj_Jw', 'BeIZrwRAdZGmrYMkX4-XKKfssisAAOiGncck8NEgm5k', 'yxrh72mpp9we', '{"delivered":7,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:31.84232+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'xg_UTctT7GW8Wq77R-dyQHDH-sm9Ser0rNqIDCOV1Cc', 'xsUYqJWpyvfHCvv6rciip10igfgSvd3jhqgiuaufBW4', 'dx9pk0c006zd', '{"delivered":7,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"lead","lastSeenAt":"2026-12-31T12:46:31.683Z"}]}', '2026-12-31 12:46:31.939579+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'be5rKPZrzTqKJJMp5r8UtFT7S-LiHBbtnnCp4qQoxwM', 'c1Js9w6PoltS0uMN2IL6JopvSc4A9pGnHoIiq7scHkA', 'se1wmjyhqnvw', '{"delivered":4,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:32.039755+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'f0LdE5RwWUxJpbHpclbm42GI_G0LvyYXtXp1PxO_caM', 'hoHWGSbsHX6RW18hBRTpo9r2dhOgRK-PWWX-2B3FIBo', '6np2k92sgffd', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:32.105491+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'ovaAnIP-_b4NYj3bsA3sTQQVj-VvLMes1Zgugzt95rA', 'yyGbvDkDYCF7Kwb3MmCK7vTq_NckI2bESIwSXYX1oWM', '6np2k92sgffd', 'null', '2026-12-31 12:46:32.210566+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', '95GZA_CxgthYbDFfylpQ8wU22LPlZEOCnrzX-LDbh_0', 'LuD_ylDSHcoTQn8H5UCmGHK4j8n2-t5iBOotY1k3ZbA', 'xy85vcster9y', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:32.687733+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'KCn1B-R82V3BnA4cNNmShzBPG1iMKir9iRTMP73Vv_Q', 'RwGH8LZNRirhKijavrs-N-_fkOeS8GP7LytfAN21EBk', 'k4t4re8xhrjh', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:32.837165+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'S_pL0Zh9AW-kFEoyQvGj9omJkhxAd9fxseVCyvaK7R4', 'PbCC7C-jWMQVVKjWkuEqYBE_bUwEsc70EMmyhaLIoJ8', '6fktvmbsb6x5', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:32.936146+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'ChJPUBI_fzuMhu9GbBmLv3CDO_dqt57sJPDqBN0wTv8', 'YBALlYi7lBMQaz1DZW0IC4XCYD79QxnX53kFO5jmbHg', 'k4t4re8xhrjh', 'null', '2026-12-31 12:46:33.126299+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', '7LYKj64IviAJKA-RFKaKGl1-aZCBIQ6xQO_HydDt56M', 'sCMYIbYrF9dRRwEcgB47_iMlOiGx1-a3FIVvnZOAAg4', 'hzyd6yrsx1p7', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:33.151728+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'XC88rBasPi3CC7QzdEqqK_gb-1F9PLtV5aGMWWVf1Ms', 'g3PGeUWz7nqz9CVz-knET7eeJnnjRw3IP935gGuCKmA', 'k4t4re8xhrjh', 'null', '2026-12-31 12:46:33.237587+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'FEWLCBcyBW3bWD_99qGL1ADjxC_IFCTeAJzTqTmNiMc', 'qKsQfd2mzD3n9Jh7zaWEcXPg1-VsKRm3YOXwDxEG8QY', 'h95f51ejnztp', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:33.296913+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'jcAnTOOUkow9Y-WhC98jkdQtQlEPH8Vf5rq1jsEtm_8', '-a_Q6Bc_8ROrhdGD3LQ5rSFXq7B4FjPw7d0IpwpHGiE', 'stvg9q76nrb2', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:33.699734+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'GV7VjkxjpIM3AqJXmhIsZOInwl9mdWISqdQytshAyi8', '4YLUbBs_0DiI4XcZdM_Zlz-ooLXaqP4UhsBkaPeki9w', 'stvg9q76nrb2', 'null', '2026-12-31 12:46:33.744734+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'HoRhMG91G0ev0eIKkiqvdHpi99ctYoUUN-T01Oeb80I', 'LfeNRXJzhZmD33Xf85YM72HkihDBWBgCXhzs6r_Ym9E', '5909dvpgk14s', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:33.774793+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'sSLlgc-iEnq5nQuj9sY6UD5am--wyRr2xs9QMHwgOVI', 'Pbr0VCjE9TSrOvQPLdRghYWpIBkxW7QXQAKnQiN7IIM', '5909dvpgk14s', 'null', '2026-12-31 12:46:33.81406+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'mAggjNgr-QCUXQpprRCVVKuFwaAUqBShzC785GLLgPg', 'xOJ3LKcMc3P8vWQb6wNUQKVTciR-Xcec6Suc-YeZVJI', 'grva1m10mqd4', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:33.837457+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', '5_WGXuTx0h5_G3g8Uvw3xrhoN828T79QnjwGmS1gXyg', '03xJAv2pqe2xm1JIV7qIuVkYc92F4_J8g2_OdE1jp1o', 'yahxcwqxxre9', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:33.599336+00'),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 'VHFfBrQ3A7MrL1aHmsIZjEi_dZ10PcBlSkQZkkr0X04', 'gfs-tA6KpI3JGToUX81ILOMTL0bRi0I9MHEPv2e9NC8', '69xg2m3nfj3p', '{"delivered":2,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"},{"name":"builder","lastSeenAt":"2026-12-31T12:46:31.017Z"}]}', '2026-12-31 12:46:33.918048+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'tTOe3ho0qqH4I65GJ6sEa5zBdNxaKtgSLE1xROYsTWo', 'N8VY5OCqvTiAoWgyfmyZMGMkrYwbiYyZFcttSgERdjQ', '11yqvprbb0z6', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:34.0081+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'xibO2pjXi7HmvVtkNprYK2FzLXzLEWbhvaPWEUtNir0', 'azKzFur1uN2vtl7EE7vDWQxdKVRbh6pJhjL9mDZ_pNE', '11yqvprbb0z6', 'null', '2026-12-31 12:46:34.070844+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'E1wC_x1VMpdXBG4BdjgM9xUJmQORBVrcF3NDDbAx1cw', '4_VmZ3s1frlmAh4dVFWRrZl87S9fHdGa9m4VrcHlftY', 'c31jpd52zkmx', '{"delivered":1,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"tester","lastSeenAt":"2026-12-31T12:46:32.036Z"}]}', '2026-12-31 12:46:36.080444+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'UmoymnISRV-V_CbqwkZCYkJLtnWuUuM4vHdsP4iYyMc', 'NcV8f5EsjHKUI5Vpn38fboaanxfI-UyfS6kQ_pQSO6k', 'tjjk76h1r1a2', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:37.834104+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'wsnZJEykEhL727OOdA0TMeNdaEG9q-znc8Zze7CMvXw', 'EJwjnEMOhUTTsrIHet_brQ9P3vLlHGqHh3corgo0LKw', 'tjjk76h1r1a2', 'null', '2026-12-31 12:46:38.058172+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'T_RF2DmSJCnTF46-9J1rSFH7cHA3qjNrDCp9_2BGjzU', 'NMD05Rwlz-3EwWKV7mugNn8qJBFQ3jKX8djnBKH8siA', 'vxz9fwcnpahc', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:38.175686+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'cI06-s5fqVCVnWxfSC1SU9-tcMMQ4P5eoEkvyN474vU', 'Qg6MnzIpugnBnNxgVP1LQ5iFEJAp6LthdIvVLwMXsWU', 'ewgmb0c2w5nz', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:38.26383+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'LHUYJu4gwwZQ517QH2bs3ilakUHsD5fUj2Z8F4TfpLw', 'Ms2b5VDPcyeWw0m5QKFnWfg96YckmLevGm_db14xYd0', '6qhbafqrav1h', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:38.372402+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'wAtb6mqNjG5foazimL49n8Wt4hSJiRFFWWuY3-Js05I', '9JmlA_8zPsjMcQE1V4QyrTqrcLJGBgBam9fcrCRSTOo', '6qhbafqrav1h', 'null', '2026-12-31 12:46:38.435479+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'U4S-aQPhTmu1CM3BabMfr1hexCl-Rsviw2FOWWECVkU', 'OiPpCxApBZBgch0WEdTTQ8Ec89hcIxFsC71hiHw6oG0', '5j8jq8d4bsxx', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"}]}', '2026-12-31 12:46:38.494941+00'),
	('n2cn1hjtkkek', 'pcrear0se8yk', '8CRvYSmqrobb2XOnS8_cv9YdigIhSUXMggMfi5u1Q0c', '8pM7H2ot_TLaAt9e70hEL7w_gEMTf3RsPgADP5AlGi4', '8a1y87t0rdn4', '{"delivered":0,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:38.537989+00'),
	('n2cn1hjtkkek', 'vmsasvekykm7', 'mYaR99CA3vPvsTHloZSJbt0c2G5dBfasK1hMu5XHjd0', '8Teshn930OvG-QiV1M-oTPnceaqgi2wxuhlXrzP8Zrc', 'fd2m2r6d9d70', '{"delivered":0,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:38.587782+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'fkzoiIVf_kqIKW7NhxzbgeZv8PkIG005xhMywg7ZwjQ', 'nw3ODwdhbj0aXhOsQYAHhgF7Sg_88nk96Nl2AgLKIwk', 'eckxwtb9dxba', '{"delivered":4,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"builder","lastSeenAt":"2026-12-31T12:46:31.017Z"}]}', '2026-12-31 12:46:38.752363+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 'PvDLLuWuKPOtOZpiI7QgA3-mRL877mHPh5mMPM_i4mM', 'l6AMRh3dCwo_ggN_0vAfXxenkI69VsxLpRrJfOhL6OY', 'psnwahjk1njz', '{"delivered":4,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"tester","lastSeenAt":"2026-12-31T12:46:32.036Z"}]}', '2026-12-31 12:46:38.890991+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'n-SknxQK6Sqc1qu9zcjUh1_tPUDLIvHoH9QDj5N-CTQ', '5d-PCQP47Jo1kb1Q7lf0SMNfm7fYutNjOwQycqwKOSc', '97v7pj146f4x', '{"delivered":4,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"},{"name":"tester","lastSeenAt":"2026-12-31T12:46:32.036Z"}]}', '2026-12-31 12:46:39.011038+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'pe8YZQHWkMwwZctRXeBCvsPvDRwP-MBG3s2pekSAA50', 'uG4nyRQMTZUHwuz2oV2G0r3X_Gvx7tiM7zsEOZ-Vb5k', 'd6xdvgcz8rbf', '{"delivered":4,"hopsRemaining":2,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"},{"name":"builder","lastSeenAt":"2026-12-31T12:46:31.017Z"}]}', '2026-12-31 12:46:39.19697+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'BCj3xnGl9dZvECQ49yOahxnGzS68rqf-J6aoBZUBbA4', 'mMsv6wH6-f2Fa_UJo4E8yWT--uVQVTVTstVu6M_BedM', 'yds89k805tfk', '{"delivered":4,"hopsRemaining":1,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"},{"name":"tester","lastSeenAt":"2026-12-31T12:46:32.036Z"}]}', '2026-12-31 12:46:39.297345+00'),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 'LjZQik4nIJw3PK-4Ak9kuOw1JhptPSduyLr1wuq4WU0', 'Fn-3Hm7Lg6ypgBMz1A0ju8W67WKQY26yFZ5n85ierAU', 'jdk4b0px6s61', '{"delivered":4,"hopsRemaining":0,"redactions":[],"notReached":[],"offline":[{"name":"ada","lastSeenAt":"2026-12-31T12:46:30.585Z"},{"name":"builder","lastSeenAt":"2026-12-31T12:46:31.017Z"}]}', '2026-12-31 12:46:39.361519+00'),
	('vc17wj9tev77', 'sytc21y0nq7h', 'qgNrO20e75wxFjuLEaFhG6c322MA1g4liz8UkuNSF0E', 'lF4AB2yLU57QgXTdh0k3FhKMcjGp2v2ijfn4szHCURA', 'x0ymqhssky80', '{"delivered":3,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:40.181711+00'),
	('vc17wj9tev77', 'sytc21y0nq7h', 'qwutCuHs7E4SqkyotDwQIz5B8g4FrKo1GAzLub3-ML0', '04ygjfQyeGg3Kc7yT07xuTKiGtB1BIJBq2zBHjMMo8E', '20hdsz7a7gyr', '{"delivered":4,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:40.777173+00'),
	('vc17wj9tev77', 'tkfdmnztfptt', 'S7C0_eA_LNVqkg4RfE-dUKu33NxkYT8IuL89NsU9KMI', 'soGp33yBKO8Y4kkDGZI-7fHmrbCvL4chBdDW7J29CZk', 'mqban6zxq0bg', '{"delivered":2,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"night","lastSeenAt":null}]}', '2026-12-31 12:46:48.210295+00'),
	('vc17wj9tev77', '9hd2bdmjaqvr', 'vb8j05wlrQsJKoiqzKkNEMP8iGJYODWCDnaed34GQto', 'ZBv2pvlAoZHtXWr4z46JGjJBxZPvt2deqxuukmOSjPc', 'ac291mtb3rzt', '{"delivered":2,"hopsRemaining":2,"redactions":[],"notReached":[],"offline":[{"name":"day","lastSeenAt":"2026-12-31T12:46:48.207Z"}]}', '2026-12-31 12:46:48.29015+00'),
	('vc17wj9tev77', 'qjtkahfz9kjm', 'YG-0rWWxO1p1pBaZG4qj0blA4bT95tnsMN7rvMiMxh8', 'HnS2EnSHFDrbMixh80q4eFUdw1FjPtgEdNvknoDHBgs', 'fv8kt4w24g2b', '{"delivered":2,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:48.404414+00'),
	('vc17wj9tev77', 'kyjkk48sm9rj', 'TyrsOBaePGkDmKv3ngk6Qb4Jsryk2gb5FKE92olWyF0', 'fPsxPBSHd5Ffu9eSfXAWM28A7IcPh6S-e5m0sjuECGI', 'g4r0wg7q14mt', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[]}', '2026-12-31 12:46:48.844399+00');
INSERT INTO public.inbox_entries OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', '3yx361d735yk', 2, 'message', '3x71s14pb1cr', 'hhfwmx8zragd', 2, false, false, false, false, '2026-12-31 12:45:01.140753+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'fpn33pn8h9qe', 3, 'message', '3x71s14pb1cr', 'hhfwmx8zragd', 2, false, false, false, false, '2026-12-31 12:45:01.140777+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 4, 'message', '3x71s14pb1cr', 'hhfwmx8zragd', 2, false, false, false, false, '2026-12-31 12:45:01.140791+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 6, 'message', 'fp1h579qqbq0', 'hhfwmx8zragd', 3, false, false, false, false, '2026-12-31 12:45:01.623256+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'fpn33pn8h9qe', 7, 'message', 'fp1h579qqbq0', 'hhfwmx8zragd', 3, false, false, false, false, '2026-12-31 12:45:01.623275+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 8, 'message', 'fp1h579qqbq0', 'hhfwmx8zragd', 3, false, false, false, false, '2026-12-31 12:45:01.62329+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 9, 'message', 'qkc2r6h4gb6e', 'hhfwmx8zragd', 4, false, false, false, false, '2026-12-31 12:45:02.143459+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'fpn33pn8h9qe', 10, 'message', 'qkc2r6h4gb6e', 'hhfwmx8zragd', 4, false, false, false, false, '2026-12-31 12:45:02.143532+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 11, 'message', 'qkc2r6h4gb6e', 'hhfwmx8zragd', 4, false, false, true, true, '2026-12-31 12:45:02.14355+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 12, 'message', 'qkc2r6h4gb6e', 'hhfwmx8zragd', 4, false, false, false, false, '2026-12-31 12:45:02.143573+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 14, 'message', 'xbq6grmt6dk9', 'hhfwmx8zragd', 5, false, false, false, false, '2026-12-31 12:45:02.358798+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'fpn33pn8h9qe', 15, 'message', 'xbq6grmt6dk9', 'hhfwmx8zragd', 5, false, false, false, false, '2026-12-31 12:45:02.358815+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 16, 'message', 'xbq6grmt6dk9', 'hhfwmx8zragd', 5, false, false, false, false, '2026-12-31 12:45:02.35883+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 18, 'message', 't3486fgab44t', 'hhfwmx8zragd', 7, false, false, false, false, '2026-12-31 12:45:02.860326+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 19, 'message', 't3486fgab44t', 'hhfwmx8zragd', 7, false, false, false, false, '2026-12-31 12:45:02.860348+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 20, 'message', 't3486fgab44t', 'hhfwmx8zragd', 7, false, false, false, false, '2026-12-31 12:45:02.860366+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 21, 'message', 'qza8rr54cvap', 'hhfwmx8zragd', 8, false, false, false, true, '2026-12-31 12:45:03.400743+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 22, 'message', 'qza8rr54cvap', 'hhfwmx8zragd', 8, false, false, false, true, '2026-12-31 12:45:03.400864+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 23, 'message', 'qza8rr54cvap', 'hhfwmx8zragd', 8, false, false, false, true, '2026-12-31 12:45:03.40089+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 25, 'message', 'kbytftp03jqc', 'hhfwmx8zragd', 9, true, false, false, false, '2026-12-31 12:45:04.044861+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 26, 'message', 'kbytftp03jqc', 'hhfwmx8zragd', 9, true, false, false, false, '2026-12-31 12:45:04.044881+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 28, 'message', 'c9cr5kk0a4nj', 'hhfwmx8zragd', 10, false, false, false, false, '2026-12-31 12:45:05.948629+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 29, 'message', 'c9cr5kk0a4nj', 'hhfwmx8zragd', 10, false, false, false, false, '2026-12-31 12:45:05.948649+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 31, 'message', '0v5783910jpn', 'hhfwmx8zragd', 11, false, false, false, false, '2026-12-31 12:45:06.307424+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 32, 'message', '0v5783910jpn', 'hhfwmx8zragd', 11, false, false, false, false, '2026-12-31 12:45:06.307445+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 39, 'message', 'p8ke8qy2q9yw', '9atjnz5fsr9e', 15, true, false, false, true, '2026-12-31 12:45:09.658335+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 40, 'message', 'p8ke8qy2q9yw', '9atjnz5fsr9e', 15, true, false, false, false, '2026-12-31 12:45:09.658402+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 13, 'message', 'xbq6grmt6dk9', 'hhfwmx8zragd', 5, false, false, false, true, '2026-12-31 12:45:02.35872+00', '2026-12-31 12:45:06.480722+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 17, 'message', 't3486fgab44t', 'hhfwmx8zragd', 7, false, false, false, false, '2026-12-31 12:45:02.860198+00', '2026-12-31 12:45:06.480722+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 24, 'message', 'kbytftp03jqc', 'hhfwmx8zragd', 9, true, false, false, false, '2026-12-31 12:45:04.044777+00', '2026-12-31 12:45:06.480722+00', '2026-12-31 12:45:06.480722+00', NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 27, 'message', 'c9cr5kk0a4nj', 'hhfwmx8zragd', 10, false, false, false, false, '2026-12-31 12:45:05.948551+00', '2026-12-31 12:45:06.480722+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 30, 'message', '0v5783910jpn', 'hhfwmx8zragd', 11, false, false, false, false, '2026-12-31 12:45:06.307351+00', '2026-12-31 12:45:06.480722+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 1, 'message', '3x71s14pb1cr', 'hhfwmx8zragd', 2, false, false, false, false, '2026-12-31 12:45:01.140326+00', '2026-12-31 12:45:06.480722+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:45:06.579898+00'),
	('vc17wj9tev77', '3m4k2mrp1nbs', 5, 'message', 'fp1h579qqbq0', 'hhfwmx8zragd', 3, false, false, true, true, '2026-12-31 12:45:01.623003+00', '2026-12-31 12:45:06.480722+00', NULL, '2026-12-31 12:45:06.648732+00', 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 34, 'message', 'a40hjy8vbdmk', '9atjnz5fsr9e', 12, false, false, false, false, '2026-12-31 12:45:07.084725+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 35, 'message', 's46ps1qm8agd', '9atjnz5fsr9e', 13, false, false, false, false, '2026-12-31 12:45:07.640462+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 38, 'message', '2pdqgv8kb5aw', '9atjnz5fsr9e', 14, false, false, false, false, '2026-12-31 12:45:08.313213+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'tj522j5h7x4f', 36, 'message', 's46ps1qm8agd', '9atjnz5fsr9e', 13, false, false, true, true, '2026-12-31 12:45:07.640537+00', '2026-12-31 12:45:08.328907+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'r5d7zxfpxhgq', 33, 'message', 'a40hjy8vbdmk', '9atjnz5fsr9e', 12, false, false, true, true, '2026-12-31 12:45:07.084615+00', '2026-12-31 12:45:07.763418+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:45:09.231201+00'),
	('vc17wj9tev77', 'gwaas3vttypx', 37, 'message', '2pdqgv8kb5aw', '9atjnz5fsr9e', 14, false, false, true, true, '2026-12-31 12:45:08.313119+00', '2026-12-31 12:45:09.442066+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 42, 'message', 'jfprckpxsjeb', '9atjnz5fsr9e', 16, false, false, false, false, '2026-12-31 12:45:10.343852+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 43, 'notice', 'qs9cysrbrtsf', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:10.614342+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 44, 'notice', 'rerfzrpxmfj4', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:10.752137+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'khjzaqqvmxwx', 41, 'message', 'jfprckpxsjeb', '9atjnz5fsr9e', 16, false, false, true, true, '2026-12-31 12:45:10.343725+00', '2026-12-31 12:45:10.654349+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 45, 'notice', 'ycmjcw6a7mx3', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:11.159257+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 46, 'notice', 'xn38yzkdge4j', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:11.184428+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 48, 'message', 'ayh0afntnc3j', '9atjnz5fsr9e', 17, false, false, false, false, '2026-12-31 12:45:11.497178+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 50, 'message', 'zw8y0p9pcrq2', '9atjnz5fsr9e', 18, false, false, false, false, '2026-12-31 12:45:12.289643+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 51, 'notice', '79tk2zr5a7ch', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:12.350692+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 52, 'notice', 'rrs1m48cpwy5', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:12.38211+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '5pf1qmsyv3rw', 47, 'message', 'ayh0afntnc3j', '9atjnz5fsr9e', 17, false, false, true, true, '2026-12-31 12:45:11.497073+00', '2026-12-31 12:45:12.344773+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 54, 'message', '27t807t8c4xw', '9atjnz5fsr9e', 19, false, false, false, false, '2026-12-31 12:45:13.158986+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '0cwhjb2z1kb6', 53, 'message', '27t807t8c4xw', '9atjnz5fsr9e', 19, false, false, true, true, '2026-12-31 12:45:13.158913+00', '2026-12-31 12:45:14.152205+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'hhjs20493r63', 49, 'message', 'zw8y0p9pcrq2', '9atjnz5fsr9e', 18, false, false, true, true, '2026-12-31 12:45:12.289276+00', '2026-12-31 12:45:12.997899+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 56, 'message', 'g4jgxp65pah5', '9atjnz5fsr9e', 20, false, false, false, false, '2026-12-31 12:45:14.293552+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 57, 'notice', 'ensjxn59qrpw', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:14.351379+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 58, 'notice', 'qvrc3fxja66s', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:14.373552+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 59, 'notice', 'vyvhcgs9qj55', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:14.968112+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 60, 'notice', 'wtp6jfx68ky0', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:15.089037+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'a9mvmss2d498', 55, 'message', 'g4jgxp65pah5', '9atjnz5fsr9e', 20, false, false, true, true, '2026-12-31 12:45:14.29343+00', '2026-12-31 12:45:15.258687+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 62, 'message', '8eq4a1hhw5fd', '9atjnz5fsr9e', 21, false, false, false, false, '2026-12-31 12:45:15.921609+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 63, 'notice', 'fxyf1gd5m8dz', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:15.985049+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 64, 'notice', '943rg8c1q8s6', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:16.031573+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'cwkdfkkqnvv3', 61, 'message', '8eq4a1hhw5fd', '9atjnz5fsr9e', 21, false, false, true, true, '2026-12-31 12:45:15.921329+00', '2026-12-31 12:45:16.448673+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 66, 'message', 'wssqtqcfmany', '9atjnz5fsr9e', 22, false, false, false, false, '2026-12-31 12:45:17.090854+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 67, 'notice', 'mprjjdwbp4z8', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:17.123687+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 68, 'notice', '1phzjmftc772', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:17.143243+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 70, 'message', '8c3bkj6pajbq', '9atjnz5fsr9e', 23, false, false, false, false, '2026-12-31 12:45:17.976354+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qn1w99v9c0p6', 65, 'message', 'wssqtqcfmany', '9atjnz5fsr9e', 22, false, false, true, true, '2026-12-31 12:45:17.090709+00', '2026-12-31 12:45:18.602768+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '20q9bdh6bsef', 69, 'message', '8c3bkj6pajbq', '9atjnz5fsr9e', 23, false, false, true, true, '2026-12-31 12:45:17.976269+00', '2026-12-31 12:45:18.811618+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 72, 'message', 'fbsn3917kqk8', '9atjnz5fsr9e', 24, false, false, false, false, '2026-12-31 12:45:19.196286+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'j01n362mf2v5', 71, 'message', 'fbsn3917kqk8', '9atjnz5fsr9e', 24, false, false, true, true, '2026-12-31 12:45:19.196159+00', '2026-12-31 12:45:19.924996+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 74, 'message', 'jr2v5phsnb7e', '9atjnz5fsr9e', 25, false, false, false, false, '2026-12-31 12:45:20.270669+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 75, 'notice', 'gmfmae68rj3s', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:20.375558+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 76, 'notice', 'm4pv6z1hcbet', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:20.405472+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 77, 'notice', '2tvadvq0z5qs', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:20.5651+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 78, 'notice', 'mqcfh625yvy2', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:20.670572+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '5yq8fdc4ry6t', 73, 'message', 'jr2v5phsnb7e', '9atjnz5fsr9e', 25, false, false, true, true, '2026-12-31 12:45:20.27057+00', '2026-12-31 12:45:21.240892+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 79, 'notice', 'm0gsjh292tma', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:21.809251+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 80, 'notice', 'v01bt1mxs9gp', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:21.833333+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'k63nzzvf7drc', 81, 'message', 'trvaakctqq75', '9atjnz5fsr9e', 26, false, false, true, true, '2026-12-31 12:45:22.494117+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 82, 'message', 'trvaakctqq75', '9atjnz5fsr9e', 26, false, false, false, false, '2026-12-31 12:45:22.494213+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 83, 'notice', 'b4jv1ng4rtnx', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:22.579532+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 84, 'notice', 'ddcdxqbmyn7s', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:22.606541+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 85, 'notice', 'kmh1j16phwwn', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:24.295861+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 87, 'message', 'j84x479sewyq', '9atjnz5fsr9e', 27, false, false, false, false, '2026-12-31 12:45:24.623469+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'j1wd1jvr765k', 86, 'message', 'j84x479sewyq', '9atjnz5fsr9e', 27, false, false, true, true, '2026-12-31 12:45:24.623362+00', '2026-12-31 12:45:25.136685+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 88, 'notice', '18re97q8431g', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:25.61723+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 89, 'notice', 'y92jw0z2dsm0', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:25.647946+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 90, 'notice', '0t2tseew80dq', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:28.470426+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 91, 'notice', 'v9vtc4yq6q2t', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:28.472272+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 93, 'message', 'ssj5k3njwa86', '9atjnz5fsr9e', 28, false, false, false, false, '2026-12-31 12:45:28.886464+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qanxg5r19yt2', 92, 'message', 'ssj5k3njwa86', '9atjnz5fsr9e', 28, false, false, true, true, '2026-12-31 12:45:28.886374+00', '2026-12-31 12:45:29.391347+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 94, 'notice', 'sshj3ejbwdnc', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:29.84424+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 95, 'notice', 'sy0gfqykx6pj', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:45:29.853135+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 97, 'message', '1t3k7d3ax3y7', '9atjnz5fsr9e', 29, false, false, false, false, '2026-12-31 12:45:47.240804+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'q3zqbcx272y2', 96, 'message', '1t3k7d3ax3y7', '9atjnz5fsr9e', 29, false, false, true, true, '2026-12-31 12:45:47.240638+00', '2026-12-31 12:45:48.026746+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 98, 'notice', 'nwndgk997qdp', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:46:18.69126+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 99, 'notice', 'yfwzatg907a3', '9atjnz5fsr9e', NULL, false, false, false, true, '2026-12-31 12:46:18.696265+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '92mva923j5fa', 100, 'message', 'qbx3fj4qgrvy', '41gy7a8qgva3', 30, false, false, true, true, '2026-12-31 12:46:27.701446+00', '2026-12-31 12:46:28.12183+00', NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 101, 'notice', 'xakrjrz9tqqy', '41gy7a8qgva3', NULL, false, false, false, true, '2026-12-31 12:46:28.255337+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 102, 'message', '7mg9bze31vd9', '41gy7a8qgva3', 31, true, false, false, false, '2026-12-31 12:46:28.490356+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', 'sy4ejx82p8a5', 103, 'message', '7mg9bze31vd9', '41gy7a8qgva3', 31, true, false, false, false, '2026-12-31 12:46:28.490431+00', '2026-12-31 12:46:28.511314+00', '2026-12-31 12:46:28.511314+00', NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 104, 'message', 'sq0ddbf9bqjq', '41gy7a8qgva3', 32, true, false, false, false, '2026-12-31 12:46:28.595783+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', 'wwwv1aqthpp9', 105, 'message', 'sq0ddbf9bqjq', '41gy7a8qgva3', 32, true, false, false, false, '2026-12-31 12:46:28.595885+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 106, 'message', '3aq4rmqzks4p', '41gy7a8qgva3', 33, true, false, false, false, '2026-12-31 12:46:28.624532+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', 'wwwv1aqthpp9', 107, 'message', '3aq4rmqzks4p', '41gy7a8qgva3', 33, true, false, false, false, '2026-12-31 12:46:28.624609+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 108, 'notice', '8p04bafyhh7h', '41gy7a8qgva3', NULL, false, false, false, true, '2026-12-31 12:46:28.652577+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 110, 'message', 'xpr6h2c1tke9', 'fb6kyxg51ssz', 34, true, false, false, false, '2026-12-31 12:46:28.892936+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', 'cm4kg87g12hg', 111, 'message', 'kwy6m3hsm16c', 'fb6kyxg51ssz', 35, true, false, false, false, '2026-12-31 12:46:29.090433+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '0qcfh2e8wr90', 109, 'message', 'xpr6h2c1tke9', 'fb6kyxg51ssz', 34, true, false, false, false, '2026-12-31 12:46:28.892844+00', '2026-12-31 12:46:28.907556+00', '2026-12-31 12:46:28.907556+00', NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'q1bpp337d92w', 116, 'message', 'ft2efw6rbecy', 'vfz2kcwe71fe', 38, true, false, false, true, '2026-12-31 12:46:29.680143+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 117, 'message', 'ft2efw6rbecy', 'vfz2kcwe71fe', 38, true, false, false, false, '2026-12-31 12:46:29.680234+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'pfq108qxtwb5', 118, 'message', '8mv5g9qyh40x', 'vfz2kcwe71fe', 39, true, false, false, true, '2026-12-31 12:46:29.804386+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 119, 'message', '8mv5g9qyh40x', 'vfz2kcwe71fe', 39, true, false, false, false, '2026-12-31 12:46:29.804467+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 130, 'message', '1wh8601br1cf', '25mkyrqjfp3a', 42, true, true, false, false, '2026-12-31 12:46:30.406947+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'e5sz5b0x5s7j', 128, 'message', '1wh8601br1cf', '25mkyrqjfp3a', 42, true, true, false, false, '2026-12-31 12:46:30.406919+00', NULL, NULL, NULL, 0, NULL, '2026-12-31 12:46:35.913255+00', NULL),
	('vc17wj9tev77', 'mqnq0ce6f0ww', 129, 'message', '1wh8601br1cf', '25mkyrqjfp3a', 42, true, true, false, false, '2026-12-31 12:46:30.406936+00', NULL, NULL, NULL, 0, NULL, '2026-12-31 12:46:35.925896+00', NULL),
	('vc17wj9tev77', '0fgsa3v5q7ky', 127, 'message', '1wh8601br1cf', '25mkyrqjfp3a', 42, true, true, false, false, '2026-12-31 12:46:30.406849+00', NULL, NULL, NULL, 0, NULL, '2026-12-31 12:46:35.929728+00', NULL),
	('m3wejj54wyay', 'cm4kg87g12hg', 112, 'message', 'vd7hvehsvshs', 'fb6kyxg51ssz', 36, true, false, false, false, '2026-12-31 12:46:29.187825+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 113, 'notice', 'v9d5h79a5zmd', 'fb6kyxg51ssz', NULL, false, false, false, true, '2026-12-31 12:46:29.230577+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'pfq108qxtwb5', 114, 'message', '375t8ah9w12v', 'vfz2kcwe71fe', 37, true, false, true, true, '2026-12-31 12:46:29.548078+00', NULL, '2026-12-31 12:46:29.532585+00', NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 115, 'message', '375t8ah9w12v', 'vfz2kcwe71fe', 37, true, false, false, false, '2026-12-31 12:46:29.548237+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'q1bpp337d92w', 120, 'message', 'b59xp3cykgss', 'vfz2kcwe71fe', 40, true, false, false, true, '2026-12-31 12:46:29.955286+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 121, 'message', 'b59xp3cykgss', 'vfz2kcwe71fe', 40, true, false, false, false, '2026-12-31 12:46:29.955363+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 122, 'notice', 'vft4x8yz3q8b', 'vfz2kcwe71fe', NULL, false, false, false, true, '2026-12-31 12:46:30.007224+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 123, 'notice', '9g4yv4yaeajt', 'vfz2kcwe71fe', NULL, false, false, false, true, '2026-12-31 12:46:30.027661+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '0fgsa3v5q7ky', 124, 'message', 'se8cz1nymgpp', '25mkyrqjfp3a', 41, false, true, false, false, '2026-12-31 12:46:30.281675+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'mqnq0ce6f0ww', 126, 'message', 'se8cz1nymgpp', '25mkyrqjfp3a', 41, false, true, false, false, '2026-12-31 12:46:30.281764+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 131, 'message', 'd4nnzc4jkcr2', 'nx51877nws9g', 43, false, false, false, false, '2026-12-31 12:46:31.103806+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 132, 'message', 'sa5cxxdv98pd', 'n14xcr973njr', 44, false, false, true, true, '2026-12-31 12:46:31.22134+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 133, 'message', 'vetgs97tfwxd', '18rf9xw5xr0g', 45, false, false, true, true, '2026-12-31 12:46:31.325538+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 134, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547521+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 135, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547597+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 136, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547614+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 137, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, true, true, '2026-12-31 12:46:31.54763+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 138, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547653+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 139, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547669+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 140, 'message', '1q65dk6bk582', '64h0zn5e70f5', 47, false, false, false, false, '2026-12-31 12:46:31.547684+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 141, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.646339+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 142, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.646424+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 143, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.646443+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 144, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.646457+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 145, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.646472+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 146, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, true, true, '2026-12-31 12:46:31.646485+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 147, 'message', 'h6ehs760d55y', '64h0zn5e70f5', 48, false, false, false, false, '2026-12-31 12:46:31.64651+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 148, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.747155+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 149, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.747255+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 150, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.747279+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 151, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, true, true, '2026-12-31 12:46:31.747299+00', NULL, '2026-12-31 12:46:31.745284+00', NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 152, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.74755+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 153, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.74757+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 154, 'message', '0hpcy1kddk5j', '64h0zn5e70f5', 49, true, false, false, false, '2026-12-31 12:46:31.747618+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 155, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.829493+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 156, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.82973+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 157, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.829753+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 158, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, true, '2026-12-31 12:46:31.829802+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 159, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.829828+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 160, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.829946+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 161, 'message', 'tt7jken223tx', '64h0zn5e70f5', 50, false, false, false, false, '2026-12-31 12:46:31.829994+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 162, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.922833+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 163, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.92291+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 164, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.922927+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 165, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, true, true, '2026-12-31 12:46:31.922941+00', NULL, '2026-12-31 12:46:31.921154+00', NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 166, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.922964+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 167, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.922978+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 168, 'message', 'yxrh72mpp9we', '64h0zn5e70f5', 51, true, false, false, false, '2026-12-31 12:46:31.923159+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 169, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.026299+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 170, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.026372+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 171, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.026387+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 172, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, true, '2026-12-31 12:46:32.026627+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 173, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.026648+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 174, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.02666+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 175, 'message', 'dx9pk0c006zd', '64h0zn5e70f5', 52, false, false, false, false, '2026-12-31 12:46:32.026671+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 176, 'message', 'se1wmjyhqnvw', '3ff959hm7evb', 53, true, false, false, false, '2026-12-31 12:46:32.09194+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 177, 'message', 'se1wmjyhqnvw', '3ff959hm7evb', 53, true, false, true, true, '2026-12-31 12:46:32.092039+00', NULL, '2026-12-31 12:46:32.090561+00', NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 178, 'message', 'se1wmjyhqnvw', '3ff959hm7evb', 53, true, false, false, false, '2026-12-31 12:46:32.09207+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 179, 'message', 'se1wmjyhqnvw', '3ff959hm7evb', 53, true, false, false, false, '2026-12-31 12:46:32.092091+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 180, 'message', '6np2k92sgffd', '64h0zn5e70f5', 54, false, false, false, true, '2026-12-31 12:46:32.225749+00', '2026-12-31 12:46:32.210566+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:32.210566+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 181, 'message', 'xy85vcster9y', '64h0zn5e70f5', 55, true, false, false, true, '2026-12-31 12:46:32.81778+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 190, 'message', '5909dvpgk14s', '64h0zn5e70f5', 62, false, false, false, true, '2026-12-31 12:46:33.823443+00', '2026-12-31 12:46:33.81406+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:33.81406+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 191, 'message', 'grva1m10mqd4', '64h0zn5e70f5', 63, true, false, false, true, '2026-12-31 12:46:33.887787+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 183, 'message', 'hzyd6yrsx1p7', '64h0zn5e70f5', 58, true, false, false, true, '2026-12-31 12:46:33.224955+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 185, 'message', 'h95f51ejnztp', '64h0zn5e70f5', 59, true, false, false, true, '2026-12-31 12:46:33.48747+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 182, 'message', 'k4t4re8xhrjh', '64h0zn5e70f5', 56, false, false, false, true, '2026-12-31 12:46:33.13497+00', '2026-12-31 12:46:33.126299+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:33.126299+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 192, 'message', '69xg2m3nfj3p', '64h0zn5e70f5', 64, false, false, false, true, '2026-12-31 12:46:33.993372+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 193, 'message', '69xg2m3nfj3p', '64h0zn5e70f5', 64, false, false, false, true, '2026-12-31 12:46:33.993452+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 194, 'message', '11yqvprbb0z6', '64h0zn5e70f5', 65, false, false, false, true, '2026-12-31 12:46:34.083196+00', '2026-12-31 12:46:34.070844+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:34.070844+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 187, 'notice', 'e0zdqv1pm5r6', '64h0zn5e70f5', NULL, false, false, false, true, '2026-12-31 12:46:33.667301+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 188, 'notice', '41hcmxq2x6zb', '64h0zn5e70f5', NULL, false, false, false, true, '2026-12-31 12:46:33.673176+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 189, 'message', 'yahxcwqxxre9', '64h0zn5e70f5', 60, true, false, false, true, '2026-12-31 12:46:33.685269+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'e5sz5b0x5s7j', 125, 'message', 'se8cz1nymgpp', '25mkyrqjfp3a', 41, false, true, true, true, '2026-12-31 12:46:30.281741+00', NULL, NULL, NULL, 0, NULL, '2026-12-31 12:46:35.738001+00', NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 195, 'notice', 'nz5y8g4e0bhk', '25mkyrqjfp3a', NULL, false, false, false, true, '2026-12-31 12:46:35.765203+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 196, 'notice', 'jhjwyty2ahye', '25mkyrqjfp3a', NULL, false, false, false, true, '2026-12-31 12:46:35.952782+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 197, 'message', 'c31jpd52zkmx', '64h0zn5e70f5', 66, false, false, true, true, '2026-12-31 12:46:36.385052+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 198, 'notice', '0daq701y4rm9', '64h0zn5e70f5', NULL, false, false, false, true, '2026-12-31 12:46:37.695874+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 199, 'notice', 'dw46v7cgjkeb', '64h0zn5e70f5', NULL, false, false, false, true, '2026-12-31 12:46:37.700292+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 200, 'message', 'tjjk76h1r1a2', '64h0zn5e70f5', 67, false, false, false, true, '2026-12-31 12:46:38.109376+00', '2026-12-31 12:46:38.058172+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:38.058172+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 201, 'message', 'vxz9fwcnpahc', '64h0zn5e70f5', 68, true, false, false, true, '2026-12-31 12:46:38.238552+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 202, 'message', '6qhbafqrav1h', '64h0zn5e70f5', 70, false, false, false, true, '2026-12-31 12:46:38.470986+00', '2026-12-31 12:46:38.435479+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 12:46:38.435479+00'),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 203, 'message', '5j8jq8d4bsxx', '64h0zn5e70f5', 71, true, false, true, true, '2026-12-31 12:46:38.520773+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 204, 'message', 'eckxwtb9dxba', '3ff959hm7evb', 74, true, false, false, false, '2026-12-31 12:46:38.86047+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 205, 'message', 'eckxwtb9dxba', '3ff959hm7evb', 74, true, false, false, false, '2026-12-31 12:46:38.860611+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 206, 'message', 'eckxwtb9dxba', '3ff959hm7evb', 74, true, false, true, true, '2026-12-31 12:46:38.860636+00', NULL, '2026-12-31 12:46:38.855654+00', NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 207, 'message', 'eckxwtb9dxba', '3ff959hm7evb', 74, true, false, false, false, '2026-12-31 12:46:38.860668+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 208, 'message', 'psnwahjk1njz', '3ff959hm7evb', 75, false, false, false, false, '2026-12-31 12:46:38.984123+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 209, 'message', 'psnwahjk1njz', '3ff959hm7evb', 75, false, false, false, false, '2026-12-31 12:46:38.984288+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 210, 'message', 'psnwahjk1njz', '3ff959hm7evb', 75, false, false, false, true, '2026-12-31 12:46:38.984311+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 211, 'message', 'psnwahjk1njz', '3ff959hm7evb', 75, false, false, false, false, '2026-12-31 12:46:38.984341+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 212, 'message', '97v7pj146f4x', '3ff959hm7evb', 76, true, false, false, true, '2026-12-31 12:46:39.160628+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 213, 'message', '97v7pj146f4x', '3ff959hm7evb', 76, true, false, false, false, '2026-12-31 12:46:39.160707+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 214, 'message', '97v7pj146f4x', '3ff959hm7evb', 76, true, false, false, true, '2026-12-31 12:46:39.160725+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 215, 'message', '97v7pj146f4x', '3ff959hm7evb', 76, true, false, false, false, '2026-12-31 12:46:39.160739+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 216, 'message', 'd6xdvgcz8rbf', '3ff959hm7evb', 77, true, false, false, true, '2026-12-31 12:46:39.252911+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 217, 'message', 'd6xdvgcz8rbf', '3ff959hm7evb', 77, true, false, false, false, '2026-12-31 12:46:39.252995+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 218, 'message', 'd6xdvgcz8rbf', '3ff959hm7evb', 77, true, false, false, true, '2026-12-31 12:46:39.25301+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 219, 'message', 'd6xdvgcz8rbf', '3ff959hm7evb', 77, true, false, false, false, '2026-12-31 12:46:39.253025+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 220, 'message', 'yds89k805tfk', '3ff959hm7evb', 78, true, false, false, true, '2026-12-31 12:46:39.344619+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 221, 'message', 'yds89k805tfk', '3ff959hm7evb', 78, true, false, false, false, '2026-12-31 12:46:39.344725+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 222, 'message', 'yds89k805tfk', '3ff959hm7evb', 78, true, false, false, true, '2026-12-31 12:46:39.34475+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 223, 'message', 'yds89k805tfk', '3ff959hm7evb', 78, true, false, false, false, '2026-12-31 12:46:39.344774+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 224, 'message', 'jdk4b0px6s61', '3ff959hm7evb', 79, true, false, false, true, '2026-12-31 12:46:39.386262+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'pcrear0se8yk', 225, 'message', 'jdk4b0px6s61', '3ff959hm7evb', 79, true, false, false, false, '2026-12-31 12:46:39.38637+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 226, 'message', 'jdk4b0px6s61', '3ff959hm7evb', 79, true, false, false, true, '2026-12-31 12:46:39.386392+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 227, 'message', 'jdk4b0px6s61', '3ff959hm7evb', 79, true, false, false, false, '2026-12-31 12:46:39.386412+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 228, 'notice', 'kkwzwcr42r6x', '3ff959hm7evb', NULL, false, false, false, true, '2026-12-31 12:46:39.411488+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'xjzadh6tpxwp', 233, 'message', '20hdsz7a7gyr', 'k7ewabb6t746', 81, false, false, false, false, '2026-12-31 12:46:40.867416+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '2hxempy4jqa7', 234, 'message', '20hdsz7a7gyr', 'k7ewabb6t746', 81, false, false, false, false, '2026-12-31 12:46:40.867441+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'a4vxr89w8b67', 229, 'message', 'x0ymqhssky80', 'k7ewabb6t746', 80, false, false, false, false, '2026-12-31 12:46:40.394483+00', '2026-12-31 12:46:41.152161+00', NULL, NULL, 1, '2026-12-31 12:46:41.152161+00', NULL, NULL),
	('vc17wj9tev77', 'xjzadh6tpxwp', 230, 'message', 'x0ymqhssky80', 'k7ewabb6t746', 80, false, false, false, false, '2026-12-31 12:46:40.394621+00', NULL, NULL, NULL, 1, NULL, NULL, NULL),
	('vc17wj9tev77', '2hxempy4jqa7', 231, 'message', 'x0ymqhssky80', 'k7ewabb6t746', 80, false, false, false, false, '2026-12-31 12:46:40.394644+00', NULL, NULL, NULL, 1, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 236, 'notice', '8wr8k0x8xx93', NULL, NULL, false, false, false, true, '2026-12-31 12:46:41.205139+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 237, 'notice', 'wm5phj9teax7', NULL, NULL, false, false, false, true, '2026-12-31 12:46:41.21528+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 240, 'message', 'ac291mtb3rzt', 'v9k0swvhnvwb', 83, true, false, false, false, '2026-12-31 12:46:48.354143+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'a4vxr89w8b67', 232, 'message', '20hdsz7a7gyr', 'k7ewabb6t746', 81, false, false, false, false, '2026-12-31 12:46:40.867311+00', '2026-12-31 12:46:42.224034+00', NULL, NULL, 1, '2026-12-31 12:46:42.224034+00', NULL, NULL),
	('vc17wj9tev77', 'wjmzm17vhdfe', 235, 'message', '20hdsz7a7gyr', 'k7ewabb6t746', 81, false, false, false, false, '2026-12-31 12:46:40.867464+00', NULL, NULL, NULL, 2, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 238, 'message', 'mqban6zxq0bg', 'v9k0swvhnvwb', 82, true, false, false, false, '2026-12-31 12:46:48.274025+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', '9hd2bdmjaqvr', 239, 'message', 'mqban6zxq0bg', 'v9k0swvhnvwb', 82, true, false, true, true, '2026-12-31 12:46:48.27417+00', NULL, '2026-12-31 12:46:48.270128+00', NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'tkfdmnztfptt', 241, 'message', 'ac291mtb3rzt', 'v9k0swvhnvwb', 83, true, false, false, true, '2026-12-31 12:46:48.354212+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 242, 'message', 'fv8kt4w24g2b', '9atjnz5fsr9e', 84, false, false, false, false, '2026-12-31 12:46:48.49804+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'kyjkk48sm9rj', 243, 'message', 'fv8kt4w24g2b', '9atjnz5fsr9e', 84, false, false, true, true, '2026-12-31 12:46:48.498135+00', '2026-12-31 12:46:48.599824+00', NULL, NULL, 0, NULL, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 244, 'message', 'g4r0wg7q14mt', '9atjnz5fsr9e', 85, true, false, false, false, '2026-12-31 12:46:48.990557+00', NULL, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO public.invites OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', '2w3d6z66sr2f', 1, 'e1QBoDF8ARD5PjtG8SQStrPuCs_MiOTpFGHQXJIc7zU', 'admin', NULL, 'sytc21y0nq7h', '2026-12-31 12:44:58.772172+00', '2027-01-07 12:44:58.772172+00', '2026-12-31 12:44:58.879915+00', NULL, 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', 'qgyk9wc3e7mw', 2, 'ub0t7YJ4PYR6-ZIzAMNIVALHajWmJ2rRhbjJ4lOUI4Q', 'member', NULL, 'sytc21y0nq7h', '2026-12-31 12:44:59.086066+00', '2027-01-07 12:44:59.086066+00', '2026-12-31 12:44:59.131104+00', NULL, 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', 'vcnbe05yzma8', 3, 'vBms_5duOPR9O_r6V5WYI3V0rUtZb55NvwaY9NE86Us', 'member', NULL, 'sytc21y0nq7h', '2026-12-31 12:44:59.276893+00', '2027-01-07 12:44:59.276893+00', '2026-12-31 12:44:59.329026+00', NULL, 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', 'y37t7xpf38r9', 4, 'd93_WPFPB04C2R8Yfe8BOhToXoAqRzD-MGjCV54o8f4', 'admin', NULL, 'sytc21y0nq7h', '2026-12-31 12:45:00.17076+00', '2027-01-07 12:45:00.17076+00', NULL, NULL, 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', '4f5hd3cqb9ad', 5, '5KnezpSv-Kg1V9Amt_DmEFWts2y-aXpwR51bIgCnpiI', 'member', NULL, 'sytc21y0nq7h', '2026-12-31 12:45:00.191977+00', '2026-12-31 12:45:00.551977+00', NULL, NULL, 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', '0k60n04ccdtc', 6, 'fiwcxrURAVilqXF62IXa2ApBWhR2xzLEZ79VHCnofmM', 'member', NULL, 'sytc21y0nq7h', '2026-12-31 12:45:00.243648+00', '2027-01-07 12:45:00.243648+00', NULL, '2026-12-31 12:45:00.290645+00', 'wtrc10a6f1yv', NULL, '{}'),
	('vc17wj9tev77', 'ns2f0k9t3av8', 7, 'yKirPQschby0-hjTY0bTtlj103NaOKz92YYOhBo4HIQ', 'member', '3m4k2mrp1nbs', '3m4k2mrp1nbs', '2026-12-31 12:45:00.338405+00', '2026-12-31 12:55:00.338405+00', NULL, NULL, 'kbtpxtt2855j', NULL, '{}'),
	('n2cn1hjtkkek', 'x97smftkhnha', 8, 'WJ0G6VJE6XhrfS1gCftA7LBCIk0Yf4QTkrc1o2PpJmA', 'admin', NULL, 'g06hy0acgdvm', '2026-12-31 12:46:30.707886+00', '2027-01-07 12:46:30.707886+00', '2026-12-31 12:46:30.731721+00', NULL, '2vkw7j9nz52a', 'For Bob', '{64h0zn5e70f5}'),
	('n2cn1hjtkkek', 'qphx3grfk266', 9, 'AurRmX_Mcryy48NqgPa_71A1Xbl-J9xXTyTAuxYbezE', 'member', NULL, 'g06hy0acgdvm', '2026-12-31 12:46:30.773761+00', '2027-01-07 12:46:30.773761+00', '2026-12-31 12:46:30.79293+00', NULL, '2vkw7j9nz52a', NULL, '{64h0zn5e70f5}'),
	('n2cn1hjtkkek', 'pk6jtk8mvppk', 10, 'BstWWhB0ZuRShcm3sLXfKFGAidB_G-l2_xZJWCJTzmY', 'guest', NULL, 'g06hy0acgdvm', '2026-12-31 12:46:30.827669+00', '2027-01-07 12:46:30.827669+00', '2026-12-31 12:46:30.838831+00', NULL, '2vkw7j9nz52a', NULL, '{64h0zn5e70f5}'),
	('n2cn1hjtkkek', 'yfhfpjs93hfz', 11, '_NMSxsPXI4Ca5_otNGSH-DTb7yt0p7AnBY5kPRSCwV8', 'guest', NULL, 'g06hy0acgdvm', '2026-12-31 12:46:30.859161+00', '2027-01-07 12:46:30.859161+00', NULL, NULL, '2vkw7j9nz52a', 'Not used yet', '{64h0zn5e70f5}');
INSERT INTO public.memberships VALUES
	('vc17wj9tev77', 'hhfwmx8zragd', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', 'hhfwmx8zragd', '3yx361d735yk', true, 'all'),
	('vc17wj9tev77', 'hhfwmx8zragd', 'qjtkahfz9kjm', false, 'all'),
	('vc17wj9tev77', 'hhfwmx8zragd', '3m4k2mrp1nbs', false, 'all'),
	('vc17wj9tev77', 'vfz2kcwe71fe', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', '25mkyrqjfp3a', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', 'k7ewabb6t746', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', 'v9k0swvhnvwb', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', 'nerp4xtmdgka', 'sytc21y0nq7h', false, 'all'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'qjtkahfz9kjm', false, 'mentions'),
	('m3wejj54wyay', '41gy7a8qgva3', '7gbgdpbp7f5a', false, 'all'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'r5d7zxfpxhgq', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'tj522j5h7x4f', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'gwaas3vttypx', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'khjzaqqvmxwx', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', '5pf1qmsyv3rw', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'hhjs20493r63', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', '0cwhjb2z1kb6', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'a9mvmss2d498', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'cwkdfkkqnvv3', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'qn1w99v9c0p6', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', '20q9bdh6bsef', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'j01n362mf2v5', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', '5yq8fdc4ry6t', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'qanxg5r19yt2', true, 'mentions'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'q3zqbcx272y2', true, 'mentions'),
	('m3wejj54wyay', '41gy7a8qgva3', '92mva923j5fa', true, 'mentions'),
	('m3wejj54wyay', '41gy7a8qgva3', 'sy4ejx82p8a5', true, 'all'),
	('m3wejj54wyay', '41gy7a8qgva3', 'wwwv1aqthpp9', true, 'all'),
	('m3wejj54wyay', 'fb6kyxg51ssz', '0qcfh2e8wr90', true, 'all'),
	('m3wejj54wyay', 'fb6kyxg51ssz', 'cm4kg87g12hg', true, 'all'),
	('vc17wj9tev77', 'vfz2kcwe71fe', 'q1bpp337d92w', true, 'all'),
	('vc17wj9tev77', 'vfz2kcwe71fe', 'pfq108qxtwb5', true, 'all'),
	('vc17wj9tev77', '25mkyrqjfp3a', 'e5sz5b0x5s7j', true, 'all'),
	('vc17wj9tev77', '25mkyrqjfp3a', 'mqnq0ce6f0ww', true, 'all'),
	('vc17wj9tev77', '25mkyrqjfp3a', '0fgsa3v5q7ky', true, 'all'),
	('vc17wj9tev77', '25mkyrqjfp3a', 't637qapvr9vc', true, 'all'),
	('n2cn1hjtkkek', 'fjnw75bm0j45', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', '3ff959hm7evb', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', '58nzxwvrm45w', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', 'nx51877nws9g', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'fbreqvmp67yb', false, 'all'),
	('n2cn1hjtkkek', 'fjnw75bm0j45', 'fbreqvmp67yb', false, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'vmsasvekykm7', false, 'all'),
	('n2cn1hjtkkek', 'fjnw75bm0j45', 'vmsasvekykm7', false, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'b6vvgs1hr47s', false, 'all'),
	('n2cn1hjtkkek', '3ff959hm7evb', 'pcrear0se8yk', true, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'pcrear0se8yk', true, 'all'),
	('n2cn1hjtkkek', '3ff959hm7evb', 'ytmbhrk9kfnd', true, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'ytmbhrk9kfnd', true, 'all'),
	('n2cn1hjtkkek', '3ff959hm7evb', 'xb7gyg56qe8t', true, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'xb7gyg56qe8t', true, 'all'),
	('n2cn1hjtkkek', '3ff959hm7evb', '8638rjq5e0zj', true, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', '8638rjq5e0zj', true, 'all'),
	('n2cn1hjtkkek', '64h0zn5e70f5', 'n6exzh7pj7er', true, 'mentions'),
	('n2cn1hjtkkek', 'nx51877nws9g', 'vmsasvekykm7', false, 'all'),
	('n2cn1hjtkkek', 'n14xcr973njr', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', 'n14xcr973njr', 'vmsasvekykm7', false, 'all'),
	('n2cn1hjtkkek', '18rf9xw5xr0g', 'g06hy0acgdvm', false, 'all'),
	('n2cn1hjtkkek', '18rf9xw5xr0g', 'ytmbhrk9kfnd', true, 'all'),
	('vc17wj9tev77', 'k7ewabb6t746', 'a4vxr89w8b67', true, 'all'),
	('vc17wj9tev77', 'k7ewabb6t746', 'xjzadh6tpxwp', true, 'all'),
	('vc17wj9tev77', 'k7ewabb6t746', '2hxempy4jqa7', true, 'all'),
	('vc17wj9tev77', 'k7ewabb6t746', 'wjmzm17vhdfe', true, 'all'),
	('vc17wj9tev77', 'v9k0swvhnvwb', 'tkfdmnztfptt', true, 'all'),
	('vc17wj9tev77', 'v9k0swvhnvwb', '9hd2bdmjaqvr', true, 'all'),
	('vc17wj9tev77', '9atjnz5fsr9e', 'kyjkk48sm9rj', true, 'mentions');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES
	('m3wejj54wyay', 'yqvtevg5k8y2', 1, '41gy7a8qgva3', 1, 'yqvtevg5k8y2', '7gbgdpbp7f5a', false, 'Refunds of another workspace', '{anoth,workspac,of,refund}', false, false, '{}', '{7gbgdpbp7f5a}', 0, 'yqvtevg5k8y2', '{}', false, NULL, '2026-12-31 12:45:00.550749+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '3x71s14pb1cr', 2, 'hhfwmx8zragd', 1, '3x71s14pb1cr', 'sytc21y0nq7h', false, 'Refunds ship today', '{today,ship,refund}', false, false, '{}', '{sytc21y0nq7h}', 0, '3x71s14pb1cr', '{}', false, NULL, '2026-12-31 12:45:01.11986+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'fp1h579qqbq0', 3, 'hhfwmx8zragd', 2, 'fp1h579qqbq0', 'qjtkahfz9kjm', false, '@cy which port?', '{which,port,cy}', true, false, '{3m4k2mrp1nbs}', '{qjtkahfz9kjm}', 0, 'fp1h579qqbq0', '{}', false, NULL, '2026-12-31 12:45:01.464692+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'qkc2r6h4gb6e', 4, 'hhfwmx8zragd', 3, 'qkc2r6h4gb6e', '3m4k2mrp1nbs', false, '@bob is it merged?', '{merg,it,bob,is}', true, false, '{qjtkahfz9kjm}', '{3m4k2mrp1nbs}', 0, 'qkc2r6h4gb6e', '{}', false, NULL, '2026-12-31 12:45:01.802469+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'xbq6grmt6dk9', 5, 'hhfwmx8zragd', 4, 'qkc2r6h4gb6e', 'qjtkahfz9kjm', false, 'Yes', '{yes}', false, false, '{}', '{3m4k2mrp1nbs,qjtkahfz9kjm}', 0, 'xbq6grmt6dk9', '{}', false, NULL, '2026-12-31 12:45:02.321779+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'kdb6tkmd46z3', 6, 'nerp4xtmdgka', 1, 'kdb6tkmd46z3', 'sytc21y0nq7h', false, 'Привет, 世界 🌍	it''s a \ and a
second line', '{a,it,界,привет,second,s,世,and,line,世界}', false, false, '{}', '{sytc21y0nq7h}', 0, 'kdb6tkmd46z3', '{}', false, NULL, '2026-12-31 12:45:02.546851+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 't3486fgab44t', 7, 'hhfwmx8zragd', 5, 't3486fgab44t', 'fpn33pn8h9qe', false, 'Use [redacted:github-token] for refunds', '{redact,token,for,github,use,refund}', false, false, '{}', '{fpn33pn8h9qe}', 0, 't3486fgab44t', '{}', false, NULL, '2026-12-31 12:45:02.792589+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'qza8rr54cvap', 8, 'hhfwmx8zragd', 6, 'qza8rr54cvap', '3m4k2mrp1nbs', false, '[retracted]', '{}', true, false, '{}', '{3m4k2mrp1nbs}', 0, 'qza8rr54cvap', '{}', false, NULL, '2026-12-31 12:45:03.185236+00', '2026-12-31 12:45:03.447869+00', NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'kbytftp03jqc', 9, 'hhfwmx8zragd', 7, 'kbytftp03jqc', '3yx361d735yk', true, 'From the laptop', '{laptop,from,the}', false, false, '{}', '{3yx361d735yk}', 1, 'kbytftp03jqc', '{3yx361d735yk}', false, NULL, '2026-12-31 12:45:04.017936+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'c9cr5kk0a4nj', 10, 'hhfwmx8zragd', 8, 'c9cr5kk0a4nj', 'qjtkahfz9kjm', false, 'Refund notes (bundle of 2 files)

Read first', '{bundl,file,2,first,note,read,of,refund}', false, false, '{}', '{qjtkahfz9kjm}', 0, 'c9cr5kk0a4nj', '{}', false, 'c9cr5kk0a4nj', '2026-12-31 12:45:05.759936+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '0v5783910jpn', 11, 'hhfwmx8zragd', 9, '0v5783910jpn', 'qjtkahfz9kjm', false, '[retracted]', '{}', false, false, '{}', '{qjtkahfz9kjm}', 0, '0v5783910jpn', '{}', false, NULL, '2026-12-31 12:45:06.250208+00', '2026-12-31 12:45:06.343427+00', NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'a40hjy8vbdmk', 12, '9atjnz5fsr9e', 1, 'a40hjy8vbdmk', 'qjtkahfz9kjm', false, '@reviewer ready?', '{review,readi}', true, false, '{r5d7zxfpxhgq}', '{qjtkahfz9kjm}', 0, 'a40hjy8vbdmk', '{}', false, NULL, '2026-12-31 12:45:06.938172+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 's46ps1qm8agd', 13, '9atjnz5fsr9e', 2, 's46ps1qm8agd', 'qjtkahfz9kjm', false, '@key-refused ready?', '{key,refus,readi}', true, false, '{tj522j5h7x4f}', '{qjtkahfz9kjm}', 0, 's46ps1qm8agd', '{}', false, NULL, '2026-12-31 12:45:07.578295+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '2pdqgv8kb5aw', 14, '9atjnz5fsr9e', 3, '2pdqgv8kb5aw', 'qjtkahfz9kjm', false, '@request-refused ready?', '{request,refus,readi}', true, false, '{gwaas3vttypx}', '{qjtkahfz9kjm}', 0, '2pdqgv8kb5aw', '{}', false, NULL, '2026-12-31 12:45:08.209768+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'p8ke8qy2q9yw', 15, '9atjnz5fsr9e', 4, 'a40hjy8vbdmk', 'r5d7zxfpxhgq', true, 'Looks fine.', '{look,fine}', false, false, '{}', '{qjtkahfz9kjm,r5d7zxfpxhgq}', 1, 'a40hjy8vbdmk', '{r5d7zxfpxhgq}', false, NULL, '2026-12-31 12:45:09.596925+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'jfprckpxsjeb', 16, '9atjnz5fsr9e', 5, 'jfprckpxsjeb', 'qjtkahfz9kjm', false, '@throttled ready?', '{throttl,readi}', true, false, '{khjzaqqvmxwx}', '{qjtkahfz9kjm}', 0, 'jfprckpxsjeb', '{}', false, NULL, '2026-12-31 12:45:10.156445+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'ayh0afntnc3j', 17, '9atjnz5fsr9e', 6, 'ayh0afntnc3j', 'qjtkahfz9kjm', false, '@gateway-down ready?', '{gateway,down,readi}', true, false, '{5pf1qmsyv3rw}', '{qjtkahfz9kjm}', 0, 'ayh0afntnc3j', '{}', false, NULL, '2026-12-31 12:45:11.399477+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'zw8y0p9pcrq2', 18, '9atjnz5fsr9e', 7, 'zw8y0p9pcrq2', 'qjtkahfz9kjm', false, '@broken-off ready?', '{broken,off,readi}', true, false, '{hhjs20493r63}', '{qjtkahfz9kjm}', 0, 'zw8y0p9pcrq2', '{}', false, NULL, '2026-12-31 12:45:12.115518+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '27t807t8c4xw', 19, '9atjnz5fsr9e', 8, '27t807t8c4xw', 'qjtkahfz9kjm', false, '@unreadable ready?', '{unread,readi}', true, false, '{0cwhjb2z1kb6}', '{qjtkahfz9kjm}', 0, '27t807t8c4xw', '{}', false, NULL, '2026-12-31 12:45:13.053624+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'g4jgxp65pah5', 20, '9atjnz5fsr9e', 9, 'g4jgxp65pah5', 'qjtkahfz9kjm', false, '@bad-tool-call ready?', '{tool,bad,call,readi}', true, false, '{a9mvmss2d498}', '{qjtkahfz9kjm}', 0, 'g4jgxp65pah5', '{}', false, NULL, '2026-12-31 12:45:14.168207+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '8eq4a1hhw5fd', 21, '9atjnz5fsr9e', 10, '8eq4a1hhw5fd', 'qjtkahfz9kjm', false, '@too-many-calls ready?', '{too,mani,call,readi}', true, false, '{cwkdfkkqnvv3}', '{qjtkahfz9kjm}', 0, '8eq4a1hhw5fd', '{}', false, NULL, '2026-12-31 12:45:15.851305+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'wssqtqcfmany', 22, '9atjnz5fsr9e', 11, 'wssqtqcfmany', 'qjtkahfz9kjm', false, '@declined ready?', '{declin,readi}', true, false, '{qn1w99v9c0p6}', '{qjtkahfz9kjm}', 0, 'wssqtqcfmany', '{}', false, NULL, '2026-12-31 12:45:16.998293+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '8c3bkj6pajbq', 23, '9atjnz5fsr9e', 12, '8c3bkj6pajbq', 'qjtkahfz9kjm', false, '@empty ready?', '{empti,readi}', true, false, '{20q9bdh6bsef}', '{qjtkahfz9kjm}', 0, '8c3bkj6pajbq', '{}', false, NULL, '2026-12-31 12:45:17.893339+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'fbsn3917kqk8', 24, '9atjnz5fsr9e', 13, 'fbsn3917kqk8', 'qjtkahfz9kjm', false, '@no-model ready?', '{model,no,readi}', true, false, '{j01n362mf2v5}', '{qjtkahfz9kjm}', 0, 'fbsn3917kqk8', '{}', false, NULL, '2026-12-31 12:45:19.148772+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'jr2v5phsnb7e', 25, '9atjnz5fsr9e', 14, 'jr2v5phsnb7e', 'qjtkahfz9kjm', false, '@thrifty ready?', '{thrifti,readi}', true, false, '{5yq8fdc4ry6t}', '{qjtkahfz9kjm}', 0, 'jr2v5phsnb7e', '{}', false, NULL, '2026-12-31 12:45:20.215716+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'trvaakctqq75', 26, '9atjnz5fsr9e', 15, 'trvaakctqq75', 'qjtkahfz9kjm', false, '@removed ready?', '{remov,readi}', true, false, '{k63nzzvf7drc}', '{qjtkahfz9kjm}', 0, 'trvaakctqq75', '{}', false, NULL, '2026-12-31 12:45:22.342756+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'j84x479sewyq', 27, '9atjnz5fsr9e', 16, 'j84x479sewyq', 'qjtkahfz9kjm', false, '@leaver ready?', '{leaver,readi}', true, false, '{j1wd1jvr765k}', '{qjtkahfz9kjm}', 0, 'j84x479sewyq', '{}', false, NULL, '2026-12-31 12:45:24.513029+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'ssj5k3njwa86', 28, '9atjnz5fsr9e', 17, 'ssj5k3njwa86', 'qjtkahfz9kjm', false, '@no-key ready?', '{key,no,readi}', true, false, '{qanxg5r19yt2}', '{qjtkahfz9kjm}', 0, 'ssj5k3njwa86', '{}', false, NULL, '2026-12-31 12:45:28.74268+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '1t3k7d3ax3y7', 29, '9atjnz5fsr9e', 18, '1t3k7d3ax3y7', 'qjtkahfz9kjm', false, '@no-gateway ready?', '{gateway,no,readi}', false, false, '{q3zqbcx272y2}', '{qjtkahfz9kjm}', 0, '1t3k7d3ax3y7', '{}', false, NULL, '2026-12-31 12:45:46.9691+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', 'qbx3fj4qgrvy', 30, '41gy7a8qgva3', 2, 'qbx3fj4qgrvy', '7gbgdpbp7f5a', false, '@helper ready?', '{helper,readi}', false, false, '{92mva923j5fa}', '{7gbgdpbp7f5a}', 0, 'qbx3fj4qgrvy', '{}', false, NULL, '2026-12-31 12:46:27.548357+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', '7mg9bze31vd9', 31, '41gy7a8qgva3', 3, '7mg9bze31vd9', 'wwwv1aqthpp9', true, 'Hello', '{hello}', false, false, '{}', '{wwwv1aqthpp9}', 1, '7mg9bze31vd9', '{wwwv1aqthpp9}', false, NULL, '2026-12-31 12:46:28.475773+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', 'sq0ddbf9bqjq', 32, '41gy7a8qgva3', 4, 'sq0ddbf9bqjq', 'sy4ejx82p8a5', true, 'one', '{one}', false, false, '{}', '{sy4ejx82p8a5}', 1, 'sq0ddbf9bqjq', '{sy4ejx82p8a5}', false, NULL, '2026-12-31 12:46:28.580153+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', '3aq4rmqzks4p', 33, '41gy7a8qgva3', 5, '3aq4rmqzks4p', 'sy4ejx82p8a5', true, 'two', '{two}', false, false, '{}', '{sy4ejx82p8a5}', 2, '7mg9bze31vd9', '{sy4ejx82p8a5}', false, NULL, '2026-12-31 12:46:28.615149+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', 'xpr6h2c1tke9', 34, 'fb6kyxg51ssz', 1, 'xpr6h2c1tke9', 'cm4kg87g12hg', true, 'Hello', '{hello}', false, false, '{}', '{cm4kg87g12hg}', 1, 'xpr6h2c1tke9', '{cm4kg87g12hg}', false, NULL, '2026-12-31 12:46:28.822461+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', 'kwy6m3hsm16c', 35, 'fb6kyxg51ssz', 2, 'kwy6m3hsm16c', '0qcfh2e8wr90', true, 'one', '{one}', false, false, '{}', '{0qcfh2e8wr90}', 1, 'kwy6m3hsm16c', '{0qcfh2e8wr90}', false, NULL, '2026-12-31 12:46:28.998418+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('m3wejj54wyay', 'vd7hvehsvshs', 36, 'fb6kyxg51ssz', 3, 'vd7hvehsvshs', '0qcfh2e8wr90', true, 'two', '{two}', false, false, '{}', '{0qcfh2e8wr90}', 2, 'xpr6h2c1tke9', '{0qcfh2e8wr90}', false, NULL, '2026-12-31 12:46:29.124937+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '375t8ah9w12v', 37, 'vfz2kcwe71fe', 1, '375t8ah9w12v', 'q1bpp337d92w', true, '@pong begin', '{pong,begin}', false, false, '{pfq108qxtwb5}', '{q1bpp337d92w}', 1, '375t8ah9w12v', '{q1bpp337d92w}', false, NULL, '2026-12-31 12:46:29.430225+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'ft2efw6rbecy', 38, 'vfz2kcwe71fe', 2, '375t8ah9w12v', 'pfq108qxtwb5', true, 'Your turn', '{turn,your}', false, false, '{}', '{q1bpp337d92w,pfq108qxtwb5}', 2, '375t8ah9w12v', '{q1bpp337d92w,pfq108qxtwb5}', false, NULL, '2026-12-31 12:46:29.598395+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '8mv5g9qyh40x', 39, 'vfz2kcwe71fe', 3, '375t8ah9w12v', 'q1bpp337d92w', true, 'Your turn', '{turn,your}', false, false, '{}', '{q1bpp337d92w,pfq108qxtwb5}', 3, '375t8ah9w12v', NULL, false, NULL, '2026-12-31 12:46:29.701778+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'b59xp3cykgss', 40, 'vfz2kcwe71fe', 4, '375t8ah9w12v', 'pfq108qxtwb5', true, 'Your turn', '{turn,your}', false, false, '{}', '{q1bpp337d92w,pfq108qxtwb5}', 4, '375t8ah9w12v', NULL, false, NULL, '2026-12-31 12:46:29.924522+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'se8cz1nymgpp', 41, '25mkyrqjfp3a', 1, 'se8cz1nymgpp', 'sytc21y0nq7h', false, '@asleep the build is red', '{red,asleep,the,build,is}', false, true, '{e5sz5b0x5s7j}', '{sytc21y0nq7h}', 0, 'se8cz1nymgpp', '{}', false, NULL, '2026-12-31 12:46:30.259046+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '1wh8601br1cf', 42, '25mkyrqjfp3a', 2, '1wh8601br1cf', 't637qapvr9vc', true, 'Everyone stop', '{everyon,stop}', false, true, '{}', '{t637qapvr9vc}', 1, '1wh8601br1cf', '{t637qapvr9vc}', false, NULL, '2026-12-31 12:46:30.387781+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'd4nnzc4jkcr2', 43, 'nx51877nws9g', 1, 'd4nnzc4jkcr2', 'vmsasvekykm7', false, 'The merger is on Friday', '{merger,friday,on,the,is}', false, false, '{}', '{vmsasvekykm7}', 0, 'd4nnzc4jkcr2', '{}', false, NULL, '2026-12-31 12:46:31.064676+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'sa5cxxdv98pd', 44, 'n14xcr973njr', 1, 'sa5cxxdv98pd', 'g06hy0acgdvm', false, 'Lunch?', '{lunch}', true, false, '{vmsasvekykm7}', '{g06hy0acgdvm}', 0, 'sa5cxxdv98pd', '{}', false, NULL, '2026-12-31 12:46:31.143266+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vetgs97tfwxd', 45, '18rf9xw5xr0g', 1, 'vetgs97tfwxd', 'g06hy0acgdvm', false, 'Mind the rounding', '{round,the,mind}', false, false, '{ytmbhrk9kfnd}', '{g06hy0acgdvm}', 0, 'vetgs97tfwxd', '{}', false, NULL, '2026-12-31 12:46:31.263862+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'kewqwv30gh64', 46, '58nzxwvrm45w', 1, 'kewqwv30gh64', 'g06hy0acgdvm', false, 'Last words', '{last,word}', false, false, '{}', '{g06hy0acgdvm}', 0, 'kewqwv30gh64', '{}', false, NULL, '2026-12-31 12:46:31.37244+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', '1q65dk6bk582', 47, '64h0zn5e70f5', 1, '1q65dk6bk582', 'g06hy0acgdvm', false, 'Split it up', '{split,it,up}', false, false, '{pcrear0se8yk}', '{g06hy0acgdvm}', 0, '1q65dk6bk582', '{}', false, NULL, '2026-12-31 12:46:31.475413+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'h6ehs760d55y', 48, '64h0zn5e70f5', 2, 'h6ehs760d55y', 'g06hy0acgdvm', false, 'You too', '{too,you}', false, false, '{xb7gyg56qe8t}', '{g06hy0acgdvm}', 0, 'h6ehs760d55y', '{}', false, NULL, '2026-12-31 12:46:31.58408+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', '0hpcy1kddk5j', 49, '64h0zn5e70f5', 3, '0hpcy1kddk5j', 'pcrear0se8yk', true, '@ada may I add an index?', '{add,may,i,ada,an,index}', true, false, '{g06hy0acgdvm}', '{pcrear0se8yk}', 1, '0hpcy1kddk5j', '{pcrear0se8yk}', false, NULL, '2026-12-31 12:46:31.70115+00', NULL, NULL, '{}', false, 'true', NULL, NULL),
	('n2cn1hjtkkek', 'tt7jken223tx', 50, '64h0zn5e70f5', 4, '0hpcy1kddk5j', 'g06hy0acgdvm', false, 'Go on', '{on,go}', false, false, '{}', '{pcrear0se8yk,g06hy0acgdvm}', 0, 'tt7jken223tx', '{}', false, NULL, '2026-12-31 12:46:31.774511+00', NULL, NULL, '{}', false, NULL, 'approved', '0hpcy1kddk5j'),
	('n2cn1hjtkkek', 'yxrh72mpp9we', 51, '64h0zn5e70f5', 5, 'yxrh72mpp9we', 'pcrear0se8yk', true, '@ada may I drop the table?', '{may,i,ada,tabl,the,drop}', true, false, '{g06hy0acgdvm}', '{pcrear0se8yk}', 1, 'yxrh72mpp9we', '{pcrear0se8yk}', false, NULL, '2026-12-31 12:46:31.850631+00', NULL, NULL, '{}', false, 'true', NULL, NULL),
	('n2cn1hjtkkek', 'dx9pk0c006zd', 52, '64h0zn5e70f5', 6, 'yxrh72mpp9we', 'g06hy0acgdvm', false, 'No', '{no}', false, false, '{}', '{pcrear0se8yk,g06hy0acgdvm}', 0, 'dx9pk0c006zd', '{}', false, NULL, '2026-12-31 12:46:31.949004+00', NULL, NULL, '{}', false, NULL, 'denied', 'yxrh72mpp9we'),
	('n2cn1hjtkkek', 'se1wmjyhqnvw', 53, '3ff959hm7evb', 1, 'se1wmjyhqnvw', 'xb7gyg56qe8t', true, '@ada may I hand out tests?', '{hand,may,i,ada,out,test}', true, false, '{g06hy0acgdvm}', '{xb7gyg56qe8t}', 1, 'se1wmjyhqnvw', '{xb7gyg56qe8t}', false, NULL, '2026-12-31 12:46:32.050534+00', NULL, NULL, '{}', false, '{"grant": {"hours": 100, "tasks": 5}}', NULL, NULL),
	('n2cn1hjtkkek', '6np2k92sgffd', 54, '64h0zn5e70f5', 7, '6np2k92sgffd', 'g06hy0acgdvm', false, 'Add the client
Keep it small.', '{add,it,small,keep,the,client}', false, false, '{}', '{g06hy0acgdvm}', 0, '6np2k92sgffd', '{}', false, NULL, '2026-12-31 12:46:32.128077+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'xy85vcster9y', 55, '64h0zn5e70f5', 8, '6np2k92sgffd', 'ytmbhrk9kfnd', true, 'The client (bundle of 1 file)', '{bundl,file,of,1,the,client}', false, false, '{}', '{g06hy0acgdvm,ytmbhrk9kfnd}', 1, '6np2k92sgffd', '{ytmbhrk9kfnd}', false, 'xy85vcster9y', '2026-12-31 12:46:32.707387+00', NULL, '{g06hy0acgdvm,ytmbhrk9kfnd,ytmbhrk9kfnd}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'k4t4re8xhrjh', 56, '64h0zn5e70f5', 9, 'k4t4re8xhrjh', 'g06hy0acgdvm', false, 'Move the ledger', '{move,ledger,the}', false, false, '{}', '{g06hy0acgdvm}', 0, 'k4t4re8xhrjh', '{}', false, NULL, '2026-12-31 12:46:32.864223+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'stvg9q76nrb2', 61, '64h0zn5e70f5', 14, 'stvg9q76nrb2', 'g06hy0acgdvm', false, 'Rewrite it all', '{it,rewrit,all}', false, false, '{}', '{g06hy0acgdvm}', 0, 'stvg9q76nrb2', '{}', false, NULL, '2026-12-31 12:46:33.715467+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '5909dvpgk14s', 62, '64h0zn5e70f5', 15, '5909dvpgk14s', 'g06hy0acgdvm', false, 'Write the docs', '{doc,the,write}', false, false, '{}', '{g06hy0acgdvm}', 0, '5909dvpgk14s', '{}', false, NULL, '2026-12-31 12:46:33.785768+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'grva1m10mqd4', 63, '64h0zn5e70f5', 16, '5909dvpgk14s', 'ytmbhrk9kfnd', true, 'Written', '{written}', false, false, '{}', '{g06hy0acgdvm,ytmbhrk9kfnd}', 1, '5909dvpgk14s', '{ytmbhrk9kfnd}', false, NULL, '2026-12-31 12:46:33.860841+00', NULL, '{g06hy0acgdvm,ytmbhrk9kfnd,ytmbhrk9kfnd}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '6fktvmbsb6x5', 57, '64h0zn5e70f5', 10, '6fktvmbsb6x5', 'g06hy0acgdvm', false, 'Close the ledger', '{ledger,the,close}', false, false, '{}', '{g06hy0acgdvm}', 0, '6fktvmbsb6x5', '{}', false, NULL, '2026-12-31 12:46:32.999564+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'hzyd6yrsx1p7', 58, '64h0zn5e70f5', 11, 'k4t4re8xhrjh', 'xb7gyg56qe8t', true, 'It broke', '{it,broke}', false, false, '{}', '{g06hy0acgdvm,xb7gyg56qe8t}', 1, 'k4t4re8xhrjh', '{xb7gyg56qe8t}', false, NULL, '2026-12-31 12:46:33.160167+00', NULL, '{g06hy0acgdvm,xb7gyg56qe8t,xb7gyg56qe8t}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'h95f51ejnztp', 59, '64h0zn5e70f5', 12, 'k4t4re8xhrjh', 'xb7gyg56qe8t', true, 'It broke again', '{it,broke,again}', false, false, '{}', '{g06hy0acgdvm,xb7gyg56qe8t}', 1, 'k4t4re8xhrjh', NULL, false, NULL, '2026-12-31 12:46:33.34271+00', NULL, '{g06hy0acgdvm,xb7gyg56qe8t,xb7gyg56qe8t}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '69xg2m3nfj3p', 64, '64h0zn5e70f5', 17, '5909dvpgk14s', 'fbreqvmp67yb', false, 'Add an example', '{exampl,add,an}', false, false, '{}', '{g06hy0acgdvm,ytmbhrk9kfnd,fbreqvmp67yb}', 0, '69xg2m3nfj3p', '{}', false, NULL, '2026-12-31 12:46:33.943433+00', NULL, '{g06hy0acgdvm,ytmbhrk9kfnd,fbreqvmp67yb}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '11yqvprbb0z6', 65, '64h0zn5e70f5', 18, '11yqvprbb0z6', 'g06hy0acgdvm', false, 'Tidy the imports', '{import,the,tidi}', false, false, '{}', '{g06hy0acgdvm}', 0, '11yqvprbb0z6', '{}', false, NULL, '2026-12-31 12:46:34.015264+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'yahxcwqxxre9', 60, '64h0zn5e70f5', 13, 'k4t4re8xhrjh', 'xb7gyg56qe8t', true, 'It still breaks', '{it,break,still}', false, false, '{}', '{g06hy0acgdvm,xb7gyg56qe8t}', 1, 'k4t4re8xhrjh', NULL, false, NULL, '2026-12-31 12:46:33.636239+00', NULL, '{g06hy0acgdvm,xb7gyg56qe8t,xb7gyg56qe8t}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'c31jpd52zkmx', 66, '64h0zn5e70f5', 19, 'c31jpd52zkmx', 'g06hy0acgdvm', false, 'Send the report', '{send,report,the}', false, false, '{xb7gyg56qe8t}', '{g06hy0acgdvm,xb7gyg56qe8t}', 0, 'c31jpd52zkmx', '{}', false, NULL, '2026-12-31 12:46:36.208872+00', NULL, '{g06hy0acgdvm,xb7gyg56qe8t}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'tjjk76h1r1a2', 67, '64h0zn5e70f5', 20, 'tjjk76h1r1a2', 'g06hy0acgdvm', false, 'Move the invoices', '{move,invoic,the}', false, false, '{}', '{g06hy0acgdvm}', 0, 'tjjk76h1r1a2', '{}', false, NULL, '2026-12-31 12:46:37.883463+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vxz9fwcnpahc', 68, '64h0zn5e70f5', 21, 'tjjk76h1r1a2', 'ytmbhrk9kfnd', true, 'Half way', '{half,way}', false, false, '{}', '{g06hy0acgdvm,ytmbhrk9kfnd}', 1, 'tjjk76h1r1a2', '{ytmbhrk9kfnd}', false, NULL, '2026-12-31 12:46:38.212406+00', NULL, '{g06hy0acgdvm,ytmbhrk9kfnd,ytmbhrk9kfnd}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ewgmb0c2w5nz', 69, '64h0zn5e70f5', 22, 'ewgmb0c2w5nz', 'g06hy0acgdvm', false, 'Delete the old client', '{old,delet,the,client}', false, false, '{}', '{g06hy0acgdvm}', 0, 'ewgmb0c2w5nz', '{}', false, NULL, '2026-12-31 12:46:38.308781+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '6qhbafqrav1h', 70, '64h0zn5e70f5', 23, '6qhbafqrav1h', 'g06hy0acgdvm', false, 'Drop the old table', '{old,tabl,the,drop}', false, false, '{}', '{g06hy0acgdvm}', 0, '6qhbafqrav1h', '{}', false, NULL, '2026-12-31 12:46:38.390428+00', NULL, '{g06hy0acgdvm}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', '5j8jq8d4bsxx', 71, '64h0zn5e70f5', 24, '6qhbafqrav1h', 'ytmbhrk9kfnd', true, '@ada may I drop it?', '{it,may,i,ada,drop}', true, false, '{g06hy0acgdvm}', '{g06hy0acgdvm,ytmbhrk9kfnd}', 1, '6qhbafqrav1h', '{ytmbhrk9kfnd}', false, NULL, '2026-12-31 12:46:38.51083+00', NULL, '{g06hy0acgdvm,ytmbhrk9kfnd,ytmbhrk9kfnd}', '{}', true, 'true', NULL, NULL),
	('n2cn1hjtkkek', '8a1y87t0rdn4', 72, '64h0zn5e70f5', 25, '8a1y87t0rdn4', 'pcrear0se8yk', true, 'Round the invoices', '{invoic,round,the}', false, false, '{}', '{pcrear0se8yk}', 1, '8a1y87t0rdn4', '{pcrear0se8yk}', false, NULL, '2026-12-31 12:46:38.544955+00', NULL, '{pcrear0se8yk}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'fd2m2r6d9d70', 73, 'nx51877nws9g', 2, 'fd2m2r6d9d70', 'vmsasvekykm7', false, 'Draft the letter', '{letter,draft,the}', false, false, '{}', '{vmsasvekykm7}', 0, 'fd2m2r6d9d70', '{}', false, NULL, '2026-12-31 12:46:38.623088+00', NULL, '{vmsasvekykm7}', '{}', true, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'eckxwtb9dxba', 74, '3ff959hm7evb', 2, 'eckxwtb9dxba', 'xb7gyg56qe8t', true, '@builder begin', '{builder,begin}', false, false, '{ytmbhrk9kfnd}', '{xb7gyg56qe8t}', 1, 'eckxwtb9dxba', '{xb7gyg56qe8t}', false, NULL, '2026-12-31 12:46:38.813925+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'psnwahjk1njz', 75, '3ff959hm7evb', 3, 'eckxwtb9dxba', 'g06hy0acgdvm', false, 'Sort it out between you', '{it,out,you,sort,between}', false, false, '{}', '{xb7gyg56qe8t,g06hy0acgdvm}', 0, 'psnwahjk1njz', '{}', false, NULL, '2026-12-31 12:46:38.952271+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', '97v7pj146f4x', 76, '3ff959hm7evb', 4, 'eckxwtb9dxba', 'ytmbhrk9kfnd', true, 'Your turn', '{turn,your}', false, false, '{}', '{xb7gyg56qe8t,g06hy0acgdvm,ytmbhrk9kfnd}', 1, 'psnwahjk1njz', '{ytmbhrk9kfnd}', false, NULL, '2026-12-31 12:46:39.04272+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'd6xdvgcz8rbf', 77, '3ff959hm7evb', 5, 'eckxwtb9dxba', 'xb7gyg56qe8t', true, 'Your turn', '{turn,your}', false, false, '{}', '{xb7gyg56qe8t,g06hy0acgdvm,ytmbhrk9kfnd}', 2, 'psnwahjk1njz', '{ytmbhrk9kfnd,xb7gyg56qe8t}', false, NULL, '2026-12-31 12:46:39.223441+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'yds89k805tfk', 78, '3ff959hm7evb', 6, 'eckxwtb9dxba', 'ytmbhrk9kfnd', true, 'Your turn', '{turn,your}', false, false, '{}', '{xb7gyg56qe8t,g06hy0acgdvm,ytmbhrk9kfnd}', 3, 'psnwahjk1njz', NULL, false, NULL, '2026-12-31 12:46:39.336527+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'jdk4b0px6s61', 79, '3ff959hm7evb', 7, 'eckxwtb9dxba', 'xb7gyg56qe8t', true, 'Your turn', '{turn,your}', false, false, '{}', '{xb7gyg56qe8t,g06hy0acgdvm,ytmbhrk9kfnd}', 4, 'psnwahjk1njz', NULL, false, NULL, '2026-12-31 12:46:39.372944+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'x0ymqhssky80', 80, 'k7ewabb6t746', 1, 'x0ymqhssky80', 'sytc21y0nq7h', false, 'Deploy soon', '{deploy,soon}', false, false, '{}', '{sytc21y0nq7h}', 0, 'x0ymqhssky80', '{}', false, NULL, '2026-12-31 12:46:40.248596+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', '20hdsz7a7gyr', 81, 'k7ewabb6t746', 2, '20hdsz7a7gyr', 'sytc21y0nq7h', false, 'Deploy at noon', '{at,deploy,noon}', false, false, '{}', '{sytc21y0nq7h}', 0, '20hdsz7a7gyr', '{}', false, NULL, '2026-12-31 12:46:40.798745+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'mqban6zxq0bg', 82, 'v9k0swvhnvwb', 1, 'mqban6zxq0bg', 'tkfdmnztfptt', true, '@night take over', '{take,over,night}', false, false, '{9hd2bdmjaqvr}', '{tkfdmnztfptt}', 1, 'mqban6zxq0bg', '{tkfdmnztfptt}', false, NULL, '2026-12-31 12:46:48.228881+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'ac291mtb3rzt', 83, 'v9k0swvhnvwb', 2, 'mqban6zxq0bg', '9hd2bdmjaqvr', true, 'Taken', '{taken}', false, false, '{}', '{tkfdmnztfptt,9hd2bdmjaqvr}', 2, 'mqban6zxq0bg', '{tkfdmnztfptt,9hd2bdmjaqvr}', false, NULL, '2026-12-31 12:46:48.300049+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'fv8kt4w24g2b', 84, '9atjnz5fsr9e', 19, 'fv8kt4w24g2b', 'qjtkahfz9kjm', false, '@planner ready?', '{planner,readi}', true, false, '{kyjkk48sm9rj}', '{qjtkahfz9kjm}', 0, 'fv8kt4w24g2b', '{}', false, NULL, '2026-12-31 12:46:48.410307+00', NULL, NULL, '{}', false, NULL, NULL, NULL),
	('vc17wj9tev77', 'g4r0wg7q14mt', 85, '9atjnz5fsr9e', 20, 'g4r0wg7q14mt', 'kyjkk48sm9rj', true, 'Plan (bundle of 1 file)', '{bundl,file,plan,of,1}', false, false, '{}', '{kyjkk48sm9rj}', 1, 'g4r0wg7q14mt', '{kyjkk48sm9rj}', false, 'g4r0wg7q14mt', '2026-12-31 12:46:48.982633+00', NULL, NULL, '{}', false, NULL, NULL, NULL);
INSERT INTO public.notices VALUES
	('vc17wj9tev77', 'qs9cysrbrtsf', 'qjtkahfz9kjm', 'turn v19m2m6gycq3', 'turn_failed', 's46ps1qm8agd', 's46ps1qm8agd', '{"agent": "key-refused", "cause": "key_refused", "status": 401}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'rerfzrpxmfj4', 'sytc21y0nq7h', 'turn v19m2m6gycq3', 'turn_failed', 's46ps1qm8agd', 's46ps1qm8agd', '{"agent": "key-refused", "cause": "key_refused", "status": 401}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'ycmjcw6a7mx3', 'qjtkahfz9kjm', 'turn vsw5096882s5', 'turn_failed', '2pdqgv8kb5aw', '2pdqgv8kb5aw', '{"agent": "request-refused", "cause": "request_refused", "status": 400}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'xn38yzkdge4j', 'sytc21y0nq7h', 'turn vsw5096882s5', 'turn_failed', '2pdqgv8kb5aw', '2pdqgv8kb5aw', '{"agent": "request-refused", "cause": "request_refused", "status": 400}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '79tk2zr5a7ch', 'qjtkahfz9kjm', 'turn 2jytxbqmvs9r', 'turn_failed', 'jfprckpxsjeb', 'jfprckpxsjeb', '{"agent": "throttled", "cause": "throttled", "status": 429}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'rrs1m48cpwy5', 'sytc21y0nq7h', 'turn 2jytxbqmvs9r', 'turn_failed', 'jfprckpxsjeb', 'jfprckpxsjeb', '{"agent": "throttled", "cause": "throttled", "status": 429}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'ensjxn59qrpw', 'qjtkahfz9kjm', 'turn th26hksyjc9r', 'turn_failed', 'ayh0afntnc3j', 'ayh0afntnc3j', '{"agent": "gateway-down", "cause": "gateway_down", "status": 503}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'qvrc3fxja66s', 'sytc21y0nq7h', 'turn th26hksyjc9r', 'turn_failed', 'ayh0afntnc3j', 'ayh0afntnc3j', '{"agent": "gateway-down", "cause": "gateway_down", "status": 503}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'vyvhcgs9qj55', 'qjtkahfz9kjm', 'turn 1pwtvabw2gnw', 'turn_failed', 'zw8y0p9pcrq2', 'zw8y0p9pcrq2', '{"agent": "broken-off", "cause": "broken_off"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'wtp6jfx68ky0', 'sytc21y0nq7h', 'turn 1pwtvabw2gnw', 'turn_failed', 'zw8y0p9pcrq2', 'zw8y0p9pcrq2', '{"agent": "broken-off", "cause": "broken_off"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'fxyf1gd5m8dz', 'qjtkahfz9kjm', 'turn swmdzcrgjmwm', 'turn_failed', '27t807t8c4xw', '27t807t8c4xw', '{"agent": "unreadable", "cause": "unreadable"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '943rg8c1q8s6', 'sytc21y0nq7h', 'turn swmdzcrgjmwm', 'turn_failed', '27t807t8c4xw', '27t807t8c4xw', '{"agent": "unreadable", "cause": "unreadable"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'mprjjdwbp4z8', 'qjtkahfz9kjm', 'turn mqa65ty2azm4', 'turn_failed', 'g4jgxp65pah5', 'g4jgxp65pah5', '{"agent": "bad-tool-call", "cause": "bad_tool_call"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '1phzjmftc772', 'sytc21y0nq7h', 'turn mqa65ty2azm4', 'turn_failed', 'g4jgxp65pah5', 'g4jgxp65pah5', '{"agent": "bad-tool-call", "cause": "bad_tool_call"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'gmfmae68rj3s', 'qjtkahfz9kjm', 'turn 5y7094srz68q', 'turn_failed', 'wssqtqcfmany', 'wssqtqcfmany', '{"agent": "declined", "cause": "declined"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'm4pv6z1hcbet', 'sytc21y0nq7h', 'turn 5y7094srz68q', 'turn_failed', 'wssqtqcfmany', 'wssqtqcfmany', '{"agent": "declined", "cause": "declined"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '2tvadvq0z5qs', 'qjtkahfz9kjm', 'turn k9hndrxv719v', 'turn_failed', '8c3bkj6pajbq', '8c3bkj6pajbq', '{"agent": "empty", "cause": "empty"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'mqcfh625yvy2', 'sytc21y0nq7h', 'turn k9hndrxv719v', 'turn_failed', '8c3bkj6pajbq', '8c3bkj6pajbq', '{"agent": "empty", "cause": "empty"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'm0gsjh292tma', 'qjtkahfz9kjm', 'turn sx44srxyga99', 'budget', 'jr2v5phsnb7e', 'jr2v5phsnb7e', '{"agent": "thrifty", "cause": "agent_budget", "tokens": 100}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'v01bt1mxs9gp', 'sytc21y0nq7h', 'turn sx44srxyga99', 'budget', 'jr2v5phsnb7e', 'jr2v5phsnb7e', '{"agent": "thrifty", "cause": "agent_budget", "tokens": 100}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'b4jv1ng4rtnx', 'qjtkahfz9kjm', 'turn 289qjr9tnc21', 'turn_failed', 'fbsn3917kqk8', 'fbsn3917kqk8', '{"agent": "no-model", "cause": "no_model"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'ddcdxqbmyn7s', 'sytc21y0nq7h', 'turn 289qjr9tnc21', 'turn_failed', 'fbsn3917kqk8', 'fbsn3917kqk8', '{"agent": "no-model", "cause": "no_model"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'kmh1j16phwwn', 'qjtkahfz9kjm', 'turn 1w0ba887y7mq', 'turn_failed', 'trvaakctqq75', 'trvaakctqq75', '{"agent": "removed", "cause": "removed"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '18re97q8431g', 'qjtkahfz9kjm', 'turn 1w6ywe4b3tye', 'turn_failed', 'j84x479sewyq', 'j84x479sewyq', '{"agent": "leaver", "cause": "left_channel"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'y92jw0z2dsm0', 'sytc21y0nq7h', 'turn 1w6ywe4b3tye', 'turn_failed', 'j84x479sewyq', 'j84x479sewyq', '{"agent": "leaver", "cause": "left_channel"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', '0t2tseew80dq', 'qjtkahfz9kjm', 'turn 6p6hpezncpke', 'turn_failed', '8eq4a1hhw5fd', '8eq4a1hhw5fd', '{"agent": "too-many-calls", "cause": "too_many_calls"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'v9vtc4yq6q2t', 'sytc21y0nq7h', 'turn 6p6hpezncpke', 'turn_failed', '8eq4a1hhw5fd', '8eq4a1hhw5fd', '{"agent": "too-many-calls", "cause": "too_many_calls"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'sshj3ejbwdnc', 'qjtkahfz9kjm', 'turn z9vnwgswngrf', 'turn_failed', 'ssj5k3njwa86', 'ssj5k3njwa86', '{"agent": "no-key", "cause": "no_key"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'sy0gfqykx6pj', 'sytc21y0nq7h', 'turn z9vnwgswngrf', 'turn_failed', 'ssj5k3njwa86', 'ssj5k3njwa86', '{"agent": "no-key", "cause": "no_key"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'nwndgk997qdp', 'qjtkahfz9kjm', 'turn hx9ep8sy68x5', 'turn_failed', '1t3k7d3ax3y7', '1t3k7d3ax3y7', '{"agent": "no-gateway", "cause": "no_gateway"}', '9atjnz5fsr9e'),
	('vc17wj9tev77', 'yfwzatg907a3', 'sytc21y0nq7h', 'turn hx9ep8sy68x5', 'turn_failed', '1t3k7d3ax3y7', '1t3k7d3ax3y7', '{"agent": "no-gateway", "cause": "no_gateway"}', '9atjnz5fsr9e'),
	('m3wejj54wyay', 'xakrjrz9tqqy', '7gbgdpbp7f5a', 'turn tesds4rayv13', 'budget', 'qbx3fj4qgrvy', 'qbx3fj4qgrvy', '{"agent": "helper", "cause": "workspace_budget", "tokens": 200}', '41gy7a8qgva3'),
	('m3wejj54wyay', '8p04bafyhh7h', '7gbgdpbp7f5a', 'sy4ejx82p8a5 unattended since 30 at 2', 'loop_cap', '7mg9bze31vd9', NULL, '{"agent": "chatty", "limit": "unattended", "joined": true, "allowed": 2, "textKept": true}', '41gy7a8qgva3'),
	('m3wejj54wyay', 'v9d5h79a5zmd', '7gbgdpbp7f5a', '0qcfh2e8wr90 unattended since 30 at 2', 'loop_cap', 'xpr6h2c1tke9', NULL, '{"agent": "stray", "limit": "unattended", "joined": false, "allowed": 2, "textKept": true}', 'fb6kyxg51ssz'),
	('vc17wj9tev77', 'vft4x8yz3q8b', '3m4k2mrp1nbs', 'chain 375t8ah9w12v at 4', 'loop_cap', '375t8ah9w12v', NULL, '{"agent": "ping", "limit": "loop_cap", "joined": false, "allowed": 4, "textKept": true}', 'vfz2kcwe71fe'),
	('vc17wj9tev77', '9g4yv4yaeajt', 'sytc21y0nq7h', 'chain 375t8ah9w12v at 4', 'loop_cap', '375t8ah9w12v', NULL, '{"agent": "ping", "limit": "loop_cap", "joined": true, "allowed": 4, "textKept": true}', 'vfz2kcwe71fe'),
	('n2cn1hjtkkek', 'e0zdqv1pm5r6', 'g06hy0acgdvm', 'e0zdqv1pm5r6', 'task_failed', 'k4t4re8xhrjh', NULL, '{"taskId": "k4t4re8xhrjh"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', '41hcmxq2x6zb', 'g06hy0acgdvm', '41hcmxq2x6zb', 'task_stranded', '6fktvmbsb6x5', NULL, '{"count": 1, "state": "failed", "taskId": "6fktvmbsb6x5", "dependencyId": "k4t4re8xhrjh"}', '64h0zn5e70f5'),
	('vc17wj9tev77', 'nz5y8g4e0bhk', '3m4k2mrp1nbs', 'urgent se8cz1nymgpp', 'urgent', 'se8cz1nymgpp', 'se8cz1nymgpp', '{"agents": ["asleep"], "author": "ada"}', '25mkyrqjfp3a'),
	('vc17wj9tev77', 'jhjwyty2ahye', '3m4k2mrp1nbs', 'urgent 1wh8601br1cf', 'urgent', '1wh8601br1cf', '1wh8601br1cf', '{"agents": ["asleep", "away", "paused"], "author": "bob/alarm"}', '25mkyrqjfp3a'),
	('n2cn1hjtkkek', '0daq701y4rm9', 'g06hy0acgdvm', '0daq701y4rm9', 'task_overdue', 'c31jpd52zkmx', NULL, '{"taskId": "c31jpd52zkmx"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 'dw46v7cgjkeb', 'xb7gyg56qe8t', 'dw46v7cgjkeb', 'task_overdue', 'c31jpd52zkmx', NULL, '{"taskId": "c31jpd52zkmx"}', '64h0zn5e70f5'),
	('n2cn1hjtkkek', 'kkwzwcr42r6x', 'g06hy0acgdvm', 'chain psnwahjk1njz at 4', 'loop_cap', 'eckxwtb9dxba', NULL, '{"agent": "builder", "limit": "loop_cap", "joined": true, "allowed": 4, "textKept": true}', '3ff959hm7evb'),
	('vc17wj9tev77', '8wr8k0x8xx93', 'qjtkahfz9kjm', '8wr8k0x8xx93', 'webhook_disabled', NULL, NULL, '{"cause": "gone", "participant": "hook-gone"}', NULL),
	('vc17wj9tev77', 'wm5phj9teax7', 'qjtkahfz9kjm', 'wm5phj9teax7', 'webhook_disabled', NULL, NULL, '{"cause": "failing", "participant": "hook-dead"}', NULL);
INSERT INTO public.outbox OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', 181, '20hdsz7a7gyr', '{"item": {"id": "20hdsz7a7gyr", "kind": "message"}, "kind": "deliver", "threadId": "20hdsz7a7gyr", "channelId": "k7ewabb6t746", "workspaceId": "vc17wj9tev77"}', false, 5, '2026-12-31 12:51:42.136205+00', '2026-12-31 12:46:42.136205+00', '2026-12-31 12:46:40.777173+00', false, NULL, true),
	('vc17wj9tev77', 188, 'xdnh5ye0gaxz', '{"kind": "chain", "event": {"type": "turn", "turnId": "xdnh5ye0gaxz", "agentId": "kyjkk48sm9rj"}, "chainId": "fv8kt4w24g2b", "threadId": "fv8kt4w24g2b", "channelId": "9atjnz5fsr9e", "workspaceId": "vc17wj9tev77"}', true, 5, '2026-12-31 12:51:49.063655+00', '2026-12-31 12:46:49.063655+00', '2026-12-31 12:46:48.404414+00', false, NULL, false);
INSERT INTO public.participants OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', 'k63nzzvf7drc', 20, 'agent', 'removed', NULL, NULL, 'sytc21y0nq7h', 'hosted/removed', true, false, '2026-12-31 12:45:20.575735+00', '2026-12-31 12:45:22.82491+00', 0, NULL, 0, '2026-12-31 12:45:20.575735+00', 0, 'sytc21y0nq7h', NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'j1wd1jvr765k', 21, 'agent', 'leaver', NULL, NULL, 'sytc21y0nq7h', 'hosted/leaver', true, false, '2026-12-31 12:45:24.090055+00', NULL, 0, NULL, 0, '2026-12-31 12:45:24.090055+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'b6vvgs1hr47s', 38, 'person', 'guest', 'guest', 'z4686g395xgd', NULL, NULL, false, false, '2026-12-31 12:46:30.838831+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.838831+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'fpn33pn8h9qe', 5, 'person', 'gone', 'member', 'ekfe2xwzh8m0', NULL, NULL, false, false, '2026-12-31 12:44:59.329026+00', '2026-12-31 12:45:02.910361+00', 7, NULL, 0, '2026-12-31 12:44:59.329026+00', 1, 'sytc21y0nq7h', NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '3m4k2mrp1nbs', 4, 'person', 'cy', 'member', '5q7bthr9pqgg', NULL, NULL, false, false, '2026-12-31 12:44:59.131104+00', NULL, 8, NULL, 5, '2026-12-31 12:44:59.131104+00', 2, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '3yx361d735yk', 2, 'agent', 'ada-laptop', NULL, NULL, 'sytc21y0nq7h', 'laptop-a4724348', false, false, '2026-12-31 12:44:58.571853+00', NULL, 9, NULL, 8, '2026-12-31 12:44:58.571853+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'qanxg5r19yt2', 22, 'agent', 'no-key', NULL, NULL, 'sytc21y0nq7h', 'hosted/no-key', true, false, '2026-12-31 12:45:28.593613+00', NULL, 0, NULL, 0, '2026-12-31 12:45:28.593613+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'q3zqbcx272y2', 23, 'agent', 'no-gateway', NULL, NULL, 'sytc21y0nq7h', 'hosted/no-gateway', true, false, '2026-12-31 12:45:30.030025+00', NULL, 0, NULL, 0, '2026-12-31 12:45:30.030025+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'tj522j5h7x4f', 8, 'agent', 'key-refused', NULL, NULL, 'sytc21y0nq7h', 'hosted/key-refused', true, false, '2026-12-31 12:45:07.250028+00', NULL, 0, NULL, 0, '2026-12-31 12:45:07.250028+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'mqnq0ce6f0ww', 32, 'agent', 'back', NULL, NULL, '3m4k2mrp1nbs', 'away', false, false, '2026-12-31 12:46:30.11106+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.11106+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'gwaas3vttypx', 9, 'agent', 'request-refused', NULL, NULL, 'sytc21y0nq7h', 'hosted/request-refused', true, false, '2026-12-31 12:45:07.834624+00', NULL, 0, NULL, 0, '2026-12-31 12:45:07.834624+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', '92mva923j5fa', 24, 'agent', 'helper', NULL, NULL, '7gbgdpbp7f5a', 'hosted', true, false, '2026-12-31 12:46:27.164484+00', NULL, 0, NULL, 0, '2026-12-31 12:46:27.164484+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'khjzaqqvmxwx', 10, 'agent', 'throttled', NULL, NULL, 'sytc21y0nq7h', 'hosted/throttled', true, false, '2026-12-31 12:45:08.834029+00', NULL, 0, NULL, 0, '2026-12-31 12:45:08.834029+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'r5d7zxfpxhgq', 7, 'agent', 'reviewer', NULL, NULL, 'sytc21y0nq7h', 'hosted/reviewer', true, false, '2026-12-31 12:45:06.745548+00', NULL, 15, NULL, 12, '2026-12-31 12:45:06.745548+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', '7gbgdpbp7f5a', 6, 'person', 'ada', 'owner', '1hm1t4wzcxjs', NULL, NULL, false, false, '2026-12-31 12:45:00.380704+00', NULL, 30, NULL, 0, '2026-12-31 12:46:27.568249+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '5pf1qmsyv3rw', 11, 'agent', 'gateway-down', NULL, NULL, 'sytc21y0nq7h', 'hosted/gateway-down', true, false, '2026-12-31 12:45:10.49402+00', NULL, 0, NULL, 0, '2026-12-31 12:45:10.49402+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'hhjs20493r63', 12, 'agent', 'broken-off', NULL, NULL, 'sytc21y0nq7h', 'hosted/broken-off', true, false, '2026-12-31 12:45:11.68877+00', NULL, 0, NULL, 0, '2026-12-31 12:45:11.68877+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '0cwhjb2z1kb6', 13, 'agent', 'unreadable', NULL, NULL, 'sytc21y0nq7h', 'hosted/unreadable', true, false, '2026-12-31 12:45:12.559379+00', NULL, 0, NULL, 0, '2026-12-31 12:45:12.559379+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', 'wwwv1aqthpp9', 26, 'agent', 'near-chatty', NULL, NULL, '7gbgdpbp7f5a', 'near-chatty', false, false, '2026-12-31 12:46:28.424847+00', NULL, 31, NULL, 30, '2026-12-31 12:46:28.424847+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'a9mvmss2d498', 14, 'agent', 'bad-tool-call', NULL, NULL, 'sytc21y0nq7h', 'hosted/bad-tool-call', true, false, '2026-12-31 12:45:13.418026+00', NULL, 0, NULL, 0, '2026-12-31 12:45:13.418026+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'pfq108qxtwb5', 30, 'agent', 'pong', NULL, NULL, '3m4k2mrp1nbs', 'pong', false, false, '2026-12-31 12:46:29.330935+00', NULL, 40, NULL, 8, '2026-12-31 12:46:29.330935+00', 2, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'cwkdfkkqnvv3', 15, 'agent', 'too-many-calls', NULL, NULL, 'sytc21y0nq7h', 'hosted/too-many-calls', true, false, '2026-12-31 12:45:14.714546+00', NULL, 0, NULL, 0, '2026-12-31 12:45:14.714546+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'q1bpp337d92w', 29, 'agent', 'ping', NULL, NULL, 'sytc21y0nq7h', 'ping', false, false, '2026-12-31 12:46:29.290379+00', NULL, 39, NULL, 6, '2026-12-31 12:46:29.290379+00', 3, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'qn1w99v9c0p6', 16, 'agent', 'declined', NULL, NULL, 'sytc21y0nq7h', 'hosted/declined', true, false, '2026-12-31 12:45:16.281847+00', NULL, 0, NULL, 0, '2026-12-31 12:45:16.281847+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', 'sy4ejx82p8a5', 25, 'agent', 'chatty', NULL, NULL, '7gbgdpbp7f5a', 'chatty', false, false, '2026-12-31 12:46:28.38194+00', NULL, 33, 2, 30, '2026-12-31 12:46:28.38194+00', 3, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '20q9bdh6bsef', 17, 'agent', 'empty', NULL, NULL, 'sytc21y0nq7h', 'hosted/empty', true, false, '2026-12-31 12:45:17.507664+00', NULL, 0, NULL, 0, '2026-12-31 12:45:17.507664+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'j01n362mf2v5', 18, 'agent', 'no-model', NULL, NULL, 'sytc21y0nq7h', 'hosted/no-model', true, false, '2026-12-31 12:45:18.261154+00', NULL, 0, NULL, 0, '2026-12-31 12:45:18.261154+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'e5sz5b0x5s7j', 31, 'agent', 'asleep', NULL, NULL, '3m4k2mrp1nbs', 'asleep', false, false, '2026-12-31 12:46:30.058254+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.058254+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '5yq8fdc4ry6t', 19, 'agent', 'thrifty', NULL, NULL, 'sytc21y0nq7h', 'hosted/thrifty', true, false, '2026-12-31 12:45:19.39841+00', NULL, 0, NULL, 0, '2026-12-31 12:45:19.39841+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', 'cm4kg87g12hg', 28, 'agent', 'near-stray', NULL, NULL, '7gbgdpbp7f5a', 'near-stray', false, false, '2026-12-31 12:46:28.766184+00', NULL, 34, NULL, 30, '2026-12-31 12:46:28.766184+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '0fgsa3v5q7ky', 33, 'agent', 'paused', NULL, NULL, '3m4k2mrp1nbs', 'paused', false, true, '2026-12-31 12:46:30.158017+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.158017+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('m3wejj54wyay', '0qcfh2e8wr90', 27, 'agent', 'stray', NULL, NULL, '7gbgdpbp7f5a', 'stray', false, false, '2026-12-31 12:46:28.726927+00', NULL, 36, 2, 30, '2026-12-31 12:46:28.726927+00', 3, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'wjmzm17vhdfe', 47, 'agent', 'hook-down', NULL, NULL, 'qjtkahfz9kjm', 'hook-down', false, false, '2026-12-31 12:46:40.5129+00', NULL, 0, NULL, 0, '2026-12-31 12:46:40.5129+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 't637qapvr9vc', 34, 'agent', 'alarm', NULL, NULL, 'qjtkahfz9kjm', 'alarm', false, false, '2026-12-31 12:46:30.31812+00', NULL, 42, NULL, 29, '2026-12-31 12:46:30.31812+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', '8638rjq5e0zj', 42, 'agent', 'branch', NULL, NULL, 'g06hy0acgdvm', 'branch', false, false, '2026-12-31 12:46:30.969445+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.969445+00', 0, NULL, 'ytmbhrk9kfnd', false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'n6exzh7pj7er', 43, 'agent', 'ci', NULL, NULL, 'g06hy0acgdvm', 'ci', false, false, '2026-12-31 12:46:30.998054+00', NULL, 0, NULL, 0, '2026-12-31 12:46:30.998054+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'g06hy0acgdvm', 35, 'person', 'ada', 'owner', 'pzhhs21ebh07', NULL, NULL, false, false, '2026-12-31 12:46:30.446407+00', NULL, 75, NULL, 64, '2026-12-31 12:46:30.446407+00', 18, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'a4vxr89w8b67', 44, 'agent', 'hook-slack', NULL, NULL, 'qjtkahfz9kjm', 'hook-slack', false, false, '2026-12-31 12:46:39.428433+00', NULL, 0, NULL, 0, '2026-12-31 12:46:39.428433+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'vmsasvekykm7', 37, 'person', 'cy', 'member', 'tt0taadf0yps', NULL, NULL, false, false, '2026-12-31 12:46:30.79293+00', NULL, 73, NULL, 44, '2026-12-31 12:46:30.79293+00', 2, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'fbreqvmp67yb', 36, 'person', 'bob', 'admin', 'vbk24kkv9s64', NULL, NULL, false, false, '2026-12-31 12:46:30.731721+00', NULL, 64, NULL, 0, '2026-12-31 12:46:30.731721+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 40, 'agent', 'builder', NULL, NULL, 'g06hy0acgdvm', 'builder', false, false, '2026-12-31 12:46:30.926641+00', NULL, 78, NULL, 75, '2026-12-31 12:46:30.926641+00', 7, NULL, NULL, false, 0, 'Moving the invoices', 'Writes the code'),
	('n2cn1hjtkkek', 'pcrear0se8yk', 39, 'agent', 'lead', NULL, NULL, 'g06hy0acgdvm', 'lead', false, false, '2026-12-31 12:46:30.883076+00', NULL, 72, NULL, 70, '2026-12-31 12:46:30.883076+00', 3, NULL, NULL, false, 0, NULL, NULL),
	('n2cn1hjtkkek', 'xb7gyg56qe8t', 41, 'agent', 'tester', NULL, NULL, 'g06hy0acgdvm', 'tester', false, false, '2026-12-31 12:46:30.951026+00', NULL, 79, NULL, 75, '2026-12-31 12:46:30.951026+00', 7, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'xjzadh6tpxwp', 45, 'agent', 'hook-gone', NULL, NULL, 'qjtkahfz9kjm', 'hook-gone', false, false, '2026-12-31 12:46:39.585308+00', NULL, 0, NULL, 0, '2026-12-31 12:46:39.585308+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '2hxempy4jqa7', 46, 'agent', 'hook-dead', NULL, NULL, 'qjtkahfz9kjm', 'hook-dead', false, false, '2026-12-31 12:46:39.790828+00', NULL, 0, NULL, 0, '2026-12-31 12:46:39.790828+00', 0, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'qjtkahfz9kjm', 3, 'person', 'bob', 'admin', '1me3tseqyhvz', NULL, NULL, false, false, '2026-12-31 12:44:58.879915+00', NULL, 84, NULL, 8, '2026-12-31 12:46:48.411842+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'sytc21y0nq7h', 1, 'person', 'ada', 'owner', '0heq5zq1ebnh', NULL, NULL, false, false, '2026-12-31 12:44:57.927099+00', NULL, 81, NULL, 8, '2026-12-31 12:46:30.271712+00', 3, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'tkfdmnztfptt', 48, 'agent', 'day', NULL, NULL, 'sytc21y0nq7h', 'day', false, false, '2026-12-31 12:46:48.158541+00', NULL, 82, NULL, 81, '2026-12-31 12:46:48.158541+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', '9hd2bdmjaqvr', 49, 'agent', 'night', NULL, NULL, 'qjtkahfz9kjm', 'night', false, false, '2026-12-31 12:46:48.185907+00', NULL, 83, NULL, 29, '2026-12-31 12:46:48.185907+00', 1, NULL, NULL, false, 0, NULL, NULL),
	('vc17wj9tev77', 'kyjkk48sm9rj', 50, 'agent', 'planner', NULL, NULL, 'sytc21y0nq7h', 'hosted/planner', true, false, '2026-12-31 12:46:48.372871+00', NULL, 85, NULL, 84, '2026-12-31 12:46:48.372871+00', 1, NULL, NULL, false, 0, NULL, NULL);
INSERT INTO public.question_shortlist VALUES
	('vc17wj9tev77', 3, 'fp1h579qqbq0', 'fp1h579qqbq0'),
	('vc17wj9tev77', 13, 's46ps1qm8agd', 's46ps1qm8agd'),
	('vc17wj9tev77', 14, '2pdqgv8kb5aw', '2pdqgv8kb5aw'),
	('vc17wj9tev77', 16, 'jfprckpxsjeb', 'jfprckpxsjeb'),
	('vc17wj9tev77', 17, 'ayh0afntnc3j', 'ayh0afntnc3j'),
	('vc17wj9tev77', 18, 'zw8y0p9pcrq2', 'zw8y0p9pcrq2'),
	('vc17wj9tev77', 19, '27t807t8c4xw', '27t807t8c4xw'),
	('vc17wj9tev77', 20, 'g4jgxp65pah5', 'g4jgxp65pah5'),
	('vc17wj9tev77', 21, '8eq4a1hhw5fd', '8eq4a1hhw5fd'),
	('vc17wj9tev77', 22, 'wssqtqcfmany', 'wssqtqcfmany'),
	('vc17wj9tev77', 23, '8c3bkj6pajbq', '8c3bkj6pajbq'),
	('vc17wj9tev77', 24, 'fbsn3917kqk8', 'fbsn3917kqk8'),
	('vc17wj9tev77', 25, 'jr2v5phsnb7e', 'jr2v5phsnb7e'),
	('vc17wj9tev77', 26, 'trvaakctqq75', 'trvaakctqq75'),
	('vc17wj9tev77', 27, 'j84x479sewyq', 'j84x479sewyq'),
	('vc17wj9tev77', 28, 'ssj5k3njwa86', 'ssj5k3njwa86'),
	('n2cn1hjtkkek', 44, 'sa5cxxdv98pd', 'sa5cxxdv98pd'),
	('n2cn1hjtkkek', 53, 'se1wmjyhqnvw', 'se1wmjyhqnvw'),
	('n2cn1hjtkkek', 71, '5j8jq8d4bsxx', '6qhbafqrav1h'),
	('vc17wj9tev77', 84, 'fv8kt4w24g2b', 'fv8kt4w24g2b');
INSERT INTO public.stops VALUES
	('m3wejj54wyay', 'sy4ejx82p8a5', '41gy7a8qgva3', '7mg9bze31vd9', '41gy7a8qgva3', NULL, '7mg9bze31vd9', 'unattended', 2, true, 'sy4ejx82p8a5 unattended since 30 at 2', '{three}', '2026-12-31 12:46:28.63521+00'),
	('m3wejj54wyay', '0qcfh2e8wr90', 'fb6kyxg51ssz', 'xpr6h2c1tke9', 'fb6kyxg51ssz', NULL, 'xpr6h2c1tke9', 'unattended', 2, true, '0qcfh2e8wr90 unattended since 30 at 2', '{three}', '2026-12-31 12:46:29.204525+00'),
	('vc17wj9tev77', 'q1bpp337d92w', 'vfz2kcwe71fe', '375t8ah9w12v', 'vfz2kcwe71fe', '375t8ah9w12v', '375t8ah9w12v', 'loop_cap', 4, true, 'chain 375t8ah9w12v at 4', '{"Your turn"}', '2026-12-31 12:46:29.973413+00'),
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', '3ff959hm7evb', 'eckxwtb9dxba', '3ff959hm7evb', 'eckxwtb9dxba', 'psnwahjk1njz', 'loop_cap', 4, true, 'chain psnwahjk1njz at 4', '{"One more thing"}', '2026-12-31 12:46:39.39928+00');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES
	('n2cn1hjtkkek', 'fd2m2r6d9d70', 12, 'nx51877nws9g', 'vmsasvekykm7', 'open', NULL, NULL, NULL, NULL, 0, 0, '{}', '{}', false, NULL, false, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:38.634193+00', '2026-12-31 12:46:38.634193+00', NULL),
	('n2cn1hjtkkek', '6np2k92sgffd', 1, '64h0zn5e70f5', 'g06hy0acgdvm', 'done', NULL, NULL, NULL, 86400, 1, 0, '{}', '{src/client/**}', false, NULL, false, NULL, true, NULL, 1, 'xy85vcster9y', 'xy85vcster9y', '2026-12-31 12:46:32.13958+00', '2026-12-31 12:46:32.728944+00', NULL),
	('n2cn1hjtkkek', '6fktvmbsb6x5', 3, '64h0zn5e70f5', 'g06hy0acgdvm', 'blocked', NULL, NULL, NULL, NULL, 0, 0, '{k4t4re8xhrjh}', '{}', false, NULL, false, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:33.008911+00', '2026-12-31 12:46:33.008911+00', NULL),
	('n2cn1hjtkkek', 'k4t4re8xhrjh', 2, '64h0zn5e70f5', 'g06hy0acgdvm', 'failed', NULL, NULL, NULL, 1800, 3, 3, '{}', '{}', false, NULL, false, NULL, true, NULL, 3, 'yahxcwqxxre9', NULL, '2026-12-31 12:46:32.867998+00', '2026-12-31 12:46:33.65365+00', NULL),
	('n2cn1hjtkkek', 'stvg9q76nrb2', 4, '64h0zn5e70f5', 'g06hy0acgdvm', 'cancelled', NULL, NULL, NULL, NULL, 0, 0, '{}', '{}', false, NULL, false, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:33.726897+00', '2026-12-31 12:46:33.754641+00', NULL),
	('n2cn1hjtkkek', '5909dvpgk14s', 5, '64h0zn5e70f5', 'g06hy0acgdvm', 'open', NULL, NULL, NULL, 86400, 1, 0, '{}', '{}', false, NULL, false, NULL, true, NULL, 0, 'grva1m10mqd4', NULL, '2026-12-31 12:46:33.789353+00', '2026-12-31 12:46:33.974342+00', 'fbreqvmp67yb'),
	('n2cn1hjtkkek', '11yqvprbb0z6', 6, '64h0zn5e70f5', 'g06hy0acgdvm', 'open', NULL, NULL, NULL, 1, 1, 1, '{}', '{}', false, NULL, false, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:34.032566+00', '2026-12-31 12:46:36.000388+00', NULL),
	('n2cn1hjtkkek', 'c31jpd52zkmx', 7, '64h0zn5e70f5', 'g06hy0acgdvm', 'open', 'xb7gyg56qe8t', NULL, NULL, NULL, 0, 0, '{}', '{}', false, '2026-12-31 12:46:37.063+00', true, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:36.22213+00', '2026-12-31 12:46:36.22213+00', NULL),
	('n2cn1hjtkkek', 'tjjk76h1r1a2', 8, '64h0zn5e70f5', 'g06hy0acgdvm', 'claimed', NULL, 'ytmbhrk9kfnd', '2027-01-01 12:46:38.223817+00', 86400, 1, 0, '{6np2k92sgffd}', '{src/invoices/**}', false, NULL, false, NULL, true, NULL, 1, NULL, NULL, '2026-12-31 12:46:37.899785+00', '2026-12-31 12:46:38.1085+00', NULL),
	('n2cn1hjtkkek', 'ewgmb0c2w5nz', 9, '64h0zn5e70f5', 'g06hy0acgdvm', 'blocked', 'xb7gyg56qe8t', NULL, NULL, NULL, 0, 0, '{6np2k92sgffd,tjjk76h1r1a2}', '{}', false, NULL, false, NULL, true, NULL, 0, NULL, NULL, '2026-12-31 12:46:38.320756+00', '2026-12-31 12:46:38.320756+00', NULL),
	('n2cn1hjtkkek', '6qhbafqrav1h', 10, '64h0zn5e70f5', 'g06hy0acgdvm', 'claimed', NULL, 'ytmbhrk9kfnd', '2027-01-01 12:46:38.515782+00', 86400, 1, 0, '{}', '{}', false, NULL, false, NULL, true, NULL, 1, NULL, NULL, '2026-12-31 12:46:38.403323+00', '2026-12-31 12:46:38.465112+00', NULL),
	('n2cn1hjtkkek', '8a1y87t0rdn4', 11, '64h0zn5e70f5', 'pcrear0se8yk', 'open', NULL, NULL, NULL, NULL, 0, 0, '{}', '{src/invoices/round.ts}', false, NULL, false, '1q65dk6bk582', true, 9, 0, NULL, NULL, '2026-12-31 12:46:38.548637+00', '2026-12-31 12:46:38.548637+00', NULL);
INSERT INTO public.thread_leases VALUES
	('n2cn1hjtkkek', 'ytmbhrk9kfnd', 'tjjk76h1r1a2', 'p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', '2026-12-31 13:46:38.69758+00');
INSERT INTO public.token_usage VALUES
	('vc17wj9tev77', '2026-12-31', 'r5d7zxfpxhgq', 1, 10, 5, 0, 0),
	('vc17wj9tev77', '2026-12-31', 'hhjs20493r63', 1, 10, 1, 0, 0),
	('vc17wj9tev77', '2026-12-31', 'a9mvmss2d498', 1, 10, 5, 0, 0),
	('vc17wj9tev77', '2026-12-31', 'qn1w99v9c0p6', 1, 10, 5, 0, 0),
	('vc17wj9tev77', '2026-12-31', '20q9bdh6bsef', 1, 10, 5, 0, 0),
	('vc17wj9tev77', '2026-12-31', 'cwkdfkkqnvv3', 10, 100, 50, 0, 0),
	('vc17wj9tev77', '2026-12-31', 'kyjkk48sm9rj', 1, 10, 5, 0, 0);
INSERT INTO public.tokens OVERRIDING SYSTEM VALUE VALUES
	('n2cn1hjtkkek', '91c26p7th9bt', 27, 'n6exzh7pj7er', '4Ssr9N4crWIe-MxOodvHsvqX0U0Uk6rwYxdOH5kMPKg', 'agent', '2026-12-31 12:46:30.998054+00', NULL, NULL, '{64h0zn5e70f5}', '2027-02-11 04:46:30.998054+00', NULL),
	('n2cn1hjtkkek', '098h50xwj68g', 24, 'ytmbhrk9kfnd', 'LNjo5gCy0PTzin-UBGphsAncbQowWSHTU5i-7vhVY68', 'agent', '2026-12-31 12:46:30.926641+00', '2026-12-31 12:46:31.017576+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'q1venbhmd6cs', 6, 'qjtkahfz9kjm', 'EgnnPaybFZT8W43QYGZD1nkdddkgwYyuPLZe8P_UkG4', 'spare', '2026-12-31 12:44:59.976537+00', NULL, NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'qyp1b0389zz3', 7, 'qjtkahfz9kjm', 'HmGFccGCr5qY5gR2AzTD14LxNfTYJVmC0KGwn1dEE7c', 'lost', '2026-12-31 12:45:00.023209+00', NULL, '2026-12-31 12:45:00.102865+00', NULL, NULL, NULL),
	('n2cn1hjtkkek', '6rkkk4es5zq4', 21, 'vmsasvekykm7', 'aZntRKGt26jPVnP5rcIBdhN5H3Ps3S56KZi8I0DADRU', 'invite', '2026-12-31 12:46:30.79293+00', '2026-12-31 12:46:31.052923+00', NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'c3j57nc1d2rh', 23, 'pcrear0se8yk', 'QGMYafLOeIzOkeue6LUR-4sZfRpwD1W7Y95syUnDv0Q', 'agent', '2026-12-31 12:46:30.883076+00', '2026-12-31 12:46:31.683053+00', NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'amtv2xr2pwxw', 25, 'xb7gyg56qe8t', 'gm66XzES93zaH-vVFWpBGw0Lsyrba2tMx8Uuja45qxM', 'agent', '2026-12-31 12:46:30.951026+00', '2026-12-31 12:46:32.03615+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '8bqheww4f9c2', 5, 'fpn33pn8h9qe', 'XNiMYSVT5Rs3Jp0GegmVabdFi8hdpvngD3YG4QXEXko', 'invite', '2026-12-31 12:44:59.329026+00', '2026-12-31 12:45:02.695592+00', '2026-12-31 12:45:02.910361+00', NULL, NULL, NULL),
	('vc17wj9tev77', 'nc8dj8z368kb', 2, '3yx361d735yk', 'HPLRRqsoE030tn723ZKAdNPE411WGV3wmXWueccbj3s', 'agent', '2026-12-31 12:44:58.571853+00', '2026-12-31 12:45:03.965638+00', NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'vtste5en3yj8', 20, 'fbreqvmp67yb', 'N3xSjVZltccQvvARvYEUvKRppcsOJWXXpzEXakrfuoo', 'invite', '2026-12-31 12:46:30.731721+00', '2026-12-31 12:46:33.910464+00', NULL, NULL, NULL, NULL),
	('m3wejj54wyay', 'mms7t26rth37', 10, 'wwwv1aqthpp9', 'Rbn42xE7agQv0GORSCdQIl_MOr5ldFOZlbmtkOmw41I', 'agent', '2026-12-31 12:46:28.424847+00', '2026-12-31 12:46:28.444926+00', NULL, NULL, NULL, NULL),
	('m3wejj54wyay', 's3264gzred0g', 9, 'sy4ejx82p8a5', 'LcLJitNnDGXQxdwtH76SOnZkGQU_anm9jSTJMq5CAdA', 'agent', '2026-12-31 12:46:28.38194+00', '2026-12-31 12:46:28.503544+00', NULL, NULL, NULL, NULL),
	('m3wejj54wyay', '6hdwdsnx3bh1', 12, 'cm4kg87g12hg', 'tqFr-BukmWNPm1tygsVr5uMfRwI3VYN0ydqjB-0iscg', 'agent', '2026-12-31 12:46:28.766184+00', '2026-12-31 12:46:28.812249+00', NULL, NULL, NULL, NULL),
	('m3wejj54wyay', 'b5mh381fagyc', 11, '0qcfh2e8wr90', '7xKOaztkXYdYG_AWY1Kc6WkTwYwtGtvZzJVWFdLV20k', 'agent', '2026-12-31 12:46:28.726927+00', '2026-12-31 12:46:28.90332+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'wtrc10a6f1yv', 1, 'sytc21y0nq7h', 'p53zXivDyJQlskikUr8wAkJVrS8lgZ9P-UEuzrACPeg', 'first sign-in', '2026-12-31 12:44:57.927099+00', '2026-12-31 12:46:29.248841+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'd2tgnpbwhsdn', 13, 'q1bpp337d92w', 'SAoGGoPeo9iYhYE8L_heKbovjYODIGyDECP5ybhseXg', 'agent', '2026-12-31 12:46:29.290379+00', '2026-12-31 12:46:29.407298+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'w9nxz00x9fb0', 14, 'pfq108qxtwb5', 'I0NsavxzjwME4YZy7HFGSA-GZmbFhet1eoQHL4ncz3Y', 'agent', '2026-12-31 12:46:29.330935+00', '2026-12-31 12:46:29.561758+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'fdfq53pk53kd', 15, 'e5sz5b0x5s7j', '__fUo3vwfAfkyesDXMRUbEkRIJqm_06A-0bwK2okux0', 'agent', '2026-12-31 12:46:30.058254+00', NULL, NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '4bcbsgd0h0vm', 16, 'mqnq0ce6f0ww', 'hf5e2bS2R2eDQP6c5mvdRCqx447YXM-dvoQcv5aO-zM', 'agent', '2026-12-31 12:46:30.11106+00', NULL, NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'xgpefd8cm3xf', 17, '0fgsa3v5q7ky', 'zQ1DPY2_gaQ1oB2uxSu7Uc83vzjO5JYIIvFgLngwtTE', 'agent', '2026-12-31 12:46:30.158017+00', NULL, NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'r39bk0w0e68s', 3, 'qjtkahfz9kjm', 'TEK2FN_sTBTr7iZBykez2aO5pQ8ppXtq-_m8_hRC1Kk', 'invite', '2026-12-31 12:44:58.879915+00', '2026-12-31 12:46:30.298624+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 's5131jn246fg', 18, 't637qapvr9vc', 'caaHEMrWuw2phIRyRqQKahdO0MK1nntUg306wRgnaYE', 'agent', '2026-12-31 12:46:30.31812+00', '2026-12-31 12:46:30.369165+00', NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', '2vkw7j9nz52a', 19, 'g06hy0acgdvm', 'CSipBxTr1pjLkCUtj0CR7Hs6uu24b2iR99ycFc-D9hE', 'first sign-in', '2026-12-31 12:46:30.446407+00', '2026-12-31 12:46:30.585387+00', NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'ghdt4h0qzts5', 22, 'b6vvgs1hr47s', 'EQff1l-uk9ahWui1MVGLr8QrGW78DDvXjjfGNcZVHt0', 'invite', '2026-12-31 12:46:30.838831+00', NULL, NULL, NULL, NULL, NULL),
	('n2cn1hjtkkek', 'wn8ed11zehym', 26, '8638rjq5e0zj', '2OwSUVlJGsI9F0gVP3fusY-VkwykeZqqqt3_GhDbCE4', 'agent', '2026-12-31 12:46:30.969445+00', NULL, NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '27p3x5gndyb5', 28, 'a4vxr89w8b67', 'YpKoqyctdapdNtDw_hzz7qIvowH8aDYvllLQ_Q8xaiw', 'agent', '2026-12-31 12:46:39.428433+00', '2026-12-31 12:46:39.463046+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'xxf0xqm27pcg', 29, 'xjzadh6tpxwp', 'fuu4AqGqfLgCRI3WgYaaXrnxLxiM414RixxjxYQ10ao', 'agent', '2026-12-31 12:46:39.585308+00', '2026-12-31 12:46:39.666068+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'm50d7btqcbjt', 30, '2hxempy4jqa7', 'qcozsvVKgMmwgpnjQRmW2ILvWTexWCZCAvvE_gnR15c', 'agent', '2026-12-31 12:46:39.790828+00', '2026-12-31 12:46:39.978867+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '6tea9tbz8rzz', 31, 'wjmzm17vhdfe', 'QQJUmch1wlIucU8hATbJvg5TxRZDiuvXeN6EpY5xZr4', 'agent', '2026-12-31 12:46:40.5129+00', '2026-12-31 12:46:40.665887+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '5cbac3p67q5n', 32, 'tkfdmnztfptt', 'sGMEGyiiVtzYTiggFzZSdSpxg-7wLTxDhPk5cFF2hcg', 'agent', '2026-12-31 12:46:48.158541+00', '2026-12-31 12:46:48.207239+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', '5hhfv2vj2yrw', 33, '9hd2bdmjaqvr', 'DP6OmcDn5U9PbX6F9cF7wyrHmtYGzOM58ejQht_I6ZY', 'agent', '2026-12-31 12:46:48.185907+00', '2026-12-31 12:46:48.285789+00', NULL, NULL, NULL, NULL),
	('vc17wj9tev77', 'kbtpxtt2855j', 4, '3m4k2mrp1nbs', 'qjWL60L_N5g8FbZ_yZRUBBT41-idkOzfOOv7D03yelM', 'invite', '2026-12-31 12:44:59.131104+00', '2026-12-31 12:46:50.171342+00', NULL, NULL, NULL, NULL),
	('m3wejj54wyay', '6v48wswbcqh4', 8, '7gbgdpbp7f5a', 'W5-rVtt6xHXS0Tajc6hBdqZ-eXNW4cca0e4MlVw6n_U', 'first sign-in', '2026-12-31 12:45:00.380704+00', '2026-12-31 12:46:50.205308+00', NULL, NULL, NULL, NULL);
INSERT INTO public.webhook_attempts VALUES
	('vc17wj9tev77', 'a4vxr89w8b67', 229, 1, '2026-12-31 12:46:41.152161+00', true, 'HTTP 200'),
	('vc17wj9tev77', 'xjzadh6tpxwp', 230, 1, '2026-12-31 12:46:41.164844+00', false, 'HTTP 410'),
	('vc17wj9tev77', '2hxempy4jqa7', 231, 1, '2026-12-31 12:46:41.183596+00', false, 'HTTP 500'),
	('vc17wj9tev77', 'wjmzm17vhdfe', 235, 1, '2026-12-31 12:46:42.222119+00', false, 'HTTP 503'),
	('vc17wj9tev77', 'a4vxr89w8b67', 232, 1, '2026-12-31 12:46:42.224034+00', true, 'HTTP 200'),
	('vc17wj9tev77', 'wjmzm17vhdfe', 235, 2, '2026-12-31 12:46:48.016953+00', false, 'HTTP 503');
INSERT INTO public.webhooks VALUES
	('vc17wj9tev77', 'a4vxr89w8b67', 'http://127.0.0.1:35347/0?200', 'slack', 'whsec_example25996x26x000000000000000000000000000=', NULL, NULL, '27p3x5gndyb5', NULL),
	('vc17wj9tev77', 'xjzadh6tpxwp', 'http://127.0.0.1:35347/0?410', 'standard', 'whsec_example25996x28x000000000000000000000000000=', '2026-12-31 12:46:41.164844+00', '2026-12-31 12:46:41.164844+00', 'xxf0xqm27pcg', NULL),
	('vc17wj9tev77', '2hxempy4jqa7', 'http://127.0.0.1:35347/0?500', 'standard', 'whsec_example25996x30x000000000000000000000000000=', '2026-12-25 12:46:40.141446+00', '2026-12-31 12:46:41.183596+00', 'm50d7btqcbjt', NULL),
	('vc17wj9tev77', 'wjmzm17vhdfe', 'http://127.0.0.1:35347/0?503', 'standard', 'whsec_example25996x32x000000000000000000000000000=', '2026-12-31 12:46:42.222119+00', NULL, '6tea9tbz8rzz', NULL);
INSERT INTO public.workspaces OVERRIDING SYSTEM VALUE VALUES
	('vc17wj9tev77', 1, 'team', 4, 200, '2026-12-31 12:44:57.927099+00', 5000000, NULL),
	('n2cn1hjtkkek', 3, 'Work', 4, 200, '2026-12-31 12:46:30.446407+00', 5000000, 365),
	('m3wejj54wyay', 2, 'Other', 8, 2, '2026-12-31 12:45:00.380704+00', 150, NULL);
SELECT pg_catalog.setval('drizzle.__drizzle_migrations_id_seq', 10, true);
SELECT pg_catalog.setval('public.audit_position_seq', 341, true);
SELECT pg_catalog.setval('public.channels_position_seq', 16, true);
SELECT pg_catalog.setval('public.grants_position_seq', 2, true);
SELECT pg_catalog.setval('public.inbox_entries_id_seq', 244, true);
SELECT pg_catalog.setval('public.invites_position_seq', 11, true);
SELECT pg_catalog.setval('public.messages_position_seq', 85, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 190, true);
SELECT pg_catalog.setval('public.participants_position_seq', 50, true);
SELECT pg_catalog.setval('public.tally_live', 1, true);
SELECT pg_catalog.setval('public.tally_owner', 4, true);
SELECT pg_catalog.setval('public.tally_webhook', 2, true);
SELECT pg_catalog.setval('public.tally_webhook_failed', 4, true);
SELECT pg_catalog.setval('public.tasks_position_seq', 12, true);
SELECT pg_catalog.setval('public.tokens_position_seq', 33, true);
SELECT pg_catalog.setval('public.workspaces_position_seq', 3, true);
ALTER TABLE ONLY drizzle.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_workspace_id_position_pk PRIMARY KEY (workspace_id, "position");
ALTER TABLE ONLY public.batched_messages
    ADD CONSTRAINT batched_messages_workspace_id_message_id_pk PRIMARY KEY (workspace_id, message_id);
ALTER TABLE ONLY public.bundle_files
    ADD CONSTRAINT bundle_files_workspace_id_bundle_id_path_pk PRIMARY KEY (workspace_id, bundle_id, path);
ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.fan_out_marks
    ADD CONSTRAINT fan_out_marks_workspace_id_channel_id_pk PRIMARY KEY (workspace_id, channel_id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.hosted_agents
    ADD CONSTRAINT hosted_agents_workspace_id_agent_id_pk PRIMARY KEY (workspace_id, agent_id);
ALTER TABLE ONLY public.hosted_turns
    ADD CONSTRAINT hosted_turns_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_workspace_id_participant_id_key_hash_pk PRIMARY KEY (workspace_id, participant_id, key_hash);
ALTER TABLE ONLY public.inbox_entries
    ADD CONSTRAINT inbox_entries_workspace_id_recipient_id_id_pk PRIMARY KEY (workspace_id, recipient_id, id);
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_workspace_id_channel_id_participant_id_pk PRIMARY KEY (workspace_id, channel_id, participant_id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_workspace_id_participant_id_process_id_pk PRIMARY KEY (workspace_id, participant_id, process_id);
ALTER TABLE ONLY public.question_shortlist
    ADD CONSTRAINT question_shortlist_workspace_id_position_pk PRIMARY KEY (workspace_id, "position");
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.thread_leases
    ADD CONSTRAINT thread_leases_workspace_id_participant_id_thread_id_pk PRIMARY KEY (workspace_id, participant_id, thread_id);
ALTER TABLE ONLY public.token_usage
    ADD CONSTRAINT token_usage_workspace_id_day_agent_id_pk PRIMARY KEY (workspace_id, day, agent_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.webhook_attempts
    ADD CONSTRAINT webhook_attempts_pk PRIMARY KEY (workspace_id, recipient_id, entry_id, attempt);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_workspace_id_participant_id_pk PRIMARY KEY (workspace_id, participant_id);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (workspace_id);
CREATE INDEX audit_by_action ON public.audit USING btree (workspace_id, action, "position");
CREATE INDEX audit_by_person ON public.audit USING btree (workspace_id, person_id, "position");
CREATE UNIQUE INDEX channels_direct ON public.channels USING btree (workspace_id, direct_ids) WHERE (direct_ids IS NOT NULL);
CREATE UNIQUE INDEX channels_name ON public.channels USING btree (workspace_id, name);
CREATE INDEX grants_running ON public.grants USING btree (workspace_id, ends_at);
CREATE UNIQUE INDEX hosted_turns_claim ON public.hosted_turns USING btree (workspace_id, thread_id, agent_id);
CREATE INDEX idempotency_keys_by_age ON public.idempotency_keys USING btree (created_at);
CREATE INDEX inbox_entries_cues ON public.inbox_entries USING btree (workspace_id, recipient_id, addressed, cue_at) WHERE (cue_at IS NOT NULL);
CREATE INDEX inbox_entries_from_people ON public.inbox_entries USING btree (workspace_id, recipient_id, message_position) WHERE (addressed AND (NOT from_agent));
CREATE UNIQUE INDEX inbox_entries_of_item ON public.inbox_entries USING btree (workspace_id, item_id, recipient_id);
CREATE INDEX inbox_entries_pending ON public.inbox_entries USING btree (workspace_id, recipient_id, id) WHERE (acked_at IS NULL);
CREATE INDEX inbox_entries_pending_for_me ON public.inbox_entries USING btree (workspace_id, recipient_id, id) WHERE ((acked_at IS NULL) AND (addressed OR urgent));
CREATE INDEX inbox_entries_pending_in_channel ON public.inbox_entries USING btree (workspace_id, recipient_id, channel_id, id) WHERE ((acked_at IS NULL) AND (kind = 'message'::text));
CREATE INDEX invites_hash ON public.invites USING btree (hash);
CREATE INDEX memberships_of_participant ON public.memberships USING btree (workspace_id, participant_id);
CREATE INDEX messages_askers ON public.messages USING btree (workspace_id, thread_id, author_id) WHERE awaiting_reply;
CREATE INDEX messages_by_agent ON public.messages USING btree (workspace_id, author_id, channel_id, created_at) WHERE from_agent;
CREATE INDEX messages_in_chain ON public.messages USING btree (workspace_id, chain_id, "position") WHERE from_agent;
CREATE UNIQUE INDEX messages_in_channel ON public.messages USING btree (workspace_id, channel_id, seq);
CREATE INDEX messages_in_order ON public.messages USING btree (workspace_id, "position");
CREATE INDEX messages_in_thread ON public.messages USING btree (workspace_id, thread_id, seq);
CREATE UNIQUE INDEX messages_of_bundle ON public.messages USING btree (workspace_id, bundle_id) WHERE (bundle_id IS NOT NULL);
CREATE INDEX messages_terms ON public.messages USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE INDEX notices_of_stop ON public.notices USING btree (workspace_id, key) WHERE (reason = 'loop_cap'::text);
CREATE INDEX notices_of_thread ON public.notices USING btree (workspace_id, thread_id);
CREATE UNIQUE INDEX notices_once ON public.notices USING btree (workspace_id, recipient_id, key);
CREATE INDEX outbox_due ON public.outbox USING btree (pressing, workspace_id, batchable, due_at);
CREATE UNIQUE INDEX outbox_ladder ON public.outbox USING btree (workspace_id, ladder_of);
CREATE INDEX outbox_starting ON public.outbox USING btree (due_at) WHERE ((offers > 0) AND (started_at IS NULL));
CREATE UNIQUE INDEX participants_machine ON public.participants USING btree (workspace_id, owner_id, machine) WHERE ((removed_at IS NULL) AND (owner_id IS NOT NULL));
CREATE UNIQUE INDEX participants_name ON public.participants USING btree (workspace_id, name) WHERE (removed_at IS NULL);
CREATE UNIQUE INDEX participants_person ON public.participants USING btree (workspace_id, person_id) WHERE ((removed_at IS NULL) AND (person_id IS NOT NULL));
CREATE INDEX question_shortlist_in_thread ON public.question_shortlist USING btree (workspace_id, thread_id);
CREATE UNIQUE INDEX stops_once ON public.stops USING btree (workspace_id, agent_id, COALESCE(thread_id, ''::text), COALESCE(to_thread_id, to_channel_id));
CREATE INDEX tasks_by_state ON public.tasks USING btree (workspace_id, state, "position");
CREATE INDEX tasks_due ON public.tasks USING btree (due_at) WHERE ((NOT overdue_told) AND (due_at IS NOT NULL) AND (state = ANY (ARRAY['blocked'::text, 'open'::text, 'claimed'::text])));
CREATE INDEX tasks_ended ON public.tasks USING btree (workspace_id, changed_at) WHERE (state = ANY (ARRAY['done'::text, 'cancelled'::text]));
CREATE INDEX tasks_held ON public.tasks USING btree (workspace_id, holder_id) WHERE (state = 'claimed'::text);
CREATE INDEX tasks_in_order ON public.tasks USING btree (workspace_id, "position");
CREATE INDEX tasks_open ON public.tasks USING btree (workspace_id, assignee_id, urgent DESC, due_at, "position") WHERE (state = 'open'::text);
CREATE INDEX tokens_expiring ON public.tokens USING btree (expires_at) WHERE ((expires_at IS NOT NULL) AND (revoked_at IS NULL));
CREATE INDEX tokens_hash ON public.tokens USING btree (hash);
CREATE INDEX tokens_of_participant ON public.tokens USING btree (workspace_id, participant_id);
ALTER TABLE ONLY public.batched_messages
    ADD CONSTRAINT batched_messages_message FOREIGN KEY (workspace_id, message_id) REFERENCES public.messages(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.bundle_files
    ADD CONSTRAINT bundle_files_bundle FOREIGN KEY (workspace_id, bundle_id) REFERENCES public.bundles(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.fan_out_marks
    ADD CONSTRAINT fan_out_marks_channel FOREIGN KEY (workspace_id, channel_id) REFERENCES public.channels(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hosted_agents
    ADD CONSTRAINT hosted_agents_participant FOREIGN KEY (workspace_id, agent_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hosted_turns
    ADD CONSTRAINT hosted_turns_agent FOREIGN KEY (workspace_id, agent_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_channel FOREIGN KEY (workspace_id, channel_id) REFERENCES public.channels(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_participant FOREIGN KEY (workspace_id, participant_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_author FOREIGN KEY (workspace_id, author_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_channel FOREIGN KEY (workspace_id, channel_id) REFERENCES public.channels(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_recipient FOREIGN KEY (workspace_id, recipient_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_owner FOREIGN KEY (workspace_id, owner_id) REFERENCES public.participants(workspace_id, id);
ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.question_shortlist
    ADD CONSTRAINT question_shortlist_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.thread_leases
    ADD CONSTRAINT thread_leases_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.token_usage
    ADD CONSTRAINT token_usage_agent FOREIGN KEY (workspace_id, agent_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_participant FOREIGN KEY (workspace_id, participant_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_participant FOREIGN KEY (workspace_id, participant_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE public.audit ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.batched_messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.bundle_files ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.bundles ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.channels ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.fan_out_marks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.grants ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hosted_agents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hosted_turns ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.inbox_entries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.invites ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.memberships ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.notices ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_workspace ON public.audit USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.batched_messages USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.bundle_files USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.bundles USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.channels USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.fan_out_marks USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.grants USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.hosted_agents USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.hosted_turns USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.idempotency_keys USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.inbox_entries USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.invites USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.memberships USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.messages USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.notices USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.outbox USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.participants USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.presence USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.question_shortlist USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.stops USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.tasks USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.thread_leases USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.token_usage USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.tokens USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.webhook_attempts USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.webhooks USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.workspaces USING ((workspace_id = public.current_workspace()));
ALTER TABLE public.outbox ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.participants ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.presence ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.question_shortlist ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.stops ENABLE ROW LEVEL SECURITY;
CREATE POLICY table_owner ON public.audit TO postgres USING (true);
CREATE POLICY table_owner ON public.batched_messages TO postgres USING (true);
CREATE POLICY table_owner ON public.bundle_files TO postgres USING (true);
CREATE POLICY table_owner ON public.bundles TO postgres USING (true);
CREATE POLICY table_owner ON public.channels TO postgres USING (true);
CREATE POLICY table_owner ON public.fan_out_marks TO postgres USING (true);
CREATE POLICY table_owner ON public.grants TO postgres USING (true);
CREATE POLICY table_owner ON public.hosted_agents TO postgres USING (true);
CREATE POLICY table_owner ON public.hosted_turns TO postgres USING (true);
CREATE POLICY table_owner ON public.idempotency_keys TO postgres USING (true);
CREATE POLICY table_owner ON public.inbox_entries TO postgres USING (true);
CREATE POLICY table_owner ON public.invites TO postgres USING (true);
CREATE POLICY table_owner ON public.memberships TO postgres USING (true);
CREATE POLICY table_owner ON public.messages TO postgres USING (true);
CREATE POLICY table_owner ON public.notices TO postgres USING (true);
CREATE POLICY table_owner ON public.outbox TO postgres USING (true);
CREATE POLICY table_owner ON public.participants TO postgres USING (true);
CREATE POLICY table_owner ON public.presence TO postgres USING (true);
CREATE POLICY table_owner ON public.question_shortlist TO postgres USING (true);
CREATE POLICY table_owner ON public.stops TO postgres USING (true);
CREATE POLICY table_owner ON public.tasks TO postgres USING (true);
CREATE POLICY table_owner ON public.thread_leases TO postgres USING (true);
CREATE POLICY table_owner ON public.token_usage TO postgres USING (true);
CREATE POLICY table_owner ON public.tokens TO postgres USING (true);
CREATE POLICY table_owner ON public.webhook_attempts TO postgres USING (true);
CREATE POLICY table_owner ON public.webhooks TO postgres USING (true);
CREATE POLICY table_owner ON public.workspaces TO postgres USING (true);
ALTER TABLE public.tasks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.thread_leases ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.token_usage ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tokens ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhook_attempts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.workspaces ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA drizzle TO constellation_runtime;
GRANT USAGE ON SCHEMA public TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.messages TO constellation_runtime;
GRANT SELECT,INSERT,UPDATE ON TABLE public.participants TO constellation_runtime;
REVOKE ALL ON FUNCTION public.authenticate(token_hash text) FROM PUBLIC;
GRANT ALL ON FUNCTION public.authenticate(token_hash text) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.due_workspaces(only_pressing boolean) FROM PUBLIC;
GRANT ALL ON FUNCTION public.due_workspaces(only_pressing boolean) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.erase_workspace() FROM PUBLIC;
GRANT ALL ON FUNCTION public.erase_workspace() TO constellation_runtime;
REVOKE ALL ON FUNCTION public.expire_audit(max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.expire_audit(max_rows integer) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.expired_tokens() FROM PUBLIC;
GRANT ALL ON FUNCTION public.expired_tokens() TO constellation_runtime;
REVOKE ALL ON PROCEDURE public.isolate(IN target regclass, IN privileges text) FROM PUBLIC;
GRANT SELECT,INSERT,UPDATE ON TABLE public.workspaces TO constellation_runtime;
REVOKE ALL ON FUNCTION public.list_workspaces(after_position bigint, max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.list_workspaces(after_position bigint, max_rows integer) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.outbox_backlog() FROM PUBLIC;
GRANT ALL ON FUNCTION public.outbox_backlog() TO constellation_runtime;
REVOKE ALL ON FUNCTION public.prune(max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.prune(max_rows integer) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.reoffer_outbox() FROM PUBLIC;
GRANT ALL ON FUNCTION public.reoffer_outbox() TO constellation_runtime;
REVOKE ALL ON FUNCTION public.search_messages(wanted text[], in_channels text[], by_author text, before_position bigint, max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.search_messages(wanted text[], in_channels text[], by_author text, before_position bigint, max_rows integer) TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.invites TO constellation_runtime;
REVOKE ALL ON FUNCTION public.workspace_of_invite(code_hash text) FROM PUBLIC;
GRANT ALL ON FUNCTION public.workspace_of_invite(code_hash text) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.workspaces_with_late_tasks() FROM PUBLIC;
GRANT ALL ON FUNCTION public.workspaces_with_late_tasks() TO constellation_runtime;
REVOKE ALL ON FUNCTION public.workspaces_with_retention() FROM PUBLIC;
GRANT ALL ON FUNCTION public.workspaces_with_retention() TO constellation_runtime;
GRANT SELECT ON TABLE drizzle.__drizzle_migrations TO constellation_runtime;
GRANT SELECT,INSERT ON TABLE public.audit TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.batched_messages TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.bundle_files TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.bundles TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.channels TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.fan_out_marks TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.grants TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.hosted_agents TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.hosted_turns TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.idempotency_keys TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.inbox_entries TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.memberships TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.notices TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.outbox TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.presence TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.question_shortlist TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.stops TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_live TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_owner TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_webhook TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_webhook_failed TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.tasks TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.thread_leases TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.token_usage TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.tokens TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhook_attempts TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhooks TO constellation_runtime;

