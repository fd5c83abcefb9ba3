import { Button, Group } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { findMentions } from "../../domain/mentions.js";
import { toast } from "../ui/toast.js";
import { DraftField } from "./draft-field.js";
import type { Destination } from "./drafts.js";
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

/** How long a card may take to go, on a slow link. It takes no second decision meanwhile. */
const SETTLING_MS = 5000;

/** The buttons that settle something with a message, and the field for its words. */
export function Decision({ box, prompt, ways, children }: DecisionProps): ReactNode {
  const writing = useWriting(box, (receipt) => {
    setOpened(false);
    setIsSettled(true);
    setTimeout(() => setIsSettled(false), SETTLING_MS);
    // The card is about to go.
    if (receipt.redactions.length + receipt.notReached.length > 0) toast(describeOutcome(receipt));
  });
  const [opened, setOpened] = useState(false);
  const [isSettled, setIsSettled] = useState(false);
  const [first] = ways;
  const isOpen = opened || writing.draft.text !== "";
  const isBusy = isSettled || writing.outbox.some(({ state }) => state !== "refused");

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

  return (
    <div className="composer decision">
      <Outbox writing={writing} />
      {isOpen && (
        <DraftField
          writing={writing}
          label={prompt}
          autoFocus={opened}
          onEnter={ways.length === 1 ? () => go(first) : undefined}
        />
      )}
      <Group gap="xs">
        {ways.map((way) => (
          <Button
            key={way.label}
            variant={way === first ? "filled" : "default"}
            disabled={isBusy}
            // The second half of a double click may fall on the next card, which has moved up.
            onClick={({ detail: clicks }) => clicks < 2 && go(way)}
          >
            {way.label}
          </Button>
        ))}
        {first.otherwise && !isOpen && (
          <Button variant="subtle" onClick={() => setOpened(true)}>
            Add a note
          </Button>
        )}
        {children}
      </Group>
    </div>
  );
}

export function Verdict({ id, channel, asker }: { id: string; channel: string; asker: string }): ReactNode {
  const to = { channel, to: id, mentioning: asker };
  return (
    <Decision
      box={`verdict ${id}`}
      prompt="Why, or on what terms"
      ways={[
        { ...to, act: "approved", label: "Approve", otherwise: "Approved." },
        { ...to, act: "denied", label: "Deny", otherwise: "Denied." },
      ]}
    />
  );
}
