import { LocalError } from "../../domain/local-error.js";
import {
  applyCommit,
  commitWork,
  copyInto,
  fetchCommits,
  freshWorktree,
  isGitFailure,
  resetWorktree,
  type SetupTraces,
  undoSetup,
} from "../../git/jobs/index.js";
import { gitIn } from "../../git/jobs/worktree-record.js";
import { runStep } from "../landing/index.js";
import type { Claim } from "./claim.js";
import { requireRoom } from "./disk.js";
import type { Made } from "./draft.js";
import type { Start } from "./prompts.js";

/** A worker's folder during one claim. */
export class Worktree {
  private traces: SetupTraces | undefined;

  private constructor(private readonly claim: Claim) {}

  /** Clean, at the job's head, and set up. No work that may yet wait for an approval is in it for the set-up to run. */
  static async open(claim: Claim): Promise<Worktree> {
    const { site, assignment } = claim;
    await requireRoom(site.folder, site.repository.common);
    await site.fetchHead(assignment.head);
    const worktree = new Worktree(claim);
    // An earlier run may have spoilt the ignored files.
    await worktree.setUp(resetWorktree).catch(() => worktree.setUp(freshWorktree));
    return worktree;
  }

  private async setUp(checkOut: typeof resetWorktree): Promise<void> {
    const { site, worker, assignment, signal } = this.claim;
    signal.throwIfAborted();
    await checkOut({ ...site.repository, signal }, worker.folder, assignment.head);
    const { job, repository, copies, log } = site;
    await copyInto(repository, worker.folder, copies);
    const failure = job.setup && (await runStep({ ...worker, log, signal }, "The set-up", job.setup, job));
    if (failure) throw new LocalError("setup_failed", failure);
    if (job.setup || copies.length > 0) this.traces = await undoSetup(repository, worker.folder);
  }

  /** Brings in the task's earlier work, or else undoes the commit that it reverts. */
  async begin(earlier: string | null): Promise<Start> {
    const { site, assignment } = this.claim;
    const { reverts } = assignment.task;
    const lacking = await fetchCommits(site.repository, site.job.id, earlier ? [earlier] : []);
    if (earlier && lacking.length === 0) return { holds: "earlier work", conflicts: await this.apply(earlier, false) };
    if (reverts) return { holds: "revert", conflicts: await this.apply(reverts, true) };
    return { holds: earlier ? "lost" : "nothing" };
  }

  private async apply(commit: string, revert: boolean): Promise<string[]> {
    const { site, worker, assignment } = this.claim;
    const apply = (): Promise<string[]> => applyCommit(site.repository, worker.folder, commit, { revert });
    return apply().catch(async (error) => {
      if (!isGitFailure(error)) throw error;
      // A file that the set-up made is in the way.
      await resetWorktree(site.repository, worker.folder, assignment.head);
      return apply();
    });
  }

  /** All that differs from the head, or nothing. Throws `UncommittableWork` if the run is to blame. */
  async commit(): Promise<Made | undefined> {
    const { site, worker, assignment } = this.claim;
    const { id, title } = assignment.task;
    const work = { parent: assignment.head, title, body: `Constellation-Task: ${id}`, setup: this.traces };
    return commitWork(site.repository, worker.folder, work).catch(async (error) => {
      if (!(error instanceof LocalError) || /\bsign|No space|quota/i.test(error.message)) throw error;
      await requireRoom(site.folder, site.repository.common);
      throw new UncommittableWork("uncommittable", `What the run left cannot be committed. ${error.message}`);
    });
  }

  /** So that a file which the next run has git ignore is left out. */
  async unstage(): Promise<void> {
    const { site, worker, assignment } = this.claim;
    await gitIn(site.repository, worker.folder, ["read-tree", assignment.head]);
  }
}

export class UncommittableWork extends LocalError {}
