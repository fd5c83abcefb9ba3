DROP INDEX "channels_direct";--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "kept_for" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "channels_direct" ON "channels" USING btree ("workspace_id","direct_ids") WHERE direct_ids is not null and archived_at is null;