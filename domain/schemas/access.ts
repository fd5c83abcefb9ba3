import { z } from "zod";
import { ROLES } from "../roles.js";
import { ChannelNames, Label, LifeInHours, Storable, Timestamp, TokenScope, TypedName } from "./common.js";
import { Participant } from "./participants.js";

export const NewInvite = z.strictObject({
  role: z.enum(ROLES).default("member"),
  channels: ChannelNames.optional().describe("Channels to join; all that a guest will see, so at least one"),
  label: Label.optional().describe("Whom it is for, to tell invites apart"),
  email: Label.regex(/^[^\s@<>]+@[^\s@<>]+$/, "is not an address such as name@example.com")
    .meta({ format: "email" })
    .optional()
    .describe("Only a company account with this verified address can accept it"),
  expiresInHours: LifeInHours.default(24 * 7),
});
export type NewInvite = z.input<typeof NewInvite>;

/** An invite or sign-in link. The code is shown this once. */
export const IssuedCode = z.object({ id: z.string(), code: z.string(), url: z.string(), expiresAt: Timestamp });
export type IssuedCode = z.infer<typeof IssuedCode>;

export const Invite = z.object({
  id: z.string(),
  role: z.enum(ROLES),
  state: z.enum(["open", "used", "expired", "revoked"]),
  label: z.string().nullable(),
  email: z.string().nullable(),
  channels: z.array(z.string()),
  createdBy: z.string(),
  createdAt: Timestamp,
  expiresAt: Timestamp,
});
export type Invite = z.infer<typeof Invite>;

export const InviteCode = z.strictObject({ code: Storable.trim().max(250) });

export const InviteAcceptance = InviteCode.extend({
  handle: TypedName.optional().describe("Needed for an invite; a sign-in link already knows it"),
});
export type InviteAcceptance = z.infer<typeof InviteAcceptance>;

export const InvitePreview = z.object({
  workspace: z.object({ id: z.string(), name: z.string() }),
  role: z.enum(ROLES),
  handle: z.string().optional().describe("Set for a sign-in link: the person it signs in"),
  madeBy: z
    .string()
    .optional()
    .describe("The admin who made the link for them. Using it ends their other tokens and their private channels"),
  account: z.enum(["optional", "required"]).optional().describe("Set if a company account can accept the invite"),
  email: z.string().optional().describe("The address that this account must have"),
});
export type InvitePreview = z.infer<typeof InvitePreview>;

export const TokenRecord = z.object({
  id: z.string(),
  participant: Participant,
  label: z.string(),
  current: z.boolean().describe("Whether this request was made with it"),
  createdAt: Timestamp,
  lastUsedAt: Timestamp.nullable(),
  expiresAt: Timestamp.nullable(),
  postOnly: z.array(z.string()).nullable(),
});
export type TokenRecord = z.infer<typeof TokenRecord>;

export const NewToken = TokenScope.extend({ label: Label.optional() });

export const IssuedToken = z.object({ id: z.string(), token: z.string(), expiresAt: Timestamp.nullable() });
export type IssuedToken = z.infer<typeof IssuedToken>;
