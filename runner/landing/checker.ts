import { FAILURES_TO_BELIEVE } from "../../domain/jobs/bisect.js";
import { LocalError } from "../../domain/local-error.js";
import type { Job } from "../../domain/schemas/jobs.js";
import {
  type Candidate,
  candidateOf,
  changedFiles,
  copyInto,
  freshWorktree,
  isGitFailure,
  listUntracked,
  type Repository,
  removeUntracked,
  removeWorktree,
  resetWorktree,
  undoSetup,
} from "../../git/jobs/index.js";
import type { Log } from "../runner.js";
import { type Checked, type RecordCheck, recorded } from "./record.js";
import { type Failure, runStep } from "./step.js";

/** Where a job's check runs. */
export interface Bench {
  repository: Repository;
  /** A worktree that no tool touches. */
  folder: string;
  /** What `findCopies` found. */
  copies: string[];
  /** The whole environment of the set-up and the check. It must hold no token. */
  env: NodeJS.ProcessEnv;
  /** Gets all that they print. */
  log: Log;
  signal: AbortSignal;
  /** Told what is being checked, and undefined when that has ended. */
  onCheck?(what: string | undefined): void;
}

type Commands = Pick<Job, "check" | "timeoutSeconds"> & { setup?: string | null };

type Purpose = Partial<Pick<Checked, "kind" | "taskIds">> & { fresh?: boolean };

/**
 * Checks exact trees. What the set-up changes in tracked files is undone before the check. No ignored file is there
 * but the set-up's own, and those only if it made them for a tree that passed and has lost no file since: what was built
 * from other code could make a bad tree pass, or a good one fail.
 */
export class Checker {
  private reusable?: { commit: string; untracked: string[] };
  private readonly failedTrees = new Set<string>();
  private counts = { checks: 0, flakyChecks: 0 };
  private hasToldOfChanges = false;

  constructor(
    private readonly bench: Bench,
    private readonly record?: RecordCheck,
  ) {}

  async check(what: string, commands: Commands, { commit, tree }: Candidate, purpose: Purpose = {}): Promise<Failure> {
    const { fresh = false, kind = "head", taskIds } = purpose;
    const failure = await this.shownAs(what, { kind, commit, taskIds }, (bench) =>
      this.setUpAndCheck(bench, commands, commit, fresh),
    );
    this.counts.checks++;
    if (failure !== undefined) this.failedTrees.add(tree);
    else if (this.failedTrees.delete(tree)) this.counts.flakyChecks++;
    return failure;
  }

  /** For a failure that would stop the job. */
  async checkUntilSure(...request: Parameters<Checker["check"]>): Promise<Failure> {
    for (let failures = 1; ; failures++) {
      const failure = await this.check(...request);
      if (failure === undefined || failures === FAILURES_TO_BELIEVE) return failure;
    }
  }

  /** Runs `--done-when` on the tree that was just checked. */
  async checkGoal(doneWhen: string, commands: Commands, { commit }: Candidate): Promise<Failure> {
    await this.restoreTree();
    return this.shownAs("whether the goal is reached", { kind: "done_when", commit }, (bench) =>
      runStep(bench, "--done-when", doneWhen, commands),
    );
  }

  /** Makes a call that tells the server of the checks since the last one that succeeded. */
  async withCounts<Result>(call: (counts: Checker["counts"]) => Promise<Result>): Promise<Result> {
    const result = await call(this.counts);
    this.counts = { checks: 0, flakyChecks: 0 };
    return result;
  }

  private shownAs(what: string, checked: Checked, work: (bench: Bench) => Promise<Failure>): Promise<Failure> {
    this.bench.onCheck?.(what);
    const working = this.record ? recorded(this.bench, this.record, checked, work) : work(this.bench);
    return working.finally(() => this.bench.onCheck?.(undefined));
  }

  private async setUpAndCheck(bench: Bench, commands: Commands, commit: string, fresh: boolean): Promise<Failure> {
    const { repository, folder, copies } = bench;
    try {
      await this.checkOut(commit, fresh);
    } catch (error) {
      if (!isGitFailure(error)) throw error;
      // Such as a submodule's commit that nobody has. If it is not the commit's fault, the head fails too.
      return `The commit cannot be checked out. ${error.message}`;
    }
    await copyInto(repository, folder, copies);
    const setupFailure = commands.setup ? await runStep(bench, "The set-up", commands.setup, commands) : undefined;
    if (setupFailure !== undefined) return setupFailure;
    const isSetUp = Boolean(commands.setup) || copies.length > 0;
    if (isSetUp) await this.restoreTree();
    const untracked = isSetUp && (await listUntracked(repository, folder));
    const failure = await runStep(bench, "The check", commands.check, commands);
    if (untracked && failure === undefined) this.reusable = { commit, untracked };
    return failure;
  }

  private async checkOut(commit: string, fresh: boolean): Promise<void> {
    const { repository, folder } = this.bench;
    const { reusable } = this;
    this.reusable = undefined;
    if (fresh) return freshWorktree(repository, folder, commit);
    const changes = reusable && (await changedFiles(repository, reusable.commit, commit));
    const keepIgnored = changes?.every(({ change }) => change !== "deleted") ?? false;
    await resetWorktree(repository, folder, commit, { keepIgnored });
    if (reusable && keepIgnored) await removeUntracked(repository, folder, reusable.untracked);
  }

  private async restoreTree(): Promise<void> {
    const { restored } = await undoSetup(this.bench.repository, this.bench.folder);
    if (restored.length === 0 || this.hasToldOfChanges) return;
    this.hasToldOfChanges = true;
    const files = restored.slice(0, 20).join("\n");
    this.bench.log.note("The set-up or the check changes tracked files. That is undone, and never lands.", files);
  }
}

/** Refuses a job whose set-up or check fails, or cannot run, on its base. It leaves no worktree behind. */
export async function checkBase(bench: Bench, { base, ...commands }: Commands & { base: string }): Promise<void> {
  const { repository, folder } = bench;
  const failure = await new Checker(bench)
    .check("the base", commands, await candidateOf(repository, base), { fresh: true })
    .finally(() => removeWorktree(repository, folder));
  if (failure === undefined) return;
  throw new LocalError(
    "check_failed",
    `The job cannot start, since its check must pass on ${base.slice(0, 12)} in a fresh worktree. ${failure}\n\n` +
      "A fresh worktree has only committed files. Install what is needed with --setup CMD, and bring ignored files " +
      "such as .env with --copy GLOB. If making this command pass is the goal, give it as --done-when.",
  );
}
