import type { UseQueryResult } from "@tanstack/react-query";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { Message } from "../../domain/schemas/messages.js";
import { useRead } from "./queries.js";

export interface Needs {
  urgent: Entry[];
  stopped: Entry[];
  questions: Message[];
  /** Mentions, and notices of other kinds. */
  other: Entry[];
  count: number;
  hasMore: boolean;
}

const QUESTIONS_SHOWN = 50;
// A hidden tab holds no connection, but keeps the count in its title near the truth.
const IN_BACKGROUND = { refetchInterval: 60_000, refetchIntervalInBackground: true, staleTime: 1000 };

export function useNeeds(): UseQueryResult<Needs> {
  return useRead(
    ["live", "needs"],
    async (api) => {
      const [{ items, resumed }, asked] = await Promise.all([
        api.attention(),
        api.questions({ for: "mine", limit: QUESTIONS_SHOWN }),
      ]);
      // Such a notice would go on telling the CLI to resume what is running.
      if (resumed.length > 0) await api.ack(resumed);
      return { ...sort(items, asked.items), hasMore: asked.next !== null };
    },
    IN_BACKGROUND,
  );
}

/** A message is listed once, under the most pressing heading that fits it. */
function sort(entries: Entry[], asked: Message[]): Omit<Needs, "hasMore"> {
  const escalated = new Set(entries.map(({ notice }) => (notice?.reason === "urgent" ? notice.messageId : "")));
  const standing = entries.filter(({ message }) => !message || !(message.retractedAt || escalated.has(message.id)));
  const urgent = standing.filter(({ message, notice }) => message?.urgent || notice?.reason === "urgent");
  const stopped = standing.filter(({ notice }) => notice?.reason === "loop_cap");
  const listed = new Set(urgent.map(({ message, notice }) => message?.id ?? notice?.messageId));
  const questions = asked.filter(({ id }) => !listed.has(id));
  const other = standing.filter(
    (entry) => !urgent.includes(entry) && !stopped.includes(entry) && !asked.some(({ id }) => id === entry.message?.id),
  );
  return { urgent, stopped, questions, other, count: urgent.length + stopped.length + questions.length + other.length };
}
