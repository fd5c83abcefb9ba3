import ipaddr from "ipaddr.js";
import { z } from "zod";
import type { WebhookFormat, WebhookResult } from "./schemas/delivery.js";
import type { Entry } from "./schemas/inbox.js";

export interface WebhookTarget {
  url: string;
  format: WebhookFormat;
  secret: string;
}

/** What the formats for phones say beyond the entry. */
export const Whereabouts = z.object({
  workspaceId: z.string(),
  /** The server's address as whoever set the webhook knew it. */
  origin: z.string().nullable(),
  task: z.object({ id: z.string(), title: z.string(), jobId: z.string().nullable() }).nullable(),
});
export type Whereabouts = z.infer<typeof Whereabouts>;

export const TIMED_OUT = "timed out";

export interface CallResult extends WebhookResult {
  /** The receiver asked not to be called for this long. */
  pauseMs?: number;
}

export interface WebhookCaller {
  /** Throws `webhook_url_denied` for an address that webhooks may not reach. */
  check(url: string): Promise<void>;
  /** Makes one attempt, and never throws. The result holds nothing of the URL or of the answer's body. */
  call(
    target: WebhookTarget,
    webhookId: string,
    entry: Entry,
    about: Whereabouts,
    stop?: AbortSignal,
  ): Promise<CallResult>;
}

export type AddressRange = ReturnType<typeof ipaddr.parseCIDR>;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Parses a comma-separated list of CIDR ranges; a bare address stands for itself. */
export function parseAddressRanges(list: string): AddressRange[] {
  return (list.match(/[^\s,]+/g) ?? []).map((range) => {
    const cidr = range.includes("/") ? range : `${range}/${range.includes(":") ? 128 : 32}`;
    if (!ipaddr.isValidCIDR(cidr)) throw new RangeError(`"${range}" is not a CIDR range such as 10.0.0.0/8`);
    return ipaddr.parseCIDR(cidr);
  });
}

/** Whether a webhook may connect to this IP address: it is public, or the operator listed it. */
export function mayReach(ip: string, allowed: readonly AddressRange[]): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const address = ipaddr.process(ip);
  const within = (range: AddressRange): boolean => range[0].kind() === address.kind() && address.match(range);
  const isPublic = address.range() === "unicast" && (address.kind() === "ipv4" || within(GLOBAL_IPV6));
  return isPublic || allowed.some(within);
}
