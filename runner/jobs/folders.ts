import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Repository, removeWorktrees } from "../../git/jobs/index.js";
import { tryHold } from "./machine-locks.js";

// In the home folder, jobs/JOB/ names the job's checkout and has a folder for each runner, with that runner's worktrees.

const CHECKOUT = "checkout";
const AGENTS = "agents";

export interface RunnerFolder {
  /** The runner's id. */
  runner: string;
  folder: string;
}

export const jobFolder = (home: string, jobId: string): string => join(home, "jobs", jobId);

const readNote = (path: string): Promise<string | undefined> => readFile(path, "utf8").catch(() => undefined);

export async function noteCheckout(parent: string, { checkout }: Repository): Promise<void> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  await writeFile(join(parent, CHECKOUT), checkout);
}

export const notedCheckout = (parent: string): Promise<string | undefined> => readNote(join(parent, CHECKOUT));

/** So that whoever finds this runner dead can give back what it held, without waiting for its leases. */
export const noteAgents = ({ folder }: RunnerFolder, ids: string[]): Promise<void> =>
  writeFile(join(folder, AGENTS), ids.join("\n"));

export async function notedAgents({ folder }: RunnerFolder): Promise<string[]> {
  return (await readNote(join(folder, AGENTS)))?.split("\n").filter(Boolean) ?? [];
}

/** Gives `work` a new runner's folder, which no other process clears while this one lives. */
export async function withRunnerFolder<Result>(
  parent: string,
  repository: Repository,
  work: (own: RunnerFolder) => Promise<Result>,
): Promise<Result> {
  const runner = randomUUID().slice(0, 13);
  const folder = join(parent, runner);
  const release = await tryHold(`runner-${runner}`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return await work({ runner, folder });
  } finally {
    await removeWorktrees(repository, folder).finally(release);
  }
}

/** The runners' folders in `parent`, by whether their process still lives. */
export async function listRunners(parent: string): Promise<{ live: RunnerFolder[]; dead: RunnerFolder[] }> {
  const found = { live: [] as RunnerFolder[], dead: [] as RunnerFolder[] };
  for (const entry of await readdir(parent, { withFileTypes: true }).catch(() => [])) {
    if (!entry.isDirectory()) continue;
    const release = await tryHold(`runner-${entry.name}`);
    release?.();
    found[release ? "dead" : "live"].push({ runner: entry.name, folder: join(parent, entry.name) });
  }
  return found;
}
