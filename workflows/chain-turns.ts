import { workflowInfo } from "@temporalio/workflow";
import { CALL_SCHEDULE, type CallSchedule } from "../domain/hosted/turns.js";
import type { ChainEvent } from "../domain/outbox.js";
import { hostedTurn } from "./hosted-turn.js";

type TurnEvent = Extract<ChainEvent, { type: "turn" }>;

/** At this many times `historyEvents`, new turns wait for the next run, so that a busy chain gets to one. */
const HOLD_TURNS_AT = 10;

/** The hosted turns of one run of a chain's workflow. */
export class ChainTurns {
  /** Those left for the next run. */
  readonly held: TurnEvent[] = [];
  private readonly running = new Set<string>();

  constructor(
    private readonly workspaceId: string,
    private readonly schedule: { historyEvents: number; calls?: CallSchedule },
  ) {}

  get underWay(): boolean {
    return this.running.size > 0;
  }

  /** Starts the turn beside the others, unless it is one of them or has to be held. */
  take(event: TurnEvent): void {
    const { turnId, agentId } = event;
    const { historyEvents, calls = CALL_SCHEDULE } = this.schedule;
    if (this.running.has(turnId)) return;
    if (this.underWay && workflowInfo().historyLength >= HOLD_TURNS_AT * historyEvents) {
      this.held.push(event);
      return;
    }
    this.running.add(turnId);
    hostedTurn({ workspaceId: this.workspaceId, turnId }, agentId, calls)
      // Only a cancellation gets here. It ends the chain's wait too, and the outbox offers the turn again.
      .catch(() => {})
      .finally(() => this.running.delete(turnId));
  }
}
