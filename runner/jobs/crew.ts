import { EventEmitter, once } from "node:events";
import { ConstellationError } from "../../domain/errors.js";
import type { JobBoard } from "../../domain/schemas/runners.js";
import { Claim, type Worker } from "./claim.js";
import { insist } from "./server-loops.js";
import type { Site } from "./site.js";
import { carryOut } from "./task.js";

/** A runner's workers. One call asks for work for all that are idle. */
export class Crew {
  readonly claims = new Map<Worker, Claim>();
  /** The last to finish comes first, since its worktree is set up. */
  private readonly idle: Worker[];
  private readonly busy = new Set<Promise<void>>();
  private mayBeWork = false;
  private removed = 0;
  private isAsking = false;
  /** When a task was last held. */
  private activeAt = 0;
  private readonly events = new EventEmitter();

  constructor(
    private readonly site: Site,
    readonly workers: Worker[],
    private readonly leaseSeconds: number,
  ) {
    this.idle = [...workers];
  }

  /** Whether a board that was asked for at this time shows all that the crew has done. */
  isQuietSince(time: number): boolean {
    return this.claims.size === 0 && !this.isAsking && this.activeAt < time;
  }

  /** No worker will get anywhere until a person has mended its tool or its machine. */
  get needsPerson(): boolean {
    return this.workers.every(({ health }) => health.needsPerson);
  }

  /** Whether a task that is being worked on has gone from the board. */
  isMissedBy({ held }: JobBoard, askedAt: number): boolean {
    let isMissed = false;
    const numbers = new Map(held.map(({ taskId, claim }) => [taskId, claim]));
    for (const claim of this.claims.values()) {
      const { id, claim: number } = claim.assignment.task;
      if (numbers.get(id) === number) claim.isOnBoard = true;
      else if (claim.activity !== "handing in") isMissed ||= claim.isOnBoard || claim.since < askedAt;
    }
    return isMissed;
  }

  /** Renews the claims, also those that lapsed, and ends the runs of those that are lost. True if this runner lands. */
  async heartbeat(signal: AbortSignal): Promise<boolean> {
    const { client, job, runner } = this.site;
    const held = new Map(Array.from(this.claims.values(), (claim) => [claim.assignment.task.id, claim]));
    const claims = Array.from(held, ([taskId, { assignment }]) => ({ taskId, claim: assignment.task.claim }));
    const beat = { runner, claims, leaseSeconds: this.leaseSeconds };
    const { lost, lands } = await client.with({ signal, retries: 0 }).heartbeat(job.id, beat);
    for (const id of lost) held.get(id)?.interrupt("The worker no longer holds the task.");
    return lands;
  }

  /** Until `stop` aborts, and then until every claim is handed in or given back. */
  async work(stop: AbortSignal): Promise<void> {
    stop.addEventListener("abort", () => this.events.emit("wake"));
    try {
      while (!stop.aborted) {
        if (this.mayBeWork && this.idle.length > 0) await this.ask(stop);
        else await once(this.events, "wake");
      }
    } finally {
      for (const claim of this.claims.values()) claim.interrupt("The runner is stopping.");
      await Promise.all(this.busy);
    }
  }

  /** Has the idle workers ask for tasks. */
  offerWork(): void {
    this.mayBeWork = true;
    this.events.emit("wake");
  }

  private async ask(stop: AbortSignal): Promise<void> {
    const { site, leaseSeconds } = this;
    const asking = this.idle.splice(0);
    const workers = asking.map(({ identity, health }) => ({ agentId: identity.agent.id, last: health.tasksToTryLast }));
    const client = site.client.with({ signal: stop });
    this.mayBeWork = false;
    this.isAsking = true;
    try {
      const { assignments } = await insist(() => client.requestWork(site.job.id, { workers, leaseSeconds }), stop);
      const given = new Map(assignments.map((assignment) => [assignment.agentId, assignment]));
      for (const worker of asking) {
        const assignment = given.get(worker.identity.agent.id);
        if (assignment) this.start(new Claim(site, worker, assignment), stop);
        else this.idle.push(worker);
      }
    } catch (error) {
      // A person has removed these workers' agents. The others go on.
      this.removed += asking.length;
      const isRemoval = error instanceof ConstellationError && error.code === "not_found";
      if (!isRemoval || this.removed === this.workers.length) throw error;
    } finally {
      this.isAsking = false;
    }
  }

  private start(claim: Claim, stop: AbortSignal): void {
    const { worker } = claim;
    for (const other of this.claims.values())
      if (other.assignment.task.id === claim.assignment.task.id) other.interrupt("Another worker has the task now.");
    this.claims.set(worker, claim);
    const done = carryOut(claim).then(() => {
      this.busy.delete(done);
      this.claims.delete(worker);
      this.activeAt = performance.now();
      void worker.health.rest(stop).then(() => {
        this.idle.unshift(worker);
        this.offerWork();
      });
    });
    this.busy.add(done);
  }
}
