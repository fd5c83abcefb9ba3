import { lstatSync } from "node:fs";
import { join } from "node:path";
import { findCheckout, git } from "./run.js";

/**
 * A text that differs after a commit, an edit or a new file in the checkout around `folder`, and is empty outside one.
 * An untracked file counts by its name alone, since the worker's own log may be one.
 */
export async function fingerprintOf(folder: string, signal?: AbortSignal): Promise<string> {
  const checkout = await findCheckout(folder);
  if (checkout === undefined) return "";
  const args = ["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "-unormal"];
  const status = (await git(checkout, args, { signal })).toString();
  const edited = [...status.matchAll(/(?<=\0)1(?: \S+){7} ([^\0]+)/g)];
  const times = edited.map(([, path = ""]) => lstatSync(join(checkout, path), { throwIfNoEntry: false })?.ctimeMs);
  return `${status}${times.join()}`;
}
