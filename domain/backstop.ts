import type { TaskAct } from "./hops.js";

// The backstop counts what an agent sends while no person attends to it. It applies from the moment that the agent has
// to do with other agents: it was given one's message, or it calls on them. A bot that only posts is never counted.

export interface Counts {
  /** Null for a person, and for an agent that the backstop does not apply to yet. */
  unattendedCount: number | null;
  /** Its calls for help past a limit. */
  helpCount: number;
  /** The position of the latest message in which a person attended to it. */
  attendedBy: number;
}

/** What has happened around a sender, whatever its counts say. The numbers are positions of messages, or 0. */
export interface Surroundings {
  ownerLastWrote: number;
  lastAddressedByPerson: number;
  /** Its inbox has handed it another agent's message. */
  wasHanded: boolean;
}

export interface Sent {
  act?: TaskAct;
  isReply: boolean;
  mentionsAgent: boolean;
  /** It is in the thread of a task that a person asked for, which has a limit of its own. */
  inWantedTask: boolean;
  callsForHelp: boolean;
}

/** The counts before a send. They restart when the owner writes anything, or a person addresses the agent. */
export function countsBefore(stored: Counts, around: Surroundings): Counts {
  const attendedBy = Math.max(stored.attendedBy, around.ownerLastWrote, around.lastAddressedByPerson);
  const unattendedCount = stored.unattendedCount ?? (around.wasHanded ? 0 : null);
  if (attendedBy === stored.attendedBy) return { unattendedCount, helpCount: stored.helpCount, attendedBy };
  return { unattendedCount: unattendedCount === null ? null : 0, helpCount: 0, attendedBy };
}

/** An agent's counts once its message is accepted. */
export function countsAfter({ unattendedCount, helpCount, attendedBy }: Counts, sent: Sent): Counts {
  // Whoever hands out tasks, or calls on agents from a thread, can follow them without ever being handed a message.
  const callsOnAgents = sent.act === "opens_task" || (sent.isReply && sent.mentionsAgent);
  const before = unattendedCount ?? (callsOnAgents ? 0 : null);
  const isWanted = sent.inWantedTask || sent.act === "opens_granted_task";
  return {
    unattendedCount: before === null || isWanted ? before : before + 1,
    helpCount: helpCount + Number(sent.callsForHelp),
    attendedBy,
  };
}

/** Whether the backstop applies to a reader from now on, who has looked up what these authors wrote. */
export function startsByReading(
  reader: { id: string; kind: "person" | "agent"; hosted: boolean },
  authors: { id: string; kind: "person" | "agent" }[],
): boolean {
  // A hosted agent runs only for what it is handed, so its reading starts nothing.
  if (reader.kind === "person" || reader.hosted) return false;
  return authors.some(({ id, kind }) => kind === "agent" && id !== reader.id);
}
