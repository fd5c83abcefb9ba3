ALTER TABLE "participants" ADD COLUMN "parent_id" text;--> statement-breakpoint
ALTER TABLE "participants" ADD COLUMN "paused_with_parent" boolean DEFAULT false NOT NULL;