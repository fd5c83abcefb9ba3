import * as oidc from "openid-client";
import { refusedSignIn } from "../../domain/accounts.js";
import { ConstellationError } from "../../domain/errors.js";

const ANOTHER_SIGN_IN = "so it belongs to another sign-in. Start again.";

/** By the name that the library quotes for the check that failed. */
const CHECKS: Record<string, string> = {
  state: `The provider's answer has the wrong state, ${ANOTHER_SIGN_IN}`,
  nonce: `The ID token has the wrong nonce, ${ANOTHER_SIGN_IN}`,
  iss: "The answer names another issuer than this server's OIDC_ISSUER.",
  aud: "The ID token is for another audience than this server's OIDC_CLIENT_ID.",
  exp: "The ID token has expired. Check the clocks of this server and of the provider.",
};

const WRONG_CLIENT = "The provider does not accept this server's OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.";

export function unreachable(url: string, error: unknown): ConstellationError {
  const { message, code } = chainOf(error).at(-1) as NodeJS.ErrnoException;
  return new ConstellationError(
    "provider_unavailable",
    `The company's sign-in provider at ${new URL(url).host} does not answer (${message || code}). Try again later.`,
  );
}

/** Names the cause of what the library threw. It quotes no token. */
export function explainFailure(error: unknown): ConstellationError {
  const chain = chainOf(error);
  const ours = chain.find((one) => one instanceof ConstellationError);
  if (ours) return ours;
  if (error instanceof oidc.WWWAuthenticateChallengeError) return refusedSignIn(WRONG_CLIENT);
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError) {
    if (error.error === "invalid_client") return refusedSignIn(WRONG_CLIENT);
    const said = [error.error, error.error_description].filter(Boolean).join(": ").slice(0, 300);
    return refusedSignIn(`The provider refused the sign-in (${said}).`);
  }
  const { attribute, body } = (chain.at(-1)?.cause ?? {}) as { attribute?: string; body?: { issuer?: string } };
  if (attribute === "issuer")
    return refusedSignIn(`The provider names its issuer as ${body?.issuer}. OIDC_ISSUER must be exactly that.`);
  const message = chain.at(-1)?.message ?? String(error);
  const check = Object.entries(CHECKS).find(([name]) => message.includes(`"${name}"`));
  return refusedSignIn(check?.[1] ?? `The provider's answer cannot be used: ${chain[1]?.message ?? message}.`);
}

function chainOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...chainOf(error.cause)] : [];
}
