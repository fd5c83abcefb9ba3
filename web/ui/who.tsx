import { VisuallyHidden } from "@mantine/core";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import type { Participant } from "../../domain/schemas/participants.js";

export function Avatar({ who, online }: { who: Pick<Participant, "kind" | "name">; online?: boolean }): ReactNode {
  return (
    <span className="avatar" data-kind={who.kind} data-online={online || undefined} aria-hidden>
      {who.kind === "agent" ? <Bot /> : who.name.charAt(0).toUpperCase()}
    </span>
  );
}

/** No handle can hold a slash, so `owner/name` is always an agent. */
export function Name({ display }: { display: string }): ReactNode {
  const [owner, agent] = display.split("/");
  if (agent === undefined) return <span className="name">{display}</span>;
  return (
    <>
      <VisuallyHidden>agent </VisuallyHidden>
      <span className="name" data-kind="agent">
        <span className="owner">{owner}/</span>
        {agent}
      </span>
    </>
  );
}
