import { chmod, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { hasCode, StackError } from "./error.js";
import { type Location, type ServerName, serverFolder } from "./options.js";

const STICKY = 0o1000;

/** Creates the home folder, or closes an existing one to other users unless it is a shared one such as /tmp. */
export async function prepareHome(home: string): Promise<void> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  const { uid, mode } = await stat(home);
  if (uid === process.getuid?.() && !(mode & STICKY)) await chmod(home, 0o700);
}

export async function prepareServerFolder(location: Location, name: ServerName): Promise<string> {
  const folder = serverFolder(location, name);
  await prepareHome(location.home);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { uid } = await stat(folder);
  // Root could go on, but would leave files behind that lock the owner out.
  if (uid !== process.getuid?.()) {
    throw new StackError(
      `${folder} belongs to another user (uid ${uid}). Run Constellation as that user, ` +
        "or set CONSTELLATION_HOME to a folder of your own.",
    );
  }
  await chmod(folder, 0o700);
  return folder;
}

/** The same for every path to a folder and after a rename, and different for a copy of it. */
export async function folderId(folder: string): Promise<string> {
  const { dev, ino } = await stat(folder, { bigint: true });
  return `${dev.toString(36)}-${ino.toString(36)}`;
}

/** Replaces a file in one step, so that a crash leaves either the old text or the new. */
export async function writePrivate(file: string, text: string): Promise<void> {
  await writeFile(`${file}.new`, text, { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
}

/** Makes a rename or removal in the folder survive a power cut. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
}

export function removeTree(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 5 });
}

export function ignoreMissing(error: unknown): undefined {
  if (hasCode(error, "ENOENT")) return undefined;
  throw error;
}

export function readText(file: string): Promise<string | undefined> {
  return readFile(file, "utf8").catch(ignoreMissing);
}

/** Reads one of our own notes. A damaged note counts as none, since none of them holds data. */
export async function readNote<T>(file: string): Promise<T | undefined> {
  const text = await readText(file);
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** The names in a folder, highest version number first; none if it cannot be read. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}
