import { join } from "node:path";
import type { Assignment, JobWorker, Submission } from "../../domain/schemas/runners.js";
import type { RunRole } from "../../domain/schemas/runs.js";
import { claimVariable } from "../../home/claims.js";
import { failureText, performRun, type RunResult } from "../runs/perform.js";
import { ToolHealth } from "../tool-health.js";
import { slotEnvironment } from "./environment.js";
import type { Site } from "./site.js";

/** What a worker tells the server of a claim. */
export type Ending = Omit<Submission, "claim">;

/** One slot of a runner, with an agent and a worktree of its own. */
export class Worker {
  readonly health = new ToolHealth();
  readonly folder: string;
  /** For the set-up. */
  readonly env: NodeJS.ProcessEnv;

  constructor(
    site: Site,
    readonly number: number,
    readonly identity: JobWorker,
  ) {
    this.folder = join(site.folder, `worker-${number}`);
    this.env = slotEnvironment(site.env, site.folder, number);
  }
}

const TOOL_AT_FAULT = ["signed_out", "usage_limit", "try_later"];

/** A task in a worker's hands. */
export class Claim {
  activity: "setting up" | "planning" | "working" | "reviewing" | "handing in" = "setting up";
  readonly since = performance.now();
  /** A board has shown it, so one that does not is newer. */
  isOnBoard = false;
  private readonly over = new AbortController();
  /** Ends its runs. What they have finished is still handed in. */
  readonly signal: AbortSignal = this.over.signal;

  constructor(
    readonly site: Site,
    readonly worker: Worker,
    readonly assignment: Assignment,
  ) {}

  interrupt(cause: string): void {
    this.over.abort(new Error(cause));
  }

  say(text: string, quotation?: string): void {
    const { id, title } = this.assignment.task;
    this.site.log.note(`Task ${id} ${text}: ${title}`, quotation);
  }

  run(role: RunRole, input: string): Promise<RunResult> {
    const { site, worker, signal } = this;
    const { job, client, program, log } = site;
    const { task } = this.assignment;
    this.activity = ({ plan: "planning", work: "working", review: "reviewing" } as const)[role];
    const env = {
      ...worker.env,
      ...claimVariable(task),
      CONSTELLATION_URL: client.url,
      CONSTELLATION_TOKEN: worker.identity.token,
      CONSTELLATION_JOB: job.id,
      CONSTELLATION_TASK: task.id,
      CONSTELLATION_TASK_TITLE: task.title,
      CONSTELLATION_THREAD: task.id,
      CONSTELLATION_CHANNEL: task.channel,
    };
    return performRun({
      program,
      role,
      folder: worker.folder,
      input,
      env,
      timeoutSeconds: job.timeoutSeconds,
      signal,
      log,
      mayRun: job,
      record: { client, taskId: task.id, claim: task.claim },
    });
  }

  /** The ending of a run that did not finish: the task's failure, or the tool's. */
  endingOf(run: RunResult, { changed = false, toolAtFault = false } = {}): Ending {
    if (run.outcome === "interrupted" || run.outcome === "over_budget") return { outcome: "given_back" };
    const text = failureText(run);
    const verdict = this.worker.health.judge(
      {
        ...run,
        taskId: this.assignment.task.id,
        succeeded: false,
        timedOut: run.outcome === "timed_out",
        changed,
        toolAtFault: toolAtFault || TOOL_AT_FAULT.includes(run.outcome),
        overLimit: run.outcome === "usage_limit",
        retryAt: run.retryAt?.getTime(),
      },
      text,
    );
    return verdict.outcome === "broken"
      ? { outcome: "given_back", trouble: verdict.trouble }
      : { outcome: "failed", text };
  }

  /** Gives the task back for a fault of this machine, or of the tool. */
  trouble(text: string): Ending {
    const verdict = this.worker.health.judge({ ...this.noRun(), succeeded: false, toolAtFault: true }, text);
    return { outcome: "given_back", trouble: verdict.outcome === "broken" ? verdict.trouble : undefined };
  }

  /** The tool and the machine have done their part, whatever becomes of the work. */
  succeeded(): void {
    this.worker.health.judge({ ...this.noRun(), succeeded: true }, "");
  }

  private noRun() {
    return { taskId: this.assignment.task.id, exitCode: null, timedOut: false, durationMs: 0, changed: false };
  }
}
