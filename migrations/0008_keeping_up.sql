CREATE TABLE "batched_messages" (
	"workspace_id" text NOT NULL,
	"message_id" text NOT NULL,
	"batch_id" text NOT NULL,
	CONSTRAINT "batched_messages_workspace_id_message_id_pk" PRIMARY KEY("workspace_id","message_id")
);
--> statement-breakpoint
DROP INDEX "outbox_due";--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "batchable" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "batch_id" text;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "has_webhooks" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "retention_days" integer;--> statement-breakpoint
ALTER TABLE "batched_messages" ADD CONSTRAINT "batched_messages_message" FOREIGN KEY ("workspace_id","message_id") REFERENCES "public"."messages"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "inbox_entries_pending_for_me" ON "inbox_entries" USING btree ("workspace_id","recipient_id","id") WHERE acked_at is null and (addressed or urgent);--> statement-breakpoint
CREATE INDEX "inbox_entries_pending_in_channel" ON "inbox_entries" USING btree ("workspace_id","recipient_id","channel_id","id") WHERE acked_at is null and kind = 'message';--> statement-breakpoint
CREATE INDEX "notices_of_thread" ON "notices" USING btree ("workspace_id","thread_id");--> statement-breakpoint
CREATE INDEX "outbox_due" ON "outbox" USING btree ("pressing","workspace_id","batchable","due_at");
--> statement-breakpoint
CALL isolate('batched_messages');
UPDATE outbox SET batchable = true WHERE NOT pressing AND job->>'kind' = 'deliver';
DROP FUNCTION claim_outbox;
--> statement-breakpoint

-- One step through the index for each workspace, however much it has due.
CREATE FUNCTION due_workspaces(only_pressing boolean) RETURNS SETOF text
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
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
--> statement-breakpoint

CREATE FUNCTION workspaces_with_retention() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
  SELECT workspace_id FROM workspaces WHERE retention_days IS NOT NULL ORDER BY position
$$;
--> statement-breakpoint

-- Only the owner may delete audit rows. Those of daily traffic go with the retention; who changed what stays.
CREATE FUNCTION expire_audit(max_rows integer) RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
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
--> statement-breakpoint
REVOKE EXECUTE ON FUNCTION due_workspaces, workspaces_with_retention, expire_audit FROM PUBLIC;
GRANT EXECUTE ON FUNCTION due_workspaces, workspaces_with_retention, expire_audit TO constellation_runtime;
