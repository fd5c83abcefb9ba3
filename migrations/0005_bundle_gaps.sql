ALTER TABLE "bundle_files" ADD COLUMN "redacted_lines" jsonb;--> statement-breakpoint
ALTER TABLE "bundle_files" ADD COLUMN "unlisted_lines" integer;--> statement-breakpoint
ALTER TABLE "bundles" ADD COLUMN "left_out" jsonb DEFAULT '[]'::jsonb NOT NULL;