import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { ConstellationClient } from "../client/index.js";
import type { Job } from "../domain/schemas/jobs.js";
import { git } from "../git/run.js";
import { CLI } from "./rig.js";

/** A folder of a benchmark or a replay, with a `checkout` and a `home` in it, and the person who works there. */
export interface JobSite {
  owner: ConstellationClient;
  token: string;
  folder: string;
}

export interface Runner {
  pid: number;
  /** The job as the command left it. Rejects unless that is done or waits on a person. */
  ended: Promise<Job>;
}

const WAITS_ON_A_PERSON = 5;

export async function newSite(owner: ConstellationClient, parent: string): Promise<JobSite> {
  const { token } = await owner.createToken("runner");
  return { owner, token, folder: await mkdtemp(join(parent, "constellation-job-")) };
}

export async function gitAt({ folder }: JobSite, ...args: string[]): Promise<string> {
  return (await git(join(folder, "checkout"), args)).toString().trim();
}

/** So that commits are made alike, whoever runs this. */
export async function setIdentity(site: JobSite): Promise<void> {
  const settings = { "user.name": "Stand-in", "user.email": "stand-in@example.com", "commit.gpgSign": "false" };
  for (const setting of Object.entries(settings)) await gitAt(site, "config", ...setting);
}

/** Runs `constellation job ARGS --once` as a person would. */
export function startRunner({ owner, token, folder }: JobSite, args: string[], plan = ""): Runner {
  const child = spawn(process.execPath, [CLI, "job", ...args, "--once", "--json"], {
    cwd: join(folder, "checkout"),
    env: {
      ...process.env,
      CONSTELLATION_HOME: join(folder, "home"),
      CONSTELLATION_URL: owner.url,
      CONSTELLATION_TOKEN: token,
    },
  });
  const stop = (): void => void child.kill();
  process.once("exit", stop);
  child.stdin.on("error", () => undefined).end(plan);
  const ended = Promise.all([once(child, "close"), child.stdout.toArray(), child.stderr.toArray()]).then(
    ([[code], stdout, stderr]): Job => {
      process.off("exit", stop);
      if (code === 0 || code === WAITS_ON_A_PERSON) return JSON.parse(Buffer.concat(stdout).toString());
      throw new Error(`job ${args[0]} ended with ${code}:\n${Buffer.concat(stderr).toString().slice(-4000)}`);
    },
  );
  return { pid: child.pid ?? 0, ended };
}
