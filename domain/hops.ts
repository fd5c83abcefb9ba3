/** How long another agent's message can be the cause of what an agent writes next. */
export const CAUSE_SECONDS = { addressed: 15 * 60, sameChannel: 60 } as const;

/** What the latest message of a thread leaves for the next one. */
export interface ThreadState {
  hop: number;
  chainId: string;
  authorId: string;
  peopleOnly: boolean;
  /** The agents that have written since the thread's start or last person; null once it is no roll call. */
  rollCallIds: string[] | null;
}

export interface HopFacts {
  messageId: string;
  sender: { id: string; kind: "person" | "agent" };
  limits: { loopCap: number; unattendedLimit: number };
  /** Absent when the message opens a thread. */
  thread?: ThreadState;
  /** The other agent's message that this one is taken to answer. */
  cause?: { hop: number; chainId: string };
  mentions: { people: number; agents: number };
  /** Messages the sender has sent since a person last attended to it. */
  unattendedCount: number;
}

export type Limit = "loop_cap" | "unattended";

export type HopDecision =
  | { accepted: true; hop: number; chainId: string; peopleOnly: boolean; rollCallIds: string[] | null }
  | { accepted: false; limit: Limit; chainId: string };

/** Decides whether a message may be sent, and at which hop of which chain. */
export function decideHop(facts: HopFacts): HopDecision {
  const { sender, thread, limits, mentions } = facts;
  if (sender.kind === "person") {
    return { accepted: true, hop: 0, chainId: facts.messageId, peopleOnly: false, rollCallIds: [] };
  }

  const { hop, chainId } = nextHop(facts);
  const limit = exceededLimit(hop, facts);
  const rollCallIds = nextRollCall(hop, facts);
  const answersRollCall = thread !== undefined && rollCallIds !== null && mentions.agents === 0;
  const callsForHelp = mentions.people > 0 && mentions.agents === 0;
  if (limit && !answersRollCall && !callsForHelp) return { accepted: false, limit, chainId };

  return {
    accepted: true,
    hop: Math.max(thread?.hop ?? 0, Math.min(hop, limits.loopCap)),
    chainId,
    peopleOnly: limit !== undefined && callsForHelp,
    rollCallIds,
  };
}

function nextHop({ messageId, sender, thread, cause }: HopFacts): { hop: number; chainId: string } {
  // A call for help got past a limit; following it up must not.
  if (thread && (thread.authorId !== sender.id || thread.peopleOnly))
    return { hop: thread.hop + 1, chainId: thread.chainId };
  const inferred = { hop: (cause?.hop ?? 0) + 1, chainId: cause?.chainId ?? messageId };
  return thread && thread.hop >= inferred.hop ? { hop: thread.hop, chainId: thread.chainId } : inferred;
}

function exceededLimit(hop: number, { limits, unattendedCount }: HopFacts): Limit | undefined {
  if (hop > limits.loopCap) return "loop_cap";
  return unattendedCount >= limits.unattendedLimit ? "unattended" : undefined;
}

function nextRollCall(hop: number, facts: HopFacts): string[] | null {
  const { sender, thread, limits } = facts;
  // A thread opened past a limit is no roll call, or two agents could take turns opening them.
  if (!thread) return hop < limits.loopCap && !exceededLimit(hop, facts) ? [sender.id] : null;
  if (!thread.rollCallIds || thread.rollCallIds.includes(sender.id)) return null;
  return [...thread.rollCallIds, sender.id];
}
