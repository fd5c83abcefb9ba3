import type { ConstellationClient } from "../../client/client.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { HeadReport, Landing, Queued, SendBack } from "../../domain/schemas/runners.js";
import { changedFiles, isGitFailure, publishCommit } from "../../git/jobs/index.js";
import { persist } from "../runner.js";
import type { Bench, Checker } from "./checker.js";

export interface LanderContext extends Bench {
  client: ConstellationClient;
  /** This process's name for the server. */
  runner: string;
  jobId: string;
  leaseSeconds: number;
}

const MOST_PATHS = 500;
const PATH_LENGTH = 1000;

/** What the holder of the landing lease tells the server. Each call waits out a server that is away. */
export class Reports {
  constructor(
    private readonly context: LanderContext,
    private readonly checker: Checker,
  ) {}

  /** Moves the job's head to a commit that has passed. It is published first, so that no machine can lack the head. */
  async land(job: Job, to: string, tasks: Landing["tasks"]): Promise<void> {
    const { repository, client } = this.context;
    await publishCommit(repository, job.id, to);
    // A shallow clone may not reach back to the base.
    const changes = await changedFiles(repository, job.base, to).catch((error) =>
      isGitFailure(error) ? [] : Promise.reject(error),
    );
    const gone = changes.filter(({ change }) => change === "deleted");
    const deleted = gone.slice(0, MOST_PATHS).map(({ path }) => path.slice(0, PATH_LENGTH));
    await this.tell((from) => client.landTasks(job.id, { ...from, from: job.head, to, tasks, deleted }));
  }

  async sendBack({ taskId, commit }: Queued, cause: SendBack["cause"], text: string): Promise<void> {
    const { client, jobId } = this.context;
    await this.tell((from) => client.sendBack(jobId, { ...from, taskId, queued: commit, cause, text }));
  }

  async ofHead({ id, head }: Job, outcome: HeadReport["outcome"], text?: string): Promise<void> {
    await this.tell((from) => this.context.client.reportHead(id, { ...from, head, outcome, text }));
  }

  private tell(call: (from: { runner: string; checks: number; flakyChecks: number }) => Promise<unknown>) {
    const { runner, signal } = this.context;
    return this.checker.withCounts((counts) => persist(() => call({ runner, ...counts }), signal));
  }
}

/** As many as a message has room for, one on each line. */
export function listPaths(paths: string[]): string {
  const shown = paths.slice(0, 50).map((path) => path.slice(0, 250));
  return [...shown, ...(paths.length > shown.length ? [`and ${paths.length - shown.length} more`] : [])].join("\n");
}
