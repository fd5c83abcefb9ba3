import { createHash, randomBytes } from "node:crypto";

// Crockford's base 32: no letters that pass for digits.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 60 random bits, short enough to type. */
export function newId(): string {
  return Array.from(randomBytes(12), (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

// The prefixes let redaction recognise our own credentials.
export const newToken = (): string => `cst_${randomBytes(32).toString("base64url")}`;
export const newOperatorToken = (): string => `cso_${randomBytes(32).toString("base64url")}`;
export const newInviteCode = (): string => `csi_${randomBytes(24).toString("base64url")}`;
export const newWebhookSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

/** Short enough to type on a phone, since it lasts only minutes. */
export const newSlackCode = (): string => `slack-${newId()}`;
export const findSlackCode = (text: string): string | undefined => /slack-[0-9a-z]{12}/.exec(text.toLowerCase())?.[0];

/** A fast hash is enough, since the secrets are random and long. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}
