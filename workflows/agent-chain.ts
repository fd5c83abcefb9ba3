import {
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  ParentClosePolicy,
  proxyLocalActivities,
  setHandler,
  startChild,
  workflowInfo,
} from "@temporalio/workflow";
import type { ChainActivities } from "../activities/chain.js";
import type { CallSchedule } from "../domain/hosted/turns.js";
import type { LadderSchedule } from "../domain/ladder.js";
import { type ChainEvent, type ChainState, type Hop, PATH_LENGTH, type Place } from "../domain/outbox.js";
import { ChainTurns } from "./chain-turns.js";
import { deliverMessage } from "./deliver-message.js";
import { CHAIN_QUERY, CHAIN_SIGNAL, ladderLabels } from "./names.js";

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
 * When the cap stops it, tells the owners and waits for one.
 */
export async function agentChain(input: ChainInput): Promise<ChainState> {
  const { chainId, place, schedule } = input;
  const events = [...(input.heldTurns ?? [])];
  const turns = new ChainTurns(place.workspaceId, schedule);
  let state: ChainState = { hops: 0, path: [] };
  let waitingForPerson = input.waitingForPerson ?? false;
  setHandler(defineSignal<[ChainEvent]>(CHAIN_SIGNAL), (event) => void events.push(event));
  setHandler(defineQuery(CHAIN_QUERY), () => state);
  const hasNews = (): boolean => events.length > 0;

  async function followUntilQuiet(): Promise<void> {
    while (hasNews() || turns.underWay) {
      const event = events.shift();
      if (!event) await condition(() => hasNews() || !turns.underWay);
      else if (event.type === "hop") state = withHop(state, event.hop);
      else if (event.type === "turn") turns.take(event);
      else if (event.type === "resumed") waitingForPerson = false;
      else if (event.type === "capped") {
        waitingForPerson = true;
        await Promise.all(event.noticeIds.map((id) => sendUpLadder(id, input)));
      }
    }
  }

  // Postgres has the first hop, which is never signalled, and whatever an earlier run saw.
  state = await readChain(place.workspaceId, chainId);
  do {
    await followUntilQuiet();
    if (workflowInfo().historyLength >= schedule.historyEvents) {
      return continueAsNew<typeof agentChain>({ ...input, waitingForPerson, heldTurns: turns.held });
    }
    if (waitingForPerson) await condition(hasNews, schedule.personMs, { summary: "A person" });
    else await condition(hasNews, schedule.idleMs, { summary: "The next hop" });
  } while (hasNews());
  return state;
}

/** Signals may repeat or arrive out of order. */
function withHop({ hops, path }: ChainState, hop: Hop): ChainState {
  const others = path.filter(({ messageId }) => messageId !== hop.messageId);
  const ordered = [...others, hop].sort((a, b) => a.position - b.position);
  return { hops: Math.max(hops, hop.hop), path: ordered.slice(-PATH_LENGTH) };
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
