import type { Job } from "../../domain/schemas/jobs.js";
import type { JobBoard } from "../../domain/schemas/runners.js";
import {
  type BranchState,
  fetchHead,
  followBranch,
  followRemoteBranch,
  isGitFailure,
  publishMissing,
} from "../../git/jobs/index.js";
import type { LanderContext } from "./reports.js";

interface Look {
  head: string;
  /** A person who resumes a job has often just mended its branch. */
  state: Job["state"];
  at: number;
  found?: BranchState;
}

/** Keeps a machine's branch, and for the holder of the landing lease the remote's, at the job's head. */
export class Follower {
  private local?: Look;
  private remote?: Look;
  private offeredAt = Number.NEGATIVE_INFINITY;
  private readonly told = new Set<string>();

  /** `pauseMs` is how long a look at this machine's branch holds while the head stays. One at the remote holds a lease. */
  constructor(
    private readonly context: LanderContext,
    private readonly pauseMs: number,
  ) {}

  /** Gives the tip of a branch that has commits which the head lacks. */
  async follow(job: Job, { lands }: { lands: boolean }): Promise<string | undefined> {
    const { repository, leaseSeconds } = this.context;
    if (this.local?.head !== job.head) await fetchHead(repository, job);
    this.local = await this.look(job, this.local, this.pauseMs, followBranch);
    if (lands) this.remote = await this.look(job, this.remote, leaseSeconds * 1000, followRemoteBranch);
    const { found } = this.local;
    if (found?.state === "checked_out") this.tellOnce(found.state, found.advice);
    return [found, lands ? this.remote?.found : undefined].find((one) => one?.state === "diverged")?.tip;
  }

  /** The next `follow` looks at both branches, however lately it did. */
  forget(): void {
    this.local = this.remote = undefined;
  }

  /** A commit that waited for approval has not left its machine. Now that it is queued, it may. */
  async offerQueued({ job, queue }: JobBoard): Promise<void> {
    if (queue.length === 0 || performance.now() - this.offeredAt < this.pauseMs) return;
    const commits = queue.map(({ commit }) => commit);
    await publishMissing(this.context.repository, job.id, commits);
    this.offeredAt = performance.now();
  }

  tellOnce(subject: string, line: string, quotation?: string): void {
    if (!this.told.has(subject)) this.context.log.note(line, quotation);
    this.told.add(subject);
  }

  private async look(job: Job, last: Look | undefined, holdsMs: number, follow: typeof followBranch): Promise<Look> {
    if (last?.head === job.head && last.state === job.state && performance.now() - last.at < holdsMs) return last;
    const found = await follow(this.context.repository, job).catch((error) => {
      if (!isGitFailure(error)) throw error;
      // The server's head is the record, so landing goes on.
      this.tellOnce(follow.name, `${job.branch} cannot be moved for now. That is tried again.`, error.message);
      return undefined;
    });
    return { head: job.head, state: job.state, at: performance.now(), found };
  }
}
