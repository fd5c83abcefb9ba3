ALTER TABLE "hosted_turns" ADD COLUMN "failure" json;--> statement-breakpoint
ALTER TABLE "grants" ADD COLUMN "revoked_by" text;