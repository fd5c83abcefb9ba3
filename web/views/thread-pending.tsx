import type { ReactNode } from "react";
import type { TurnUnderWay } from "../../domain/schemas/hosted.js";
import type { Message } from "../../domain/schemas/messages.js";
import { wordForPage } from "../digest/notice-words.js";
import { useMembers, useRead } from "../live/queries.js";
import { useCurrent } from "../live/retractions.js";
import { useNeeds } from "../live/use-digest.js";
import { Verdict } from "../messages/decision.js";
import { revealed } from "../ui/format.js";
import { SteadyRow, useSteady } from "../ui/steady.js";

const TURNS_MS = 3000;

/** What a thread still waits for, below its messages: the reader's verdicts, and hosted agents' answers. */
export function Pending({ threadId }: { threadId: string }): ReactNode {
  const needs = (useNeeds().data?.needs ?? []).filter(({ message }) => message?.threadId === threadId);
  const approvals = useSteady(
    needs.flatMap(({ kind, message }) => (kind === "approval" && message ? message : [])),
    ({ id }) => id,
  );
  // A model's call is no event.
  const { data: turns } = useRead(["turns", threadId], (api) => api.turns(threadId), {
    enabled: useMembers().data?.some(({ hosted }) => hosted) === true,
    refetchInterval: TURNS_MS,
    gcTime: 0,
  });
  return (
    <>
      {turns?.items.map((turn) => (
        <div key={turn.agent} className="strip capped" role="status" data-warning={turn.failure ? "" : undefined}>
          {describeTurn(turn)}
        </div>
      ))}
      {needs.map(
        ({ id, notice }) =>
          (notice?.reason === "turn_failed" || notice?.reason === "budget") && (
            <div key={id} className="strip capped wraps" data-warning>
              {wordForPage(notice)}
            </div>
          ),
      )}
      {approvals.map((row) => (
        <SteadyRow key={row.key} of={row}>
          <div className="thread-panel">
            <Asked message={row.item} />
            <Verdict {...row.item} />
          </div>
        </SteadyRow>
      ))}
    </>
  );
}

function Asked({ message }: { message: Message }): ReactNode {
  const { author, text } = useCurrent(message);
  return (
    <div className="clip muted">
      {author.name} asks: {revealed(text.slice(0, 300))}
    </div>
  );
}

function describeTurn({ agent, failure }: TurnUnderWay): string {
  if (!failure) return `${agent} is working on an answer.`;
  const isLimited = failure.cause === "throttled" || failure.cause === "quota";
  const status = failure.status ? ` (HTTP ${failure.status})` : "";
  return `${agent} has no answer yet: its model is ${isLimited ? "over a limit" : "failing"}${status}. It keeps trying.`;
}
