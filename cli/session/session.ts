import { ConstellationClient } from "../../client/client.js";
import { nodeTransport } from "../../client/node-transport.js";
import { isUnauthenticated } from "../../client/requester.js";
import { readCredentials, type StoredAgent, type StoredSignIn } from "../../home/credentials.js";
import { ownServerUrl, setting } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { CliError, UsageError } from "../failures/errors.js";
import { isWithin } from "./checkout.js";
import { requireNoStoppedAgent } from "./stopped-agents.js";
import { ASK_YOUR_OWNER, isInteractive, personRequired } from "./terminal.js";
import { agentForNewWorktree } from "./worktree-agent.js";

/** The options that choose who acts, and where. Every command has them among its own. */
export interface Selection {
  workspace?: string;
  agent?: string;
  asPerson?: boolean;
}

const DEFAULT_URL = "http://127.0.0.1:7420";

export function connect(url: string, token?: string): ConstellationClient {
  return new ConstellationClient({ url, token, transport: nodeTransport });
}

/** The chosen agent, or with `--as-person` the person. */
export function actingClient(selection: Selection): Promise<ConstellationClient> {
  return chosenClient(selection, guardedPersonClient);
}

/** The same, for reading and acknowledging. A pause does not stop those; the removal of the agent that works here does. */
export function readingClient(selection: Selection): Promise<ConstellationClient> {
  return chosenClient(selection, async (signIn) => {
    const client = storedPersonClient(signIn);
    const here = findAgent(signIn);
    await requireNoStoppedAgent(signIn, client, ({ id, state }) => state === "was removed" && id === (here?.id ?? id));
    return client;
  });
}

/** The same, for a message or a bundle. A person's message resets the loop cap. */
export function postingClient(selection: Selection): Promise<ConstellationClient> {
  if (selection.asPerson) requirePersonPresent("Posting as a person");
  return actingClient(selection);
}

/** The person, for what only they decide. */
export function decidingClient(selection: Selection, action: string): Promise<ConstellationClient> {
  requirePersonPresent(action);
  if (selection.agent !== undefined) throw new UsageError(`${action} is for a person. Leave out --agent.`);
  return actingClient({ ...selection, asPerson: !hasExplicitToken() });
}

/** At a terminal the person, unless an agent is named or a token given. */
export function whoeverTypes(selection: Selection): Selection {
  const isPerson = isInteractive() && !hasExplicitToken() && selection.agent === undefined;
  return isPerson ? { ...selection, asPerson: true } : selection;
}

/** The person, also away from a terminal as when cron mails the digest, unless an agent is named or a token given. */
export function personsView(selection: Selection): Selection {
  return { ...selection, asPerson: selection.asPerson ?? (!selection.agent && !hasExplicitToken()) };
}

/** For lists of who is who: the agent, or the person where it was removed or has lost its token. */
export async function listingClient(selection: Selection): Promise<ConstellationClient> {
  if (hasExplicitToken() || selection.agent !== undefined) return actingClient(selection);
  const signIn = chooseSignIn(selection);
  const agent = selection.asPerson ? undefined : await agentHere(signIn);
  const client = agent && connect(signIn.url, agent.token);
  return client && (await opensWorkspace(client)) ? client : storedPersonClient(signIn);
}

/** For administration: the person. Away from a terminal, only while no agent of this machine is stopped. */
export async function personClient({ workspace, agent }: Selection): Promise<ConstellationClient> {
  return (await explicitClient({ workspace })) ?? guardedPersonClient(chooseSignIn({ workspace }), agent);
}

/** The person, for what gives a stopped agent nothing: looking at the records, and stopping more agents. */
export async function overseeingClient({ workspace, agent }: Selection): Promise<ConstellationClient> {
  return (await explicitClient({ workspace })) ?? storedPersonClient(chooseSignIn({ workspace }), agent);
}

async function guardedPersonClient(signIn: StoredSignIn, agentName?: string): Promise<ConstellationClient> {
  const client = storedPersonClient(signIn, agentName);
  await requireNoStoppedAgent(signIn, client);
  return client;
}

/** Away from a terminal it is probably the agent that types, so the audit trail names it too. */
export function storedPersonClient(signIn: StoredSignIn, agentName?: string): ConstellationClient {
  const client = connect(signIn.url, signIn.person.token);
  const agent = findAgent(signIn, agentName) ?? findAgent(signIn);
  return agent && !isInteractive() ? client.with({ headers: { "constellation-agent": agent.id } }) : client;
}

/** Keeps a stopped agent from leaving these sign-ins behind for a new one. Those whose token has ended do not count. */
export async function requireFreeToLeave(signIns: StoredSignIn[]): Promise<void> {
  for (const signIn of signIns) {
    await requireNoStoppedAgent(signIn, storedPersonClient(signIn).with({ retries: 0, timeoutMs: 10_000 })).catch(
      (error) => {
        if (!isUnauthenticated(error)) throw error;
      },
    );
  }
}

/** With an explicit token, the server sees for itself whether it is a person's. */
export function isPersonPresent(): boolean {
  return isInteractive() || hasExplicitToken();
}

/** Guards whatever could lift the loop cap, so that a helpful agent does not do it for itself. */
export function requirePersonPresent(action: string, risk = "could lift the loop cap"): void {
  if (isPersonPresent()) return;
  throw personRequired(
    `${action} ${risk}, so a person has to do it, at an interactive terminal or with their own CONSTELLATION_TOKEN.`,
  );
}

export function hasExplicitToken(): boolean {
  return setting("CONSTELLATION_TOKEN") !== undefined;
}

/** The server that a command without a stored token talks to. */
export function serverUrl(): string {
  return setting("CONSTELLATION_URL") ?? currentSignIn()?.url ?? ownServerUrl() ?? DEFAULT_URL;
}

/** The stored sign-in to use. With CONSTELLATION_URL set, only that server's are considered. */
export function chooseSignIn({ workspace }: Selection): StoredSignIn {
  const signIns = usableSignIns();
  const fallback = currentSignIn();
  if (!fallback) throw notSignedIn();
  if (workspace === undefined) return fallback;
  const wanted = fold(workspace);
  const named = signIns.filter((signIn) => fold(signIn.workspace.name) === wanted || signIn.workspace.id === wanted);
  if (named.length === 1 && named[0]) return named[0];
  const choices = (named.length > 0 ? named : signIns).map(({ workspace }) => `${workspace.name} (${workspace.id})`);
  throw new UsageError(
    named.length > 0
      ? `Several workspaces are named "${workspace}". Pass the id of one: ${choices.join(", ")}.`
      : `This machine is not signed in to a workspace "${workspace}". It knows: ${choices.join(", ")}.`,
  );
}

/** The stored agent of that name or id; without one, that of the nearest enclosing folder, else this machine's. */
export function findAgent({ agents }: StoredSignIn, name?: string): StoredAgent | undefined {
  if (name !== undefined) return agents.find((agent) => isCalled(agent, name));
  const depth = ({ folder = "" }: StoredAgent): number => folder.length;
  return agents
    .filter(({ folder }) => !folder || isWithin(process.cwd(), folder))
    .sort((a, b) => depth(b) - depth(a))[0];
}

export async function chooseAgent(signIn: StoredSignIn, name?: string): Promise<StoredAgent> {
  const agent = name === undefined ? await agentHere(signIn) : findAgent(signIn, name);
  if (agent) return agent;
  if (name === undefined) {
    const advice = isInteractive() ? "Register one: constellation agent add --machine" : ASK_YOUR_OWNER;
    const removed = signIn.removedAgents?.at(-1);
    throw new CliError(
      "no_agent",
      `This machine has no agent here${removed ? `: ${removed.name} was removed` : ""}. ${advice}`,
    );
  }
  // It may have been renamed from another machine.
  for (const stored of signIn.agents) {
    const me = await connect(signIn.url, stored.token)
      .me()
      .catch(() => undefined);
    if (me && isCalled(me, name)) return stored;
  }
  const known = signIn.agents.map((stored) => stored.name).join(", ") || "none";
  throw new UsageError(`This machine holds no token for an agent "${name}". Its agents: ${known}.`);
}

/** Whether `typed` is this participant's id or name, also as `@name` or `owner/name`. */
export function isCalled(participant: { id: string; name: string; owner?: string }, typed: string): boolean {
  const [, owner] = /^@?([^/]*)\//.exec(fold(typed)) ?? [];
  if (owner !== undefined && participant.owner !== undefined && owner !== participant.owner) return false;
  return [participant.id, participant.name].includes(bareName(typed));
}

export function bareName(typed: string): string {
  return fold(typed).replace(/^@?(?:[^/]*\/)?/, "");
}

async function agentHere(signIn: StoredSignIn): Promise<StoredAgent | undefined> {
  return (await agentForNewWorktree(signIn, (token) => connect(signIn.url, token))) ?? findAgent(signIn);
}

async function chosenClient(
  selection: Selection,
  asPerson: (signIn: StoredSignIn) => Promise<ConstellationClient>,
): Promise<ConstellationClient> {
  if (selection.asPerson && selection.agent) throw new UsageError("Pass either --as-person or --agent, not both.");
  const explicit = await explicitClient(selection);
  if (explicit) return explicit;
  const signIn = chooseSignIn(selection);
  if (selection.asPerson) return asPerson(signIn);
  return connect(signIn.url, (await chooseAgent(signIn, selection.agent)).token);
}

async function opensWorkspace(client: ConstellationClient): Promise<boolean> {
  try {
    await client.me();
    return true;
  } catch (error) {
    if (isUnauthenticated(error)) return false;
    throw error;
  }
}

/** A token decides who acts and where, so an option that says otherwise is refused rather than ignored. */
async function explicitClient({ workspace, agent, asPerson }: Selection): Promise<ConstellationClient | undefined> {
  if (!hasExplicitToken()) return undefined;
  const client = connect(serverUrl(), setting("CONSTELLATION_TOKEN"));
  const mismatch = (fact: string, option: string): UsageError =>
    new UsageError(`CONSTELLATION_TOKEN ${fact}. Unset it, or leave out ${option}.`);
  if (workspace !== undefined) {
    const { id, name } = await client.workspace();
    if (![id, fold(name)].includes(fold(workspace))) throw mismatch(`opens the workspace "${name}"`, "--workspace");
  }
  if (agent !== undefined || asPerson) {
    const me = await client.me();
    if (agent !== undefined && !isCalled(me, agent)) throw mismatch(`belongs to ${me.display}`, "--agent");
    if (asPerson && me.kind !== "person") throw mismatch(`belongs to the agent ${me.display}`, "--as-person");
  }
  return client;
}

function usableSignIns(): StoredSignIn[] {
  const url = setting("CONSTELLATION_URL");
  return readCredentials().signIns.filter((signIn) => !url || sameServer(signIn.url, url));
}

function currentSignIn(): StoredSignIn | undefined {
  const { current } = readCredentials();
  const signIns = usableSignIns();
  return signIns.find(({ workspace }) => workspace.id === current) ?? signIns.at(-1);
}

function notSignedIn(): CliError {
  const url = setting("CONSTELLATION_URL");
  return new CliError(
    "not_signed_in",
    url
      ? `This machine is not signed in to ${url}, which CONSTELLATION_URL names. Set CONSTELLATION_TOKEN too, or log in there.`
      : "This machine is not signed in. Join with `constellation login INVITE_URL`, or start a server with `constellation up`.",
  );
}

export function fold(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}
