import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { LocalError } from "../domain/local-error.js";
import { homeFolder, readHomeFile } from "./folder.js";
import { normalizeServerUrl, sameServer } from "./server-url.js";

export interface Identity {
  id: string;
  name: string;
  token: string;
}

export interface StoredAgent extends Identity {
  /** The checkout this agent works in. This machine's agent has none. */
  folder?: string;
  /** A worktree's agent, which is paused and removed with its parent. */
  isChild?: boolean;
  /** It was removed from elsewhere, and a person has added an agent here since. */
  removalSettled?: boolean;
}

export interface StoredSignIn {
  url: string;
  workspace: { id: string; name: string };
  person: Identity;
  agents: StoredAgent[];
  /** Those that `agent remove` took out of `agents`, until a person adds an agent here. */
  removedAgents?: { id: string; name: string; folder?: string }[];
}

export interface Credentials {
  /** Made once, so that two hosts of one name stay two agents. */
  machine?: string;
  /** The id of the workspace that commands use unless told otherwise. */
  current?: string;
  signIns: StoredSignIn[];
}

const FILE = "credentials.json";

export function readCredentials(): Credentials {
  const text = readHomeFile(FILE);
  if (text === undefined) return { signIns: [] };
  try {
    const credentials: Credentials = JSON.parse(text);
    if (Array.isArray(credentials.signIns)) return credentials;
  } catch {
    // The parser's message would quote the tokens.
  }
  throw new LocalError(
    "credentials_damaged",
    `${join(homeFolder(), FILE)} is damaged. Mend it, or move it away and log in again.`,
  );
}

export function hasSignIn(): boolean {
  return readCredentials().signIns.length > 0;
}

/** Changes the file under a lock and replaces it whole, so no reader sees half of it and no writer loses a change. */
export async function updateCredentials<Result>(change: (credentials: Credentials) => Result): Promise<Result> {
  const { default: lockfile } = await import("proper-lockfile");
  const path = join(homeFolder(), FILE);
  mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
  const retries = { retries: 200, minTimeout: 10, maxTimeout: 100, randomize: true };
  const release = await lockfile.lock(path, { realpath: false, retries });
  try {
    const credentials = readCredentials();
    const result = change(credentials);
    writeFileSync(`${path}.new`, `${JSON.stringify(credentials, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
    return result;
  } finally {
    await release();
  }
}

/** Changes one stored sign-in, if it is still there. */
export function updateSignIn(signIn: StoredSignIn, change: (stored: StoredSignIn) => void): Promise<void> {
  return updateCredentials(({ signIns }) => {
    const stored = signIns.find(({ workspace }) => workspace.id === signIn.workspace.id);
    if (stored) change(stored);
  });
}

export function machineLabel(): Promise<string> {
  return updateCredentials((credentials) => {
    credentials.machine ??= `${hostname().slice(0, 64)}-${crypto.randomUUID().slice(0, 8)}`;
    return credentials.machine;
  });
}

/** Points the sign-ins of a server at its new address. */
export function moveServer(oldUrl: string, newUrl: string): Promise<void> {
  return updateCredentials(({ signIns }) => {
    for (const signIn of signIns) if (sameServer(signIn.url, oldUrl)) signIn.url = normalizeServerUrl(newUrl);
  });
}
