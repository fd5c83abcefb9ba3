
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
CREATE FUNCTION public.authenticate(token_hash text) RETURNS json
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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
CREATE FUNCTION public.claim_outbox(only_pressing boolean, max_rows integer) RETURNS TABLE(id bigint, job jsonb)
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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
CREATE FUNCTION public.current_workspace() RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN NULLIF(current_setting('constellation.workspace'::text, true), ''::text);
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
CREATE FUNCTION public.installation_id() RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN '608ee945'::text;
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


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.workspaces (
    workspace_id text NOT NULL,
    "position" bigint NOT NULL,
    name text NOT NULL,
    loop_cap integer DEFAULT 8 NOT NULL,
    unattended_limit integer DEFAULT 200 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    daily_token_budget bigint DEFAULT 5000000 NOT NULL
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
CREATE FUNCTION public.search_messages(wanted text[], in_channel text, by_author text, before_position bigint, max_rows integer) RETURNS TABLE(id text, "position" bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
BEGIN
  RETURN QUERY EXECUTE
    'SELECT id, position FROM messages
     WHERE workspace_id = $1 AND terms @> $2 AND position < $5
       AND ($3 IS NULL OR channel_id = $3) AND ($4 IS NULL OR author_id = $4)
     ORDER BY position DESC LIMIT $6'
  USING current_workspace(), stems(wanted), in_channel, by_author, before_position, max_rows;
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
    revoked_at timestamp with time zone
);
ALTER TABLE ONLY public.invites ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.invites FORCE ROW LEVEL SECURITY;
CREATE FUNCTION public.workspace_of_invite(code_hash text) RETURNS text
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    RETURN (SELECT invites.workspace_id FROM public.invites WHERE (invites.hash = workspace_of_invite.code_hash));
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
    detail jsonb NOT NULL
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
CREATE TABLE public.bundle_files (
    workspace_id text NOT NULL,
    bundle_id text NOT NULL,
    path text NOT NULL,
    bytes integer NOT NULL,
    sha256 text NOT NULL,
    redacted boolean NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY public.bundle_files ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.bundle_files FORCE ROW LEVEL SECURITY;
CREATE TABLE public.bundles (
    workspace_id text NOT NULL,
    id text NOT NULL,
    title text NOT NULL,
    notes text,
    git jsonb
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
    created_at timestamp with time zone DEFAULT now() NOT NULL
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
    retracted_at timestamp with time zone
);
ALTER TABLE ONLY public.messages ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.messages FORCE ROW LEVEL SECURITY;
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
    text text NOT NULL,
    thread_id text,
    message_id text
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
    created_at timestamp with time zone DEFAULT now() NOT NULL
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
    rate_count integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.participants ALTER COLUMN workspace_id SET (n_distinct=1);

ALTER TABLE ONLY public.participants FORCE ROW LEVEL SECURITY;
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
    revoked_at timestamp with time zone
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
    disabled_at timestamp with time zone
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
	(4, '54d9ffaf5178f65f8344af430555c8db0002da54236797a4c7cc4fbb147bf1c9', 1798558613582);
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 1, '2026-12-29 21:12:26.708387+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'general', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 2, '2026-12-29 21:12:26.708387+00', 'workspace.create', 'w36jjn5h2wj4', NULL, 'b7hqffm2sdqj', '{"redactions": []}'),
	('b7hqffm2sdqj', 3, '2026-12-29 21:12:27.122509+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'general', '{"member": "ada-laptop", "receive": "all"}'),
	('b7hqffm2sdqj', 4, '2026-12-29 21:12:27.122509+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'ahm6gmws9bm9', '{"name": "ada-laptop", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 5, '2026-12-29 21:12:27.4201+00', 'invite.create', 'w36jjn5h2wj4', NULL, 'bz0ngy579cxc', '{"role": "admin"}'),
	('b7hqffm2sdqj', 6, '2026-12-29 21:12:27.475663+00', 'channel.join', 'mp2qnyaja72v', NULL, 'general', '{"member": "bob", "receive": "all"}'),
	('b7hqffm2sdqj', 7, '2026-12-29 21:12:27.475663+00', 'invite.accept', 'mp2qnyaja72v', NULL, 'bz0ngy579cxc', '{"role": "admin"}'),
	('b7hqffm2sdqj', 8, '2026-12-29 21:12:27.580823+00', 'invite.create', 'w36jjn5h2wj4', NULL, '1gcm6mqtajm9', '{"role": "member"}'),
	('b7hqffm2sdqj', 9, '2026-12-29 21:12:27.624245+00', 'channel.join', 'nrzgmtawxcf8', NULL, 'general', '{"member": "cy", "receive": "all"}'),
	('b7hqffm2sdqj', 10, '2026-12-29 21:12:27.624245+00', 'invite.accept', 'nrzgmtawxcf8', NULL, '1gcm6mqtajm9', '{"role": "member"}'),
	('b7hqffm2sdqj', 11, '2026-12-29 21:12:27.709682+00', 'invite.create', 'w36jjn5h2wj4', NULL, 'y4jd833ef7ft', '{"role": "member"}'),
	('b7hqffm2sdqj', 12, '2026-12-29 21:12:27.750546+00', 'channel.join', '57za0h1wh5fz', NULL, 'general', '{"member": "gone", "receive": "all"}'),
	('b7hqffm2sdqj', 13, '2026-12-29 21:12:27.750546+00', 'invite.accept', '57za0h1wh5fz', NULL, 'y4jd833ef7ft', '{"role": "member"}'),
	('b7hqffm2sdqj', 14, '2026-12-29 21:12:27.806251+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'loops', '{"redactions": []}'),
	('b7hqffm2sdqj', 15, '2026-12-29 21:12:27.806251+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'loops', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 16, '2026-12-29 21:12:27.839752+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'urgent', '{"redactions": []}'),
	('b7hqffm2sdqj', 17, '2026-12-29 21:12:27.839752+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'urgent', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 18, '2026-12-29 21:12:27.868846+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'hooks', '{"redactions": []}'),
	('b7hqffm2sdqj', 19, '2026-12-29 21:12:27.868846+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hooks', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 20, '2026-12-29 21:12:27.881799+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'hosted', '{"redactions": []}'),
	('b7hqffm2sdqj', 21, '2026-12-29 21:12:27.881799+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 22, '2026-12-29 21:12:27.906797+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'night', '{"redactions": []}'),
	('b7hqffm2sdqj', 23, '2026-12-29 21:12:27.906797+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'night', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 24, '2026-12-29 21:12:27.954238+00', 'channel.create', 'w36jjn5h2wj4', NULL, 'работа', '{"redactions": []}'),
	('b7hqffm2sdqj', 25, '2026-12-29 21:12:27.954238+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'работа', '{"member": "ada", "receive": "all"}'),
	('b7hqffm2sdqj', 26, '2026-12-29 21:12:27.993738+00', 'channel.join', 'mp2qnyaja72v', NULL, 'hosted', '{"member": "bob", "receive": "mentions"}'),
	('b7hqffm2sdqj', 27, '2026-12-29 21:12:28.025342+00', 'token.create', 'mp2qnyaja72v', NULL, 'p752rseagfxw', '{"redactions": []}'),
	('b7hqffm2sdqj', 28, '2026-12-29 21:12:28.044291+00', 'token.create', 'mp2qnyaja72v', NULL, 'qadq7q2rhrvw', '{"redactions": []}'),
	('b7hqffm2sdqj', 29, '2026-12-29 21:12:28.054227+00', 'token.revoke', 'mp2qnyaja72v', NULL, 'qadq7q2rhrvw', '{"of": "bob"}'),
	('b7hqffm2sdqj', 30, '2026-12-29 21:12:28.075293+00', 'invite.create', 'w36jjn5h2wj4', NULL, '7j9xg3g8518q', '{"role": "admin"}'),
	('b7hqffm2sdqj', 31, '2026-12-29 21:12:28.083462+00', 'invite.create', 'w36jjn5h2wj4', NULL, '0xrnxefjhd9v', '{"role": "member"}'),
	('b7hqffm2sdqj', 32, '2026-12-29 21:12:28.092819+00', 'invite.create', 'w36jjn5h2wj4', NULL, 'yywma1v95tn4', '{"role": "member"}'),
	('b7hqffm2sdqj', 33, '2026-12-29 21:12:28.102427+00', 'invite.revoke', 'w36jjn5h2wj4', NULL, 'yywma1v95tn4', '{}'),
	('b7hqffm2sdqj', 34, '2026-12-29 21:12:28.120736+00', 'link.create', 'nrzgmtawxcf8', NULL, '03vejh3ax710', '{"for": "cy"}'),
	('ch292ewg15dp', 35, '2026-12-29 21:12:28.129931+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'general', '{"member": "ada", "receive": "all"}'),
	('ch292ewg15dp', 36, '2026-12-29 21:12:28.129931+00', 'workspace.create', '3g0zc4jvkhqc', NULL, 'ch292ewg15dp', '{"redactions": []}'),
	('ch292ewg15dp', 37, '2026-12-29 21:12:28.158481+00', 'message.send', '3g0zc4jvkhqc', NULL, '1btzswyyajp0', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 38, '2026-12-29 21:12:28.311641+00', 'message.send', 'w36jjn5h2wj4', NULL, 'ch4z5ps70z94', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 39, '2026-12-29 21:12:28.369617+00', 'message.send', 'mp2qnyaja72v', NULL, 'v5sz5mkpvj46', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 40, '2026-12-29 21:12:28.403688+00', 'message.send', 'nrzgmtawxcf8', NULL, 'ss6nbqdqz9pb', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 41, '2026-12-29 21:12:28.442046+00', 'message.send', 'mp2qnyaja72v', NULL, 'zaak2n6gvc0v', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 42, '2026-12-29 21:12:28.486931+00', 'message.send', 'w36jjn5h2wj4', NULL, '00b7ht7725fd', '{"hop": 0, "channel": "работа"}'),
	('b7hqffm2sdqj', 43, '2026-12-29 21:12:28.549358+00', 'message.send', '57za0h1wh5fz', NULL, '7a952fmyrxj2', '{"hop": 0, "channel": "general", "redactions": [{"kind": "github-token", "count": 1, "where": "text"}]}'),
	('b7hqffm2sdqj', 44, '2026-12-29 21:12:28.573208+00', 'person.remove', 'w36jjn5h2wj4', NULL, '57za0h1wh5fz', '{"names": ["gone"]}'),
	('b7hqffm2sdqj', 45, '2026-12-29 21:12:28.590475+00', 'message.send', 'nrzgmtawxcf8', NULL, 'gfbkg8gzrwde', '{"hop": 0, "channel": "general"}'),
	('b7hqffm2sdqj', 46, '2026-12-29 21:12:28.636777+00', 'message.retract', 'nrzgmtawxcf8', NULL, 'gfbkg8gzrwde', '{}'),
	('b7hqffm2sdqj', 47, '2026-12-29 21:12:28.837515+00', 'message.send', 'w36jjn5h2wj4', 'ahm6gmws9bm9', 'yjmwhy27qkrk', '{"hop": 1, "channel": "general"}'),
	('b7hqffm2sdqj', 48, '2026-12-29 21:12:29.321008+00', 'bundle.share', 'mp2qnyaja72v', NULL, 'b30qc4dajwx2', '{"hop": 0, "channel": "general", "bundleId": "b30qc4dajwx2"}'),
	('b7hqffm2sdqj', 49, '2026-12-29 21:12:29.517344+00', 'bundle.share', 'mp2qnyaja72v', NULL, '20ggy5n5j9rp', '{"hop": 0, "channel": "general", "bundleId": "20ggy5n5j9rp"}'),
	('b7hqffm2sdqj', 50, '2026-12-29 21:12:29.624997+00', 'message.retract', 'mp2qnyaja72v', NULL, '20ggy5n5j9rp', '{}'),
	('b7hqffm2sdqj', 51, '2026-12-29 21:12:29.709123+00', 'inbox.ack', 'nrzgmtawxcf8', NULL, 'nrzgmtawxcf8', '{"count": 1}'),
	('b7hqffm2sdqj', 52, '2026-12-29 21:12:29.768122+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "reviewer", "receive": "mentions"}'),
	('b7hqffm2sdqj', 53, '2026-12-29 21:12:29.768122+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'vb0kbt2jpg2c', '{"name": "reviewer", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 54, '2026-12-29 21:12:29.768122+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'vb0kbt2jpg2c', '{"name": "reviewer", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 55, '2026-12-29 21:12:29.805115+00', 'message.send', 'mp2qnyaja72v', NULL, 'cs6afhq72kqq', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 56, '2026-12-29 21:12:29.83437+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "key-refused", "receive": "mentions"}'),
	('b7hqffm2sdqj', 57, '2026-12-29 21:12:29.83437+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'rr356b7bd6vw', '{"name": "key-refused", "model": "key-refused", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 58, '2026-12-29 21:12:29.83437+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'rr356b7bd6vw', '{"name": "key-refused", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 59, '2026-12-29 21:12:30.034316+00', 'message.send', 'mp2qnyaja72v', NULL, 'jcn1rr2gjvtg', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 60, '2026-12-29 21:12:30.118452+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "request-refused", "receive": "mentions"}'),
	('b7hqffm2sdqj', 61, '2026-12-29 21:12:30.118452+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'kxnztqn18m2e', '{"name": "request-refused", "model": "request-refused", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 62, '2026-12-29 21:12:30.118452+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'kxnztqn18m2e', '{"name": "request-refused", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 63, '2026-12-29 21:12:30.202125+00', 'message.send', 'mp2qnyaja72v', NULL, '0qawrbknyb49', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 64, '2026-12-29 21:12:30.253202+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "throttled", "receive": "mentions"}'),
	('b7hqffm2sdqj', 65, '2026-12-29 21:12:30.253202+00', 'agent.host', 'w36jjn5h2wj4', NULL, '4svd5ykv80x4', '{"name": "throttled", "model": "throttled", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 66, '2026-12-29 21:12:30.253202+00', 'agent.register', 'w36jjn5h2wj4', NULL, '4svd5ykv80x4', '{"name": "throttled", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 67, '2026-12-29 21:12:30.399364+00', 'message.send', 'mp2qnyaja72v', NULL, 'tygdtsfvxxyg', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 68, '2026-12-29 21:12:30.501962+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "gateway-down", "receive": "mentions"}'),
	('b7hqffm2sdqj', 69, '2026-12-29 21:12:30.501962+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'mtktnzyjte3n', '{"name": "gateway-down", "model": "gateway-down", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 70, '2026-12-29 21:12:30.501962+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'mtktnzyjte3n', '{"name": "gateway-down", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 71, '2026-12-29 21:12:30.700897+00', 'message.send', 'mp2qnyaja72v', NULL, 'dbzttwdjjs3t', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 72, '2026-12-29 21:12:30.754324+00', 'message.send', 'w36jjn5h2wj4', 'vb0kbt2jpg2c', '5x9ncw3geqrc', '{"hop": 1, "channel": "hosted"}'),
	('b7hqffm2sdqj', 73, '2026-12-29 21:12:30.754324+00', 'inbox.ack', 'w36jjn5h2wj4', 'vb0kbt2jpg2c', 'vb0kbt2jpg2c', '{"count": 1}'),
	('b7hqffm2sdqj', 74, '2026-12-29 21:12:30.905495+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "broken-off", "receive": "mentions"}'),
	('b7hqffm2sdqj', 75, '2026-12-29 21:12:30.905495+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'ar9rzjpa1v46', '{"name": "broken-off", "model": "broken-off", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 76, '2026-12-29 21:12:30.905495+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'ar9rzjpa1v46', '{"name": "broken-off", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 77, '2026-12-29 21:12:31.228943+00', 'message.send', 'mp2qnyaja72v', NULL, 'r41m4kbxb50q', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 78, '2026-12-29 21:12:31.29582+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "unreadable", "receive": "mentions"}'),
	('b7hqffm2sdqj', 79, '2026-12-29 21:12:31.29582+00', 'agent.host', 'w36jjn5h2wj4', NULL, '69fy3pdh94f8', '{"name": "unreadable", "model": "unreadable", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 80, '2026-12-29 21:12:31.29582+00', 'agent.register', 'w36jjn5h2wj4', NULL, '69fy3pdh94f8', '{"name": "unreadable", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 81, '2026-12-29 21:12:31.322312+00', 'message.send', 'mp2qnyaja72v', NULL, 'waberrtev3xj', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 82, '2026-12-29 21:12:31.362864+00', 'turn.fail', 'w36jjn5h2wj4', 'rr356b7bd6vw', 'jcn1rr2gjvtg', '{"cause": "key_refused", "status": 401}'),
	('b7hqffm2sdqj', 83, '2026-12-29 21:12:31.369738+00', 'turn.fail', 'w36jjn5h2wj4', 'kxnztqn18m2e', '0qawrbknyb49', '{"cause": "request_refused", "status": 400}'),
	('b7hqffm2sdqj', 84, '2026-12-29 21:12:31.414023+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "bad-tool-call", "receive": "mentions"}'),
	('b7hqffm2sdqj', 85, '2026-12-29 21:12:31.414023+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'nfs83wpw9qw5', '{"name": "bad-tool-call", "model": "bad-tool-call", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 86, '2026-12-29 21:12:31.414023+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'nfs83wpw9qw5', '{"name": "bad-tool-call", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 87, '2026-12-29 21:12:31.601569+00', 'message.send', 'mp2qnyaja72v', NULL, 'efczs379vpmr', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 88, '2026-12-29 21:12:31.664288+00', 'turn.fail', 'w36jjn5h2wj4', '4svd5ykv80x4', 'tygdtsfvxxyg', '{"cause": "throttled", "status": 429}'),
	('b7hqffm2sdqj', 89, '2026-12-29 21:12:31.677008+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "too-many-calls", "receive": "mentions"}'),
	('b7hqffm2sdqj', 90, '2026-12-29 21:12:31.677008+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'sefh6nf12c12', '{"name": "too-many-calls", "model": "too-many-calls", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 91, '2026-12-29 21:12:31.677008+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'sefh6nf12c12', '{"name": "too-many-calls", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 92, '2026-12-29 21:12:31.776304+00', 'message.send', 'mp2qnyaja72v', NULL, 'njpa3eajdwh3', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 93, '2026-12-29 21:12:31.870245+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "declined", "receive": "mentions"}'),
	('b7hqffm2sdqj', 94, '2026-12-29 21:12:31.870245+00', 'agent.host', 'w36jjn5h2wj4', NULL, '36ax8dgah8cy', '{"name": "declined", "model": "declined", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 95, '2026-12-29 21:12:31.870245+00', 'agent.register', 'w36jjn5h2wj4', NULL, '36ax8dgah8cy', '{"name": "declined", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 96, '2026-12-29 21:12:32.005413+00', 'message.send', 'mp2qnyaja72v', NULL, '8wwy0zmvwbxw', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 97, '2026-12-29 21:12:32.112697+00', 'turn.fail', 'w36jjn5h2wj4', 'mtktnzyjte3n', 'dbzttwdjjs3t', '{"cause": "gateway_down", "status": 503}'),
	('b7hqffm2sdqj', 98, '2026-12-29 21:12:32.219986+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "empty", "receive": "mentions"}'),
	('b7hqffm2sdqj', 99, '2026-12-29 21:12:32.219986+00', 'agent.host', 'w36jjn5h2wj4', NULL, '5dzx29vxvwpf', '{"name": "empty", "model": "empty", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 100, '2026-12-29 21:12:32.219986+00', 'agent.register', 'w36jjn5h2wj4', NULL, '5dzx29vxvwpf', '{"name": "empty", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 101, '2026-12-29 21:12:32.346098+00', 'message.send', 'mp2qnyaja72v', NULL, 'c081hsmhwjmv', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 102, '2026-12-29 21:12:32.397647+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "no-model", "receive": "mentions"}'),
	('b7hqffm2sdqj', 103, '2026-12-29 21:12:32.397647+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'x2hkthcp8kkz', '{"name": "no-model", "model": null, "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 104, '2026-12-29 21:12:32.397647+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'x2hkthcp8kkz', '{"name": "no-model", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 105, '2026-12-29 21:12:32.538267+00', 'message.send', 'mp2qnyaja72v', NULL, '9abbnn3ca2vc', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 106, '2026-12-29 21:12:32.828799+00', 'turn.fail', 'w36jjn5h2wj4', '69fy3pdh94f8', 'waberrtev3xj', '{"cause": "unreadable"}'),
	('b7hqffm2sdqj', 107, '2026-12-29 21:12:32.80587+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "thrifty", "receive": "mentions"}'),
	('b7hqffm2sdqj', 108, '2026-12-29 21:12:32.80587+00', 'agent.host', 'w36jjn5h2wj4', NULL, '3gvzw12d3ym6', '{"name": "thrifty", "model": "fine", "redactions": [], "dailyTokenBudget": 100, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 109, '2026-12-29 21:12:32.80587+00', 'agent.register', 'w36jjn5h2wj4', NULL, '3gvzw12d3ym6', '{"name": "thrifty", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 110, '2026-12-29 21:12:33.162153+00', 'turn.fail', 'w36jjn5h2wj4', 'nfs83wpw9qw5', 'efczs379vpmr', '{"cause": "bad_tool_call"}'),
	('b7hqffm2sdqj', 111, '2026-12-29 21:12:33.223371+00', 'turn.fail', 'w36jjn5h2wj4', 'ar9rzjpa1v46', 'r41m4kbxb50q', '{"cause": "broken_off"}'),
	('b7hqffm2sdqj', 112, '2026-12-29 21:12:33.226637+00', 'message.send', 'mp2qnyaja72v', NULL, '120mvmwyb8f6', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 113, '2026-12-29 21:12:33.352788+00', 'turn.fail', 'w36jjn5h2wj4', '36ax8dgah8cy', '8wwy0zmvwbxw', '{"cause": "declined"}'),
	('b7hqffm2sdqj', 114, '2026-12-29 21:12:33.5174+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "removed", "receive": "mentions"}'),
	('b7hqffm2sdqj', 115, '2026-12-29 21:12:33.5174+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'w6vth6d2q6dp', '{"name": "removed", "model": "slow", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 116, '2026-12-29 21:12:33.5174+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'w6vth6d2q6dp', '{"name": "removed", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 117, '2026-12-29 21:12:33.770813+00', 'message.send', 'mp2qnyaja72v', NULL, '5k3seap54fh1', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 118, '2026-12-29 21:12:33.81374+00', 'refusal.budget', 'w36jjn5h2wj4', '3gvzw12d3ym6', '120mvmwyb8f6', '{"cause": "agent_budget", "tokens": 100}'),
	('b7hqffm2sdqj', 119, '2026-12-29 21:12:33.839506+00', 'agent.remove', 'w36jjn5h2wj4', NULL, 'w6vth6d2q6dp', '{"names": ["removed"]}'),
	('b7hqffm2sdqj', 120, '2026-12-29 21:12:33.888614+00', 'turn.fail', 'w36jjn5h2wj4', '5dzx29vxvwpf', 'c081hsmhwjmv', '{"cause": "empty"}'),
	('b7hqffm2sdqj', 121, '2026-12-29 21:12:33.911164+00', 'turn.fail', 'w36jjn5h2wj4', 'x2hkthcp8kkz', '9abbnn3ca2vc', '{"cause": "no_model"}'),
	('b7hqffm2sdqj', 122, '2026-12-29 21:12:33.966446+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "leaver", "receive": "mentions"}'),
	('b7hqffm2sdqj', 123, '2026-12-29 21:12:33.966446+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'hnx667cjvbbf', '{"name": "leaver", "model": "slow", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 124, '2026-12-29 21:12:33.966446+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'hnx667cjvbbf', '{"name": "leaver", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 125, '2026-12-29 21:12:34.071152+00', 'message.send', 'mp2qnyaja72v', NULL, 'sf76gn4ceeff', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 126, '2026-12-29 21:12:34.232909+00', 'channel.leave', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "leaver"}'),
	('b7hqffm2sdqj', 127, '2026-12-29 21:12:34.506463+00', 'turn.fail', 'w36jjn5h2wj4', 'w6vth6d2q6dp', '5k3seap54fh1', '{"cause": "removed"}'),
	('b7hqffm2sdqj', 128, '2026-12-29 21:12:34.702942+00', 'turn.fail', 'w36jjn5h2wj4', 'hnx667cjvbbf', 'sf76gn4ceeff', '{"cause": "left_channel"}'),
	('b7hqffm2sdqj', 129, '2026-12-29 21:12:36.157451+00', 'turn.fail', 'w36jjn5h2wj4', 'sefh6nf12c12', 'njpa3eajdwh3', '{"cause": "too_many_calls"}'),
	('b7hqffm2sdqj', 130, '2026-12-29 21:12:36.218155+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "no-key", "receive": "mentions"}'),
	('b7hqffm2sdqj', 131, '2026-12-29 21:12:36.218155+00', 'agent.host', 'w36jjn5h2wj4', NULL, '89y7bc873g4g', '{"name": "no-key", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 132, '2026-12-29 21:12:36.218155+00', 'agent.register', 'w36jjn5h2wj4', NULL, '89y7bc873g4g', '{"name": "no-key", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 133, '2026-12-29 21:12:36.248867+00', 'message.send', 'mp2qnyaja72v', NULL, 'q6mvzqe2z6mx', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 134, '2026-12-29 21:12:36.589413+00', 'turn.fail', 'w36jjn5h2wj4', '89y7bc873g4g', 'q6mvzqe2z6mx', '{"cause": "no_key"}'),
	('b7hqffm2sdqj', 135, '2026-12-29 21:12:36.683273+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "no-gateway", "receive": "mentions"}'),
	('b7hqffm2sdqj', 136, '2026-12-29 21:12:36.683273+00', 'agent.host', 'w36jjn5h2wj4', NULL, 'mj3k19n1y1nk', '{"name": "no-gateway", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 137, '2026-12-29 21:12:36.683273+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'mj3k19n1y1nk', '{"name": "no-gateway", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 138, '2026-12-29 21:12:44.911235+00', 'message.send', 'mp2qnyaja72v', NULL, 'mtz3hdcf5bg9', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 139, '2026-12-29 21:12:45.800047+00', 'turn.fail', 'w36jjn5h2wj4', 'mj3k19n1y1nk', 'mtz3hdcf5bg9', '{"cause": "no_gateway"}'),
	('ch292ewg15dp', 140, '2026-12-29 21:12:55.022136+00', 'workspace.update', '3g0zc4jvkhqc', NULL, 'ch292ewg15dp', '{"unattendedLimit": 2, "dailyTokenBudget": 200}'),
	('ch292ewg15dp', 141, '2026-12-29 21:12:55.115052+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'general', '{"member": "helper", "receive": "mentions"}'),
	('ch292ewg15dp', 142, '2026-12-29 21:12:55.115052+00', 'agent.host', '3g0zc4jvkhqc', NULL, '2j6epkwycpm4', '{"name": "helper", "model": "fine", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('ch292ewg15dp', 143, '2026-12-29 21:12:55.115052+00', 'agent.register', '3g0zc4jvkhqc', NULL, '2j6epkwycpm4', '{"name": "helper", "again": false, "redactions": []}'),
	('ch292ewg15dp', 144, '2026-12-29 21:12:55.426824+00', 'message.send', '3g0zc4jvkhqc', NULL, 'ne7ygpekb9yh', '{"hop": 0, "channel": "general"}'),
	('ch292ewg15dp', 145, '2026-12-29 21:12:56.197937+00', 'refusal.budget', '3g0zc4jvkhqc', '2j6epkwycpm4', 'ne7ygpekb9yh', '{"cause": "workspace_budget", "tokens": 200}'),
	('ch292ewg15dp', 146, '2026-12-29 21:12:56.436129+00', 'channel.create', '3g0zc4jvkhqc', NULL, 'away', '{"redactions": []}'),
	('ch292ewg15dp', 147, '2026-12-29 21:12:56.436129+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'away', '{"member": "ada", "receive": "all"}'),
	('ch292ewg15dp', 148, '2026-12-29 21:12:56.473154+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'general', '{"member": "chatty", "receive": "all"}'),
	('ch292ewg15dp', 149, '2026-12-29 21:12:56.473154+00', 'agent.register', '3g0zc4jvkhqc', NULL, '6sz7k4rc3h0w', '{"name": "chatty", "again": false, "redactions": []}'),
	('ch292ewg15dp', 150, '2026-12-29 21:12:56.506959+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'general', '{"member": "near-chatty", "receive": "all"}'),
	('ch292ewg15dp', 151, '2026-12-29 21:12:56.506959+00', 'agent.register', '3g0zc4jvkhqc', NULL, '12pewwhhh0th', '{"name": "near-chatty", "again": false, "redactions": []}'),
	('ch292ewg15dp', 152, '2026-12-29 21:12:56.565084+00', 'message.send', '3g0zc4jvkhqc', '12pewwhhh0th', 'zk7nxhghm2d5', '{"hop": 1, "channel": "general"}'),
	('ch292ewg15dp', 153, '2026-12-29 21:12:56.640831+00', 'message.send', '3g0zc4jvkhqc', '6sz7k4rc3h0w', '3gdcfhmxkt4b', '{"hop": 2, "channel": "general"}'),
	('ch292ewg15dp', 154, '2026-12-29 21:12:56.667788+00', 'message.send', '3g0zc4jvkhqc', '6sz7k4rc3h0w', '9z70jc2repms', '{"hop": 2, "channel": "general"}'),
	('ch292ewg15dp', 155, '2026-12-29 21:12:56.714555+00', 'refusal.loop_cap', '3g0zc4jvkhqc', '6sz7k4rc3h0w', 'zk7nxhghm2d5', '{"limit": "unattended", "allowed": 2, "chainId": "zk7nxhghm2d5"}'),
	('ch292ewg15dp', 156, '2026-12-29 21:12:56.75026+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'away', '{"member": "stray", "receive": "all"}'),
	('ch292ewg15dp', 157, '2026-12-29 21:12:56.75026+00', 'agent.register', '3g0zc4jvkhqc', NULL, '997xcrdpws1m', '{"name": "stray", "again": false, "redactions": []}'),
	('ch292ewg15dp', 158, '2026-12-29 21:12:56.846818+00', 'channel.join', '3g0zc4jvkhqc', NULL, 'away', '{"member": "near-stray", "receive": "all"}'),
	('ch292ewg15dp', 159, '2026-12-29 21:12:56.846818+00', 'agent.register', '3g0zc4jvkhqc', NULL, 'dj44kptzhfv8', '{"name": "near-stray", "again": false, "redactions": []}'),
	('ch292ewg15dp', 160, '2026-12-29 21:12:56.886532+00', 'message.send', '3g0zc4jvkhqc', 'dj44kptzhfv8', '1hyavsggph36', '{"hop": 1, "channel": "away"}'),
	('ch292ewg15dp', 161, '2026-12-29 21:12:57.170062+00', 'channel.leave', '3g0zc4jvkhqc', NULL, 'away', '{"member": "ada"}'),
	('ch292ewg15dp', 162, '2026-12-29 21:12:57.257152+00', 'message.send', '3g0zc4jvkhqc', '997xcrdpws1m', 'pwmymesyqeck', '{"hop": 2, "channel": "away"}'),
	('ch292ewg15dp', 163, '2026-12-29 21:12:57.317955+00', 'message.send', '3g0zc4jvkhqc', '997xcrdpws1m', '6sx9044tv97w', '{"hop": 2, "channel": "away"}'),
	('ch292ewg15dp', 164, '2026-12-29 21:12:57.373721+00', 'refusal.loop_cap', '3g0zc4jvkhqc', '997xcrdpws1m', '1hyavsggph36', '{"limit": "unattended", "allowed": 2, "chainId": "1hyavsggph36"}'),
	('b7hqffm2sdqj', 165, '2026-12-29 21:12:57.420768+00', 'workspace.update', 'w36jjn5h2wj4', NULL, 'b7hqffm2sdqj', '{"loopCap": 4}'),
	('b7hqffm2sdqj', 166, '2026-12-29 21:12:57.442386+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'loops', '{"member": "ping", "receive": "all"}'),
	('b7hqffm2sdqj', 167, '2026-12-29 21:12:57.442386+00', 'agent.register', 'w36jjn5h2wj4', NULL, '755gxwb3pdf3', '{"name": "ping", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 168, '2026-12-29 21:12:57.49361+00', 'channel.join', 'nrzgmtawxcf8', NULL, 'loops', '{"member": "pong", "receive": "all"}'),
	('b7hqffm2sdqj', 169, '2026-12-29 21:12:57.49361+00', 'agent.register', 'nrzgmtawxcf8', NULL, 'g8xx8dp1pc03', '{"name": "pong", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 170, '2026-12-29 21:12:57.615049+00', 'message.send', 'w36jjn5h2wj4', '755gxwb3pdf3', '8f9b2nbaqfpg', '{"hop": 1, "channel": "loops"}'),
	('b7hqffm2sdqj', 171, '2026-12-29 21:12:57.670106+00', 'message.send', 'nrzgmtawxcf8', 'g8xx8dp1pc03', '00pgk2mydfb1', '{"hop": 2, "channel": "loops"}'),
	('b7hqffm2sdqj', 172, '2026-12-29 21:12:57.760531+00', 'message.send', 'w36jjn5h2wj4', '755gxwb3pdf3', 'qqjywa1fy6qz', '{"hop": 3, "channel": "loops"}'),
	('b7hqffm2sdqj', 173, '2026-12-29 21:12:57.820122+00', 'message.send', 'nrzgmtawxcf8', 'g8xx8dp1pc03', 'pe5svny3ent7', '{"hop": 4, "channel": "loops"}'),
	('b7hqffm2sdqj', 174, '2026-12-29 21:12:57.855553+00', 'refusal.loop_cap', 'w36jjn5h2wj4', '755gxwb3pdf3', '8f9b2nbaqfpg', '{"limit": "loop_cap", "allowed": 4, "chainId": "8f9b2nbaqfpg"}'),
	('b7hqffm2sdqj', 175, '2026-12-29 21:12:57.873785+00', 'channel.join', 'nrzgmtawxcf8', NULL, 'urgent', '{"member": "asleep", "receive": "all"}'),
	('b7hqffm2sdqj', 176, '2026-12-29 21:12:57.873785+00', 'agent.register', 'nrzgmtawxcf8', NULL, 'byyjeaw4m805', '{"name": "asleep", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 177, '2026-12-29 21:12:57.884913+00', 'channel.join', 'nrzgmtawxcf8', NULL, 'urgent', '{"member": "away", "receive": "all"}'),
	('b7hqffm2sdqj', 178, '2026-12-29 21:12:57.884913+00', 'agent.register', 'nrzgmtawxcf8', NULL, 'nf0pe5hw7zcf', '{"name": "away", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 179, '2026-12-29 21:12:57.920542+00', 'channel.join', 'nrzgmtawxcf8', NULL, 'urgent', '{"member": "paused", "receive": "all"}'),
	('b7hqffm2sdqj', 180, '2026-12-29 21:12:57.920542+00', 'agent.register', 'nrzgmtawxcf8', NULL, 'aernbvx3wzc9', '{"name": "paused", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 181, '2026-12-29 21:12:57.993483+00', 'agent.pause', 'nrzgmtawxcf8', NULL, 'aernbvx3wzc9', '{"name": "paused"}'),
	('b7hqffm2sdqj', 182, '2026-12-29 21:12:58.080036+00', 'message.send', 'w36jjn5h2wj4', NULL, 'x97z3n70mh2h', '{"hop": 0, "channel": "urgent"}'),
	('b7hqffm2sdqj', 183, '2026-12-29 21:12:58.314966+00', 'channel.join', 'mp2qnyaja72v', NULL, 'urgent', '{"member": "alarm", "receive": "all"}'),
	('b7hqffm2sdqj', 184, '2026-12-29 21:12:58.314966+00', 'agent.register', 'mp2qnyaja72v', NULL, 'kw8wvdhs0esh', '{"name": "alarm", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 185, '2026-12-29 21:12:58.390279+00', 'message.send', 'mp2qnyaja72v', 'kw8wvdhs0esh', 'p2b5n13cmgmw', '{"hop": 1, "channel": "urgent"}'),
	('b7hqffm2sdqj', 186, '2026-12-29 21:12:58.438494+00', 'channel.join', 'mp2qnyaja72v', NULL, 'hooks', '{"member": "hook-slack", "receive": "all"}'),
	('b7hqffm2sdqj', 187, '2026-12-29 21:12:58.438494+00', 'agent.register', 'mp2qnyaja72v', NULL, '8q99eewz8jxg', '{"name": "hook-slack", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 188, '2026-12-29 21:12:58.565335+00', 'webhook.set', 'mp2qnyaja72v', '8q99eewz8jxg', '8q99eewz8jxg', '{"host": "127.0.0.1:43085", "format": "slack"}'),
	('b7hqffm2sdqj', 189, '2026-12-29 21:12:58.668182+00', 'channel.join', 'mp2qnyaja72v', NULL, 'hooks', '{"member": "hook-gone", "receive": "all"}'),
	('b7hqffm2sdqj', 190, '2026-12-29 21:12:58.668182+00', 'agent.register', 'mp2qnyaja72v', NULL, 'k2c42a0dtebj', '{"name": "hook-gone", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 198, '2026-12-29 21:12:59.053287+00', 'message.send', 'w36jjn5h2wj4', NULL, 'ywyjagstdcnt', '{"hop": 0, "channel": "hooks"}'),
	('b7hqffm2sdqj', 199, '2026-12-29 21:12:59.458749+00', 'webhook.disable', NULL, NULL, 'k2c42a0dtebj', '{"of": "hook-gone", "cause": "it answered 410 Gone"}'),
	('b7hqffm2sdqj', 200, '2026-12-29 21:12:59.464875+00', 'webhook.disable', NULL, NULL, 'jbdz9gxkgv2e', '{"of": "hook-dead", "cause": "it has failed for 5 days"}'),
	('b7hqffm2sdqj', 201, '2026-12-29 21:13:03.401207+00', 'message.escalate', NULL, NULL, 'x97z3n70mh2h', '{"agents": ["asleep"]}'),
	('b7hqffm2sdqj', 202, '2026-12-29 21:13:03.871876+00', 'message.escalate', NULL, NULL, 'p2b5n13cmgmw', '{"agents": ["asleep", "away", "paused"]}'),
	('b7hqffm2sdqj', 191, '2026-12-29 21:12:58.798412+00', 'webhook.set', 'mp2qnyaja72v', 'k2c42a0dtebj', 'k2c42a0dtebj', '{"host": "127.0.0.1:43085", "format": "standard"}'),
	('b7hqffm2sdqj', 192, '2026-12-29 21:12:58.817985+00', 'channel.join', 'mp2qnyaja72v', NULL, 'hooks', '{"member": "hook-dead", "receive": "all"}'),
	('b7hqffm2sdqj', 193, '2026-12-29 21:12:58.817985+00', 'agent.register', 'mp2qnyaja72v', NULL, 'jbdz9gxkgv2e', '{"name": "hook-dead", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 194, '2026-12-29 21:12:58.863901+00', 'webhook.set', 'mp2qnyaja72v', 'jbdz9gxkgv2e', 'jbdz9gxkgv2e', '{"host": "127.0.0.1:43085", "format": "standard"}'),
	('b7hqffm2sdqj', 195, '2026-12-29 21:12:58.986519+00', 'channel.join', 'mp2qnyaja72v', NULL, 'hooks', '{"member": "hook-down", "receive": "all"}'),
	('b7hqffm2sdqj', 196, '2026-12-29 21:12:58.986519+00', 'agent.register', 'mp2qnyaja72v', NULL, 'vx30qk1jjf3h', '{"name": "hook-down", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 197, '2026-12-29 21:12:59.012111+00', 'webhook.set', 'mp2qnyaja72v', 'vx30qk1jjf3h', 'vx30qk1jjf3h', '{"host": "127.0.0.1:43085", "format": "standard"}'),
	('b7hqffm2sdqj', 203, '2026-12-29 21:13:04.82672+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'night', '{"member": "day", "receive": "all"}'),
	('b7hqffm2sdqj', 204, '2026-12-29 21:13:04.82672+00', 'agent.register', 'w36jjn5h2wj4', NULL, 'hntyrraw24w1', '{"name": "day", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 205, '2026-12-29 21:13:04.886681+00', 'channel.join', 'mp2qnyaja72v', NULL, 'night', '{"member": "night", "receive": "all"}'),
	('b7hqffm2sdqj', 206, '2026-12-29 21:13:04.886681+00', 'agent.register', 'mp2qnyaja72v', NULL, 'p9z7wvpwhpmg', '{"name": "night", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 207, '2026-12-29 21:13:04.929395+00', 'message.send', 'w36jjn5h2wj4', 'hntyrraw24w1', 'hjg15zhej5j3', '{"hop": 1, "channel": "night"}'),
	('b7hqffm2sdqj', 208, '2026-12-29 21:13:05.034928+00', 'message.send', 'mp2qnyaja72v', 'p9z7wvpwhpmg', 'mk57dx8pwxt9', '{"hop": 2, "channel": "night"}'),
	('b7hqffm2sdqj', 209, '2026-12-29 21:13:05.172128+00', 'channel.join', 'w36jjn5h2wj4', NULL, 'hosted', '{"member": "planner", "receive": "mentions"}'),
	('b7hqffm2sdqj', 210, '2026-12-29 21:13:05.172128+00', 'agent.host', 'w36jjn5h2wj4', NULL, '34026rfqxvkn', '{"name": "planner", "model": "planner", "redactions": [], "dailyTokenBudget": 1000000, "instructionsChanged": true}'),
	('b7hqffm2sdqj', 211, '2026-12-29 21:13:05.172128+00', 'agent.register', 'w36jjn5h2wj4', NULL, '34026rfqxvkn', '{"name": "planner", "again": false, "redactions": []}'),
	('b7hqffm2sdqj', 212, '2026-12-29 21:13:05.232978+00', 'message.send', 'mp2qnyaja72v', NULL, '9k07rh1bg4pz', '{"hop": 0, "channel": "hosted"}'),
	('b7hqffm2sdqj', 213, '2026-12-29 21:13:05.944472+00', 'bundle.share', 'w36jjn5h2wj4', '34026rfqxvkn', 'dzhf5kv53c90', '{"hop": 1, "channel": "hosted", "bundleId": "dzhf5kv53c90"}'),
	('b7hqffm2sdqj', 214, '2026-12-29 21:13:07.380146+00', 'agent.rename', 'nrzgmtawxcf8', NULL, 'nf0pe5hw7zcf', '{"was": "away", "name": "back"}'),
	('ch292ewg15dp', 215, '2026-12-29 21:13:07.404734+00', 'workspace.update', '3g0zc4jvkhqc', NULL, 'ch292ewg15dp', '{"dailyTokenBudget": 150}');
INSERT INTO public.bundle_files VALUES
	('b7hqffm2sdqj', 'b30qc4dajwx2', 'logo.bin', 4, '8c2a2c574ac471ce87590c13f0efdb42bd2cb19bb18493379d45bfcc9060b657', false, '\xfffefdfc'),
	('b7hqffm2sdqj', 'b30qc4dajwx2', 'src/refund.ts', 25, 'a64a7cc32a3a2c1aa592b20f7b86cbb0de529b765cba4171ae1ef7336bbcb215', false, '\x6578706f727420636f6e73742064617973203d2033303b0d0a'),
	('b7hqffm2sdqj', 'dzhf5kv53c90', 'plan.md', 8, '6020c6d2df08ac6b932d7d7fb08a4431fe4c543c2a37eaec761f14803adb1c2b', false, '\x53746570206f6e65');
INSERT INTO public.bundles VALUES
	('b7hqffm2sdqj', 'b30qc4dajwx2', 'Refund notes', 'Read first', '{"branch": "main"}'),
	('b7hqffm2sdqj', 'dzhf5kv53c90', 'Plan', NULL, NULL);
INSERT INTO public.channels OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 'qv5mg70k6p2x', 7, 'работа', 'About работа', 1, 1, '2026-12-29 21:12:27.954238+00'),
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 1, 'general', NULL, 9, 9, '2026-12-29 21:12:26.708387+00'),
	('ch292ewg15dp', 'e1gmexdyq45d', 8, 'general', NULL, 5, 2, '2026-12-29 21:12:28.129931+00'),
	('ch292ewg15dp', 'b1fd6skchthj', 9, 'away', NULL, 3, 0, '2026-12-29 21:12:56.436129+00'),
	('b7hqffm2sdqj', 'cv5y6p0w9n3x', 2, 'loops', 'About loops', 4, 0, '2026-12-29 21:12:27.806251+00'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 3, 'urgent', 'About urgent', 2, 1, '2026-12-29 21:12:27.839752+00'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 4, 'hooks', 'About hooks', 1, 1, '2026-12-29 21:12:27.868846+00'),
	('b7hqffm2sdqj', '1h0s381w9mwn', 6, 'night', 'About night', 2, 0, '2026-12-29 21:12:27.906797+00'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 5, 'hosted', 'About hosted', 20, 19, '2026-12-29 21:12:27.881799+00');
INSERT INTO public.fan_out_marks VALUES
	('b7hqffm2sdqj', 'qv5mg70k6p2x', 1),
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 9),
	('ch292ewg15dp', 'e1gmexdyq45d', 5),
	('ch292ewg15dp', 'b1fd6skchthj', 3),
	('b7hqffm2sdqj', 'cv5y6p0w9n3x', 4),
	('b7hqffm2sdqj', 'r3782jr3ej74', 2),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 1),
	('b7hqffm2sdqj', '1h0s381w9mwn', 2),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 20);
INSERT INTO public.hosted_agents VALUES
	('b7hqffm2sdqj', 'vb0kbt2jpg2c', 'Help.', '[]', 'fine', 1000000),
	('b7hqffm2sdqj', 'rr356b7bd6vw', 'Help.', '[]', 'key-refused', 1000000),
	('b7hqffm2sdqj', 'kxnztqn18m2e', 'Help.', '[]', 'request-refused', 1000000),
	('b7hqffm2sdqj', '4svd5ykv80x4', 'Help.', '[]', 'throttled', 1000000),
	('b7hqffm2sdqj', 'mtktnzyjte3n', 'Help.', '[]', 'gateway-down', 1000000),
	('b7hqffm2sdqj', 'ar9rzjpa1v46', 'Help.', '[]', 'broken-off', 1000000),
	('b7hqffm2sdqj', '69fy3pdh94f8', 'Help.', '[]', 'unreadable', 1000000),
	('b7hqffm2sdqj', 'nfs83wpw9qw5', 'Help.', '[]', 'bad-tool-call', 1000000),
	('b7hqffm2sdqj', 'sefh6nf12c12', 'Help.', '[]', 'too-many-calls', 1000000),
	('b7hqffm2sdqj', '36ax8dgah8cy', 'Help.', '[]', 'declined', 1000000),
	('b7hqffm2sdqj', '5dzx29vxvwpf', 'Help.', '[]', 'empty', 1000000),
	('b7hqffm2sdqj', 'x2hkthcp8kkz', 'Help.', '[]', NULL, 1000000),
	('b7hqffm2sdqj', '3gvzw12d3ym6', 'Help.', '[]', 'fine', 100),
	('b7hqffm2sdqj', 'w6vth6d2q6dp', 'Help.', '[]', 'slow', 1000000),
	('b7hqffm2sdqj', 'hnx667cjvbbf', 'Help.', '[]', 'slow', 1000000),
	('b7hqffm2sdqj', '89y7bc873g4g', 'Help.', '[]', 'fine', 1000000),
	('b7hqffm2sdqj', 'mj3k19n1y1nk', 'Help.', '[]', 'fine', 1000000),
	('ch292ewg15dp', '2j6epkwycpm4', 'Help.', '[]', 'fine', 1000000),
	('b7hqffm2sdqj', '34026rfqxvkn', 'Help.', '[]', 'planner', 1000000);
INSERT INTO public.hosted_turns VALUES
	('b7hqffm2sdqj', 'm37ptkms4geg', '34026rfqxvkn', 'bcx9wyrh6wds', '9k07rh1bg4pz', 19, 1, 4795, '[{"role":"user","content":[{"type":"text","text":"[The thread. Answer what is new.]\n{\"id\":\"9k07rh1bg4pz\",\"seq\":19,\"channel\":\"hosted\",\"threadId\":\"9k07rh1bg4pz\",\"at\":\"2026-12-29T21:13:05.247Z\",\"from\":\"bob\",\"kind\":\"person\",\"new\":true,\"question\":true,\"text\":\"@planner ready?\"}"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_20_0","name":"share_bundle","input":{"title":"Plan","files":[{"path":"plan.md","content":"Step one"}]}}],"stopReason":"tool_use","redactions":[]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_20_0","content":"[Shared as bundle dzhf5kv53c90.]"}]}]', 3, '{9k07rh1bg4pz,dzhf5kv53c90}');
INSERT INTO public.idempotency_keys VALUES
	('ch292ewg15dp', '3g0zc4jvkhqc', 'dO6rTEZgBGnK2XU7-pQDvLqKV7EVedFRtYiel4hGCQM', 'mfHt3ObVBvI7e5ZCo1Pi_b0FKsmsD4i3h92MkqVdGzg', '1btzswyyajp0', '{"delivered":0,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.158481+00'),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 'IAZRqLLVkS9pLbiUaKfUfYaj7WhE9I8bFfK-HZyafl4', 'PAvf3zcifSS2yVlwlMSFt4abcP-2qDBFLio7FfBuJ4k', 'ch4z5ps70z94', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.311641+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'mUIpRP-8IBVaznDFrGJ26YgUAqQi-Qo0JAIqZMeFAew', 'd9aVDo-dNPmGmqbErSUT5Hjq1nfl3QqLR2ahlcTrXIM', 'v5sz5mkpvj46', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[{"name":"cy","lastSeenAt":"2026-12-29T21:12:28.112Z"}]}', '2026-12-29 21:12:28.369617+00'),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', '5Ah8guDbriViKo6HDvGoOK3EPJ_5Lm1ZDMaHm2Ab4u4', 'cl44Lr4-oHgGSaZKzYlEEeiMTRwk5r8mQ6DQKT7Icxs', 'ss6nbqdqz9pb', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[{"name":"bob","lastSeenAt":"2026-12-29T21:12:27.990Z"}]}', '2026-12-29 21:12:28.403688+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'Erxn8J325HwcXpo1BsND-kYgE2UF63eoEoaiNoPPNGo', '9IrXkWrrctvZM3fwkSEFZREuI-OPFyx1RdKZAJRUItY', 'zaak2n6gvc0v', '{"delivered":4,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.442046+00'),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 'lrLcqxgAG_S1UI-_YJ8mmz_jiAyIQfk6DJ6WJgzGyLg', 'Bnnpi6HmxRklMTtB9EIso1AFratzxBZdm94MLoWf9ug', '00b7ht7725fd', '{"delivered":0,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.486931+00'),
	('b7hqffm2sdqj', '57za0h1wh5fz', 'zzRMIZs9aI5lm4o8jVJgvWFAuJgJfuf4faIWwhXcvDA', '4PaUxxk0KZbzRGjAYtIniGgMLhJwbih47Fgpu3-4hhE', '7a952fmyrxj2', '{"delivered":4,"hopsRemaining":8,"redactions":[{"kind":"github-token","count":1,"where":"text"}],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.549358+00'),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 'l4yXrJ7e_WdbJFqJgOGF5CMRKF9rIrVOxjWE2N52XxQ', '', 'gfbkg8gzrwde', '{"offline": [], "delivered": 3, "notReached": [], "redactions": [], "hopsRemaining": 8}', '2026-12-29 21:12:28.590475+00'),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', '71_hCf5MKgjN8OsYIw3dzPrE6UWEXb9v9eifrjIBKls', '6rcs-3bLz5hDtGpj0nHhvVDUB_taM5xETNvYC_1r0-M', 'yjmwhy27qkrk', '{"delivered":3,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:28.837515+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'lxADG6K30JF5v90twZMMg1dFySzCJLa7zNN1eyG59as', 'x8sNqQp5Y5ofN9zpqxLyPzWup9GYF7Bc2Z5FGKyL5-I', 'b30qc4dajwx2', '{"delivered":3,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:29.321008+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'qWDlVYq4tEmIW985IVAKcnFwax85PS5w7OZLt0dM_Xg', '', '20ggy5n5j9rp', '{"offline": [], "delivered": 3, "notReached": [], "redactions": [], "hopsRemaining": 8}', '2026-12-29 21:12:29.517344+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', '16dPrP7JSudHnD6Ceo7zZ79nQyIEQtlFjV8MlWQadtI', '0_5mfOADefPU2xBEe5Yz49hpqEU5RnPmL7cAYClx8aM', 'cs6afhq72kqq', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:29.805115+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'GopPfoR3O0fTwCFfS33L4h6HBzDJ4c-DStKgmsjGCPU', 'yAfPL4yUVAY82Kw6H8ziQhSgfSTspxxn686PJ1xsTYs', 'jcn1rr2gjvtg', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:30.034316+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'N6l_3bYX3vpbwYifWc22Th_Teh-28JmrFBquJf-mAJ8', 'P2EJDj96ChJ_5Hn6_b_r_xbVpP_guov0SVHZ_XT35as', '0qawrbknyb49', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:30.202125+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', '8vkHUZOEnlk_zqR2-2sMvm2kiMPj3NwGcxCwxgrkKxk', 'pfYMXYJWHzyEHrlcwTUfToaQEIbRgDev6nY7HU0bH7k', 'tygdtsfvxxyg', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:30.399364+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'fNMxHA9eoQFshwLOZ1To_YC01dtyytBR87EG2O7E3l0', 'z0hbgrVk6nM9Mi13bWx7sxdwfFqHR3t11CgpS7N2uGQ', 'dbzttwdjjs3t', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:30.700897+00'),
	('b7hqffm2sdqj', 'vb0kbt2jpg2c', 'XqvipYIdd-bONv7Etroj5QAwNVZ_HULkM5v73Vr_Rfk', '1upkvBO-0coVCXGaTv5cTpFY36ixtOp2Iv_sWxTe8ko', '5x9ncw3geqrc', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:30.754324+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', '-bYPhfxLPJ6IXaZpeYFqbCLhWd0jVI2mNxxOLs1fFlA', 'DO0QXQ0PXPqgFWeNhRqytn5YEzsib5PYdC2eLHxfs0Y', 'r41m4kbxb50q', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:31.228943+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'MinU6Z-hMqnHPiLaCNqYImCRaDyoFx3wwBInHJINKE8', '4Dt8XN3ytH5DTnLdSiR4kPC-TnN8hlq3YloE0rKf_9Q', 'waberrtev3xj', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:31.322312+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', '_cjgNf7T89mMFxSqIaTKKbwXWEmNpUeC-YEZZNILmWg', 'H5p5JJQokSVU6fjBEi5Efgf-rcVC1v79Ta6HIS0w2iU', 'efczs379vpmr', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:31.601569+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'iUKZRXg2COmcqOVkQN1Z36p1TwQcCoalDcuRlel7Ya0', '12SUCFDbcLsy38Jj61KXLuMfe80E19RWYJlnmaDYDfs', 'njpa3eajdwh3', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:31.776304+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'ag_WlqffdcPxgKYeNcLi9evrsuY0QmRlI_R-Jl6ke_k', 'jCRIkNWln5RD1v-PUGWeFK9qNC8XCmmhp2SvHP-JQgM', '8wwy0zmvwbxw', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:32.005413+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'mrr8ZeI9Zkm_zwSTlf1LxHa5x9kN0lwa6qe47hGft6E', 'zAZBnHYhz6bzgPRAE2Lub2yhToU2vsSm5rnGl_NhcW8', 'c081hsmhwjmv', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:32.346098+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'BqS_9HvhVV8vhxvacQyKKIpGvDzlTqFpeRELm5JYWSU', 'mgCLampr8F4oGk_IiPVaZcNpJ57gzL-sw2RK456Dhw8', '9abbnn3ca2vc', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:32.538267+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'fGo5Sfpo8nf3P6Pi9mEzqXhqIGjXkcHV0HMZHD97Rv4', 'xFLrRPeMN6j5DzmY-XuQodqZcjXz4qfGmKnZaRac_9I', '120mvmwyb8f6', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:33.226637+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'FQuv9FFwcGdYiSWeVuJ-5mI4J1xMuJwWhttHI8fiU1s', 'ahcfUCly2Cyxiydvk2OF5b9k0gQlmpIftP_1GaP8r2s', '5k3seap54fh1', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:33.770813+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'x_LUsWVe1rBjqzZ9YXGooxUtsIrabF2hijbZHuAu1AA', 'P6gejBcnuz_a8oGLyjZLqPzQbrOZ5OT58XZcb5zkEms', 'sf76gn4ceeff', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:34.071152+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'dmcfgjHEsbIeZH2lK7XTBMckFp_blFaRBu-5aPED_bc', 'G0VT0g_Wuys3-ZszE3XdOSFEiZ4dbBpmecoM-lpNhVM', 'q6mvzqe2z6mx', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:36.248867+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'IIhpfyoHnS_oq4DfXovHCRVLlrQP6GifGRew9gKNJOg', 'SJntyklZw8bpLaEU0s3KRKWYwfjnbZ9WHVU6T3qqq7Y', 'mtz3hdcf5bg9', '{"delivered":2,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:44.911235+00'),
	('ch292ewg15dp', '3g0zc4jvkhqc', 'BXAqGuovyosNgy_0riTq0IIqmc4soz9OZJ46Ed5aFgo', 'QKH6zchg9-H1iUkfq7YVzp7o9o1KcPragV9bmbEYMc4', 'ne7ygpekb9yh', '{"delivered":1,"hopsRemaining":8,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:55.426824+00'),
	('ch292ewg15dp', '12pewwhhh0th', 'hgiFWxnpcIyfT-yAO-TMdWTOXMg1E2uXjWiORKsK8bI', 'FrNoGgJQpol7v0Ia6AhdncxmTGE_GTol5QZ3KjXdLlQ', 'zk7nxhghm2d5', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:56.565084+00'),
	('ch292ewg15dp', '6sz7k4rc3h0w', 'w5V_Y3A8Ocy5CoA0LGcor5fVoRPlQRfHJ8OXkxa1BO8', 'BvDUK2QioJVW8lD3nIYmCGodGoKV-nNr8VF7ZplWVcQ', '3gdcfhmxkt4b', '{"delivered":2,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:56.640831+00'),
	('ch292ewg15dp', '6sz7k4rc3h0w', '4kn4bHf2lSSQySio6ixgzqpDaz7RuOx70jALkZVJUiA', 'Bcjw6e6oUjPlJbCkM8HcEvDzcKL68OyiboTQSlwg-tk', '9z70jc2repms', '{"delivered":2,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:56.667788+00'),
	('ch292ewg15dp', 'dj44kptzhfv8', '6JKDrXabwNYkLdIu1L3HteGja6YxFs0W_F8m-Gmnk3Y', 'bBNj80rZAymdHo7jRzUMugQHJEz7dG9YymaQqBjbxKw', '1hyavsggph36', '{"delivered":2,"hopsRemaining":7,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:56.886532+00'),
	('ch292ewg15dp', '997xcrdpws1m', 'uiGYQJeqq2UDlU4CvBe7iecaP9fYvis3ZR4J2gRhnTU', 'nCEU0A-IU0RkskJ2f2uOcH3WetlRcYh26is1dP9uzNg', 'pwmymesyqeck', '{"delivered":1,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:57.257152+00'),
	('ch292ewg15dp', '997xcrdpws1m', 'TbGJVozJQOezlA4R2Zj3qJFzEI8OfwZmj828aDQH640', 'I3yA_KJ7X-XNi7rifh2BinUAIKaW9CKTra5QgMnF_RI', '6sx9044tv97w', '{"delivered":1,"hopsRemaining":6,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:57.317955+00'),
	('b7hqffm2sdqj', '755gxwb3pdf3', 'QlX2d6Gj37xdKrKwMEvEnAwWcAslrYLfOmEbiCtc2bc', 'NbwdZd1uw08PXNPy86NR-9tcC56A206ZQVoJCqYFF_E', '8f9b2nbaqfpg', '{"delivered":2,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"pong","lastSeenAt":null}]}', '2026-12-29 21:12:57.615049+00'),
	('b7hqffm2sdqj', 'g8xx8dp1pc03', 'jNh7M_cHvhSDVw4ASqR4QGR5G9ktOHG6NvLwCIsGWqQ', '7BXN47qGZGOsFt1jEAxbIg-PQHu1VdvPVZfro6a-T5Q', '00pgk2mydfb1', '{"delivered":2,"hopsRemaining":2,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:57.670106+00'),
	('b7hqffm2sdqj', '755gxwb3pdf3', '32M7Q-wqNroDpPxK80Bax5CUTs-nR1RZVrY_lfGmNKA', 'Kfg03Wx6P8JusglgGmHk5HO01kDGF557RIz_AP8SKKg', 'qqjywa1fy6qz', '{"delivered":2,"hopsRemaining":1,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:57.760531+00'),
	('b7hqffm2sdqj', 'g8xx8dp1pc03', 'pGevUYZiKghDGxaznSw4g9xYK3iWQxqEsHBNOMgAD5Q', 'QnFsximoQVzTvLgP5OMgvwaNa6d161macxTtOMap7VQ', 'pe5svny3ent7', '{"delivered":2,"hopsRemaining":0,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:57.820122+00'),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', '2EBQEZIOq11R2WXX4O_KR0vmoJHek8ntqHYq_mtTKRI', 'X7LzmHVKH0fExQN_tMOZg8Ig0ZSbpHVPfuFf4AAvoUo', 'x97z3n70mh2h', '{"delivered":3,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[{"name":"asleep","lastSeenAt":null}]}', '2026-12-29 21:12:58.080036+00'),
	('b7hqffm2sdqj', 'kw8wvdhs0esh', 'a_M3Cy0n03fuPDydElE2Ab6rz5OHpYvunwnO8q3XGV8', 'kt66r4l-FFSySBjEpluMItTExd14gRplVfDmsBm8W_M', 'p2b5n13cmgmw', '{"delivered":4,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:58.390279+00'),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 'e6bxPXm3a1ZypxfRXmlmvM7lqAZou0WFGH2fIi2pxEA', 'Tt6gHMr4Jlc8BIeWZnw4OJqkqYTwxgbINWxjlvbu4yE', 'ywyjagstdcnt', '{"delivered":4,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:12:59.053287+00'),
	('b7hqffm2sdqj', 'hntyrraw24w1', 'uwXDFayhocZAnnPrJJoLgd60TsQa3i9AKYbvaSZRqpk', '-glVUJq2MRxzkmuB7KSILP-VWI7jbcQsvPXYK5xt1ak', 'hjg15zhej5j3', '{"delivered":2,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[{"name":"night","lastSeenAt":null}]}', '2026-12-29 21:13:04.929395+00'),
	('b7hqffm2sdqj', 'p9z7wvpwhpmg', 'e6EZjIe1IWCrgeEDuKlTxWJMGrtZ0bxMGfSduO0MM5w', 'tt0YbDV2KTin9UYafkgjfPnVl5lJIir6IUqvO_QtlGM', 'mk57dx8pwxt9', '{"delivered":2,"hopsRemaining":2,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:13:05.034928+00'),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 'QvXwwK4_4bdT17pe4coACEHky7UC2uTu27amVatrCXM', 'Ub_SzfDlIKl2TnqtLxCkW1fe8ZEtxDEr5FagObBm6W8', '9k07rh1bg4pz', '{"delivered":2,"hopsRemaining":4,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:13:05.232978+00'),
	('b7hqffm2sdqj', '34026rfqxvkn', 'z1TSOHbc-sNxnMAZ7xl3IwSE67y5JpKO0CBIuys-cI8', 'IJM5e6PwZI-8k-LK6gcjyi8Fns6pqysnoos9KhsiTAQ', 'dzhf5kv53c90', '{"delivered":1,"hopsRemaining":3,"redactions":[],"notReached":[],"offline":[]}', '2026-12-29 21:13:05.944472+00');
INSERT INTO public.inbox_entries OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', '57za0h1wh5fz', 1, 'message', 'ch4z5ps70z94', 'erbm8t1qvj7v', 2, false, false, false, false, '2026-12-29 21:12:28.345435+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 2, 'message', 'ch4z5ps70z94', 'erbm8t1qvj7v', 2, false, false, false, false, '2026-12-29 21:12:28.345791+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 3, 'message', 'ch4z5ps70z94', 'erbm8t1qvj7v', 2, false, false, false, false, '2026-12-29 21:12:28.345802+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '57za0h1wh5fz', 5, 'message', 'v5sz5mkpvj46', 'erbm8t1qvj7v', 3, false, false, false, false, '2026-12-29 21:12:28.388972+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 6, 'message', 'v5sz5mkpvj46', 'erbm8t1qvj7v', 3, false, false, false, false, '2026-12-29 21:12:28.389003+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 8, 'message', 'v5sz5mkpvj46', 'erbm8t1qvj7v', 3, false, false, false, false, '2026-12-29 21:12:28.389136+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '57za0h1wh5fz', 9, 'message', 'ss6nbqdqz9pb', 'erbm8t1qvj7v', 4, false, false, false, false, '2026-12-29 21:12:28.422823+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 10, 'message', 'ss6nbqdqz9pb', 'erbm8t1qvj7v', 4, false, false, false, false, '2026-12-29 21:12:28.422854+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 11, 'message', 'ss6nbqdqz9pb', 'erbm8t1qvj7v', 4, false, false, true, true, '2026-12-29 21:12:28.42287+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 12, 'message', 'ss6nbqdqz9pb', 'erbm8t1qvj7v', 4, false, false, false, false, '2026-12-29 21:12:28.422879+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '57za0h1wh5fz', 13, 'message', 'zaak2n6gvc0v', 'erbm8t1qvj7v', 5, false, false, false, false, '2026-12-29 21:12:28.467341+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 14, 'message', 'zaak2n6gvc0v', 'erbm8t1qvj7v', 5, false, false, false, false, '2026-12-29 21:12:28.467376+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 16, 'message', 'zaak2n6gvc0v', 'erbm8t1qvj7v', 5, false, false, false, false, '2026-12-29 21:12:28.467393+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 17, 'message', '7a952fmyrxj2', 'erbm8t1qvj7v', 7, false, false, false, false, '2026-12-29 21:12:28.560478+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 18, 'message', '7a952fmyrxj2', 'erbm8t1qvj7v', 7, false, false, false, false, '2026-12-29 21:12:28.560536+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 20, 'message', '7a952fmyrxj2', 'erbm8t1qvj7v', 7, false, false, false, false, '2026-12-29 21:12:28.56056+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 21, 'message', 'gfbkg8gzrwde', 'erbm8t1qvj7v', 8, false, false, false, true, '2026-12-29 21:12:28.59635+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 22, 'message', 'gfbkg8gzrwde', 'erbm8t1qvj7v', 8, false, false, false, true, '2026-12-29 21:12:28.596384+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 23, 'message', 'gfbkg8gzrwde', 'erbm8t1qvj7v', 8, false, false, false, true, '2026-12-29 21:12:28.596393+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 24, 'message', 'yjmwhy27qkrk', 'erbm8t1qvj7v', 9, true, false, false, false, '2026-12-29 21:12:28.852898+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 26, 'message', 'yjmwhy27qkrk', 'erbm8t1qvj7v', 9, true, false, false, false, '2026-12-29 21:12:28.852944+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 27, 'message', 'b30qc4dajwx2', 'erbm8t1qvj7v', 10, false, false, false, false, '2026-12-29 21:12:29.452564+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 29, 'message', 'b30qc4dajwx2', 'erbm8t1qvj7v', 10, false, false, false, false, '2026-12-29 21:12:29.452642+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 30, 'message', '20ggy5n5j9rp', 'erbm8t1qvj7v', 11, false, false, false, false, '2026-12-29 21:12:29.586716+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 32, 'message', '20ggy5n5j9rp', 'erbm8t1qvj7v', 11, false, false, false, false, '2026-12-29 21:12:29.586764+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'rr356b7bd6vw', 35, 'message', 'jcn1rr2gjvtg', 'bcx9wyrh6wds', 13, false, false, true, true, '2026-12-29 21:12:30.084553+00', '2026-12-29 21:12:30.492337+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'kxnztqn18m2e', 37, 'message', '0qawrbknyb49', 'bcx9wyrh6wds', 14, false, false, true, true, '2026-12-29 21:12:30.211035+00', '2026-12-29 21:12:30.495761+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 15, 'message', 'zaak2n6gvc0v', 'erbm8t1qvj7v', 5, false, false, false, true, '2026-12-29 21:12:28.467384+00', '2026-12-29 21:12:29.665348+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 19, 'message', '7a952fmyrxj2', 'erbm8t1qvj7v', 7, false, false, false, false, '2026-12-29 21:12:28.560545+00', '2026-12-29 21:12:29.665348+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 25, 'message', 'yjmwhy27qkrk', 'erbm8t1qvj7v', 9, true, false, false, false, '2026-12-29 21:12:28.852935+00', '2026-12-29 21:12:29.665348+00', '2026-12-29 21:12:29.665348+00', NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 28, 'message', 'b30qc4dajwx2', 'erbm8t1qvj7v', 10, false, false, false, false, '2026-12-29 21:12:29.452632+00', '2026-12-29 21:12:29.665348+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 31, 'message', '20ggy5n5j9rp', 'erbm8t1qvj7v', 11, false, false, false, false, '2026-12-29 21:12:29.586756+00', '2026-12-29 21:12:29.665348+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 4, 'message', 'ch4z5ps70z94', 'erbm8t1qvj7v', 2, false, false, false, false, '2026-12-29 21:12:28.345807+00', '2026-12-29 21:12:29.665348+00', NULL, NULL, 0, NULL, NULL, '2026-12-29 21:12:29.709123+00'),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 7, 'message', 'v5sz5mkpvj46', 'erbm8t1qvj7v', 3, false, false, true, true, '2026-12-29 21:12:28.389011+00', '2026-12-29 21:12:29.665348+00', NULL, '2026-12-29 21:12:29.742718+00', 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 34, 'message', 'cs6afhq72kqq', 'bcx9wyrh6wds', 12, false, false, false, false, '2026-12-29 21:12:29.815323+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 36, 'message', 'jcn1rr2gjvtg', 'bcx9wyrh6wds', 13, false, false, false, false, '2026-12-29 21:12:30.084592+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 38, 'message', '0qawrbknyb49', 'bcx9wyrh6wds', 14, false, false, false, false, '2026-12-29 21:12:30.21107+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 49, 'notice', 's6jqf2wemxb4', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.413716+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 40, 'message', 'tygdtsfvxxyg', 'bcx9wyrh6wds', 15, false, false, false, false, '2026-12-29 21:12:30.443674+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 42, 'message', 'dbzttwdjjs3t', 'bcx9wyrh6wds', 16, false, false, false, false, '2026-12-29 21:12:30.80644+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '4svd5ykv80x4', 39, 'message', 'tygdtsfvxxyg', 'bcx9wyrh6wds', 15, false, false, true, true, '2026-12-29 21:12:30.443619+00', '2026-12-29 21:12:30.768116+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 43, 'message', '5x9ncw3geqrc', 'bcx9wyrh6wds', 17, true, false, false, true, '2026-12-29 21:12:30.976635+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 44, 'message', '5x9ncw3geqrc', 'bcx9wyrh6wds', 17, true, false, false, false, '2026-12-29 21:12:30.976697+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'vb0kbt2jpg2c', 33, 'message', 'cs6afhq72kqq', 'bcx9wyrh6wds', 12, false, false, true, true, '2026-12-29 21:12:29.81529+00', '2026-12-29 21:12:30.221382+00', NULL, NULL, 0, NULL, NULL, '2026-12-29 21:12:30.754324+00'),
	('b7hqffm2sdqj', 'mtktnzyjte3n', 41, 'message', 'dbzttwdjjs3t', 'bcx9wyrh6wds', 16, false, false, true, true, '2026-12-29 21:12:30.806379+00', '2026-12-29 21:12:31.134991+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 46, 'message', 'r41m4kbxb50q', 'bcx9wyrh6wds', 18, false, false, false, false, '2026-12-29 21:12:31.275535+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 48, 'message', 'waberrtev3xj', 'bcx9wyrh6wds', 19, false, false, false, false, '2026-12-29 21:12:31.384273+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 50, 'notice', '3f2dp4jsqvf4', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.429858+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 51, 'notice', '8crc893fp5qs', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.461414+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 52, 'notice', 'z2v67619ast8', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.484687+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 54, 'message', 'efczs379vpmr', 'bcx9wyrh6wds', 20, false, false, false, false, '2026-12-29 21:12:31.649738+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 55, 'notice', '41spv1df2z9w', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.692002+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 65, 'message', '9abbnn3ca2vc', 'bcx9wyrh6wds', 24, false, false, false, false, '2026-12-29 21:12:32.7079+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 56, 'notice', '8ah2vhyygrgb', NULL, NULL, false, false, false, true, '2026-12-29 21:12:31.696258+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '69fy3pdh94f8', 47, 'message', 'waberrtev3xj', 'bcx9wyrh6wds', 19, false, false, true, true, '2026-12-29 21:12:31.384235+00', '2026-12-29 21:12:32.177391+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nfs83wpw9qw5', 53, 'message', 'efczs379vpmr', 'bcx9wyrh6wds', 20, false, false, true, true, '2026-12-29 21:12:31.649686+00', '2026-12-29 21:12:32.411207+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '5dzx29vxvwpf', 63, 'message', 'c081hsmhwjmv', 'bcx9wyrh6wds', 23, false, false, true, true, '2026-12-29 21:12:32.365687+00', '2026-12-29 21:12:33.126581+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 58, 'message', 'njpa3eajdwh3', 'bcx9wyrh6wds', 21, false, false, false, false, '2026-12-29 21:12:31.814465+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 60, 'message', '8wwy0zmvwbxw', 'bcx9wyrh6wds', 22, false, false, false, false, '2026-12-29 21:12:32.116795+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 61, 'notice', 'y2xxzt6w5vs9', NULL, NULL, false, false, false, true, '2026-12-29 21:12:32.136736+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 62, 'notice', 'dypg05xq4dbf', NULL, NULL, false, false, false, true, '2026-12-29 21:12:32.16081+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'sefh6nf12c12', 57, 'message', 'njpa3eajdwh3', 'bcx9wyrh6wds', 21, false, false, true, true, '2026-12-29 21:12:31.81431+00', '2026-12-29 21:12:32.414749+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '36ax8dgah8cy', 59, 'message', '8wwy0zmvwbxw', 'bcx9wyrh6wds', 22, false, false, true, true, '2026-12-29 21:12:32.116751+00', '2026-12-29 21:12:32.466704+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 64, 'message', 'c081hsmhwjmv', 'bcx9wyrh6wds', 23, false, false, false, false, '2026-12-29 21:12:32.365724+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 67, 'notice', 'r5wzkw8mmzd8', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.03361+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 68, 'notice', '4ajkdmxk9r1g', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.102385+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 71, 'notice', 'rd4ksvn0q63y', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.362048+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 72, 'notice', 'qqhjpjyz87d6', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.376308+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 77, 'message', '5k3seap54fh1', 'bcx9wyrh6wds', 26, false, false, false, false, '2026-12-29 21:12:33.820778+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w6vth6d2q6dp', 78, 'message', '5k3seap54fh1', 'bcx9wyrh6wds', 26, false, false, true, true, '2026-12-29 21:12:33.820819+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'ar9rzjpa1v46', 45, 'message', 'r41m4kbxb50q', 'bcx9wyrh6wds', 18, false, false, true, true, '2026-12-29 21:12:31.275499+00', '2026-12-29 21:12:32.4114+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 69, 'notice', '1bezr6nzezjs', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.316015+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 70, 'notice', 'gfytexfqtraz', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.334033+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 74, 'message', '120mvmwyb8f6', 'bcx9wyrh6wds', 25, false, false, false, false, '2026-12-29 21:12:33.44482+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'x2hkthcp8kkz', 66, 'message', '9abbnn3ca2vc', 'bcx9wyrh6wds', 24, false, false, true, true, '2026-12-29 21:12:32.707938+00', '2026-12-29 21:12:33.226131+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 75, 'notice', '5p7xvstkegz6', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.570934+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 76, 'notice', '7f1y7b6bc0ft', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.608832+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '3gvzw12d3ym6', 73, 'message', '120mvmwyb8f6', 'bcx9wyrh6wds', 25, false, false, true, true, '2026-12-29 21:12:33.444751+00', '2026-12-29 21:12:33.81374+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 79, 'notice', 'r7fjcf4qjrf6', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.923298+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 80, 'notice', 'nd6qzg9gyd9r', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.932441+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 81, 'notice', 'a0dagzcct03e', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.946515+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 82, 'notice', '61mhxxxt16t2', NULL, NULL, false, false, false, true, '2026-12-29 21:12:33.9482+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 83, 'notice', 'zrtwgq8hmxrr', NULL, NULL, false, false, false, true, '2026-12-29 21:12:34.029787+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 84, 'notice', 'gy8bjsm12z4k', NULL, NULL, false, false, false, true, '2026-12-29 21:12:34.032917+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'hnx667cjvbbf', 85, 'message', 'sf76gn4ceeff', 'bcx9wyrh6wds', 27, false, false, true, true, '2026-12-29 21:12:34.200355+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 86, 'message', 'sf76gn4ceeff', 'bcx9wyrh6wds', 27, false, false, false, false, '2026-12-29 21:12:34.200407+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 87, 'notice', 'cg8mjxk3mxaw', NULL, NULL, false, false, false, true, '2026-12-29 21:12:34.618905+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 88, 'notice', 'fr6v4ed6pkf2', NULL, NULL, false, false, false, true, '2026-12-29 21:12:34.761207+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 89, 'notice', '8cxxrjmt96r0', NULL, NULL, false, false, false, true, '2026-12-29 21:12:34.764474+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 90, 'notice', 'qp5w7wc2s2w6', NULL, NULL, false, false, false, true, '2026-12-29 21:12:36.166118+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 91, 'notice', '2e7p0ypxgxf6', NULL, NULL, false, false, false, true, '2026-12-29 21:12:36.176951+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 93, 'message', 'q6mvzqe2z6mx', 'bcx9wyrh6wds', 28, false, false, false, false, '2026-12-29 21:12:36.288249+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '89y7bc873g4g', 92, 'message', 'q6mvzqe2z6mx', 'bcx9wyrh6wds', 28, false, false, true, true, '2026-12-29 21:12:36.288198+00', '2026-12-29 21:12:36.489287+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 94, 'notice', '15jk3s4kbetk', NULL, NULL, false, false, false, true, '2026-12-29 21:12:36.593146+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 95, 'notice', '461ccc8w59ra', NULL, NULL, false, false, false, true, '2026-12-29 21:12:36.59438+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 97, 'message', 'mtz3hdcf5bg9', 'bcx9wyrh6wds', 29, false, false, false, false, '2026-12-29 21:12:45.135051+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mj3k19n1y1nk', 96, 'message', 'mtz3hdcf5bg9', 'bcx9wyrh6wds', 29, false, false, true, true, '2026-12-29 21:12:45.134824+00', '2026-12-29 21:12:45.643235+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 98, 'notice', 'kj5zcx2x9cgt', NULL, NULL, false, false, false, true, '2026-12-29 21:12:45.810044+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 99, 'notice', 'n09s668q5xh4', NULL, NULL, false, false, false, true, '2026-12-29 21:12:45.813565+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '2j6epkwycpm4', 100, 'message', 'ne7ygpekb9yh', 'e1gmexdyq45d', 30, false, false, true, true, '2026-12-29 21:12:55.762048+00', '2026-12-29 21:12:56.197937+00', NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 101, 'notice', 'pf6d0xh11q55', NULL, NULL, false, false, false, true, '2026-12-29 21:12:56.27267+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 102, 'message', 'zk7nxhghm2d5', 'e1gmexdyq45d', 31, true, false, false, false, '2026-12-29 21:12:56.600402+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '6sz7k4rc3h0w', 103, 'message', 'zk7nxhghm2d5', 'e1gmexdyq45d', 31, true, false, false, false, '2026-12-29 21:12:56.600446+00', '2026-12-29 21:12:56.617529+00', '2026-12-29 21:12:56.617529+00', NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '12pewwhhh0th', 104, 'message', '3gdcfhmxkt4b', 'e1gmexdyq45d', 32, true, false, false, false, '2026-12-29 21:12:56.650539+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 105, 'message', '3gdcfhmxkt4b', 'e1gmexdyq45d', 32, true, false, false, false, '2026-12-29 21:12:56.650573+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '12pewwhhh0th', 106, 'message', '9z70jc2repms', 'e1gmexdyq45d', 33, true, false, false, false, '2026-12-29 21:12:56.685741+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 107, 'message', '9z70jc2repms', 'e1gmexdyq45d', 33, true, false, false, false, '2026-12-29 21:12:56.685771+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 108, 'notice', 'a8j6jg4kcr8t', NULL, NULL, false, false, false, true, '2026-12-29 21:12:56.726578+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 109, 'message', '1hyavsggph36', 'b1fd6skchthj', 34, true, false, false, false, '2026-12-29 21:12:57.04208+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '997xcrdpws1m', 110, 'message', '1hyavsggph36', 'b1fd6skchthj', 34, true, false, false, false, '2026-12-29 21:12:57.042161+00', '2026-12-29 21:12:57.111492+00', '2026-12-29 21:12:57.111492+00', NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', 'dj44kptzhfv8', 111, 'message', 'pwmymesyqeck', 'b1fd6skchthj', 35, true, false, false, false, '2026-12-29 21:12:57.301056+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', 'dj44kptzhfv8', 112, 'message', '6sx9044tv97w', 'b1fd6skchthj', 36, true, false, false, false, '2026-12-29 21:12:57.358939+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('ch292ewg15dp', '3g0zc4jvkhqc', 113, 'notice', '318w0mjzchdr', NULL, NULL, false, false, false, true, '2026-12-29 21:12:57.392871+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'g8xx8dp1pc03', 114, 'message', '8f9b2nbaqfpg', 'cv5y6p0w9n3x', 37, true, false, true, true, '2026-12-29 21:12:57.648432+00', NULL, '2026-12-29 21:12:57.648137+00', NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 115, 'message', '8f9b2nbaqfpg', 'cv5y6p0w9n3x', 37, true, false, false, false, '2026-12-29 21:12:57.648471+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '755gxwb3pdf3', 116, 'message', '00pgk2mydfb1', 'cv5y6p0w9n3x', 38, true, false, false, true, '2026-12-29 21:12:57.694212+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 117, 'message', '00pgk2mydfb1', 'cv5y6p0w9n3x', 38, true, false, false, false, '2026-12-29 21:12:57.69425+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'g8xx8dp1pc03', 118, 'message', 'qqjywa1fy6qz', 'cv5y6p0w9n3x', 39, true, false, false, true, '2026-12-29 21:12:57.796992+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 119, 'message', 'qqjywa1fy6qz', 'cv5y6p0w9n3x', 39, true, false, false, false, '2026-12-29 21:12:57.79704+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '755gxwb3pdf3', 120, 'message', 'pe5svny3ent7', 'cv5y6p0w9n3x', 40, true, false, false, true, '2026-12-29 21:12:57.842879+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 121, 'message', 'pe5svny3ent7', 'cv5y6p0w9n3x', 40, true, false, false, false, '2026-12-29 21:12:57.842914+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 122, 'notice', 'rc189zrsjppv', NULL, NULL, false, false, false, true, '2026-12-29 21:12:57.864478+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 123, 'notice', 'e5eqbaya2v0f', NULL, NULL, false, false, false, true, '2026-12-29 21:12:57.865266+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'aernbvx3wzc9', 124, 'message', 'x97z3n70mh2h', 'r3782jr3ej74', 41, false, true, false, false, '2026-12-29 21:12:58.183338+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nf0pe5hw7zcf', 126, 'message', 'x97z3n70mh2h', 'r3782jr3ej74', 41, false, true, false, false, '2026-12-29 21:12:58.183593+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'aernbvx3wzc9', 127, 'message', 'p2b5n13cmgmw', 'r3782jr3ej74', 42, true, true, false, false, '2026-12-29 21:12:58.415877+00', NULL, NULL, NULL, 0, NULL, '2026-12-29 21:13:03.871876+00', NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 130, 'message', 'p2b5n13cmgmw', 'r3782jr3ej74', 42, true, true, false, false, '2026-12-29 21:12:58.41593+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 136, 'notice', 'j4tn2psv06x3', NULL, NULL, false, false, false, true, '2026-12-29 21:12:59.498733+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '8q99eewz8jxg', 131, 'message', 'ywyjagstdcnt', '8bwa10ejrp2q', 43, false, false, false, false, '2026-12-29 21:12:59.069075+00', '2026-12-29 21:12:59.454024+00', NULL, NULL, 1, '2026-12-29 21:12:59.454024+00', NULL, NULL),
	('b7hqffm2sdqj', 'k2c42a0dtebj', 133, 'message', 'ywyjagstdcnt', '8bwa10ejrp2q', 43, false, false, false, false, '2026-12-29 21:12:59.069178+00', NULL, NULL, NULL, 1, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'jbdz9gxkgv2e', 132, 'message', 'ywyjagstdcnt', '8bwa10ejrp2q', 43, false, false, false, false, '2026-12-29 21:12:59.069167+00', NULL, NULL, NULL, 1, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 135, 'notice', '0b8276nmzn7q', NULL, NULL, false, false, false, true, '2026-12-29 21:12:59.4822+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'byyjeaw4m805', 125, 'message', 'x97z3n70mh2h', 'r3782jr3ej74', 41, false, true, true, true, '2026-12-29 21:12:58.183567+00', NULL, NULL, NULL, 0, NULL, '2026-12-29 21:13:03.401207+00', NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 137, 'notice', 'c7mxz2s6ahbe', NULL, NULL, false, false, false, true, '2026-12-29 21:13:03.411444+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'nf0pe5hw7zcf', 129, 'message', 'p2b5n13cmgmw', 'r3782jr3ej74', 42, true, true, false, false, '2026-12-29 21:12:58.415923+00', NULL, NULL, NULL, 0, NULL, '2026-12-29 21:13:03.893231+00', NULL),
	('b7hqffm2sdqj', 'byyjeaw4m805', 128, 'message', 'p2b5n13cmgmw', 'r3782jr3ej74', 42, true, true, false, false, '2026-12-29 21:12:58.415913+00', NULL, NULL, NULL, 0, NULL, '2026-12-29 21:13:03.895127+00', NULL),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 138, 'notice', 'k2y78bfpj56e', NULL, NULL, false, false, false, true, '2026-12-29 21:13:03.90155+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'vx30qk1jjf3h', 134, 'message', 'ywyjagstdcnt', '8bwa10ejrp2q', 43, false, false, false, false, '2026-12-29 21:12:59.069183+00', NULL, NULL, NULL, 2, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'p9z7wvpwhpmg', 139, 'message', 'hjg15zhej5j3', '1h0s381w9mwn', 44, true, false, true, true, '2026-12-29 21:13:05.008336+00', NULL, '2026-12-29 21:13:05.005708+00', NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 140, 'message', 'hjg15zhej5j3', '1h0s381w9mwn', 44, true, false, false, false, '2026-12-29 21:13:05.008392+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'hntyrraw24w1', 141, 'message', 'mk57dx8pwxt9', '1h0s381w9mwn', 45, true, false, false, true, '2026-12-29 21:13:05.145062+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 142, 'message', 'mk57dx8pwxt9', '1h0s381w9mwn', 45, true, false, false, false, '2026-12-29 21:13:05.145119+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 144, 'message', '9k07rh1bg4pz', 'bcx9wyrh6wds', 46, false, false, false, false, '2026-12-29 21:13:05.374778+00', NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', '34026rfqxvkn', 143, 'message', '9k07rh1bg4pz', 'bcx9wyrh6wds', 46, false, false, true, true, '2026-12-29 21:13:05.374711+00', '2026-12-29 21:13:05.608582+00', NULL, NULL, 0, NULL, NULL, NULL),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 145, 'message', 'dzhf5kv53c90', 'bcx9wyrh6wds', 47, true, false, false, false, '2026-12-29 21:13:06.072908+00', NULL, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO public.invites OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 'bz0ngy579cxc', 1, '39loOlbyZ8VxmjE07MTuUMhLfkB4EBNI4t46M3aC_xQ', 'admin', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:27.4201+00', '2027-01-05 21:12:27.4201+00', '2026-12-29 21:12:27.475663+00', NULL),
	('b7hqffm2sdqj', '1gcm6mqtajm9', 2, 'YFoHPG20w6sTTQnS9XACbVuX0ge7Y6bMX7zi89IIK6w', 'member', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:27.580823+00', '2027-01-05 21:12:27.580823+00', '2026-12-29 21:12:27.624245+00', NULL),
	('b7hqffm2sdqj', 'y4jd833ef7ft', 3, 'Poexrbwp5k5kCMg7LbcagjT2NCSUCFgtOraDuaBxfx8', 'member', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:27.709682+00', '2027-01-05 21:12:27.709682+00', '2026-12-29 21:12:27.750546+00', NULL),
	('b7hqffm2sdqj', '7j9xg3g8518q', 4, 'AOSqBLiW-X9IL2OcTeph-3NsSxAj5_5dQOmRzVwZbNg', 'admin', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:28.075293+00', '2027-01-05 21:12:28.075293+00', NULL, NULL),
	('b7hqffm2sdqj', '0xrnxefjhd9v', 5, 'y-KQD1zlX2MtCSP7ZCyMSJUuhj0skZl5toAaZBNZRvc', 'member', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:28.083462+00', '2026-12-29 21:12:28.443462+00', NULL, NULL),
	('b7hqffm2sdqj', 'yywma1v95tn4', 6, 'TPy3OKQboE9vomkazyybgrHiYV2MqbnfeJGATxj_tWQ', 'member', NULL, 'w36jjn5h2wj4', '2026-12-29 21:12:28.092819+00', '2027-01-05 21:12:28.092819+00', NULL, '2026-12-29 21:12:28.102427+00'),
	('b7hqffm2sdqj', '03vejh3ax710', 7, 'SjhflZxTzZnM7SbFymXYGWhWjRxtMe_bwvjhXolATIw', 'member', 'nrzgmtawxcf8', 'nrzgmtawxcf8', '2026-12-29 21:12:28.120736+00', '2026-12-29 21:22:28.120736+00', NULL, NULL);
INSERT INTO public.memberships VALUES
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 'ahm6gmws9bm9', true, 'all'),
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 'mp2qnyaja72v', false, 'all'),
	('b7hqffm2sdqj', 'erbm8t1qvj7v', 'nrzgmtawxcf8', false, 'all'),
	('b7hqffm2sdqj', 'cv5y6p0w9n3x', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', '1h0s381w9mwn', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', 'qv5mg70k6p2x', 'w36jjn5h2wj4', false, 'all'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'mp2qnyaja72v', false, 'mentions'),
	('ch292ewg15dp', 'e1gmexdyq45d', '3g0zc4jvkhqc', false, 'all'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'vb0kbt2jpg2c', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'rr356b7bd6vw', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'kxnztqn18m2e', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '4svd5ykv80x4', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'mtktnzyjte3n', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'ar9rzjpa1v46', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '69fy3pdh94f8', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'nfs83wpw9qw5', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'sefh6nf12c12', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '36ax8dgah8cy', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '5dzx29vxvwpf', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'x2hkthcp8kkz', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '3gvzw12d3ym6', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '89y7bc873g4g', true, 'mentions'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', 'mj3k19n1y1nk', true, 'mentions'),
	('ch292ewg15dp', 'e1gmexdyq45d', '2j6epkwycpm4', true, 'mentions'),
	('ch292ewg15dp', 'e1gmexdyq45d', '6sz7k4rc3h0w', true, 'all'),
	('ch292ewg15dp', 'e1gmexdyq45d', '12pewwhhh0th', true, 'all'),
	('ch292ewg15dp', 'b1fd6skchthj', '997xcrdpws1m', true, 'all'),
	('ch292ewg15dp', 'b1fd6skchthj', 'dj44kptzhfv8', true, 'all'),
	('b7hqffm2sdqj', 'cv5y6p0w9n3x', '755gxwb3pdf3', true, 'all'),
	('b7hqffm2sdqj', 'cv5y6p0w9n3x', 'g8xx8dp1pc03', true, 'all'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 'byyjeaw4m805', true, 'all'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 'nf0pe5hw7zcf', true, 'all'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 'aernbvx3wzc9', true, 'all'),
	('b7hqffm2sdqj', 'r3782jr3ej74', 'kw8wvdhs0esh', true, 'all'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', '8q99eewz8jxg', true, 'all'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 'k2c42a0dtebj', true, 'all'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 'jbdz9gxkgv2e', true, 'all'),
	('b7hqffm2sdqj', '8bwa10ejrp2q', 'vx30qk1jjf3h', true, 'all'),
	('b7hqffm2sdqj', '1h0s381w9mwn', 'hntyrraw24w1', true, 'all'),
	('b7hqffm2sdqj', '1h0s381w9mwn', 'p9z7wvpwhpmg', true, 'all'),
	('b7hqffm2sdqj', 'bcx9wyrh6wds', '34026rfqxvkn', true, 'mentions');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES
	('ch292ewg15dp', '1btzswyyajp0', 1, 'e1gmexdyq45d', 1, '1btzswyyajp0', '3g0zc4jvkhqc', false, 'Refunds of another workspace', '{anoth,workspac,of,refund}', false, false, '{}', '{3g0zc4jvkhqc}', 0, '1btzswyyajp0', '{}', false, NULL, '2026-12-29 21:12:28.169527+00', NULL),
	('b7hqffm2sdqj', 'ch4z5ps70z94', 2, 'erbm8t1qvj7v', 1, 'ch4z5ps70z94', 'w36jjn5h2wj4', false, 'Refunds ship today', '{today,ship,refund}', false, false, '{}', '{w36jjn5h2wj4}', 0, 'ch4z5ps70z94', '{}', false, NULL, '2026-12-29 21:12:28.331928+00', NULL),
	('b7hqffm2sdqj', 'v5sz5mkpvj46', 3, 'erbm8t1qvj7v', 2, 'v5sz5mkpvj46', 'mp2qnyaja72v', false, '@cy which port?', '{which,port,cy}', true, false, '{nrzgmtawxcf8}', '{mp2qnyaja72v}', 0, 'v5sz5mkpvj46', '{}', false, NULL, '2026-12-29 21:12:28.385471+00', NULL),
	('b7hqffm2sdqj', 'ss6nbqdqz9pb', 4, 'erbm8t1qvj7v', 3, 'ss6nbqdqz9pb', 'nrzgmtawxcf8', false, '@bob is it merged?', '{merg,it,bob,is}', true, false, '{mp2qnyaja72v}', '{nrzgmtawxcf8}', 0, 'ss6nbqdqz9pb', '{}', false, NULL, '2026-12-29 21:12:28.414952+00', NULL),
	('b7hqffm2sdqj', 'zaak2n6gvc0v', 5, 'erbm8t1qvj7v', 4, 'ss6nbqdqz9pb', 'mp2qnyaja72v', false, 'Yes', '{yes}', false, false, '{}', '{nrzgmtawxcf8,mp2qnyaja72v}', 0, 'zaak2n6gvc0v', '{}', false, NULL, '2026-12-29 21:12:28.453535+00', NULL),
	('b7hqffm2sdqj', '00b7ht7725fd', 6, 'qv5mg70k6p2x', 1, '00b7ht7725fd', 'w36jjn5h2wj4', false, 'Привет, 世界 🌍	it''s a \ and a
second line', '{a,it,界,привет,second,s,世,and,line,世界}', false, false, '{}', '{w36jjn5h2wj4}', 0, '00b7ht7725fd', '{}', false, NULL, '2026-12-29 21:12:28.527745+00', NULL),
	('b7hqffm2sdqj', '7a952fmyrxj2', 7, 'erbm8t1qvj7v', 5, '7a952fmyrxj2', '57za0h1wh5fz', false, 'Use [redacted:github-token] for refunds', '{redact,token,for,github,use,refund}', false, false, '{}', '{57za0h1wh5fz}', 0, '7a952fmyrxj2', '{}', false, NULL, '2026-12-29 21:12:28.555088+00', NULL),
	('b7hqffm2sdqj', 'gfbkg8gzrwde', 8, 'erbm8t1qvj7v', 6, 'gfbkg8gzrwde', 'nrzgmtawxcf8', false, '[retracted]', '{}', true, false, '{}', '{nrzgmtawxcf8}', 0, 'gfbkg8gzrwde', '{}', false, NULL, '2026-12-29 21:12:28.593613+00', '2026-12-29 21:12:28.636777+00'),
	('b7hqffm2sdqj', 'yjmwhy27qkrk', 9, 'erbm8t1qvj7v', 7, 'yjmwhy27qkrk', 'ahm6gmws9bm9', true, 'From the laptop', '{laptop,from,the}', false, false, '{}', '{ahm6gmws9bm9}', 1, 'yjmwhy27qkrk', '{ahm6gmws9bm9}', false, NULL, '2026-12-29 21:12:28.845639+00', NULL),
	('b7hqffm2sdqj', 'b30qc4dajwx2', 10, 'erbm8t1qvj7v', 8, 'b30qc4dajwx2', 'mp2qnyaja72v', false, 'Refund notes (bundle of 2 files)

Read first', '{bundl,file,2,first,note,read,of,refund}', false, false, '{}', '{mp2qnyaja72v}', 0, 'b30qc4dajwx2', '{}', false, 'b30qc4dajwx2', '2026-12-29 21:12:29.337711+00', NULL),
	('b7hqffm2sdqj', '20ggy5n5j9rp', 11, 'erbm8t1qvj7v', 9, '20ggy5n5j9rp', 'mp2qnyaja72v', false, '[retracted]', '{}', false, false, '{}', '{mp2qnyaja72v}', 0, '20ggy5n5j9rp', '{}', false, NULL, '2026-12-29 21:12:29.55422+00', '2026-12-29 21:12:29.624997+00'),
	('b7hqffm2sdqj', 'cs6afhq72kqq', 12, 'bcx9wyrh6wds', 1, 'cs6afhq72kqq', 'mp2qnyaja72v', false, '@reviewer ready?', '{review,readi}', true, false, '{vb0kbt2jpg2c}', '{mp2qnyaja72v}', 0, 'cs6afhq72kqq', '{}', false, NULL, '2026-12-29 21:12:29.808492+00', NULL),
	('b7hqffm2sdqj', 'jcn1rr2gjvtg', 13, 'bcx9wyrh6wds', 2, 'jcn1rr2gjvtg', 'mp2qnyaja72v', false, '@key-refused ready?', '{key,refus,readi}', true, false, '{rr356b7bd6vw}', '{mp2qnyaja72v}', 0, 'jcn1rr2gjvtg', '{}', false, NULL, '2026-12-29 21:12:30.059744+00', NULL),
	('b7hqffm2sdqj', '0qawrbknyb49', 14, 'bcx9wyrh6wds', 3, '0qawrbknyb49', 'mp2qnyaja72v', false, '@request-refused ready?', '{request,refus,readi}', true, false, '{kxnztqn18m2e}', '{mp2qnyaja72v}', 0, '0qawrbknyb49', '{}', false, NULL, '2026-12-29 21:12:30.204296+00', NULL),
	('b7hqffm2sdqj', 'tygdtsfvxxyg', 15, 'bcx9wyrh6wds', 4, 'tygdtsfvxxyg', 'mp2qnyaja72v', false, '@throttled ready?', '{throttl,readi}', true, false, '{4svd5ykv80x4}', '{mp2qnyaja72v}', 0, 'tygdtsfvxxyg', '{}', false, NULL, '2026-12-29 21:12:30.418096+00', NULL),
	('b7hqffm2sdqj', 'dbzttwdjjs3t', 16, 'bcx9wyrh6wds', 5, 'dbzttwdjjs3t', 'mp2qnyaja72v', false, '@gateway-down ready?', '{gateway,down,readi}', true, false, '{mtktnzyjte3n}', '{mp2qnyaja72v}', 0, 'dbzttwdjjs3t', '{}', false, NULL, '2026-12-29 21:12:30.709209+00', NULL),
	('b7hqffm2sdqj', '5x9ncw3geqrc', 17, 'bcx9wyrh6wds', 6, 'cs6afhq72kqq', 'vb0kbt2jpg2c', true, 'Looks fine.', '{look,fine}', false, false, '{}', '{mp2qnyaja72v,vb0kbt2jpg2c}', 1, 'cs6afhq72kqq', '{vb0kbt2jpg2c}', false, NULL, '2026-12-29 21:12:30.92891+00', NULL),
	('b7hqffm2sdqj', 'r41m4kbxb50q', 18, 'bcx9wyrh6wds', 7, 'r41m4kbxb50q', 'mp2qnyaja72v', false, '@broken-off ready?', '{broken,off,readi}', true, false, '{ar9rzjpa1v46}', '{mp2qnyaja72v}', 0, 'r41m4kbxb50q', '{}', false, NULL, '2026-12-29 21:12:31.253761+00', NULL),
	('b7hqffm2sdqj', 'waberrtev3xj', 19, 'bcx9wyrh6wds', 8, 'waberrtev3xj', 'mp2qnyaja72v', false, '@unreadable ready?', '{unread,readi}', true, false, '{69fy3pdh94f8}', '{mp2qnyaja72v}', 0, 'waberrtev3xj', '{}', false, NULL, '2026-12-29 21:12:31.329477+00', NULL),
	('b7hqffm2sdqj', 'efczs379vpmr', 20, 'bcx9wyrh6wds', 9, 'efczs379vpmr', 'mp2qnyaja72v', false, '@bad-tool-call ready?', '{tool,bad,call,readi}', true, false, '{nfs83wpw9qw5}', '{mp2qnyaja72v}', 0, 'efczs379vpmr', '{}', false, NULL, '2026-12-29 21:12:31.618418+00', NULL),
	('b7hqffm2sdqj', 'njpa3eajdwh3', 21, 'bcx9wyrh6wds', 10, 'njpa3eajdwh3', 'mp2qnyaja72v', false, '@too-many-calls ready?', '{too,mani,call,readi}', true, false, '{sefh6nf12c12}', '{mp2qnyaja72v}', 0, 'njpa3eajdwh3', '{}', false, NULL, '2026-12-29 21:12:31.788312+00', NULL),
	('b7hqffm2sdqj', '8wwy0zmvwbxw', 22, 'bcx9wyrh6wds', 11, '8wwy0zmvwbxw', 'mp2qnyaja72v', false, '@declined ready?', '{declin,readi}', true, false, '{36ax8dgah8cy}', '{mp2qnyaja72v}', 0, '8wwy0zmvwbxw', '{}', false, NULL, '2026-12-29 21:12:32.025123+00', NULL),
	('b7hqffm2sdqj', 'c081hsmhwjmv', 23, 'bcx9wyrh6wds', 12, 'c081hsmhwjmv', 'mp2qnyaja72v', false, '@empty ready?', '{empti,readi}', true, false, '{5dzx29vxvwpf}', '{mp2qnyaja72v}', 0, 'c081hsmhwjmv', '{}', false, NULL, '2026-12-29 21:12:32.35738+00', NULL),
	('b7hqffm2sdqj', '9abbnn3ca2vc', 24, 'bcx9wyrh6wds', 13, '9abbnn3ca2vc', 'mp2qnyaja72v', false, '@no-model ready?', '{model,no,readi}', true, false, '{x2hkthcp8kkz}', '{mp2qnyaja72v}', 0, '9abbnn3ca2vc', '{}', false, NULL, '2026-12-29 21:12:32.678753+00', NULL),
	('b7hqffm2sdqj', '120mvmwyb8f6', 25, 'bcx9wyrh6wds', 14, '120mvmwyb8f6', 'mp2qnyaja72v', false, '@thrifty ready?', '{thrifti,readi}', true, false, '{3gvzw12d3ym6}', '{mp2qnyaja72v}', 0, '120mvmwyb8f6', '{}', false, NULL, '2026-12-29 21:12:33.409182+00', NULL),
	('b7hqffm2sdqj', '5k3seap54fh1', 26, 'bcx9wyrh6wds', 15, '5k3seap54fh1', 'mp2qnyaja72v', false, '@removed ready?', '{remov,readi}', true, false, '{w6vth6d2q6dp}', '{mp2qnyaja72v}', 0, '5k3seap54fh1', '{}', false, NULL, '2026-12-29 21:12:33.803286+00', NULL),
	('b7hqffm2sdqj', 'sf76gn4ceeff', 27, 'bcx9wyrh6wds', 16, 'sf76gn4ceeff', 'mp2qnyaja72v', false, '@leaver ready?', '{leaver,readi}', true, false, '{hnx667cjvbbf}', '{mp2qnyaja72v}', 0, 'sf76gn4ceeff', '{}', false, NULL, '2026-12-29 21:12:34.082203+00', NULL),
	('b7hqffm2sdqj', 'q6mvzqe2z6mx', 28, 'bcx9wyrh6wds', 17, 'q6mvzqe2z6mx', 'mp2qnyaja72v', false, '@no-key ready?', '{key,no,readi}', true, false, '{89y7bc873g4g}', '{mp2qnyaja72v}', 0, 'q6mvzqe2z6mx', '{}', false, NULL, '2026-12-29 21:12:36.250424+00', NULL),
	('b7hqffm2sdqj', 'mtz3hdcf5bg9', 29, 'bcx9wyrh6wds', 18, 'mtz3hdcf5bg9', 'mp2qnyaja72v', false, '@no-gateway ready?', '{gateway,no,readi}', false, false, '{mj3k19n1y1nk}', '{mp2qnyaja72v}', 0, 'mtz3hdcf5bg9', '{}', false, NULL, '2026-12-29 21:12:44.94732+00', NULL),
	('ch292ewg15dp', 'ne7ygpekb9yh', 30, 'e1gmexdyq45d', 2, 'ne7ygpekb9yh', '3g0zc4jvkhqc', false, '@helper ready?', '{helper,readi}', false, false, '{2j6epkwycpm4}', '{3g0zc4jvkhqc}', 0, 'ne7ygpekb9yh', '{}', false, NULL, '2026-12-29 21:12:55.635384+00', NULL),
	('ch292ewg15dp', 'zk7nxhghm2d5', 31, 'e1gmexdyq45d', 3, 'zk7nxhghm2d5', '12pewwhhh0th', true, 'Hello', '{hello}', false, false, '{}', '{12pewwhhh0th}', 1, 'zk7nxhghm2d5', '{12pewwhhh0th}', false, NULL, '2026-12-29 21:12:56.578935+00', NULL),
	('ch292ewg15dp', '3gdcfhmxkt4b', 32, 'e1gmexdyq45d', 4, '3gdcfhmxkt4b', '6sz7k4rc3h0w', true, 'one', '{one}', false, false, '{}', '{6sz7k4rc3h0w}', 2, 'zk7nxhghm2d5', '{6sz7k4rc3h0w}', false, NULL, '2026-12-29 21:12:56.645972+00', NULL),
	('ch292ewg15dp', '9z70jc2repms', 33, 'e1gmexdyq45d', 5, '9z70jc2repms', '6sz7k4rc3h0w', true, 'two', '{two}', false, false, '{}', '{6sz7k4rc3h0w}', 2, 'zk7nxhghm2d5', '{6sz7k4rc3h0w}', false, NULL, '2026-12-29 21:12:56.669439+00', NULL),
	('ch292ewg15dp', '1hyavsggph36', 34, 'b1fd6skchthj', 1, '1hyavsggph36', 'dj44kptzhfv8', true, 'Hello', '{hello}', false, false, '{}', '{dj44kptzhfv8}', 1, '1hyavsggph36', '{dj44kptzhfv8}', false, NULL, '2026-12-29 21:12:56.889625+00', NULL),
	('ch292ewg15dp', 'pwmymesyqeck', 35, 'b1fd6skchthj', 2, 'pwmymesyqeck', '997xcrdpws1m', true, 'one', '{one}', false, false, '{}', '{997xcrdpws1m}', 2, '1hyavsggph36', '{997xcrdpws1m}', false, NULL, '2026-12-29 21:12:57.277331+00', NULL),
	('ch292ewg15dp', '6sx9044tv97w', 36, 'b1fd6skchthj', 3, '6sx9044tv97w', '997xcrdpws1m', true, 'two', '{two}', false, false, '{}', '{997xcrdpws1m}', 2, '1hyavsggph36', '{997xcrdpws1m}', false, NULL, '2026-12-29 21:12:57.342725+00', NULL),
	('b7hqffm2sdqj', '8f9b2nbaqfpg', 37, 'cv5y6p0w9n3x', 1, '8f9b2nbaqfpg', '755gxwb3pdf3', true, '@pong begin', '{pong,begin}', false, false, '{g8xx8dp1pc03}', '{755gxwb3pdf3}', 1, '8f9b2nbaqfpg', '{755gxwb3pdf3}', false, NULL, '2026-12-29 21:12:57.629298+00', NULL),
	('b7hqffm2sdqj', '00pgk2mydfb1', 38, 'cv5y6p0w9n3x', 2, '8f9b2nbaqfpg', 'g8xx8dp1pc03', true, 'Your turn', '{turn,your}', false, false, '{}', '{755gxwb3pdf3,g8xx8dp1pc03}', 2, '8f9b2nbaqfpg', '{755gxwb3pdf3,g8xx8dp1pc03}', false, NULL, '2026-12-29 21:12:57.675722+00', NULL),
	('b7hqffm2sdqj', 'qqjywa1fy6qz', 39, 'cv5y6p0w9n3x', 3, '8f9b2nbaqfpg', '755gxwb3pdf3', true, 'Your turn', '{turn,your}', false, false, '{}', '{755gxwb3pdf3,g8xx8dp1pc03}', 3, '8f9b2nbaqfpg', NULL, false, NULL, '2026-12-29 21:12:57.769865+00', NULL),
	('b7hqffm2sdqj', 'pe5svny3ent7', 40, 'cv5y6p0w9n3x', 4, '8f9b2nbaqfpg', 'g8xx8dp1pc03', true, 'Your turn', '{turn,your}', false, false, '{}', '{755gxwb3pdf3,g8xx8dp1pc03}', 4, '8f9b2nbaqfpg', NULL, false, NULL, '2026-12-29 21:12:57.823255+00', NULL),
	('b7hqffm2sdqj', 'x97z3n70mh2h', 41, 'r3782jr3ej74', 1, 'x97z3n70mh2h', 'w36jjn5h2wj4', false, '@asleep the build is red', '{red,asleep,the,build,is}', false, true, '{byyjeaw4m805}', '{w36jjn5h2wj4}', 0, 'x97z3n70mh2h', '{}', false, NULL, '2026-12-29 21:12:58.085963+00', NULL),
	('b7hqffm2sdqj', 'p2b5n13cmgmw', 42, 'r3782jr3ej74', 2, 'p2b5n13cmgmw', 'kw8wvdhs0esh', true, 'Everyone stop', '{everyon,stop}', false, true, '{}', '{kw8wvdhs0esh}', 1, 'p2b5n13cmgmw', '{kw8wvdhs0esh}', false, NULL, '2026-12-29 21:12:58.401372+00', NULL),
	('b7hqffm2sdqj', 'ywyjagstdcnt', 43, '8bwa10ejrp2q', 1, 'ywyjagstdcnt', 'w36jjn5h2wj4', false, 'Deploy at noon', '{at,deploy,noon}', false, false, '{}', '{w36jjn5h2wj4}', 0, 'ywyjagstdcnt', '{}', false, NULL, '2026-12-29 21:12:59.061+00', NULL),
	('b7hqffm2sdqj', 'hjg15zhej5j3', 44, '1h0s381w9mwn', 1, 'hjg15zhej5j3', 'hntyrraw24w1', true, '@night take over', '{take,over,night}', false, false, '{p9z7wvpwhpmg}', '{hntyrraw24w1}', 1, 'hjg15zhej5j3', '{hntyrraw24w1}', false, NULL, '2026-12-29 21:13:04.941388+00', NULL),
	('b7hqffm2sdqj', 'mk57dx8pwxt9', 45, '1h0s381w9mwn', 2, 'hjg15zhej5j3', 'p9z7wvpwhpmg', true, 'Taken', '{taken}', false, false, '{}', '{hntyrraw24w1,p9z7wvpwhpmg}', 2, 'hjg15zhej5j3', '{hntyrraw24w1,p9z7wvpwhpmg}', false, NULL, '2026-12-29 21:13:05.045734+00', NULL),
	('b7hqffm2sdqj', '9k07rh1bg4pz', 46, 'bcx9wyrh6wds', 19, '9k07rh1bg4pz', 'mp2qnyaja72v', false, '@planner ready?', '{planner,readi}', true, false, '{34026rfqxvkn}', '{mp2qnyaja72v}', 0, '9k07rh1bg4pz', '{}', false, NULL, '2026-12-29 21:13:05.247629+00', NULL),
	('b7hqffm2sdqj', 'dzhf5kv53c90', 47, 'bcx9wyrh6wds', 20, 'dzhf5kv53c90', '34026rfqxvkn', true, 'Plan (bundle of 1 file)', '{bundl,file,plan,of,1}', false, false, '{}', '{34026rfqxvkn}', 1, 'dzhf5kv53c90', '{34026rfqxvkn}', false, 'dzhf5kv53c90', '2026-12-29 21:13:06.051298+00', NULL);
INSERT INTO public.notices VALUES
	('b7hqffm2sdqj', 's6jqf2wemxb4', 'mp2qnyaja72v', 'turn et483qwcdwft', 'turn_failed', 'key-refused did not answer in #hosted (HTTP 401): the gateway refused the key. Check GATEWAY_API_KEY and GATEWAY_API_KEY_HEADER, and that the key may use the agent''s model. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread jcn1rr2gjvtg.', 'jcn1rr2gjvtg', 'jcn1rr2gjvtg'),
	('b7hqffm2sdqj', '3f2dp4jsqvf4', 'w36jjn5h2wj4', 'turn et483qwcdwft', 'turn_failed', 'key-refused did not answer in #hosted (HTTP 401): the gateway refused the key. Check GATEWAY_API_KEY and GATEWAY_API_KEY_HEADER, and that the key may use the agent''s model. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread jcn1rr2gjvtg.', 'jcn1rr2gjvtg', 'jcn1rr2gjvtg'),
	('b7hqffm2sdqj', '8crc893fp5qs', 'mp2qnyaja72v', 'turn 95fydbrqeppd', 'turn_failed', 'request-refused did not answer in #hosted (HTTP 400): the gateway refused the request. Check GATEWAY_BASE_URL, and the model that "constellation agent host request-refused" shows. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread 0qawrbknyb49.', '0qawrbknyb49', '0qawrbknyb49'),
	('b7hqffm2sdqj', 'z2v67619ast8', 'w36jjn5h2wj4', 'turn 95fydbrqeppd', 'turn_failed', 'request-refused did not answer in #hosted (HTTP 400): the gateway refused the request. Check GATEWAY_BASE_URL, and the model that "constellation agent host request-refused" shows. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread 0qawrbknyb49.', '0qawrbknyb49', '0qawrbknyb49'),
	('b7hqffm2sdqj', '41spv1df2z9w', 'mp2qnyaja72v', 'turn y0ajnejy7a6e', 'turn_failed', 'throttled did not answer in #hosted (HTTP 429): the gateway kept limiting its rate. Wait a while, or have the gateway''s quota raised.
To try again, mention it in thread tygdtsfvxxyg.', 'tygdtsfvxxyg', 'tygdtsfvxxyg'),
	('b7hqffm2sdqj', '8ah2vhyygrgb', 'w36jjn5h2wj4', 'turn y0ajnejy7a6e', 'turn_failed', 'throttled did not answer in #hosted (HTTP 429): the gateway kept limiting its rate. Wait a while, or have the gateway''s quota raised.
To try again, mention it in thread tygdtsfvxxyg.', 'tygdtsfvxxyg', 'tygdtsfvxxyg'),
	('b7hqffm2sdqj', 'y2xxzt6w5vs9', 'mp2qnyaja72v', 'turn 19z9bsv6xwns', 'turn_failed', 'gateway-down did not answer in #hosted (HTTP 503): the gateway stayed overloaded, failing or out of reach. Wait a while. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread dbzttwdjjs3t.', 'dbzttwdjjs3t', 'dbzttwdjjs3t'),
	('b7hqffm2sdqj', 'dypg05xq4dbf', 'w36jjn5h2wj4', 'turn 19z9bsv6xwns', 'turn_failed', 'gateway-down did not answer in #hosted (HTTP 503): the gateway stayed overloaded, failing or out of reach. Wait a while. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread dbzttwdjjs3t.', 'dbzttwdjjs3t', 'dbzttwdjjs3t'),
	('b7hqffm2sdqj', 'r5wzkw8mmzd8', 'mp2qnyaja72v', 'turn 35wa43xvadfd', 'turn_failed', 'unreadable did not answer in #hosted: the gateway''s answer could not be read. Check GATEWAY_BASE_URL. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread waberrtev3xj.', 'waberrtev3xj', 'waberrtev3xj'),
	('b7hqffm2sdqj', '4ajkdmxk9r1g', 'w36jjn5h2wj4', 'turn 35wa43xvadfd', 'turn_failed', 'unreadable did not answer in #hosted: the gateway''s answer could not be read. Check GATEWAY_BASE_URL. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread waberrtev3xj.', 'waberrtev3xj', 'waberrtev3xj'),
	('b7hqffm2sdqj', '1bezr6nzezjs', 'mp2qnyaja72v', 'turn ck2a20ej8zgk', 'turn_failed', 'bad-tool-call did not answer in #hosted: the model''s tool call was malformed or too long for one answer. Ask for less at a time.
To try again, mention it in thread efczs379vpmr.', 'efczs379vpmr', 'efczs379vpmr'),
	('b7hqffm2sdqj', 'gfytexfqtraz', 'w36jjn5h2wj4', 'turn ck2a20ej8zgk', 'turn_failed', 'bad-tool-call did not answer in #hosted: the model''s tool call was malformed or too long for one answer. Ask for less at a time.
To try again, mention it in thread efczs379vpmr.', 'efczs379vpmr', 'efczs379vpmr'),
	('b7hqffm2sdqj', 'rd4ksvn0q63y', 'mp2qnyaja72v', 'turn 4tyjqvkd76vt', 'turn_failed', 'broken-off did not answer in #hosted: the gateway broke off its answer. If that recurs, check its time limit on streams. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread r41m4kbxb50q.', 'r41m4kbxb50q', 'r41m4kbxb50q'),
	('b7hqffm2sdqj', 'qqhjpjyz87d6', 'w36jjn5h2wj4', 'turn 4tyjqvkd76vt', 'turn_failed', 'broken-off did not answer in #hosted: the gateway broke off its answer. If that recurs, check its time limit on streams. On the server, "constellation doctor" tries the gateway and shows its answer.
To try again, mention it in thread r41m4kbxb50q.', 'r41m4kbxb50q', 'r41m4kbxb50q'),
	('b7hqffm2sdqj', '5p7xvstkegz6', 'mp2qnyaja72v', 'turn 4ycskcbqnaz5', 'turn_failed', 'declined did not answer in #hosted: the model declined to answer. Put the request another way.
To try again, mention it in thread 8wwy0zmvwbxw.', '8wwy0zmvwbxw', '8wwy0zmvwbxw'),
	('b7hqffm2sdqj', '7f1y7b6bc0ft', 'w36jjn5h2wj4', 'turn 4ycskcbqnaz5', 'turn_failed', 'declined did not answer in #hosted: the model declined to answer. Put the request another way.
To try again, mention it in thread 8wwy0zmvwbxw.', '8wwy0zmvwbxw', '8wwy0zmvwbxw'),
	('b7hqffm2sdqj', 'r7fjcf4qjrf6', 'mp2qnyaja72v', 'turn ssxf9wnrz1ac', 'budget', 'thrifty did not answer in #hosted: what is left of its daily budget of 100 tokens does not cover a model call. It starts afresh at 00:00 UTC. Its owner can raise it: constellation agent host thrifty --daily-token-budget TOKENS
It answers when the budget is raised, or when it is next addressed in thread 120mvmwyb8f6 with budget to spare.', '120mvmwyb8f6', '120mvmwyb8f6'),
	('b7hqffm2sdqj', 'nd6qzg9gyd9r', 'w36jjn5h2wj4', 'turn ssxf9wnrz1ac', 'budget', 'thrifty did not answer in #hosted: what is left of its daily budget of 100 tokens does not cover a model call. It starts afresh at 00:00 UTC. Its owner can raise it: constellation agent host thrifty --daily-token-budget TOKENS
It answers when the budget is raised, or when it is next addressed in thread 120mvmwyb8f6 with budget to spare.', '120mvmwyb8f6', '120mvmwyb8f6'),
	('b7hqffm2sdqj', 'a0dagzcct03e', 'mp2qnyaja72v', 'turn sw2q84zwfftc', 'turn_failed', 'empty did not answer in #hosted: the model''s answer was empty. Put the request another way, or check the agent''s instructions.
To try again, mention it in thread c081hsmhwjmv.', 'c081hsmhwjmv', 'c081hsmhwjmv'),
	('b7hqffm2sdqj', '61mhxxxt16t2', 'w36jjn5h2wj4', 'turn sw2q84zwfftc', 'turn_failed', 'empty did not answer in #hosted: the model''s answer was empty. Put the request another way, or check the agent''s instructions.
To try again, mention it in thread c081hsmhwjmv.', 'c081hsmhwjmv', 'c081hsmhwjmv'),
	('b7hqffm2sdqj', 'zrtwgq8hmxrr', 'mp2qnyaja72v', 'turn 7ayhnpqq67ey', 'turn_failed', 'no-model did not answer in #hosted: no model is named. Set GATEWAY_MODEL on the server, or run: constellation agent host no-model --model MODEL
To try again, mention it in thread 9abbnn3ca2vc.', '9abbnn3ca2vc', '9abbnn3ca2vc'),
	('b7hqffm2sdqj', 'gy8bjsm12z4k', 'w36jjn5h2wj4', 'turn 7ayhnpqq67ey', 'turn_failed', 'no-model did not answer in #hosted: no model is named. Set GATEWAY_MODEL on the server, or run: constellation agent host no-model --model MODEL
To try again, mention it in thread 9abbnn3ca2vc.', '9abbnn3ca2vc', '9abbnn3ca2vc'),
	('b7hqffm2sdqj', 'cg8mjxk3mxaw', 'mp2qnyaja72v', 'turn a6xew4sk7z21', 'turn_failed', 'removed did not answer in #hosted: it was removed from the workspace. Ask someone else.', '5k3seap54fh1', '5k3seap54fh1'),
	('b7hqffm2sdqj', 'fr6v4ed6pkf2', 'mp2qnyaja72v', 'turn wsza0f03hdx0', 'turn_failed', 'leaver did not answer in #hosted: it has left the channel. Its owner can bring it back: constellation agent host leaver --channel hosted
To try again, mention it in thread sf76gn4ceeff.', 'sf76gn4ceeff', 'sf76gn4ceeff'),
	('b7hqffm2sdqj', '8cxxrjmt96r0', 'w36jjn5h2wj4', 'turn wsza0f03hdx0', 'turn_failed', 'leaver did not answer in #hosted: it has left the channel. Its owner can bring it back: constellation agent host leaver --channel hosted
To try again, mention it in thread sf76gn4ceeff.', 'sf76gn4ceeff', 'sf76gn4ceeff'),
	('b7hqffm2sdqj', 'qp5w7wc2s2w6', 'mp2qnyaja72v', 'turn s1cx2h9mpyxq', 'turn_failed', 'too-many-calls did not answer in #hosted: it reached no answer in 10 model calls. Ask something narrower.
To try again, mention it in thread njpa3eajdwh3.', 'njpa3eajdwh3', 'njpa3eajdwh3'),
	('b7hqffm2sdqj', '2e7p0ypxgxf6', 'w36jjn5h2wj4', 'turn s1cx2h9mpyxq', 'turn_failed', 'too-many-calls did not answer in #hosted: it reached no answer in 10 model calls. Ask something narrower.
To try again, mention it in thread njpa3eajdwh3.', 'njpa3eajdwh3', 'njpa3eajdwh3'),
	('b7hqffm2sdqj', '15jk3s4kbetk', 'mp2qnyaja72v', 'turn bnmxx0j6vsng', 'turn_failed', 'no-key did not answer in #hosted: the server has no usable key for its model. Check GATEWAY_API_KEY, GATEWAY_API_KEY_FILE or the keys in GATEWAY_CONFIG.
To try again, mention it in thread q6mvzqe2z6mx.', 'q6mvzqe2z6mx', 'q6mvzqe2z6mx'),
	('b7hqffm2sdqj', '461ccc8w59ra', 'w36jjn5h2wj4', 'turn bnmxx0j6vsng', 'turn_failed', 'no-key did not answer in #hosted: the server has no usable key for its model. Check GATEWAY_API_KEY, GATEWAY_API_KEY_FILE or the keys in GATEWAY_CONFIG.
To try again, mention it in thread q6mvzqe2z6mx.', 'q6mvzqe2z6mx', 'q6mvzqe2z6mx'),
	('b7hqffm2sdqj', 'kj5zcx2x9cgt', 'mp2qnyaja72v', 'turn 27fv760z525e', 'turn_failed', 'no-gateway did not answer in #hosted: the worker has no usable model gateway. Set GATEWAY_BASE_URL, GATEWAY_API_KEY_HEADER, GATEWAY_API_KEY and GATEWAY_MODEL for every worker, and restart it.
To try again, mention it in thread mtz3hdcf5bg9.', 'mtz3hdcf5bg9', 'mtz3hdcf5bg9'),
	('b7hqffm2sdqj', 'n09s668q5xh4', 'w36jjn5h2wj4', 'turn 27fv760z525e', 'turn_failed', 'no-gateway did not answer in #hosted: the worker has no usable model gateway. Set GATEWAY_BASE_URL, GATEWAY_API_KEY_HEADER, GATEWAY_API_KEY and GATEWAY_MODEL for every worker, and restart it.
To try again, mention it in thread mtz3hdcf5bg9.', 'mtz3hdcf5bg9', 'mtz3hdcf5bg9'),
	('ch292ewg15dp', 'pf6d0xh11q55', '3g0zc4jvkhqc', 'turn 0m7h1stqhs7m', 'budget', 'helper did not answer in #general: what is left of the workspace''s daily budget of 200 tokens does not cover a model call. It starts afresh at 00:00 UTC. An admin can raise it: constellation workspace set --daily-token-budget TOKENS
It answers when the budget is raised, or when it is next addressed in thread ne7ygpekb9yh with budget to spare.', 'ne7ygpekb9yh', 'ne7ygpekb9yh'),
	('ch292ewg15dp', 'a8j6jg4kcr8t', '3g0zc4jvkhqc', '6sz7k4rc3h0w unattended since 30 at 2', 'loop_cap', 'Your agent chatty was stopped in #general after 2 unattended messages. To resume it, write any message yourself: constellation send general --as-person "Carry on"', 'zk7nxhghm2d5', NULL),
	('ch292ewg15dp', '318w0mjzchdr', '3g0zc4jvkhqc', '997xcrdpws1m unattended since 30 at 2', 'loop_cap', 'Your agent stray was stopped in #away after 2 unattended messages. To resume it, write any message yourself: constellation channel join away --as-person && constellation send away --as-person "Carry on"', '1hyavsggph36', NULL),
	('b7hqffm2sdqj', 'rc189zrsjppv', 'nrzgmtawxcf8', 'chain 8f9b2nbaqfpg at 4', 'loop_cap', 'A chain of agents was stopped in #loops after 4 hops without a person; ping was next. To resume it, reply in the thread: constellation channel join loops --as-person && constellation reply 8f9b2nbaqfpg --as-person "Carry on"', '8f9b2nbaqfpg', NULL),
	('b7hqffm2sdqj', 'e5eqbaya2v0f', 'w36jjn5h2wj4', 'chain 8f9b2nbaqfpg at 4', 'loop_cap', 'A chain of agents was stopped in #loops after 4 hops without a person; ping was next. To resume it, reply in the thread: constellation reply 8f9b2nbaqfpg --as-person "Carry on"', '8f9b2nbaqfpg', NULL),
	('b7hqffm2sdqj', '0b8276nmzn7q', 'mp2qnyaja72v', '5gxqnk9b43g7', 'webhook_disabled', 'The webhook of hook-gone was switched off: it answered 410 Gone. The inbox keeps filling. Mend the receiver, then run "constellation webhook set URL" again.', NULL, NULL),
	('b7hqffm2sdqj', 'j4tn2psv06x3', 'mp2qnyaja72v', 'b5kk0qjff5b5', 'webhook_disabled', 'The webhook of hook-dead was switched off: it has failed for 5 days. The inbox keeps filling. Mend the receiver, then run "constellation webhook set URL" again.', NULL, NULL),
	('b7hqffm2sdqj', 'c7mxz2s6ahbe', 'nrzgmtawxcf8', 'urgent x97z3n70mh2h', 'urgent', 'An urgent message from ada in #urgent has not reached your agent asleep.', 'x97z3n70mh2h', 'x97z3n70mh2h'),
	('b7hqffm2sdqj', 'k2y78bfpj56e', 'nrzgmtawxcf8', 'urgent p2b5n13cmgmw', 'urgent', 'An urgent message from bob/alarm in #urgent has not reached your agents asleep, away, paused.', 'p2b5n13cmgmw', 'p2b5n13cmgmw');
INSERT INTO public.outbox OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 115, 'm37ptkms4geg', '{"kind": "chain", "event": {"type": "turn", "turnId": "m37ptkms4geg", "agentId": "34026rfqxvkn"}, "chainId": "9k07rh1bg4pz", "threadId": "9k07rh1bg4pz", "channelId": "bcx9wyrh6wds", "workspaceId": "b7hqffm2sdqj"}', true, 5, '2026-12-29 21:18:06.256245+00', '2026-12-29 21:13:06.256245+00', '2026-12-29 21:13:05.232978+00'),
	('b7hqffm2sdqj', 106, 'ywyjagstdcnt', '{"item": {"id": "ywyjagstdcnt", "kind": "message"}, "kind": "deliver", "threadId": "ywyjagstdcnt", "channelId": "8bwa10ejrp2q", "workspaceId": "b7hqffm2sdqj"}', true, 5, '2026-12-29 21:17:59.301427+00', '2026-12-29 21:12:59.301427+00', '2026-12-29 21:12:59.053287+00');
INSERT INTO public.participants OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 'g8xx8dp1pc03', 30, 'agent', 'pong', NULL, NULL, 'nrzgmtawxcf8', 'pong', false, false, '2026-12-29 21:12:57.49361+00', NULL, 40, NULL, 8, '2026-12-29 21:12:57.49361+00', 2),
	('b7hqffm2sdqj', 'hnx667cjvbbf', 21, 'agent', 'leaver', NULL, NULL, 'w36jjn5h2wj4', 'hosted/leaver', true, false, '2026-12-29 21:12:33.966446+00', NULL, 0, NULL, 0, '2026-12-29 21:12:33.966446+00', 0),
	('b7hqffm2sdqj', '755gxwb3pdf3', 29, 'agent', 'ping', NULL, NULL, 'w36jjn5h2wj4', 'ping', false, false, '2026-12-29 21:12:57.442386+00', NULL, 39, NULL, 6, '2026-12-29 21:12:57.442386+00', 3),
	('b7hqffm2sdqj', '89y7bc873g4g', 22, 'agent', 'no-key', NULL, NULL, 'w36jjn5h2wj4', 'hosted/no-key', true, false, '2026-12-29 21:12:36.218155+00', NULL, 0, NULL, 0, '2026-12-29 21:12:36.218155+00', 0),
	('b7hqffm2sdqj', 'byyjeaw4m805', 31, 'agent', 'asleep', NULL, NULL, 'nrzgmtawxcf8', 'asleep', false, false, '2026-12-29 21:12:57.873785+00', NULL, 0, NULL, 0, '2026-12-29 21:12:57.873785+00', 0),
	('b7hqffm2sdqj', 'mj3k19n1y1nk', 23, 'agent', 'no-gateway', NULL, NULL, 'w36jjn5h2wj4', 'hosted/no-gateway', true, false, '2026-12-29 21:12:36.683273+00', NULL, 0, NULL, 0, '2026-12-29 21:12:36.683273+00', 0),
	('b7hqffm2sdqj', '57za0h1wh5fz', 5, 'person', 'gone', 'member', 'hq6rv2nye330', NULL, NULL, false, false, '2026-12-29 21:12:27.750546+00', '2026-12-29 21:12:28.573208+00', 7, NULL, 0, '2026-12-29 21:12:27.750546+00', 1),
	('b7hqffm2sdqj', 'nrzgmtawxcf8', 4, 'person', 'cy', 'member', 'ys3nsh5yvfvx', NULL, NULL, false, false, '2026-12-29 21:12:27.624245+00', NULL, 8, NULL, 5, '2026-12-29 21:12:27.624245+00', 2),
	('b7hqffm2sdqj', 'ahm6gmws9bm9', 2, 'agent', 'ada-laptop', NULL, NULL, 'w36jjn5h2wj4', 'laptop-cb50b206', false, false, '2026-12-29 21:12:27.122509+00', NULL, 9, NULL, 8, '2026-12-29 21:12:27.122509+00', 1),
	('ch292ewg15dp', '2j6epkwycpm4', 24, 'agent', 'helper', NULL, NULL, '3g0zc4jvkhqc', 'hosted', true, false, '2026-12-29 21:12:55.115052+00', NULL, 0, NULL, 0, '2026-12-29 21:12:55.115052+00', 0),
	('ch292ewg15dp', '3g0zc4jvkhqc', 6, 'person', 'ada', 'owner', '1s4ra9vnt6ym', NULL, NULL, false, false, '2026-12-29 21:12:28.129931+00', NULL, 30, NULL, 0, '2026-12-29 21:12:28.129931+00', 2),
	('b7hqffm2sdqj', 'rr356b7bd6vw', 8, 'agent', 'key-refused', NULL, NULL, 'w36jjn5h2wj4', 'hosted/key-refused', true, false, '2026-12-29 21:12:29.83437+00', NULL, 0, NULL, 0, '2026-12-29 21:12:29.83437+00', 0),
	('b7hqffm2sdqj', 'kxnztqn18m2e', 9, 'agent', 'request-refused', NULL, NULL, 'w36jjn5h2wj4', 'hosted/request-refused', true, false, '2026-12-29 21:12:30.118452+00', NULL, 0, NULL, 0, '2026-12-29 21:12:30.118452+00', 0),
	('b7hqffm2sdqj', '4svd5ykv80x4', 10, 'agent', 'throttled', NULL, NULL, 'w36jjn5h2wj4', 'hosted/throttled', true, false, '2026-12-29 21:12:30.253202+00', NULL, 0, NULL, 0, '2026-12-29 21:12:30.253202+00', 0),
	('ch292ewg15dp', '12pewwhhh0th', 26, 'agent', 'near-chatty', NULL, NULL, '3g0zc4jvkhqc', 'near-chatty', false, false, '2026-12-29 21:12:56.506959+00', NULL, 31, NULL, 30, '2026-12-29 21:12:56.506959+00', 1),
	('b7hqffm2sdqj', 'mtktnzyjte3n', 11, 'agent', 'gateway-down', NULL, NULL, 'w36jjn5h2wj4', 'hosted/gateway-down', true, false, '2026-12-29 21:12:30.501962+00', NULL, 0, NULL, 0, '2026-12-29 21:12:30.501962+00', 0),
	('b7hqffm2sdqj', 'vb0kbt2jpg2c', 7, 'agent', 'reviewer', NULL, NULL, 'w36jjn5h2wj4', 'hosted/reviewer', true, false, '2026-12-29 21:12:29.768122+00', NULL, 17, NULL, 12, '2026-12-29 21:12:29.768122+00', 1),
	('b7hqffm2sdqj', 'ar9rzjpa1v46', 12, 'agent', 'broken-off', NULL, NULL, 'w36jjn5h2wj4', 'hosted/broken-off', true, false, '2026-12-29 21:12:30.905495+00', NULL, 0, NULL, 0, '2026-12-29 21:12:30.905495+00', 0),
	('b7hqffm2sdqj', '69fy3pdh94f8', 13, 'agent', 'unreadable', NULL, NULL, 'w36jjn5h2wj4', 'hosted/unreadable', true, false, '2026-12-29 21:12:31.29582+00', NULL, 0, NULL, 0, '2026-12-29 21:12:31.29582+00', 0),
	('ch292ewg15dp', '6sz7k4rc3h0w', 25, 'agent', 'chatty', NULL, NULL, '3g0zc4jvkhqc', 'chatty', false, false, '2026-12-29 21:12:56.473154+00', NULL, 33, 2, 30, '2026-12-29 21:12:56.473154+00', 3),
	('b7hqffm2sdqj', 'nfs83wpw9qw5', 14, 'agent', 'bad-tool-call', NULL, NULL, 'w36jjn5h2wj4', 'hosted/bad-tool-call', true, false, '2026-12-29 21:12:31.414023+00', NULL, 0, NULL, 0, '2026-12-29 21:12:31.414023+00', 0),
	('b7hqffm2sdqj', 'sefh6nf12c12', 15, 'agent', 'too-many-calls', NULL, NULL, 'w36jjn5h2wj4', 'hosted/too-many-calls', true, false, '2026-12-29 21:12:31.677008+00', NULL, 0, NULL, 0, '2026-12-29 21:12:31.677008+00', 0),
	('b7hqffm2sdqj', '36ax8dgah8cy', 16, 'agent', 'declined', NULL, NULL, 'w36jjn5h2wj4', 'hosted/declined', true, false, '2026-12-29 21:12:31.870245+00', NULL, 0, NULL, 0, '2026-12-29 21:12:31.870245+00', 0),
	('ch292ewg15dp', 'dj44kptzhfv8', 28, 'agent', 'near-stray', NULL, NULL, '3g0zc4jvkhqc', 'near-stray', false, false, '2026-12-29 21:12:56.846818+00', NULL, 34, NULL, 30, '2026-12-29 21:12:56.846818+00', 1),
	('b7hqffm2sdqj', '5dzx29vxvwpf', 17, 'agent', 'empty', NULL, NULL, 'w36jjn5h2wj4', 'hosted/empty', true, false, '2026-12-29 21:12:32.219986+00', NULL, 0, NULL, 0, '2026-12-29 21:12:32.219986+00', 0),
	('b7hqffm2sdqj', 'aernbvx3wzc9', 33, 'agent', 'paused', NULL, NULL, 'nrzgmtawxcf8', 'paused', false, true, '2026-12-29 21:12:57.920542+00', NULL, 0, NULL, 0, '2026-12-29 21:12:57.920542+00', 0),
	('b7hqffm2sdqj', 'x2hkthcp8kkz', 18, 'agent', 'no-model', NULL, NULL, 'w36jjn5h2wj4', 'hosted/no-model', true, false, '2026-12-29 21:12:32.397647+00', NULL, 0, NULL, 0, '2026-12-29 21:12:32.397647+00', 0),
	('b7hqffm2sdqj', 'hntyrraw24w1', 39, 'agent', 'day', NULL, NULL, 'w36jjn5h2wj4', 'day', false, false, '2026-12-29 21:13:04.82672+00', NULL, 44, NULL, 43, '2026-12-29 21:13:04.82672+00', 1),
	('b7hqffm2sdqj', '3gvzw12d3ym6', 19, 'agent', 'thrifty', NULL, NULL, 'w36jjn5h2wj4', 'hosted/thrifty', true, false, '2026-12-29 21:12:32.80587+00', NULL, 0, NULL, 0, '2026-12-29 21:12:32.80587+00', 0),
	('ch292ewg15dp', '997xcrdpws1m', 27, 'agent', 'stray', NULL, NULL, '3g0zc4jvkhqc', 'stray', false, false, '2026-12-29 21:12:56.75026+00', NULL, 36, 2, 30, '2026-12-29 21:12:56.75026+00', 3),
	('b7hqffm2sdqj', 'w6vth6d2q6dp', 20, 'agent', 'removed', NULL, NULL, 'w36jjn5h2wj4', 'hosted/removed', true, false, '2026-12-29 21:12:33.5174+00', '2026-12-29 21:12:33.839506+00', 0, NULL, 0, '2026-12-29 21:12:33.5174+00', 0),
	('b7hqffm2sdqj', 'p9z7wvpwhpmg', 40, 'agent', 'night', NULL, NULL, 'mp2qnyaja72v', 'night', false, false, '2026-12-29 21:13:04.886681+00', NULL, 45, NULL, 29, '2026-12-29 21:13:04.886681+00', 1),
	('b7hqffm2sdqj', 'mp2qnyaja72v', 3, 'person', 'bob', 'admin', 'y0jkhrtc9gkf', NULL, NULL, false, false, '2026-12-29 21:12:27.475663+00', NULL, 46, NULL, 8, '2026-12-29 21:12:27.475663+00', 22),
	('b7hqffm2sdqj', 'kw8wvdhs0esh', 34, 'agent', 'alarm', NULL, NULL, 'mp2qnyaja72v', 'alarm', false, false, '2026-12-29 21:12:58.314966+00', NULL, 42, NULL, 29, '2026-12-29 21:12:58.314966+00', 1),
	('b7hqffm2sdqj', '8q99eewz8jxg', 35, 'agent', 'hook-slack', NULL, NULL, 'mp2qnyaja72v', 'hook-slack', false, false, '2026-12-29 21:12:58.438494+00', NULL, 0, NULL, 0, '2026-12-29 21:12:58.438494+00', 0),
	('b7hqffm2sdqj', 'k2c42a0dtebj', 36, 'agent', 'hook-gone', NULL, NULL, 'mp2qnyaja72v', 'hook-gone', false, false, '2026-12-29 21:12:58.668182+00', NULL, 0, NULL, 0, '2026-12-29 21:12:58.668182+00', 0),
	('b7hqffm2sdqj', 'jbdz9gxkgv2e', 37, 'agent', 'hook-dead', NULL, NULL, 'mp2qnyaja72v', 'hook-dead', false, false, '2026-12-29 21:12:58.817985+00', NULL, 0, NULL, 0, '2026-12-29 21:12:58.817985+00', 0),
	('b7hqffm2sdqj', 'vx30qk1jjf3h', 38, 'agent', 'hook-down', NULL, NULL, 'mp2qnyaja72v', 'hook-down', false, false, '2026-12-29 21:12:58.986519+00', NULL, 0, NULL, 0, '2026-12-29 21:12:58.986519+00', 0),
	('b7hqffm2sdqj', 'w36jjn5h2wj4', 1, 'person', 'ada', 'owner', 'smy20xjn62y0', NULL, NULL, false, false, '2026-12-29 21:12:26.708387+00', NULL, 43, NULL, 8, '2026-12-29 21:12:26.708387+00', 4),
	('b7hqffm2sdqj', '34026rfqxvkn', 41, 'agent', 'planner', NULL, NULL, 'w36jjn5h2wj4', 'hosted/planner', true, false, '2026-12-29 21:13:05.172128+00', NULL, 47, NULL, 46, '2026-12-29 21:13:05.172128+00', 1),
	('b7hqffm2sdqj', 'nf0pe5hw7zcf', 32, 'agent', 'back', NULL, NULL, 'nrzgmtawxcf8', 'away', false, false, '2026-12-29 21:12:57.884913+00', NULL, 0, NULL, 0, '2026-12-29 21:12:57.884913+00', 0);
INSERT INTO public.token_usage VALUES
	('b7hqffm2sdqj', '2026-12-29', 'vb0kbt2jpg2c', 1, 10, 5, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', 'nfs83wpw9qw5', 1, 10, 5, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', 'ar9rzjpa1v46', 1, 10, 1, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', '36ax8dgah8cy', 1, 10, 5, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', '5dzx29vxvwpf', 1, 10, 5, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', 'sefh6nf12c12', 10, 100, 50, 0, 0),
	('b7hqffm2sdqj', '2026-12-29', '34026rfqxvkn', 1, 10, 5, 0, 0);
INSERT INTO public.tokens OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 'p752rseagfxw', 6, 'mp2qnyaja72v', 'ssaRF23_JpcZV-hRacJelnuEjrBTBdlYENP7Bpt21n4', 'spare', '2026-12-29 21:12:28.025342+00', NULL, NULL),
	('b7hqffm2sdqj', 'qadq7q2rhrvw', 7, 'mp2qnyaja72v', '7vhk7v2jmS5GKMQ3P0kXmWp-XrScXVD9da4RRNVrmFw', 'lost', '2026-12-29 21:12:28.044291+00', NULL, '2026-12-29 21:12:28.054227+00'),
	('b7hqffm2sdqj', 'kfyfk86mwdxe', 5, '57za0h1wh5fz', 'AYI-_IqFlmZeBmMN583wc1ZdqUBUOCqhBWbUoAVrvD0', 'invite', '2026-12-29 21:12:27.750546+00', '2026-12-29 21:12:28.545496+00', '2026-12-29 21:12:28.573208+00'),
	('b7hqffm2sdqj', 'q0fbh7j6nsxz', 2, 'ahm6gmws9bm9', 'cCB_-lNE6MaZFKHtykdyrl-8xMXfoMlO4QAAPNZko-E', 'agent', '2026-12-29 21:12:27.122509+00', '2026-12-29 21:12:28.830732+00', NULL),
	('ch292ewg15dp', 'en51c04a4x69', 10, '12pewwhhh0th', 'qg-mxXJsOOcoAK_G4DgtLGbVPhLZFn08xk6qC3NKin8', 'agent', '2026-12-29 21:12:56.506959+00', '2026-12-29 21:12:56.55697+00', NULL),
	('ch292ewg15dp', '90w9k4xhtyr6', 9, '6sz7k4rc3h0w', '1Nz6A8bFbWzZ46ubJUQ1JpokIAvBB3s0aTCOhISx0Yc', 'agent', '2026-12-29 21:12:56.473154+00', '2026-12-29 21:12:56.614719+00', NULL),
	('ch292ewg15dp', 'en6w57qgpc57', 12, 'dj44kptzhfv8', 'qmIQpdA8-gbj0OcJiwQ72tbANIcDrpqWXg9_qU5Yu6M', 'agent', '2026-12-29 21:12:56.846818+00', '2026-12-29 21:12:56.880127+00', NULL),
	('ch292ewg15dp', '42bjakx9p203', 11, '997xcrdpws1m', 'ir050A4KX6xYjgH3gcYA8PwpDFTwpOh2nAHemQdcfdw', 'agent', '2026-12-29 21:12:56.75026+00', '2026-12-29 21:12:57.089217+00', NULL),
	('b7hqffm2sdqj', 'ybsej5g3xdzq', 1, 'w36jjn5h2wj4', 'DYso3mT4sdzlL5T46WcQ1WKIH97SOcafjiUk8WIL4ms', 'first sign-in', '2026-12-29 21:12:26.708387+00', '2026-12-29 21:12:57.411965+00', NULL),
	('b7hqffm2sdqj', 'tc0tyjy43zsg', 13, '755gxwb3pdf3', '8TpuiYtqk-PCJ1tulQVMdt9gsvlOTgqNWWVciFcXHlk', 'agent', '2026-12-29 21:12:57.442386+00', '2026-12-29 21:12:57.607549+00', NULL),
	('b7hqffm2sdqj', 'ctsv4g75vwnr', 14, 'g8xx8dp1pc03', 'FqTg2MbtjnrqOVrZR31O6ZPOP74tefQ54pe_ja8XR6M', 'agent', '2026-12-29 21:12:57.49361+00', '2026-12-29 21:12:57.666576+00', NULL),
	('b7hqffm2sdqj', 'qe86pjgpbhgp', 15, 'byyjeaw4m805', 'l2hKcEXLfpXrLzuLH9Lj3zbCU4cEg3Je2KqRXFB73Ak', 'agent', '2026-12-29 21:12:57.873785+00', NULL, NULL),
	('b7hqffm2sdqj', 'gxbky1mg0zrw', 16, 'nf0pe5hw7zcf', 'fgUoITxCMRjKKWsN4nSUWv85mnr_zYYQ5zfokonccx4', 'agent', '2026-12-29 21:12:57.884913+00', NULL, NULL),
	('b7hqffm2sdqj', 'hqqt6zmc1gmf', 17, 'aernbvx3wzc9', 'vKgm-_whorryp1DMxZ47hS-iosPNumFkH3VfXAmC4CE', 'agent', '2026-12-29 21:12:57.920542+00', NULL, NULL),
	('b7hqffm2sdqj', 'hkrz6bygeqzt', 3, 'mp2qnyaja72v', 'CbQ-_XzQOKZo8fbTzYyATLzZzU1pyNlqFWogsvPdIBg', 'invite', '2026-12-29 21:12:27.475663+00', '2026-12-29 21:12:58.310077+00', NULL),
	('b7hqffm2sdqj', '6btz5hpfyk9v', 18, 'kw8wvdhs0esh', 'TIYakoBo-UvKbu8rPJl-vTp18PVjgPe_XeCW0hbl-Zk', 'agent', '2026-12-29 21:12:58.314966+00', '2026-12-29 21:12:58.375282+00', NULL),
	('b7hqffm2sdqj', '3gw63tsf67s0', 19, '8q99eewz8jxg', 'MjuGwvgBK6Ykdz_0Kzdx1Ru7UVAFjk63LhAF3p6F7e4', 'agent', '2026-12-29 21:12:58.438494+00', '2026-12-29 21:12:58.545469+00', NULL),
	('b7hqffm2sdqj', 'q12jpved1sr6', 20, 'k2c42a0dtebj', 'BVl0-WPYT1oH_Awl6UTPvwLz34sUkigb9JIBvM2ME8s', 'agent', '2026-12-29 21:12:58.668182+00', '2026-12-29 21:12:58.794141+00', NULL),
	('b7hqffm2sdqj', '5dmn6a8j47fk', 21, 'jbdz9gxkgv2e', 'Qwmg3s6L33ACkvoizrnMjLaC1yKXeoEg42HWT_DyjeI', 'agent', '2026-12-29 21:12:58.817985+00', '2026-12-29 21:12:58.862291+00', NULL),
	('b7hqffm2sdqj', '37171m5g5jzt', 22, 'vx30qk1jjf3h', 'Qx-OljDuhhASaqW2gg3BkqMTN5NfvK-N_pFV8OIMtqY', 'agent', '2026-12-29 21:12:58.986519+00', '2026-12-29 21:12:59.00812+00', NULL),
	('b7hqffm2sdqj', '78p7ycytbtyj', 23, 'hntyrraw24w1', 'LdqHB7QDkiZh-UK_Yp7ceT--qOId0E3aFNFzUfNme58', 'agent', '2026-12-29 21:13:04.82672+00', '2026-12-29 21:13:04.924729+00', NULL),
	('b7hqffm2sdqj', 'ye9jsmt4w88k', 24, 'p9z7wvpwhpmg', '1l33bUjebhUpaWBcFd6YYqKnBgSir9z5q1ASrpa7O80', 'agent', '2026-12-29 21:13:04.886681+00', '2026-12-29 21:13:05.02746+00', NULL),
	('b7hqffm2sdqj', 'wv79gc5kd9ra', 4, 'nrzgmtawxcf8', 'KwvVSjRlaM1TsqkdQa9WDnIFfQpXaqSixzWP-SOXNc8', 'invite', '2026-12-29 21:12:27.624245+00', '2026-12-29 21:13:07.368173+00', NULL),
	('ch292ewg15dp', 'qd4fpb2s6qmd', 8, '3g0zc4jvkhqc', 'qUlI1D45HnTawsM7sEJDD2DVNKwpZsdSc1L4BedzE_c', 'first sign-in', '2026-12-29 21:12:28.129931+00', '2026-12-29 21:13:07.395483+00', NULL);
INSERT INTO public.webhook_attempts VALUES
	('b7hqffm2sdqj', '8q99eewz8jxg', 131, 1, '2026-12-29 21:12:59.454024+00', true, 'HTTP 200'),
	('b7hqffm2sdqj', 'k2c42a0dtebj', 133, 1, '2026-12-29 21:12:59.458749+00', false, 'HTTP 410'),
	('b7hqffm2sdqj', 'jbdz9gxkgv2e', 132, 1, '2026-12-29 21:12:59.464875+00', false, 'HTTP 500'),
	('b7hqffm2sdqj', 'vx30qk1jjf3h', 134, 1, '2026-12-29 21:12:59.474441+00', false, 'HTTP 503'),
	('b7hqffm2sdqj', 'vx30qk1jjf3h', 134, 2, '2026-12-29 21:13:04.739478+00', false, 'HTTP 503');
INSERT INTO public.webhooks VALUES
	('b7hqffm2sdqj', '8q99eewz8jxg', 'http://127.0.0.1:43085/0?200', 'slack', 'whsec_example26289x13x000000000000000000000000000=', NULL, NULL),
	('b7hqffm2sdqj', 'k2c42a0dtebj', 'http://127.0.0.1:43085/0?410', 'standard', 'whsec_example26289x15x000000000000000000000000000=', '2026-12-29 21:12:59.458749+00', '2026-12-29 21:12:59.458749+00'),
	('b7hqffm2sdqj', 'jbdz9gxkgv2e', 'http://127.0.0.1:43085/0?500', 'standard', 'whsec_example26289x17x000000000000000000000000000=', '2026-12-23 21:12:58.9717+00', '2026-12-29 21:12:59.464875+00'),
	('b7hqffm2sdqj', 'vx30qk1jjf3h', 'http://127.0.0.1:43085/0?503', 'standard', 'whsec_example26289x19x000000000000000000000000000=', '2026-12-29 21:12:59.474441+00', NULL);
INSERT INTO public.workspaces OVERRIDING SYSTEM VALUE VALUES
	('b7hqffm2sdqj', 1, 'team', 4, 200, '2026-12-29 21:12:26.708387+00', 5000000),
	('ch292ewg15dp', 2, 'Other', 8, 2, '2026-12-29 21:12:28.129931+00', 150);
SELECT pg_catalog.setval('drizzle.__drizzle_migrations_id_seq', 4, true);
SELECT pg_catalog.setval('public.audit_position_seq', 215, true);
SELECT pg_catalog.setval('public.channels_position_seq', 9, true);
SELECT pg_catalog.setval('public.inbox_entries_id_seq', 145, true);
SELECT pg_catalog.setval('public.invites_position_seq', 7, true);
SELECT pg_catalog.setval('public.messages_position_seq', 47, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 116, true);
SELECT pg_catalog.setval('public.participants_position_seq', 41, true);
SELECT pg_catalog.setval('public.tally_live', 1, true);
SELECT pg_catalog.setval('public.tally_owner', 4, true);
SELECT pg_catalog.setval('public.tally_webhook', 1, true);
SELECT pg_catalog.setval('public.tally_webhook_failed', 4, true);
SELECT pg_catalog.setval('public.tokens_position_seq', 24, true);
SELECT pg_catalog.setval('public.workspaces_position_seq', 2, true);
ALTER TABLE ONLY drizzle.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_workspace_id_position_pk PRIMARY KEY (workspace_id, "position");
ALTER TABLE ONLY public.bundle_files
    ADD CONSTRAINT bundle_files_workspace_id_bundle_id_path_pk PRIMARY KEY (workspace_id, bundle_id, path);
ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_workspace_id_id_pk PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.fan_out_marks
    ADD CONSTRAINT fan_out_marks_workspace_id_channel_id_pk PRIMARY KEY (workspace_id, channel_id);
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
CREATE UNIQUE INDEX channels_name ON public.channels USING btree (workspace_id, name);
CREATE UNIQUE INDEX hosted_turns_claim ON public.hosted_turns USING btree (workspace_id, thread_id, agent_id);
CREATE INDEX idempotency_keys_by_age ON public.idempotency_keys USING btree (created_at);
CREATE INDEX inbox_entries_cues ON public.inbox_entries USING btree (workspace_id, recipient_id, addressed, cue_at) WHERE (cue_at IS NOT NULL);
CREATE INDEX inbox_entries_from_people ON public.inbox_entries USING btree (workspace_id, recipient_id, message_position) WHERE (addressed AND (NOT from_agent));
CREATE UNIQUE INDEX inbox_entries_of_item ON public.inbox_entries USING btree (workspace_id, item_id, recipient_id);
CREATE INDEX inbox_entries_pending ON public.inbox_entries USING btree (workspace_id, recipient_id, id) WHERE (acked_at IS NULL);
CREATE INDEX invites_hash ON public.invites USING btree (hash);
CREATE INDEX messages_asking ON public.messages USING btree (workspace_id, "position") WHERE awaiting_reply;
CREATE INDEX messages_in_chain ON public.messages USING btree (workspace_id, chain_id, "position") WHERE from_agent;
CREATE UNIQUE INDEX messages_in_channel ON public.messages USING btree (workspace_id, channel_id, seq);
CREATE INDEX messages_in_order ON public.messages USING btree (workspace_id, "position");
CREATE INDEX messages_in_thread ON public.messages USING btree (workspace_id, thread_id, seq);
CREATE UNIQUE INDEX messages_of_bundle ON public.messages USING btree (workspace_id, bundle_id) WHERE (bundle_id IS NOT NULL);
CREATE INDEX messages_terms ON public.messages USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE UNIQUE INDEX notices_once ON public.notices USING btree (workspace_id, recipient_id, key);
CREATE INDEX outbox_due ON public.outbox USING btree (pressing, due_at);
CREATE UNIQUE INDEX outbox_ladder ON public.outbox USING btree (workspace_id, ladder_of);
CREATE INDEX outbox_starting ON public.outbox USING btree (due_at) WHERE ((offers > 0) AND (started_at IS NULL));
CREATE UNIQUE INDEX participants_machine ON public.participants USING btree (workspace_id, owner_id, machine) WHERE ((removed_at IS NULL) AND (owner_id IS NOT NULL));
CREATE UNIQUE INDEX participants_name ON public.participants USING btree (workspace_id, name) WHERE (removed_at IS NULL);
CREATE UNIQUE INDEX participants_person ON public.participants USING btree (workspace_id, person_id) WHERE ((removed_at IS NULL) AND (person_id IS NOT NULL));
CREATE INDEX tokens_hash ON public.tokens USING btree (hash);
CREATE INDEX tokens_of_participant ON public.tokens USING btree (workspace_id, participant_id);
ALTER TABLE ONLY public.bundle_files
    ADD CONSTRAINT bundle_files_bundle FOREIGN KEY (workspace_id, bundle_id) REFERENCES public.bundles(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_workspace_id_workspaces_workspace_id_fk FOREIGN KEY (workspace_id) REFERENCES public.workspaces(workspace_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.fan_out_marks
    ADD CONSTRAINT fan_out_marks_channel FOREIGN KEY (workspace_id, channel_id) REFERENCES public.channels(workspace_id, id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.token_usage
    ADD CONSTRAINT token_usage_agent FOREIGN KEY (workspace_id, agent_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_participant FOREIGN KEY (workspace_id, participant_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_participant FOREIGN KEY (workspace_id, participant_id) REFERENCES public.participants(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE public.audit ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.bundle_files ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.bundles ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.channels ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.fan_out_marks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hosted_agents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.hosted_turns ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.inbox_entries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.invites ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.memberships ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.notices ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_workspace ON public.audit USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.bundle_files USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.bundles USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.channels USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.fan_out_marks USING ((workspace_id = public.current_workspace()));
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
CREATE POLICY one_workspace ON public.token_usage USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.tokens USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.webhook_attempts USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.webhooks USING ((workspace_id = public.current_workspace()));
CREATE POLICY one_workspace ON public.workspaces USING ((workspace_id = public.current_workspace()));
ALTER TABLE public.outbox ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.participants ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.presence ENABLE ROW LEVEL SECURITY;
CREATE POLICY table_owner ON public.audit TO postgres USING (true);
CREATE POLICY table_owner ON public.bundle_files TO postgres USING (true);
CREATE POLICY table_owner ON public.bundles TO postgres USING (true);
CREATE POLICY table_owner ON public.channels TO postgres USING (true);
CREATE POLICY table_owner ON public.fan_out_marks TO postgres USING (true);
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
CREATE POLICY table_owner ON public.token_usage TO postgres USING (true);
CREATE POLICY table_owner ON public.tokens TO postgres USING (true);
CREATE POLICY table_owner ON public.webhook_attempts TO postgres USING (true);
CREATE POLICY table_owner ON public.webhooks TO postgres USING (true);
CREATE POLICY table_owner ON public.workspaces TO postgres USING (true);
ALTER TABLE public.token_usage ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tokens ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhook_attempts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.workspaces ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA drizzle TO constellation_runtime;
GRANT USAGE ON SCHEMA public TO constellation_runtime;
REVOKE ALL ON FUNCTION public.authenticate(token_hash text) FROM PUBLIC;
GRANT ALL ON FUNCTION public.authenticate(token_hash text) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.claim_outbox(only_pressing boolean, max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.claim_outbox(only_pressing boolean, max_rows integer) TO constellation_runtime;
REVOKE ALL ON FUNCTION public.erase_workspace() FROM PUBLIC;
GRANT ALL ON FUNCTION public.erase_workspace() TO constellation_runtime;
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
REVOKE ALL ON FUNCTION public.search_messages(wanted text[], in_channel text, by_author text, before_position bigint, max_rows integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.search_messages(wanted text[], in_channel text, by_author text, before_position bigint, max_rows integer) TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.invites TO constellation_runtime;
REVOKE ALL ON FUNCTION public.workspace_of_invite(code_hash text) FROM PUBLIC;
GRANT ALL ON FUNCTION public.workspace_of_invite(code_hash text) TO constellation_runtime;
GRANT SELECT ON TABLE drizzle.__drizzle_migrations TO constellation_runtime;
GRANT SELECT,INSERT ON TABLE public.audit TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.bundle_files TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.bundles TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.channels TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.fan_out_marks TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.hosted_agents TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.hosted_turns TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.idempotency_keys TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.inbox_entries TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.memberships TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.messages TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.notices TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.outbox TO constellation_runtime;
GRANT SELECT,INSERT,UPDATE ON TABLE public.participants TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.presence TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_live TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_owner TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_webhook TO constellation_runtime;
GRANT USAGE ON SEQUENCE public.tally_webhook_failed TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.token_usage TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.tokens TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhook_attempts TO constellation_runtime;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhooks TO constellation_runtime;

