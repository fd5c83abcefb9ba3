import { type LookupAddress, lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Webhook as Signer } from "standardwebhooks";
import { Agent, request } from "undici";
import { ConstellationError } from "../../domain/errors.js";
import { pauseAskedFor, WEBHOOK_TIMEOUT_MS } from "../../domain/ladder.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import {
  type AddressRange,
  type CallResult,
  mayReach,
  TIMED_OUT,
  type WebhookCaller,
  type WebhookTarget,
  type Whereabouts,
} from "../../domain/webhooks.js";
import { payloadFor } from "./formats.js";

const ANSWER_BYTES_READ = 64 * 1024;

export class HttpWebhookCaller implements WebhookCaller {
  private readonly dispatcher: Agent;

  constructor(
    private readonly allowed: readonly AddressRange[],
    private readonly timeoutMs = WEBHOOK_TIMEOUT_MS,
    private readonly publicUrl?: string,
  ) {
    this.dispatcher = new Agent({ connect: { lookup: this.guardedLookup, timeout: timeoutMs } });
  }

  async check(url: string): Promise<void> {
    const host = this.hostOf(url);
    // A name that does not resolve yet is let through: every connection checks again.
    const refusal = await new Promise((resolve) => this.guardedLookup(host, { all: true }, resolve));
    if (refusal instanceof ConstellationError) throw refusal;
  }

  async call(
    { url, format, secret }: WebhookTarget,
    webhookId: string,
    entry: Entry,
    about: Whereabouts,
    stop?: AbortSignal,
  ): Promise<CallResult> {
    const timeout = AbortSignal.timeout(this.timeoutMs);
    const signal = stop ? AbortSignal.any([timeout, stop]) : timeout;
    try {
      this.hostOf(url);
      const { headers, body } = payloadFor(format, entry, { ...about, origin: this.publicUrl ?? about.origin });
      const now = new Date();
      const response = await request(url, {
        method: "POST",
        dispatcher: this.dispatcher,
        signal,
        body,
        headers: {
          ...headers,
          ...basicAuthorization(new URL(url)),
          "user-agent": "Constellation",
          "webhook-id": webhookId,
          "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
          "webhook-signature": new Signer(secret).sign(webhookId, now, body),
        },
      });
      response.body.dump({ limit: ANSWER_BYTES_READ, signal }).catch(() => {});
      const status = response.statusCode;
      const pauseMs = pauseAskedFor(status, [response.headers["retry-after"]].flat()[0], Date.now());
      return { ok: status >= 200 && status < 300, status, outcome: `HTTP ${status}`, pauseMs };
    } catch (error) {
      return { ok: false, outcome: timeout.aborted ? TIMED_OUT : describeFailure(error) };
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  /** An IP address never goes through the resolver, so it is checked here. */
  private hostOf(url: string): string {
    if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) {
      throw new ConstellationError(
        "invalid_request",
        "A webhook's URL must be whole, and start with https:// or http://.",
      );
    }
    const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
    if (isIP(host) && !mayReach(host, this.allowed)) throw denied();
    return host;
  }

  /** The check is in the resolver that the connection uses, so a name cannot change its address in between. */
  private readonly guardedLookup: LookupFunction = (host, options, done) => {
    lookup(host, { ...options, all: true }, (error, addresses: LookupAddress[]) => {
      if (error) return done(error, []);
      const reachable = addresses.filter(({ address }) => mayReach(address, this.allowed));
      const [first] = reachable;
      if (!first) return done(denied(), []);
      return options.all ? done(null, reachable) : done(null, first.address, first.family);
    });
  };
}

function denied(): ConstellationError {
  return new ConstellationError(
    "webhook_url_denied",
    "This webhook's address is not public. To allow it, the server's operator lists its range in " +
      "CONSTELLATION_WEBHOOK_ALLOW, for example 10.0.0.0/8.",
  );
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}` };
}

/** Error messages can quote the URL, so only the code is kept. */
function describeFailure(error: unknown): string {
  if (error instanceof ConstellationError) return "address not public and not in CONSTELLATION_WEBHOOK_ALLOW";
  return error instanceof Error && "code" in error ? `no answer (${error.code})` : "no answer";
}
