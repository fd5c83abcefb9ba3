import { setTimeout as sleep } from "node:timers/promises";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { InviteAcceptance } from "../../domain/schemas/access.js";
import { CliError, EXIT } from "../failures/errors.js";
import { note } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { hint } from "../session/hints.js";
import { openBrowser } from "./browser.js";

const WAIT_MINUTES = 10;
const POLL_MS = 1000;

/** Has the person sign in, or accept `invite`, in a browser on any machine. Gives the code of a sign-in link for this one. */
export async function confirmInBrowser(
  client: ConstellationClient,
  { browser }: { browser: boolean },
  invite?: InviteAcceptance,
): Promise<string> {
  const { code, request, confirmation, ...asked } = await client
    .requestLogin()
    .catch(hint({ no_provider: "Log in with a whole invite or sign-in link, such as https://SERVER/join#CODE." }));
  const url = new URL(asked.url);
  // The server's word goes to a program that would open a file too.
  if (!/^https?:$/.test(url.protocol)) throw new CliError("internal", "The server gave no web address to sign in at.");
  if (invite) {
    url.pathname = "/join";
    url.hash = `${invite.code}&${new URLSearchParams({ machine: request, handle: invite.handle ?? "" })}`;
  }
  note(`Sign in with your company account at\n  ${url}\nand type this code there: ${safeLine(confirmation)}`);
  if (browser) await openBrowser(url.href);

  for (const deadline = Date.now() + WAIT_MINUTES * 60_000; Date.now() < deadline; await sleep(POLL_MS)) {
    if (await client.previewInvite(code).then(Boolean, notYet)) return code;
  }
  throw new CliError(
    "not_confirmed",
    `Nobody confirmed within ${WAIT_MINUTES} minutes. Run this again.`,
    EXIT.waitRanOut,
  );
}

function notYet(error: unknown): false {
  if (error instanceof ConstellationError && ["invite_invalid", "unavailable"].includes(error.code)) return false;
  throw error;
}
