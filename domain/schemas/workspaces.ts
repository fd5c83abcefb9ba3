import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Invite } from "./access.js";
import { Label, Storable, Timestamp, TypedName } from "./common.js";
import { TokenBudget } from "./hosted.js";
import { Participant } from "./participants.js";

export const Workspace = z.object({
  id: z.string(),
  name: z.string(),
  loopCap: z.int(),
  unattendedLimit: z.int(),
  dailyTokenBudget: z.int().describe("For all hosted agents together"),
  retentionDays: z.int().nullable().describe("Threads go when they have been quiet for so long; null keeps everything"),
  companySignInHours: z.number().nullable().describe("Set where company sign-in is required: how long one lasts"),
});
export type Workspace = z.infer<typeof Workspace>;

export const NewWorkspace = z.strictObject({
  name: Label,
  owner: z.strictObject({
    handle: TypedName,
    token: Storable.max(250).optional().describe("The owner's token from another workspace, to be the same person"),
  }),
});
export type NewWorkspace = z.infer<typeof NewWorkspace>;

export const WorkspaceChange = z.strictObject({
  name: Label.optional(),
  loopCap: z.int().min(1).max(1_000_000).optional(),
  unattendedLimit: z.int().min(1).max(1_000_000_000).optional(),
  dailyTokenBudget: TokenBudget.optional(),
  retentionDays: z.int().min(1).max(LIMITS.retentionDays).nullable().optional(),
  companySignInHours: z
    .int()
    .min(1)
    .max(24 * 365)
    .nullable()
    .optional()
    .describe("For an owner: requires company sign-in of people, this often; null ends that"),
});
export type WorkspaceChange = z.infer<typeof WorkspaceChange>;

export const RetentionPreview = z.object({
  days: z.int(),
  threads: z.int(),
  messages: z.int(),
  bundles: z.int(),
  bundleBytes: z.int(),
  keptThreads: z.int().describe("As old, but kept because something in them is pending, open or unfinished"),
});
export type RetentionPreview = z.infer<typeof RetentionPreview>;

export const SignIn = z.object({ workspace: Workspace, participant: Participant, token: z.string() });
export type SignIn = z.infer<typeof SignIn>;

export const AuditRecord = z.object({
  at: Timestamp,
  action: z.string(),
  agent: z.string().nullable(),
  person: z.string().nullable().describe("Who acted, or the owner of the agent that did; null for the server itself"),
  target: z.string(),
  targetName: z.string().nullable().describe("If the target is a participant, also a removed one"),
  invite: Invite.pick({ label: true, role: true, createdAt: true })
    .optional()
    .describe("If the target is an invite; for admins"),
  detail: z.record(z.string(), z.unknown()),
});
export type AuditRecord = z.infer<typeof AuditRecord>;
