import { EventEmitter, once } from "node:events";
import { ConstellationError } from "../../domain/errors.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { JobBoard } from "../../domain/schemas/runners.js";
import { persist } from "../runner.js";
import { Checker } from "./checker.js";
import { Follower } from "./follower.js";
import { checkLastHead, type Landing, landPersonsCommits } from "./head.js";
import { LandingQueue } from "./queue.js";
import { type LanderContext, Reports } from "./reports.js";

/** One unbroken time of holding the landing lease. All that it does stops when that ends. */
interface Tenure extends Landing {
  queue: LandingQueue;
  end: AbortController;
}

const LONGEST_PAUSE_MS = 5000;
/** So long may git or the disk keep failing before the job pauses. A remote is often away for a few minutes. */
const TROUBLE_LEASES = 10;

const hasEnded = ({ state }: Job) => state === "done" || state === "cancelled";

/**
 * Every runner of a job has one. It keeps its machine's branch at the job's head, and lands while its runner holds the
 * landing lease. It may be killed or frozen at any step: the head moves only in the server's one transaction, from the
 * commit that was built on to one that has passed, and the branch only ever moves forward to a head.
 */
export class Lander {
  private board?: JobBoard;
  private tenure?: Tenure;
  private readonly follower: Follower;
  private readonly pauseMs: number;
  private readonly events = new EventEmitter();
  private hasNews = false;
  private isOver = false;
  private troubleSince?: number;

  constructor(private readonly context: LanderContext) {
    this.pauseMs = Math.min(LONGEST_PAUSE_MS, (context.leaseSeconds * 1000) / 4);
    this.follower = new Follower(withSignal(context, context.signal), this.pauseMs);
  }

  see(board: JobBoard): void {
    if (this.board && board.version <= this.board.version) return;
    this.board = board;
    if (hasEnded(board.job)) this.holdsLease(false);
    this.wake();
  }

  holdsLease(holds: boolean): void {
    if (holds === (this.tenure !== undefined)) return;
    this.tenure?.end.abort();
    this.tenure = holds ? this.newTenure() : undefined;
    this.wake();
  }

  /** Resolves once it has done what it can about the latest board. */
  async settled(): Promise<void> {
    if (this.isOver) return;
    this.wake();
    await once(this.events, "idle");
  }

  /** Resolves when the job has ended or the signal aborts. Rejects only if the server turns the runner away. */
  async run(): Promise<void> {
    try {
      while (!this.context.signal.aborted && !(this.board && hasEnded(this.board.job))) {
        this.hasNews = false;
        const { board, tenure } = this;
        const goesOn = board && (await this.step(board, tenure).catch((error) => this.recover(error, board, tenure)));
        if (!goesOn && !this.hasNews) await this.rest();
      }
    } finally {
      this.isOver = true;
      this.events.emit("idle");
    }
  }

  /** Gives true if there may be more to do at once. */
  private async step(board: JobBoard, tenure?: Tenure): Promise<boolean> {
    const goesOn = await this.act(board, tenure);
    if (goesOn) await this.readBoard();
    this.troubleSince = undefined;
    return goesOn;
  }

  private async act(board: JobBoard, tenure?: Tenure): Promise<boolean> {
    const { job, next } = board;
    const theirs = await this.follower.follow(job, { lands: tenure !== undefined });
    await this.follower.offerQueued(board);
    if (theirs) {
      // The branch is also ahead if another runner has landed since this board.
      if ((await this.readBoard()).job.head !== job.head) return true;
      if (!tenure && job.remote) {
        this.follower.tellOnce(
          theirs,
          `${job.branch} has commits of its own here. To land them, push it to ${job.remote}.`,
        );
      }
    }
    if (!tenure || (job.state === "paused" && next === null)) return false;
    if (theirs) {
      this.follower.forget();
      await landPersonsCommits(tenure, job, theirs);
      return true;
    }
    if (next === "land") return tenure.queue.step(board);
    if (next !== "end") return false;
    const { outcome, text } = await checkLastHead(tenure, job);
    this.follower.forget();
    if (!(await this.follower.follow(job, { lands: true }))) await tenure.reports.ofHead(job, outcome, text);
    return true;
  }

  private async recover(error: unknown, board: JobBoard, tenure?: Tenure): Promise<boolean> {
    if (this.context.signal.aborted || tenure?.end.signal.aborted) return true;
    if (error instanceof ConstellationError) {
      if (error.code === "not_holder") this.holdsLease(false);
      else if (error.code !== "wrong_state" && error.code !== "internal") throw error;
      // A newer board is news. With the same one, the same call would be refused again.
      return this.readBoard().then(
        () => false,
        () => false,
      );
    }
    const { message } = error as Error;
    if (this.troubleSince === undefined) this.context.log.note("Landing has met a fault, and tries on.", message);
    this.troubleSince ??= performance.now();
    if (tenure && performance.now() - this.troubleSince > TROUBLE_LEASES * this.context.leaseSeconds * 1000) {
      this.troubleSince = undefined;
      await tenure.reports
        .ofHead(board.job, "machine", `Landing keeps failing. ${message.slice(0, 4000)}`)
        .catch((refusal) => this.recover(refusal, board, tenure));
    }
    // News would not mend it.
    await this.rest({ untilNews: false });
    return true;
  }

  private async readBoard(): Promise<JobBoard> {
    const { client, jobId, signal } = this.context;
    const board = await persist(() => client.with({ signal }).jobBoard(jobId), signal);
    this.see(board);
    return board;
  }

  private newTenure(): Tenure {
    const end = new AbortController();
    const context = withSignal(this.context, AbortSignal.any([this.context.signal, end.signal]));
    const { client, jobId, runner } = context;
    const checker = new Checker(context, (check) => client.recordCheck(jobId, { ...check, runner }));
    const reports = new Reports(context, checker);
    return { context, checker, reports, queue: new LandingQueue(context, checker, reports), end };
  }

  private wake(): void {
    this.hasNews = true;
    this.events.emit("news");
  }

  private rest({ untilNews = true } = {}): Promise<void> {
    const { signal } = this.context;
    return new Promise((resolve) => {
      const done = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", done);
        this.events.off("news", done);
        resolve();
      };
      const timer = setTimeout(done, signal.aborted ? 0 : this.pauseMs);
      signal.addEventListener("abort", done);
      if (untilNews) this.events.on("news", done);
      this.events.emit("idle");
    });
  }
}

function withSignal(context: LanderContext, signal: AbortSignal): LanderContext {
  return { ...context, signal, repository: { ...context.repository, signal }, client: context.client.with({ signal }) };
}
