import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Label, Storable, Timestamp } from "./common.js";
import { Receipt } from "./messages.js";
import { Participant } from "./participants.js";

const Path = Storable.max(2000);

export const GitState = z.strictObject({
  branch: Label.optional(),
  commit: Label.optional(),
  remote: Storable.max(2000).optional(),
  dirty: z.boolean().optional(),
  base: Label.optional().describe("The commit that the work builds on"),
  commits: z
    .array(z.strictObject({ file: Path, author: Storable.max(250), subject: Storable.max(250) }))
    .max(LIMITS.bundleFiles)
    .optional()
    .describe("The files that hold commits, each after its parents, as `git log --format=raw --patch` prints them"),
  uncommitted: Path.optional().describe("The file that holds the uncommitted changes"),
});
export type GitState = z.infer<typeof GitState>;

export const LeftOut = z.strictObject({ path: Path, reason: Label });
export type LeftOut = z.infer<typeof LeftOut>;

export const RedactedLine = z.object({
  path: z.string().optional().describe("In a patch, the file that it changes. Without it, the line is the file's own"),
  line: z.int().describe("A removed line's number before the change, any other's after it; 0 for a name"),
  part: z.enum(["text", "added", "removed", "context", "heading", "name", "binary"]),
});
export type RedactedLine = z.infer<typeof RedactedLine>;

export const NewBundle = z.strictObject({
  title: Label,
  notes: Storable.optional().describe("At most 64 KiB. The message shows the first 1,500 characters."),
  files: z.array(
    z.strictObject({ path: Storable, content: z.string(), encoding: z.enum(["utf8", "base64"]).optional() }),
  ),
  git: GitState.optional(),
  leftOut: z.array(LeftOut).max(LIMITS.bundleLeftOut).optional(),
});
export type NewBundle = z.infer<typeof NewBundle>;

export const Manifest = z.object({
  id: z.string(),
  title: z.string(),
  notes: z.string().nullable(),
  author: Participant,
  git: GitState.nullable(),
  files: z.array(
    z.object({
      path: z.string(),
      bytes: z.int(),
      sha256: z.string(),
      redacted: z.boolean(),
      redactedLines: z.array(RedactedLine).optional(),
      unlistedLines: z.int().optional().describe("How many more lines were redacted than a manifest lists"),
    }),
  ),
  leftOut: z.array(LeftOut),
  channel: z.string(),
  messageId: z.string(),
  threadId: z.string(),
  createdAt: Timestamp,
});
export type Manifest = z.infer<typeof Manifest>;

export const BundleReceipt = Receipt.extend({ bundle: Manifest });
export type BundleReceipt = z.infer<typeof BundleReceipt>;
