import {
  condition,
  continueAsNew,
  defineSignal,
  ParentClosePolicy,
  patched,
  proxyLocalActivities,
  setHandler,
  startChild,
  workflowInfo,
} from "@temporalio/workflow";
import type { ChainActivities } from "../activities/chain.js";
import type { CallSchedule } from "../domain/hosted/turns.js";
import type { LadderSchedule } from "../domain/ladder.js";
import type { ChainEvent, Place } from "../domain/outbox.js";
import { ChainTurns } from "./chain-turns.js";
import { deliverMessage } from "./deliver-message.js";
import { CHAIN_SIGNAL, ladderLabels } from "./names.js";

export interface ChainSchedule {
  /** How long an open chain may be quiet before its workflow ends. A later hop starts it again. */
  idleMs: number;
  /** How long a stopped chain waits for a person. It stays stopped afterwards, in Postgres. */
  personMs: number;
  /** The history length at which the workflow continues as new. */
  historyEvents: number;
  calls?: CallSchedule;
}

export interface ChainInput {
  chainId: string;
  place: Place;
  schedule: ChainSchedule;
  ladderSchedule: LadderSchedule;
  /** Carried over when the workflow continues as new. */
  waitingForPerson?: boolean;
  heldTurns?: ChainEvent[];
}

const { readChain } = proxyLocalActivities<ChainActivities>({
  startToCloseTimeout: "30 s",
  retry: { initialInterval: "500 ms", maximumInterval: "10 s" },
});

/**
 * Follows one chain of agents answering each other, and runs its hosted agents' turns side by side.
 * When the cap stops it, tells the owners and waits for one. A hop only shows in its history, and keeps it open.
 */
export async function agentChain(input: ChainInput): Promise<void> {
  const { place, schedule } = input;
  const events = [...(input.heldTurns ?? [])];
  const turns = new ChainTurns(place.workspaceId, schedule);
  let waitingForPerson = input.waitingForPerson ?? false;
  setHandler(defineSignal<[ChainEvent]>(CHAIN_SIGNAL), (event) => void events.push(event));
  const hasNews = (): boolean => events.length > 0;

  async function followUntilQuiet(): Promise<void> {
    while (hasNews() || turns.underWay) {
      const event = events.shift();
      if (!event) await condition(() => hasNews() || !turns.underWay);
      else if (event.type === "turn") turns.take(event);
      else if (event.type === "resumed") waitingForPerson = false;
      else if (event.type === "capped") {
        waitingForPerson = true;
        await Promise.all(event.noticeIds.map((id) => sendUpLadder(id, input)));
      }
    }
  }

  if (!patched("no-copy-of-chain")) await readChain();
  do {
    await followUntilQuiet();
    if (workflowInfo().historyLength >= schedule.historyEvents) {
      return continueAsNew<typeof agentChain>({ ...input, waitingForPerson, heldTurns: turns.held });
    }
    if (waitingForPerson) await condition(hasNews, schedule.personMs, { summary: "A person" });
    else await condition(hasNews, schedule.idleMs, { summary: "The next hop" });
  } while (hasNews());
}

async function sendUpLadder(noticeId: string, { place, ladderSchedule }: ChainInput): Promise<void> {
  const item = { kind: "notice", id: noticeId } as const;
  try {
    await startChild(deliverMessage, {
      ...ladderLabels(item, place),
      args: [{ workspaceId: place.workspaceId, item, schedule: ladderSchedule }],
      workflowIdReusePolicy: "REJECT_DUPLICATE",
      parentClosePolicy: ParentClosePolicy.ABANDON,
    });
  } catch (error) {
    if (!(error instanceof Error && error.name === "WorkflowExecutionAlreadyStartedError")) throw error;
  }
}
