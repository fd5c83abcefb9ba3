import { sep } from "node:path";
import { ConstellationClient } from "../../client/client.js";
import { nodeTransport } from "../../client/node-transport.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { readCredentials, type StoredAgent, type StoredSignIn } from "../home/credentials.js";
import { ownServerUrl, setting } from "../home/folder.js";
import { sameServer } from "../home/server-url.js";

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

/** For reading and writing: the chosen agent, or with `--as-person` the person. */
export async function actingClient(selection: Selection): Promise<ConstellationClient> {
  if (selection.asPerson && selection.agent) throw new UsageError("Pass either --as-person or --agent, not both.");
  const explicit = await explicitClient(selection);
  if (explicit) return explicit;
  const signIn = chooseSignIn(selection);
  if (selection.asPerson) return storedPersonClient(signIn);
  return connect(signIn.url, (await chooseAgent(signIn, selection.agent)).token);
}

/** The same, for a message or a bundle. A person's message resets the loop cap. */
export function postingClient(selection: Selection): Promise<ConstellationClient> {
  if (selection.asPerson) requirePersonPresent("Posting as a person");
  return actingClient(selection);
}

/** For lists that are the same for everyone, and that have to work on a machine whose agent was removed. */
export function listingClient(selection: Selection): Promise<ConstellationClient> {
  const hasAgent = hasExplicitToken() || findAgent(chooseSignIn(selection)) !== undefined;
  return hasAgent ? actingClient(selection) : personClient(selection);
}

/** For administration: the person. */
export async function personClient({ workspace, agent }: Selection): Promise<ConstellationClient> {
  return (await explicitClient({ workspace })) ?? storedPersonClient(chooseSignIn({ workspace }), agent);
}

/** Away from a terminal it is probably the agent that types, so the audit trail names it too. */
export function storedPersonClient(signIn: StoredSignIn, agentName?: string): ConstellationClient {
  const client = connect(signIn.url, signIn.person.token);
  const agent = findAgent(signIn, agentName) ?? findAgent(signIn);
  return agent && !isInteractive() ? client.with({ headers: { "constellation-agent": agent.id } }) : client;
}

/** Guards whatever could lift the loop cap, so that a helpful agent does not do it for itself. */
export function requirePersonPresent(action: string, risk = "could lift the loop cap"): void {
  if (isInteractive() || hasExplicitToken()) return;
  throw new CliError(
    "person_required",
    `${action} ${risk}, so a person has to do it, at an interactive terminal or with their own ` +
      "CONSTELLATION_TOKEN. If you are an agent, stop and ask your owner.",
    EXIT.guardrail,
  );
}

/** A person may pipe text in or out, but not both; an agent's shell captures standard error too. */
export function isInteractive(): boolean {
  const { isatty } = process.getBuiltinModule("tty");
  return isatty(2) && (isatty(0) || isatty(1));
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
  return agents.filter(({ folder }) => !folder || isInside(folder)).sort((a, b) => depth(b) - depth(a))[0];
}

export async function chooseAgent(signIn: StoredSignIn, name?: string): Promise<StoredAgent> {
  const agent = findAgent(signIn, name);
  if (agent) return agent;
  if (name === undefined) {
    throw new CliError("no_agent", "This machine has no agent here. Register one: constellation agent add --machine");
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

function isInside(folder: string): boolean {
  return (process.cwd() + sep).startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function fold(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}
