import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isUnavailable } from "../../client/requester.js";
import { hasSignIn } from "../../home/credentials.js";
import { homeFolder, ownServerUrl, setting } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { isOwnSlackApp } from "../../home/slack-app.js";
import { CliError } from "../failures/errors.js";
import { note } from "../output/print.js";
import { chooseSignIn, connect, hasExplicitToken, type Selection, serverUrl } from "../session/session.js";
import { startInBackground } from "./background.js";

const POLL_MS = 100;
/** For another process that is starting the same server. */
const PATIENCE_MS = 60_000;

/** Starts this home's server, if that is the one to use and it is not running. It outlives this process. */
export async function startOwnServer(selection: Selection, signal: AbortSignal): Promise<void> {
  const own = ownServerUrl();
  if (!isMeant(own, selection) || (await answers(own))) return;

  const log = join(homeFolder(), "server.log");
  const server = startInBackground(["up", "--json"], { folder: homeFolder(), env: serverEnvironment(own), log });
  note(`Starting this machine's Constellation server. It runs until you stop it with: kill ${server.pid}`);
  if (hasOtherSlackApp())
    note('It leaves the Slack app of SLACK_APP_TOKEN alone until you have run "constellation up" with that.');
  for (let deadline = Number.POSITIVE_INFINITY; ; ) {
    await sleep(POLL_MS, undefined, { signal });
    const said = server.output();
    if (!server.hasEnded()) {
      if (!/^\{"url":/m.test(said)) continue;
      return note(`It is at ${ownServerUrl()}, and its log is ${log}.`);
    }
    deadline = Math.min(deadline, Date.now() + PATIENCE_MS);
    if (!said.includes("already running") || Date.now() > deadline)
      throw new CliError("no_server", `The server did not start. ${server.failure()}`);
    if (hasSignIn() && (await answers(ownServerUrl()))) return;
  }
}

function isMeant(own: string | undefined, selection: Selection): boolean {
  const isChosen = setting("CONSTELLATION_URL") !== undefined || hasExplicitToken();
  if (own === undefined) return !isChosen && !hasSignIn();
  return sameServer(own, isChosen || !hasSignIn() ? serverUrl() : chooseSignIn(selection).url);
}

/** A refusal is an answer too. */
async function answers(url: string | undefined): Promise<boolean> {
  if (url === undefined) return false;
  return connect(url)
    .with({ retries: 0, timeoutMs: 10_000 })
    .me()
    .then(
      () => true,
      (error) => !isUnavailable(error),
    );
}

/**
 * The server comes back at its address. In a project's folder, DATABASE_URL and TEMPORAL_ADDRESS are likely to be the
 * project's, so they count only for a home whose server has run without a Postgres or Temporal of its own. So are the
 * OIDC_ variables, unless the server is set up for a team.
 */
function serverEnvironment(own: string | undefined): NodeJS.ProcessEnv {
  const { CONSTELLATION_URL, CONSTELLATION_TOKEN, DATABASE_URL, TEMPORAL_ADDRESS, ...env } = process.env;
  const isShared = setting("CONSTELLATION_PUBLIC_URL") !== undefined;
  const isOutside = (name: string): boolean => own !== undefined && !existsSync(join(homeFolder(), name));
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => isShared || !name.startsWith("OIDC_"))),
    CONSTELLATION_HOME: homeFolder(),
    CONSTELLATION_PORT: setting("CONSTELLATION_PORT") ?? (own && new URL(own).port),
    ...(isOutside("postgres") && { DATABASE_URL }),
    ...(isOutside("temporal") && { TEMPORAL_ADDRESS }),
    ...(hasOtherSlackApp() && { SLACK_APP_TOKEN: "", SLACK_BOT_TOKEN: "" }),
  };
}

/** It may be the project's, whose events the bridge would take and whose users it would answer. */
function hasOtherSlackApp(): boolean {
  const appToken = setting("SLACK_APP_TOKEN");
  return appToken !== undefined && !isOwnSlackApp(appToken);
}
