import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "../store/database/database.js";
import { readLadderTallies } from "../store/delivery/ladder.js";
import { readBacklog } from "../store/delivery/outbox.js";

/** Sends, latency, refusals and connections are this process's. The rest are the whole installation's. */
export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];

  readonly sends = new Counter({
    name: "constellation_sends_total",
    help: "Messages stored",
    labelNames: ["author"],
    registers: this.registers,
  });
  readonly deliverySeconds = new Histogram({
    name: "constellation_delivery_seconds",
    help: "From the start of a send until the inboxes are written, by who wrote them",
    labelNames: ["by"],
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: this.registers,
  });
  readonly refusals = new Counter({
    name: "constellation_refusals_total",
    help: "Requests refused, by error code",
    labelNames: ["code"],
    registers: this.registers,
  });
  readonly liveConnections = this.gauge("live_connections", "Open inbox streams and long-polls");
  private readonly outboxDepth = this.gauge("outbox_depth", "Outbox rows that Temporal has not begun");
  private readonly outboxAge = this.gauge("outbox_oldest_seconds", "Age of the oldest row that Temporal has not begun");
  private readonly climbing = this.gauge("ladders_climbing", "Ladders that are waiting on a rung");
  private readonly ladderOutcomes = new Counter({
    name: "constellation_ladder_outcomes_total",
    help: "Rungs that reached a recipient, and webhook attempts that failed",
    labelNames: ["outcome"],
    registers: this.registers,
  });
  private readonly deadlocks = new Counter({
    name: "constellation_deadlocks_total",
    help: "Transactions that lost a deadlock",
    registers: this.registers,
  });

  constructor(private readonly db: Database) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  async render(): Promise<string> {
    const [backlog, tallies, deadlocks] = await Promise.all([
      readBacklog(this.db),
      readLadderTallies(this.db),
      this.db.countDeadlocks(),
    ]);
    this.deadlocks.reset();
    this.deadlocks.inc(deadlocks);
    this.outboxDepth.set(backlog.waiting);
    this.outboxAge.set(backlog.oldestWaitingSeconds);
    this.climbing.set(backlog.climbing);
    this.ladderOutcomes.reset();
    for (const [outcome, count] of Object.entries(tallies)) this.ladderOutcomes.inc({ outcome }, count);
    return this.registry.metrics();
  }

  private gauge(name: string, help: string): Gauge {
    return new Gauge({ name: `constellation_${name}`, help, registers: this.registers });
  }
}
