import { allPages } from "../../client/calls.js";
import { LIMITS } from "../../domain/limits.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Site } from "./site.js";

/** Says what has become of a job and its tasks, on whichever machine that happened. */
export class News {
  private last: Job;
  /** By the server's clock. */
  private since: string;
  private readonly told = new Set<string>();
  /** Resolves when all that was seen has been said. */
  done: Promise<void> = Promise.resolve();

  constructor(private readonly site: Site) {
    this.last = site.job;
    this.since = site.job.runnerSeenAt ?? site.job.createdAt;
  }

  see(job: Job): void {
    const before = this.last;
    this.last = job;
    if (job.head !== before.head || job.tasks.failed > before.tasks.failed)
      this.done = this.done.then(() => this.tellOfTasks()).catch(() => undefined);
    if (job.state !== before.state && (job.state === "waiting" || [job.state, before.state].includes("paused")))
      this.done = this.done.then(() => this.site.log.note(`The job is ${job.state}. ${job.reason ?? ""}`.trim()));
  }

  private async tellOfTasks(): Promise<void> {
    const { client, job, log } = this.site;
    const query = { job: job.id, state: "done,failed", since: this.since, limit: LIMITS.pageItems };
    const tasks = await allPages((page) => client.tasks({ ...page, ...query }));
    for (const { id, title, state, commit, reason, changedAt } of tasks) {
      if (changedAt > this.since) this.since = changedAt;
      if (this.told.has(id + changedAt)) continue;
      this.told.add(id + changedAt);
      if (state === "failed") log.note(`Task ${id} has failed for good: ${title}`, reason ?? undefined);
      else log.note(`Task ${id} ${commit ? `has landed as ${commit.slice(0, 7)}` : "needed no change"}: ${title}`);
    }
  }
}
