import { z } from "zod";
import { InviteAcceptance } from "./access.js";
import { Storable, Timestamp } from "./common.js";

/** A person's account at the company's provider. */
export const Account = z.object({
  participantId: z.string(),
  issuer: z.string(),
  subject: z.string(),
  email: z.string().nullable().describe("Its verified address at the last sign-in. It identifies nobody."),
  linkedAt: Timestamp,
});
export type Account = z.infer<typeof Account>;

export const OwnSignIn = z.object({
  issuer: z.string().nullable().describe("Null if the server has no company sign-in"),
  required: z.boolean(),
  account: Account.nullable(),
  endsAt: Timestamp.nullable().describe("When this token stops working"),
});
export type OwnSignIn = z.infer<typeof OwnSignIn>;

export const LoginRequest = z.object({
  code: z.string().describe("Keep it secret. Once the person has confirmed, it is the code of a sign-in link."),
  request: z.string().describe("Names the request to the page"),
  url: z.string().describe("For the person to open"),
  confirmation: z.string().describe("For the person to type there"),
});
export type LoginRequest = z.infer<typeof LoginRequest>;

export const LoginConfirmation = z.strictObject({
  request: Storable.trim().max(250),
  confirmation: Storable.max(250),
});
export type LoginConfirmation = z.infer<typeof LoginConfirmation>;

/** The page keeps `secret` while the browser is at the provider. */
export const ProviderVisit = z.object({ url: z.string(), secret: z.string() });
export type ProviderVisit = z.infer<typeof ProviderVisit>;

/** `answer` is the query string with which the provider sent the browser back. With no invite or link, it signs in. */
export const ProviderReturn = z.strictObject({
  secret: Storable.min(32).max(250),
  answer: Storable.max(16_000),
  invite: InviteAcceptance.optional(),
  link: z.literal(true).optional(),
});
export type ProviderReturn = z.infer<typeof ProviderReturn>;
