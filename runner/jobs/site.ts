import { isAbsolute, relative } from "node:path";
import type { ConstellationClient } from "../../client/client.js";
import type { Job } from "../../domain/schemas/jobs.js";
import { fetchHead, publishCommit, type Repository } from "../../git/jobs/index.js";
import { ObjectReader } from "../../git/jobs/objects.js";
import { askGit } from "../../git/run.js";
import type { Log, RunnerContext } from "../runner.js";
import type { Program } from "../runs/program.js";
import { withCli } from "./environment.js";
import type { RunnerFolder } from "./folders.js";
import { UnsentWork } from "./unsent.js";

/** The client is a person's, and `env` holds nothing of theirs. */
export interface JobContext extends RunnerContext {
  /** Constellation's home folder, for the worktrees. */
  home: string;
  /** The command that is `constellation`. */
  cli: string[];
}

/** What the workers of one runner share. */
export interface Site extends RunnerFolder {
  /** As it was when the runner started. */
  job: Job;
  /** Its calls, and git's, outlive a stop for long enough to hand in what is finished. */
  client: ConstellationClient;
  repository: Repository;
  objects: ObjectReader;
  hooksPath: string | undefined;
  copies: string[];
  env: NodeJS.ProcessEnv;
  program: Program;
  log: Log;
  unsent: UnsentWork;
  /** Does nothing if this machine is known to have it. */
  fetchHead(head: string): Promise<void>;
  publish(commit: string): Promise<void>;
}

export async function openSite(
  { client, env, cli, log }: JobContext,
  given: Pick<Site, "job" | "repository" | "copies" | "program" | "runner" | "folder">,
): Promise<Site> {
  const { job, repository, folder } = given;
  const hooks = await askGit(repository.checkout, "config", "--type=path", "core.hooksPath");
  let newest: { head: string; fetched: Promise<void> } | undefined;
  return {
    ...given,
    client: client.with({ signal: repository.signal }),
    objects: new ObjectReader(repository, env),
    hooksPath: hooks && isAbsolute(hooks) ? relative(repository.checkout, hooks) : hooks,
    env: await withCli(env, folder, cli),
    log,
    unsent: new UnsentWork(),
    async fetchHead(head) {
      if (!repository.remote) return;
      if (newest?.head !== head) newest = { head, fetched: fetchHead(repository, { ...job, head }) };
      await newest.fetched.catch((error) => {
        newest = undefined;
        throw error;
      });
    },
    async publish(commit) {
      if (repository.remote) await publishCommit(repository, job.id, commit);
    },
  };
}
