import { Button, Group } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { findMentions } from "../../domain/mentions.js";
import type { Message } from "../../domain/schemas/messages.js";
import { Controls, useRow } from "../ui/steady.js";
import { toast } from "../ui/toast.js";
import { DraftField } from "./draft-field.js";
import { type Destination, hasFailed } from "./drafts.js";
import { Outbox } from "./outbox.js";
import { describeOutcome } from "./outcome.js";
import { useWriting } from "./use-writing.js";

export interface Way extends Destination {
  label: string;
  /** What it says when nothing was typed. Without it, something has to be. */
  otherwise?: string;
  /** Someone whom it has to mention, to be sure of their attention. */
  mentioning?: string;
}

interface DecisionProps {
  /** Names the draft. */
  box: string;
  /** The label of the text field. */
  prompt: string;
  ways: [Way, ...Way[]];
  /** Further buttons. */
  children?: ReactNode;
}

/** The buttons that settle something with a message, and the field for its words. It stands in a `SteadyRow`. */
export function Decision({ box, prompt, ways, children }: DecisionProps): ReactNode {
  const row = useRow();
  const writing = useWriting(box, (receipt, { outcome = "Sent" }) => {
    setOpened(false);
    row.settle(outcome);
    if (receipt.redactions.length + receipt.notReached.length > 0) toast(describeOutcome(receipt));
  });
  const [opened, setOpened] = useState(false);
  const [first] = ways;
  const isOpen = opened || writing.draft.text !== "";
  const underWay = writing.outbox.find(({ state }) => state !== "refused");
  const isBusy = underWay !== undefined || row.outcome !== undefined;

  function go({ label, otherwise = "", mentioning, ...destination }: Way): void {
    if (isBusy) return;
    // With nothing to say yet, this only opens the field.
    if (!otherwise) setOpened(true);
    writing.submit(destination, (typed) => {
      const text = typed.trim() ? typed : otherwise;
      if (!text || !mentioning || findMentions(text).some(({ name }) => name === mentioning)) return text;
      // A fence has to start its line.
      return `@${mentioning}${text.includes("\n") ? "\n" : " "}${text}`;
    });
  }

  const buttons = (
    <>
      {ways.map((way) => (
        <Button
          key={way.label}
          variant={way === first ? "filled" : "default"}
          disabled={isBusy}
          loading={underWay?.state === "sending" && underWay.act === way.act}
          onClick={() => go(way)}
        >
          {way.label}
        </Button>
      ))}
      {first.otherwise && (
        <Button variant="subtle" disabled={isOpen || isBusy} onClick={() => setOpened(true)}>
          Add a note
        </Button>
      )}
      {children}
    </>
  );

  return (
    <div className="composer decision">
      {isOpen && (
        <DraftField
          writing={writing}
          label={prompt}
          autoFocus={opened}
          // A note only goes with an act, which takes its button.
          onEnter={first.otherwise ? undefined : () => go(first)}
        />
      )}
      <Group gap="xs">{underWay ? buttons : <Controls>{buttons}</Controls>}</Group>
      <Outbox writing={writing} only={hasFailed} />
    </div>
  );
}

/** Nothing for someone whom a mention cannot reach. */
export function nameToMention({ name, removed, retired }: Message["author"]): string | undefined {
  return removed || retired ? undefined : name;
}

export function Verdict({ id, channel, author }: Pick<Message, "id" | "channel" | "author">): ReactNode {
  const to = { channel, to: id, mentioning: nameToMention(author) };
  return (
    <Decision
      box={`verdict ${id}`}
      prompt="Why, or on what terms"
      ways={[
        { ...to, act: "approved", label: "Approve", otherwise: "Approved.", outcome: "You approved this." },
        { ...to, act: "denied", label: "Deny", otherwise: "Denied.", outcome: "You denied this." },
      ]}
    />
  );
}
