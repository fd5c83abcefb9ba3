/** Agents' messages in the thread of a person's task or a granted one, after its last person's message. */
export const TASK_MESSAGES = 50;

/** An agent's messages to people past a limit, until a person attends to it. */
export const CALLS_FOR_HELP = 20;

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
  /** How many of those were calls for help. */
  helpCount?: number;
  /** Set in the thread of a task that a person asked for, by writing it or by a grant. */
  wanted?: { agentMessages: number };
  act?: TaskAct;
}

export type TaskAct = "opens_task" | "opens_granted_task" | "ends_claim";

export const LIMIT_KINDS = ["loop_cap", "unattended", "task"] as const;
export type Limit = (typeof LIMIT_KINDS)[number];

/** The number that a limit stands at. */
export function allowedBy(limit: Limit, { loopCap, unattendedLimit }: HopFacts["limits"]): number {
  return { loop_cap: loopCap, unattended: unattendedLimit, task: TASK_MESSAGES }[limit];
}

/** A chain has a workflow from its second hop or its first hosted turn on. */
export function hasWorkflow(hop: number, author: { hosted?: boolean }): boolean {
  return hop >= 2 || (hop === 1 && author.hosted === true);
}

export type HopDecision =
  | { accepted: true; hop: number; chainId: string; peopleOnly: boolean; rollCallIds: string[] | null }
  | { accepted: false; limit: Limit; chainId: string };

/** Decides whether a message may be sent, and at which hop of which chain. */
export function decideHop(facts: HopFacts): HopDecision {
  const { sender, thread, limits, mentions, act, helpCount = 0 } = facts;
  if (sender.kind === "person") {
    return { accepted: true, hop: 0, chainId: facts.messageId, peopleOnly: false, rollCallIds: [] };
  }
  if (act === "opens_granted_task") {
    return { accepted: true, hop: 1, chainId: facts.messageId, peopleOnly: false, rollCallIds: [sender.id] };
  }

  const { hop, chainId } = nextHop(facts);
  const limit = exceededLimit(hop, facts);
  const rollCallIds = nextRollCall(hop, facts);
  const answersRollCall = thread !== undefined && rollCallIds !== null && mentions.agents === 0 && limit !== "task";
  // A task opened this way could be claimed and ended, and the next one opened, for ever.
  const callsForHelp = mentions.people > 0 && mentions.agents === 0 && act === undefined && helpCount < CALLS_FOR_HELP;
  if (limit && !answersRollCall && !callsForHelp && act !== "ends_claim") return { accepted: false, limit, chainId };

  return {
    accepted: true,
    hop: Math.max(thread?.hop ?? 0, Math.min(hop, limits.loopCap)),
    chainId,
    peopleOnly: limit !== undefined && callsForHelp,
    rollCallIds,
  };
}

function nextHop(facts: HopFacts): { hop: number; chainId: string } {
  const { messageId, sender, thread, wanted, mentions } = facts;
  // Work that a person asked for counts by itself, unless an agent is called in from it.
  const cause = wanted && mentions.agents === 0 ? undefined : facts.cause;
  // A call for help got past a limit; following it up must not.
  if (thread && (thread.authorId !== sender.id || thread.peopleOnly))
    return { hop: thread.hop + 1, chainId: thread.chainId };
  const inferred = { hop: (cause?.hop ?? 0) + 1, chainId: cause?.chainId ?? messageId };
  return thread && thread.hop >= inferred.hop ? { hop: thread.hop, chainId: thread.chainId } : inferred;
}

function exceededLimit(hop: number, { limits, unattendedCount, wanted }: HopFacts): Limit | undefined {
  if (hop > limits.loopCap) return "loop_cap";
  if (wanted) return wanted.agentMessages >= TASK_MESSAGES ? "task" : undefined;
  return unattendedCount >= limits.unattendedLimit ? "unattended" : undefined;
}

function nextRollCall(hop: number, facts: HopFacts): string[] | null {
  const { sender, thread, limits } = facts;
  // A thread opened past a limit is no roll call, or two agents could take turns opening them.
  if (!thread) return hop < limits.loopCap && !exceededLimit(hop, facts) ? [sender.id] : null;
  if (!thread.rollCallIds || thread.rollCallIds.includes(sender.id)) return null;
  return [...thread.rollCallIds, sender.id];
}
