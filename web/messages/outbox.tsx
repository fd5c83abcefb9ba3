import { Button, Group, Loader } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { findMentions } from "../../domain/mentions.js";
import { EVERYONE } from "../../domain/names.js";
import { redact } from "../../domain/redaction/index.js";
import { useMembers } from "../live/queries.js";
import { revealed } from "../ui/format.js";
import { Controls, SteadyRow, useRow, useSteady } from "../ui/steady.js";
import type { Outgoing } from "./drafts.js";
import { goesByItself } from "./sending.js";
import type { Writing } from "./use-writing.js";

const CODE_OR_MENTION = /(`+).*?\1|(?<![\w@`/\\])@[\p{L}\p{N}._/-]*[\p{L}\p{N}]\w*/gsu;

interface OutboxProps {
  writing: Writing;
  only?(one: Outgoing): boolean;
  /** Given where the box is not on screen: says which it is. */
  placeOf?(one: Outgoing): ReactNode;
}

/** What has left the box and has not arrived, each with the ways to go on. */
export function Outbox({ writing, only = () => true, placeOf }: OutboxProps): ReactNode {
  const rows = useSteady(writing.outbox.filter(only), ({ idempotencyKey }) => idempotencyKey);
  return (
    <div className="outbox">
      {rows.map((row) => (
        <SteadyRow key={row.key} of={row} gone={null}>
          {placeOf?.(row.item)}
          <Unsent outgoing={row.item} writing={writing} mayEdit={!placeOf} />
        </SteadyRow>
      ))}
    </div>
  );
}

function Unsent({ outgoing, writing, mayEdit }: { outgoing: Outgoing; writing: Writing; mayEdit: boolean }): ReactNode {
  const row = useRow();
  const { state, refusal, text } = outgoing;
  const shown = useMemo(() => revealed(redact(text).text), [text]);
  const known = [EVERYONE, ...(useMembers().data ?? []).map(({ name }) => name)];
  if (state === "sending") {
    return (
      <div className="unsent muted" role="status">
        <Loader size={12} color="currentColor" /> Sending: <span className="grow clip">{shown}</span>
      </div>
    );
  }
  const way = (label: string, go: () => void): ReactNode => (
    <Button variant="default" size="compact-xs" onClick={go}>
      {label}
    </Button>
  );
  const isUnreachable = refusal?.code === "unknown_recipient";
  const isTooLate = refusal?.code === "wrong_state";
  const asCode = text.replace(CODE_OR_MENTION, (found) =>
    findMentions(found).some(({ name }) => !known.includes(name)) ? `\`${found}\`` : found,
  );
  function discard(): void {
    row.hold();
    row.settle("Discarded.");
    writing.discard(outgoing);
  }
  return (
    <div className="outcome" role={row.outcome ? undefined : "alert"}>
      {!row.outcome && <b>{whyUnsent(outgoing)}</b>}
      <p className="plain">{shown}</p>
      <Group gap={6}>
        <Controls>
          {!isUnreachable && !isTooLate && way("Send again", () => writing.retry(outgoing))}
          {isUnreachable &&
            asCode !== text &&
            way("Ask with the @word as code", () => writing.retry(outgoing, { text: asCode }))}
          {isUnreachable && way("Send as a plain message", () => writing.retry(outgoing, { awaitingReply: false }))}
          {refusal && !isTooLate && mayEdit && way("Edit", () => writing.takeBack(outgoing))}
          {way("Discard", discard)}
        </Controls>
      </Group>
    </div>
  );
}

function whyUnsent(outgoing: Outgoing): string {
  if (outgoing.refusal) return `Not sent. ${outgoing.refusal.words}`;
  return goesByItself(outgoing)
    ? "The server did not confirm this. It goes by itself once the server answers, and cannot be posted twice."
    : "The server did not confirm this. Look whether it arrived before you send it again.";
}
