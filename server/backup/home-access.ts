import { join } from "node:path";
import { readCredentials, type StoredSignIn, updateCredentials } from "../../home/credentials.js";
import { homeFolder, ownServerUrl, readHomeFile } from "../../home/folder.js";
import { sameServer } from "../../home/server-url.js";
import { writePrivate } from "../../stack/files.js";

/** What lets the home folder of `up` into its own server. The database has only the tokens' hashes. */
export interface HomeAccess {
  url: string;
  operatorToken?: string;
  machine?: string;
  current?: string;
  signIns: StoredSignIn[];
}

/** Tokens for any other server stay out of a backup. */
export function readHomeAccess(workspaceIds: string[], isOwnDatabase: boolean): HomeAccess | undefined {
  const url = ownServerUrl();
  if (url === undefined) return undefined;
  const { machine, current, signIns: all } = readCredentials();
  const signIns = all.filter(({ workspace }) => workspaceIds.includes(workspace.id));
  if (!isOwnDatabase && !signIns.some((signIn) => sameServer(signIn.url, url))) return undefined;
  return { url, operatorToken: readHomeFile("operator-token"), machine, current, signIns };
}

/** Adds to what the home holds. With `replace`, its sign-ins to its own server and its operator token give way. */
export async function restoreHomeAccess(access: HomeAccess, replace: boolean): Promise<void> {
  const ownUrl = ownServerUrl();
  // `up` moves sign-ins from the address in server.json to the one that it gets.
  const url = ownUrl ?? access.url;
  await updateCredentials((credentials) => {
    const isRestored = (signIn: StoredSignIn): boolean => access.signIns.some(sameWorkspace(signIn));
    const isReplaced = (signIn: StoredSignIn): boolean =>
      replace && (isRestored(signIn) || (ownUrl !== undefined && sameServer(signIn.url, ownUrl)));
    const kept = credentials.signIns.filter((signIn) => !isReplaced(signIn));
    const added = access.signIns.filter((signIn) => !kept.some(sameWorkspace(signIn)));
    credentials.signIns = [...kept, ...added.map((signIn) => ({ ...signIn, url }))];
    if (kept.length === 0) credentials.machine = access.machine ?? credentials.machine;
    if (!kept.some(({ workspace }) => workspace.id === credentials.current)) credentials.current = access.current;
  });
  await writePrivate(join(homeFolder(), "server.json"), `${JSON.stringify({ url })}\n`);
  if (access.operatorToken && (replace || !readHomeFile("operator-token"))) {
    await writePrivate(join(homeFolder(), "operator-token"), `${access.operatorToken}\n`);
  }
}

function sameWorkspace(one: StoredSignIn): (other: StoredSignIn) => boolean {
  return (other) => other.workspace.id === one.workspace.id;
}
