import { userInfo } from "node:os";
import { isUnauthenticated } from "../../client/requester.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { type Identity, readCredentials } from "../../home/credentials.js";
import { setting } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { UsageError } from "../failures/errors.js";
import type { CommonOptions } from "../input/options.js";
import { shellWord } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { firstJoined } from "../session/channels.js";
import { hint } from "../session/hints.js";
import { connect, hasExplicitToken } from "../session/session.js";
import { type Authority, completeSignIn } from "./sign-in.js";

/** The person this home already is on that server, so that they stay one person across its workspaces. */
export async function knownPerson(url: string): Promise<Identity | undefined> {
  for (const { url: storedUrl, person } of readCredentials().signIns) {
    if (!sameServer(storedUrl, url)) continue;
    try {
      return { ...person, name: (await connect(storedUrl, person.token).me()).name };
    } catch (error) {
      if (!isUnauthenticated(error)) throw error;
    }
  }
  return undefined;
}

export async function defaultHandle(): Promise<string> {
  const { slug } = await import("../../domain/names.js");
  const handle = slug(userName());
  if (handle) return handle;
  throw new UsageError("Your user name makes no handle. Choose one with --handle NAME.");
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return "";
  }
}

/** Stores a new sign-in and says who this machine now is. */
export async function enter(url: string, signIn: SignIn, options: CommonOptions, authority?: Authority): Promise<void> {
  const unfinished = "You are signed in; finish with: constellation agent add --machine";
  const { person, agent } = await completeSignIn(url, signIn, authority).catch(
    hint({ unavailable: unfinished, internal: unfinished }),
  );
  await printResult(
    options,
    { url, workspace: signIn.workspace, person, agent },
    `Signed in to "${safeLine(signIn.workspace.name)}" as ${person.name} (${person.role}).\n` +
      `This machine's agent is ${agent.display}, mentioned as @${agent.name}.`,
  );
  const overridden = hasExplicitToken() || !sameServer(setting("CONSTELLATION_URL") ?? url, url);
  advise(
    options,
    overridden ? "Unset CONSTELLATION_URL and CONSTELLATION_TOKEN to use this sign-in." : await nextStep(url, signIn),
  );
}

async function nextStep(url: string, { participant, token }: SignIn): Promise<string> {
  const channel = participant.role === "guest" ? await firstJoined(connect(url, token)) : "general";
  return channel
    ? `Next: constellation send ${shellWord(channel)} Hello`
    : `You are in no channel yet. Ask a member to run: constellation channel add CHANNEL ${participant.name}`;
}
