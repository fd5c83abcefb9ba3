import { afterChange, afterCheck, newSearch, nextCheck } from "../../domain/jobs/bisect.js";
import { LIMITS } from "../../domain/limits.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { JobBoard, Queued } from "../../domain/schemas/runners.js";
import { count } from "../../domain/wording.js";
import {
  type Candidate,
  candidateOf,
  fetchCommits,
  isGitFailure,
  removeWorktree,
  stackCommits,
} from "../../git/jobs/index.js";
import type { Checker } from "./checker.js";
import { type LanderContext, listPaths, type Reports } from "./reports.js";

interface Stacked extends Queued {
  /** The head with this commit and those before it in the batch. */
  candidate: Candidate;
  /** Of the latest check that ended with this commit. */
  failure?: string;
}

const keyOf = ({ taskId, commit, queuedAt }: Queued) => `${taskId} ${commit} ${queuedAt}`;

/** Lands a job's queued commits. What it has learnt is only a saving: a new one begins again from the server's queue. */
export class LandingQueue {
  private search = newSearch<Stacked>();
  /** The head that `search` is about. */
  private head?: string;
  private missingSince = new Map<string, number>();

  constructor(
    private readonly context: LanderContext,
    private readonly checker: Checker,
    private readonly reports: Reports,
  ) {}

  /** Runs one check and acts on it. Gives false if there was nothing to check. */
  async step({ job, queue }: JobBoard): Promise<boolean> {
    const queued = new Set(queue.map(keyOf));
    this.search = afterChange(this.search, (one) => queued.has(keyOf(one)), job.head !== this.head);
    this.head = job.head;
    const accused = new Set(this.search.accused.map(keyOf));
    const others = queue.filter((one) => !accused.has(keyOf(one)));
    const batch = nextCheck(this.search, this.search.suspects.length > 0 ? [] : await this.stack(job, others));
    if (!batch) return false;

    const top = batch.at(-1);
    const candidate = top?.candidate ?? (await candidateOf(this.context.repository, job.head));
    const what = batch.length > 1 ? count(batch.length, "task") : (top?.title ?? "the newest commit");
    const taskIds = batch.map(({ taskId }) => taskId);
    const failure = await this.checker.check(what, job, candidate, { kind: top ? "tasks" : "head", taskIds });
    if (top) top.failure = failure;
    const { search, land, blame, isBroken } = afterCheck(this.search, batch, failure === undefined);

    // If the server refuses one of these, something has changed, and the search begins again.
    this.search = newSearch();
    if (isBroken) await this.reports.ofHead(job, "machine", failure);
    if (land.length > 0) {
      const tasks = land.map((one) => ({ taskId: one.taskId, queued: one.commit, commit: one.candidate.commit }));
      await this.reports.land(job, candidate.commit, tasks);
      this.head = candidate.commit;
    }
    for (const one of blame) await this.reports.sendBack(one, "check", one.failure ?? "The check failed.");
    this.search = search;
    return true;
  }

  /** Puts on the head what can be put there, and sends back what conflicts with it. The rest waits for the next batch. */
  private async stack(job: Job, queue: Queued[]): Promise<Stacked[]> {
    const { repository, folder } = this.context;
    const batch = (await this.fetch(queue)).slice(0, LIMITS.idsPerRequest);
    if (batch.length === 0) return [];
    const commits = [...new Set(batch.map(({ commit }) => commit))];
    const build = () => stackCommits(repository, folder, job.head, commits);
    const { stacked, conflicts } = await build().catch(async (error) => {
      if (!isGitFailure(error)) throw error;
      // An ignored file can be in the way of a commit.
      await removeWorktree(repository, folder);
      return build();
    });
    const result: Stacked[] = [];
    for (const one of batch) {
      const [files, candidate] = [conflicts.get(one.commit), stacked.get(one.commit)];
      if (files) await this.reports.sendBack(one, "conflict", listPaths(files));
      // Should two tasks have the very same commit, the second gets one of its own in the next batch.
      if (candidate && stacked.delete(one.commit)) result.push({ ...one, candidate });
    }
    return result;
  }

  /** Those whose commits are here. One that waited for approval is still on its machine, which gets time to publish it. */
  private async fetch(queue: Queued[]): Promise<Queued[]> {
    const { repository, jobId, leaseSeconds } = this.context;
    const commits = queue.map(({ commit }) => commit);
    const lacking = new Set(await fetchCommits(repository, jobId, commits));
    const missing = queue.filter(({ commit }) => lacking.has(commit));
    const now = performance.now();
    this.missingSince = new Map(missing.map(keyOf).map((key) => [key, this.missingSince.get(key) ?? now]));
    for (const one of missing) {
      if (now - (this.missingSince.get(keyOf(one)) ?? now) < 2 * leaseSeconds * 1000) continue;
      await this.reports.sendBack(one, "lost", `No machine at work on the job has the commit ${one.commit}.`);
    }
    return queue.filter(({ commit }) => !lacking.has(commit));
  }
}
