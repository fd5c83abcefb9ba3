import type { IssuedCode } from "../../domain/schemas/access.js";
import { normalizeServerUrl } from "../../home/server-url.js";
import { UsageError } from "../failures/errors.js";
import { shellWord, until } from "../output/format.js";
import { advise, printResult } from "../output/print.js";

/**
 * Splits `<server>/join#<code>`, also when a chat program put quotes, brackets or a full stop around it. The server's
 * address alone, or that of a place on its page, has no code.
 */
export function parseJoinLink(typed: string): { url: string; code?: string } {
  const [, server, code] = /(https?:\/\/[^\s#?]+)\/join\/?(?:#|%23)([\w-]+)/i.exec(typed) ?? [];
  if (server && code && URL.canParse(server)) return { url: normalizeServerUrl(server), code };
  const [, address] = /^\W*(https?:\/\/[^\s#?<>"']+?)(?:\/w\/\S*|\/sign-in\S*)?[\s>"').]*$/i.exec(typed) ?? [];
  if (address && URL.canParse(address) && !/\/join\b/i.test(new URL(address).pathname))
    return { url: normalizeServerUrl(address) };
  throw new UsageError(
    "That is not a whole invite or sign-in link. One looks like https://SERVER/join#CODE, and comes from " +
      "`constellation invite` or `constellation link`. For company sign-in, give https://SERVER alone.",
  );
}

/** The link alone is the result, so that a script can take it. */
export async function printJoinLink(options: { json?: boolean }, issued: IssuedCode, lead: string): Promise<void> {
  await printResult(options, issued, issued.url);
  advise(options, `It works once and ends ${until(issued.expiresAt)}. ${lead}:`);
  advise(options, `  constellation login ${shellWord(issued.url)}`);
  if (/^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])[:/]/.test(issued.url)) {
    advise(
      options,
      "That address works on the server's machine or through a tunnel. For others, set CONSTELLATION_PUBLIC_URL.",
    );
  }
}
