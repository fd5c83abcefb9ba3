import { createHmac, randomBytes } from "node:crypto";
import * as oidc from "openid-client";
import { fetch } from "undici";
import { type Identity, refusedSignIn } from "../../domain/accounts.js";
import type { ProviderReturn, ProviderVisit } from "../../domain/schemas/accounts.js";
import { Label } from "../../domain/schemas/common.js";
import { proxyFor } from "../../network/proxy.js";
import { agentFor } from "../../network/proxy-agent.js";
import { explainFailure, unreachable } from "./provider-failures.js";

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
}

const PATIENCE_SECONDS = 10;

/** Where the provider sends a browser back to. */
export const returnUrl = (origin: string): string => `${origin}/sign-in`;

/**
 * The company's OpenID Connect provider. It is asked only while someone signs in, so the server starts and runs without
 * it. Nothing is kept between the two halves of a sign-in, so any process can take the second.
 */
export class Provider {
  private discovering?: Promise<oidc.Configuration>;

  constructor(private readonly settings: ProviderSettings) {}

  async visit(origin: string, chooseAccount = false): Promise<ProviderVisit> {
    const secret = randomBytes(32).toString("base64url");
    const { state, nonce, verifier } = this.derive(secret);
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: returnUrl(origin),
      scope: "openid email",
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(chooseAccount && { prompt: "login" }),
    });
    return { url: url.href, secret };
  }

  async identify(origin: string, { secret, answer }: ProviderReturn): Promise<Identity> {
    const { state, nonce, verifier } = this.derive(secret);
    const config = await this.discover();
    const url = Object.assign(new URL(returnUrl(origin)), { search: answer });
    try {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await oidc.authorizationCodeGrant(config, url, checks);
      const claims = tokens.claims();
      if (!claims) throw refusedSignIn("The provider gave no ID token.");
      // The library lets Microsoft's shared address stand for any company's.
      if (new URL(claims.iss).href !== this.settings.issuer)
        throw refusedSignIn(`The ID token's issuer is ${claims.iss}, which is not this server's OIDC_ISSUER.`);
      const isWhole = "email_verified" in claims || !config.serverMetadata().userinfo_endpoint;
      const { email, email_verified: verified } = isWhole
        ? claims
        : { email: claims.email, ...(await oidc.fetchUserInfo(config, tokens.access_token, claims.sub)) };
      return {
        issuer: this.settings.issuer,
        subject: claims.sub,
        email: Label.safeParse(email).data,
        // Amazon Cognito sends text.
        emailVerified: verified === true || verified === "true",
      };
    } catch (error) {
      throw explainFailure(error);
    }
  }

  /** Throws unless the provider answers and takes the client's id and secret, which it checks before a code. */
  async check(origin: string): Promise<void> {
    const { verifier } = this.derive("check");
    const madeUp = { code: "made-up", redirect_uri: returnUrl(origin), code_verifier: verifier };
    await oidc.genericGrantRequest(await this.discover(), "authorization_code", madeUp).catch((error) => {
      if (!(error instanceof oidc.ResponseBodyError && error.error === "invalid_grant")) throw explainFailure(error);
    });
  }

  /** The secret never goes into an address, so whoever sees the addresses of a sign-in cannot finish it. */
  private derive(secret: string): Record<"state" | "nonce" | "verifier", string> {
    const of = (use: string): string => createHmac("sha256", secret).update(use).digest("base64url");
    return { state: of("state"), nonce: of("nonce"), verifier: of("verifier") };
  }

  /** Anew each time, so that nobody is sent to a provider that is down. Those who ask at once share one request. */
  private discover(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    this.discovering ??= oidc
      .discovery(new URL(issuer), clientId, undefined, authenticateWith(clientSecret), {
        timeout: PATIENCE_SECONDS,
        [oidc.customFetch]: fetchThroughProxy,
        // The settings allow plain HTTP on this machine alone.
        execute: [oidc.enableNonRepudiationChecks, ...(issuer.startsWith("http:") ? [oidc.allowInsecureRequests] : [])],
      })
      .catch((error) => Promise.reject(explainFailure(error)))
      .finally(() => {
        this.discovering = undefined;
      });
    return this.discovering;
  }
}

/** In the body where the provider offers that: providers disagree on how a secret is escaped in the header. */
function authenticateWith(secret: string): oidc.ClientAuth {
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

const fetchThroughProxy: oidc.CustomFetch = async (url, options) => {
  try {
    const proxy = proxyFor(url);
    const init = { ...options, dispatcher: proxy ? agentFor(proxy) : undefined } as Parameters<typeof fetch>[1];
    const response = await fetch(url, init);
    const body = await response.text();
    if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
    return new Response(body || null, { status: response.status, headers: [...response.headers] });
  } catch (error) {
    throw unreachable(url, error);
  }
};
