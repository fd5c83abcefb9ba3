import type { ConstellationClient } from "../../client/client.js";
import { readCredentials } from "../../home/credentials.js";
import { ownServerUrl, readHomeFile, setting } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { CliError } from "../failures/errors.js";
import { connect, requireFreeToLeave, serverUrl } from "./session.js";

export function operatorClient(does: string): ConstellationClient {
  const { url, token } = operatorAccess(does);
  return connect(url, token);
}

/** The token in the home folder goes to the home's own server and to no other. `does` completes "Only the operator …". */
export function operatorAccess(does: string): { url: string; token: string } {
  const own = ownServerUrl();
  const url = setting("CONSTELLATION_URL") ?? own ?? serverUrl();
  const stored = own !== undefined && sameServer(own, url) ? readHomeFile("operator-token") : undefined;
  const token = setting("CONSTELLATION_OPERATOR_TOKEN") ?? stored;
  if (token) return { url, token };
  throw new CliError(
    "forbidden",
    `Only the operator of ${url} ${does}. Run this where the server runs, or set CONSTELLATION_OPERATOR_TOKEN.`,
  );
}

/** A new workspace would give a stopped agent a fresh start. Whoever passes the operator token in is no such agent. */
export async function requireFreeToStartAnew(url: string): Promise<void> {
  if (setting("CONSTELLATION_OPERATOR_TOKEN")) return;
  await requireFreeToLeave(readCredentials().signIns.filter((signIn) => sameServer(signIn.url, url)));
}
