import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { ConstellationError } from "../../domain/errors.js";
import { JOB_DEFAULTS } from "../../domain/limits.js";
import type { Job } from "../../domain/schemas/jobs.js";
import type { JobBoard } from "../../domain/schemas/runners.js";
import { findCopies, type Repository } from "../../git/jobs/index.js";
import { Lander } from "../landing/index.js";
import type { Program } from "../runs/program.js";
import { SleepHold } from "./awake.js";
import { type Claim, Worker } from "./claim.js";
import { Crew } from "./crew.js";
import { slotEnvironment } from "./environment.js";
import { jobFolder, noteAgents, noteCheckout, withRunnerFolder } from "./folders.js";
import { holdWorkerNumbers } from "./machine-locks.js";
import { News } from "./news.js";
import { followBoard, keepBeating } from "./server-loops.js";
import { type JobContext, openSite, type Site } from "./site.js";
import { hasEnded, recover, tidyJob } from "./tidy.js";

export interface JobRunOptions {
  program: Program;
  workers: number;
  /** Its name, for the workers' agents. */
  machine: string;
  /** End also when all that is left waits on a person. */
  once?: boolean;
  leaseSeconds?: number;
  /** Called when the server has taken the workers, with a way to see what they are doing. */
  onStart?(look: () => Progress): void;
}

export interface Progress {
  board: JobBoard | undefined;
  workers: { number: number; claim: Claim | undefined }[];
  /** What this runner is checking. */
  checking: string | undefined;
}

/** After a stop, for handing in what is finished. */
const GRACE_MS = 8000;
const PARTING = { retries: 1, timeoutMs: 5000 };

/** Works on a job until it ends or the runner is stopped, tidies up, and gives the job as it then is. */
export async function runJob(
  context: JobContext,
  job: Job,
  repository: Repository,
  options: JobRunOptions,
): Promise<Job> {
  let last = job;
  if (!hasEnded(job)) {
    const copies = await findCopies(repository, job.copy);
    await recover(context, job, repository);
    const parent = jobFolder(context.home, job.id);
    await noteCheckout(parent, repository);
    const late = new AbortController();
    setMaxListeners(0, late.signal);
    last = await withRunnerFolder(parent, repository, async (own) => {
      const lasting = { ...repository, signal: late.signal };
      const site = await openSite(context, { ...own, job, repository: lasting, copies, program: options.program });
      return staff(context, site, options, late).finally(() => site.objects.close());
    });
  }
  if (!hasEnded(last)) return last;
  // Ctrl-C ends this too, unless it is what ended the work.
  const signal = context.signal.aborted ? new AbortController().signal : context.signal;
  await tidyJob(context, last, { ...repository, signal }).catch((error) =>
    context.log.note(`The checkout is not tidied up. To try again: constellation job work ${job.id}`, error.message),
  );
  return last;
}

/** Takes on workers, works, and lets them go. */
async function staff(context: JobContext, site: Site, options: JobRunOptions, late: AbortController): Promise<Job> {
  const { job, runner } = site;
  const { machine, workers: count } = options;
  const added = await site.client.addWorkers(job.id, { machine, count }).catch((error) => {
    if (!(error instanceof ConstellationError) || error.code !== "wrong_state") throw error;
  });
  // The job has just ended.
  if (!added) return site.client.job(job.id);
  const identities = added.workers;
  const agentIds = identities.map(({ agent }) => agent.id);
  const parting = context.client.with(PARTING);
  // One more, for the check.
  const { numbers, release } = await holdWorkerNumbers(count + 1);
  let seen: Job;
  try {
    await noteAgents(site, agentIds);
    const workers = identities.map((identity, index) => new Worker(site, numbers[index] ?? 0, identity));
    seen = await operate(context, site, options, { workers, checkNumber: numbers[count] ?? 0, late });
  } finally {
    release();
    // Otherwise the leases run out by themselves.
    await parting.leaveJob(job.id, { runner, agentIds }).catch(() => undefined);
  }
  return parting.job(job.id).catch(() => seen);
}

async function operate(
  { signal }: JobContext,
  site: Site,
  { once = false, leaseSeconds = JOB_DEFAULTS.leaseSeconds, onStart }: JobRunOptions,
  { workers, checkNumber, late }: { workers: Worker[]; checkNumber: number; late: AbortController },
): Promise<Job> {
  const stopping = new AbortController();
  const stop = AbortSignal.any([signal, stopping.signal]);
  setMaxListeners(0, stop);
  stop.addEventListener("abort", () =>
    setTimeout(() => late.abort(new Error("The runner stopped.")), GRACE_MS).unref(),
  );

  let board: JobBoard | undefined;
  let checking: string | undefined;
  const crew = new Crew(site, workers, leaseSeconds);
  const news = new News(site);
  const sleep = new SleepHold(site.env);
  const lander = new Lander({
    ...site,
    repository: { ...site.repository, signal: stop },
    folder: join(site.folder, "check"),
    env: slotEnvironment(site.env, site.folder, checkNumber),
    signal: stop,
    jobId: site.job.id,
    leaseSeconds,
    onCheck(what) {
      checking = what;
    },
  });
  onStart?.(() => ({
    board,
    checking,
    workers: workers.map((worker) => ({ number: worker.number, claim: crew.claims.get(worker) })),
  }));

  const mayEndAt = ({ job }: JobBoard): boolean =>
    once && (job.state === "waiting" || job.state === "paused" || crew.needsPerson);
  const beat = async (): Promise<void> => lander.holdsLease(await crew.heartbeat(stop));
  const onBoard = async (next: JobBoard, askedAt: number): Promise<void> => {
    board = next;
    lander.see(next);
    // First, so that a task whose lease lapsed stays with its worker.
    if (!hasEnded(next.job) && crew.isMissedBy(next, askedAt)) await beat();
    if (next.free > 0) crew.offerWork();
    news.see(next.job);
    if (next.job.state === "paused" && next.held.length === 0 && next.next === null) sleep.release();
    else sleep.hold();
    if (mayEndAt(next) && next.next === null && crew.isQuietSince(askedAt)) await lander.settled();
    else if (!hasEnded(next.job)) return;
    stopping.abort("ended");
  };
  const parts = [
    followBoard(site, { mayEndAt, signal: stop }, onBoard),
    keepBeating(beat, leaseSeconds, stop),
    crew.work(stop),
    lander.run(),
  ];
  await Promise.all(parts.map((part) => part.catch((error) => stop.aborted || stopping.abort(error))));
  sleep.release();
  await news.done;
  if (stopping.signal.reason instanceof Error) throw stopping.signal.reason;
  return board?.job ?? site.job;
}
