import { ConstellationError } from "./errors.js";
import { hashSecret } from "./ids.js";

/** Whom the company's provider has just vouched for. The issuer and subject are the identity; an address can change hands. */
export interface Identity {
  issuer: string;
  subject: string;
  email?: string;
  emailVerified: boolean;
}

export const refusedSignIn = (cause: string): ConstellationError => new ConstellationError("sign_in_refused", cause);

/** `setting` is one that the server has only with a provider. */
export function requireProvider(setting: string | undefined): string {
  if (setting !== undefined) return setting;
  throw noProvider();
}

export function noProvider(): ConstellationError {
  return new ConstellationError(
    "no_provider",
    "This server has no company sign-in. Whoever runs it sets OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.",
  );
}

/** ASCII only: Unicode's case rules would let the Kelvin sign in someone else's address pass for a k. */
const folded = (email: string): string => email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** For an invite that is tied to an address. */
export function requireAddress(invited: string, { email, emailVerified }: Identity): void {
  const tied = `This invite is for ${invited}`;
  if (email === undefined) throw refusedSignIn(`${tied}, and the provider gave no address for your account.`);
  if (folded(email) !== folded(invited)) throw refusedSignIn(`${tied}, and you signed in as ${email}.`);
  if (!emailVerified) throw refusedSignIn(`${tied}, and the provider has not verified that this address is yours.`);
}

/**
 * What a person types into the page to confirm a machine's request. It shows that they can see that machine. Without the
 * server's `key`, whoever saw the request's address could work it out, and sign that machine in to an account of theirs.
 */
export function confirmationCode(key: string, request: string): string {
  // No vowels, so no words, and nothing that passes for a digit.
  const alphabet = "BCDFGHJKLMNPQRSTVWXZ";
  const bytes = Buffer.from(hashSecret(`confirm ${request} ${key}`), "base64url").subarray(0, 8);
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length])
    .join("")
    .replace(/^.{4}/, "$&-");
}

export function confirms(typed: string, expected: string): boolean {
  const letters = (code: string): string =>
    code
      .normalize("NFKC")
      .toUpperCase()
      .replace(/[^A-Z0-9]/g, "");
  return letters(typed) === letters(expected);
}
