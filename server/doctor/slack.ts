import { BOT_SCOPES } from "../../domain/slack/app.js";
import { readSlackSettings } from "../config.js";
import { type Finding, fail, failed, ok, PATIENCE_MS, warn } from "./finding.js";

const SETUP = 'See "constellation slack setup".';

/** Asks Slack about each token. It opens no connection, which would take events from the server. */
export async function checkSlack(): Promise<Finding[]> {
  const settings = readSlackSettings();
  if (!settings) return [];
  if ("missing" in settings) return [warn("Slack", `The bridge is off, since ${settings.missing} is not set.`, SETUP)];
  const { webClient } = await import("../../bridges/slack/clients.js");
  const clientFor = (token: string): ReturnType<typeof webClient> =>
    webClient(token, settings.apiUrl, AbortSignal.timeout(PATIENCE_MS));
  const groups = await Promise.all([
    clientFor(settings.botToken)
      .auth.test()
      .then(({ user, team, response_metadata: { scopes = [] } = {} }) => {
        const lacking = BOT_SCOPES.filter((scope) => !scopes.includes(scope));
        if (lacking.length === 0) return [ok("Slack bot", `${user} in ${team}`)];
        return [
          fail(
            "Slack bot",
            `It lacks ${lacking.join(" and ")}.`,
            `Add the scopes, and install the app again. ${SETUP}`,
          ),
        ];
      })
      .catch(failed("Slack bot", `Check SLACK_BOT_TOKEN, and that this machine reaches ${settings.apiUrl}.`)),
    clientFor(settings.appToken)
      .apps.connections.open()
      .then(() => [ok("Slack events", "Socket Mode can connect")])
      .catch(failed("Slack events", `Check that SLACK_APP_TOKEN has the scope connections:write. ${SETUP}`)),
  ]);
  return groups.flat();
}
