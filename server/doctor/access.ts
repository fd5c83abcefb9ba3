import { text } from "node:stream/consumers";
import { ago, shellWord, until } from "../../cli/output/format.js";
import { chooseSignIn, connect, hasExplicitToken, type Selection, serverUrl } from "../../cli/session/session.js";
import type { ConstellationClient } from "../../client/client.js";
import { nodeTransport } from "../../client/node-transport.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { readCredentials } from "../../home/credentials.js";
import { ownServerUrl, setting } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { type Finding, fail, ok, PATIENCE_MS, warn } from "./finding.js";

const BY_A_PERSON = "For a person, at a terminal";
const ADD_MACHINE_AGENT = `${BY_A_PERSON}: constellation agent add --machine`;

interface Holder {
  name: string;
  token: string | undefined;
  /** How to get a token that works. */
  fix: string;
}

/** The API that commands here talk to, and each token that they would use. `serverHere` is a server's own address. */
export async function checkAccess(selection: Selection, serverHere: string | undefined): Promise<Finding[]> {
  const chosenUrl = setting("CONSTELLATION_URL");
  if (hasExplicitToken()) {
    const holder = { name: "CONSTELLATION_TOKEN", token: setting("CONSTELLATION_TOKEN") };
    return checkServer(serverUrl(), [{ ...holder, fix: "Set it to a token that works, or unset it." }]);
  }
  if (readCredentials().signIns.some(({ url }) => sameServer(url, chosenUrl ?? url))) {
    const { url, person, agents } = chooseSignIn(selection);
    const findings = await checkServer(url, [
      { ...person, fix: wayBackIn(url) },
      ...agents.map((agent) => ({
        ...agent,
        fix: agent.folder ? `${BY_A_PERSON} in ${agent.folder}: constellation agent add` : ADD_MACHINE_AGENT,
      })),
    ]);
    if (!agents.some(({ folder }) => !folder))
      findings.push(warn("Sign-in", "This machine has no agent.", ADD_MACHINE_AGENT));
    return serverHere && !sameServer(serverHere, url) ? [await checkApi(serverHere), ...findings] : findings;
  }

  const url = chosenUrl ?? serverHere;
  const detail = "This machine is not signed in.";
  const join = "Join with `constellation login INVITE_URL`, or start a server with `constellation up`.";
  // A server works without anyone signed in beside it.
  return [
    ...(url ? [await checkApi(url)] : []),
    serverHere ? warn("Sign-in", detail, "constellation recover") : fail("Sign-in", detail, join),
  ];
}

async function checkServer(url: string, holders: Holder[]): Promise<Finding[]> {
  const api = await checkApi(url);
  if (api.status === "fail") return [api];
  return [api, ...(await Promise.all(holders.map((holder) => checkHolder(url, holder)))).flat()];
}

async function checkApi(url: string): Promise<Finding> {
  const shown = URL.canParse(url) ? new URL(url).origin : "CONSTELLATION_URL";
  const start = isOwn(url) ? "constellation up" : "Check the address, the network or tunnel, and that the server runs.";
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const health = `${url.replace(/\/+$/, "")}/healthz`;
    const { status, body } = await nodeTransport({ method: "GET", url: health, headers: {}, signal });
    const answer = await text(body);
    if (status === 200 && answer === '{"status":"ok"}') return ok("API", shown);
    return answer.includes('"code":"unavailable"')
      ? fail("API", `${shown} is starting, or cannot reach its database.`, "Run `constellation doctor` on the server.")
      : fail("API", `Something else answers at ${shown}, with HTTP ${status}.`, start);
  } catch (error) {
    const { name, code, message } = error as NodeJS.ErrnoException;
    return fail("API", `${shown} does not answer (${name === "AbortError" ? "timed out" : (code ?? message)}).`, start);
  }
}

async function checkHolder(url: string, { name, token, fix }: Holder): Promise<Finding[]> {
  try {
    const client = connect(url, token).with({ timeoutMs: PATIENCE_MS, retries: 0 });
    const [me, workspace] = await Promise.all([client.me(), client.workspace()]);
    const signIn = me.paused
      ? warn(
          "Sign-in",
          `${me.display} is paused and cannot send.`,
          `${BY_A_PERSON}: constellation agent resume ${shellWord(me.name)}`,
        )
      : ok("Sign-in", `${me.display} (${me.role ?? "agent"}) in "${workspace.name}"`);
    const limited = me.kind === "person" && workspace.companySignInHours ? [await checkSignInEnd(client)] : [];
    return [signIn, ...limited, ...(await checkWebhook(client, me))];
  } catch (error) {
    if (!(error instanceof ConstellationError) || error.code !== "unauthenticated") throw error;
    if (error.facts.signInEnded)
      return [fail("Sign-in", `The sign-in of ${name} has reached the end of its time.`, "constellation login")];
    return [fail("Sign-in", `The server refuses the token of ${name}.`, fix)];
  }
}

async function checkSignInEnd(client: ConstellationClient): Promise<Finding> {
  const { account, endsAt } = await client.ownSignIn();
  const detail = `It is required, and yours ends ${endsAt ? until(endsAt) : "never"}`;
  if (account) return ok("Company sign-in", detail);
  return warn("Company sign-in", `${detail}, with no account linked.`, "Link one on the page, under Members.");
}

/** Goes by the server's record: a test call would ring someone's phone. The URL's path is often a credential. */
async function checkWebhook(client: ConstellationClient, { kind, name, display }: Participant): Promise<Finding[]> {
  const webhook = await client.webhook().catch((error) => {
    if (!(error instanceof ConstellationError) || error.code !== "not_found") throw error;
  });
  if (!webhook) return [];
  const which = `${display} at ${new URL(webhook.url).host}`;
  const as = kind === "person" ? "--as-person" : `--agent ${shellWord(name)}`;
  const { disabledAt, failingSince } = webhook;
  if (disabledAt)
    return [fail("Webhook", `${which} was switched off ${ago(disabledAt)}.`, `constellation webhook set URL ${as}`)];
  if (failingSince)
    return [warn("Webhook", `${which} began to fail ${ago(failingSince)}.`, `constellation webhook test ${as}`)];
  return [ok("Webhook", `${which}, not failing`)];
}

function wayBackIn(url: string): string {
  return isOwn(url)
    ? "constellation recover"
    : "Get a link from an admin's `constellation link NAME`, or `constellation recover` on the server, and log in with it.";
}

function isOwn(url: string): boolean {
  return sameServer(ownServerUrl() ?? "", url);
}
