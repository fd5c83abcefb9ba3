import { useEffect, useEffectEvent } from "react";
import type { Receipt } from "../../domain/schemas/messages.js";
import { useSignedIn } from "../session/context.js";
import { randomKey } from "../session/page-client.js";
import { useRow } from "../ui/steady.js";
import { BLANK, changeDesk, type Desk, type Destination, type Draft, type Outgoing, useDesk } from "./drafts.js";
import { dispatch, onArrival, replace, resend } from "./sending.js";

export interface Writing extends Desk {
  edit(change: Partial<Draft>): void;
  /** Empties the box at once, so that the next key starts the next message. */
  submit(destination: Destination, wording?: (typed: string) => string): void;
  /** With a change it is another message, which is only safe for one that was refused. */
  retry(outgoing: Outgoing, change?: Partial<Draft>): void;
  takeBack(outgoing: Outgoing): void;
  discard(outgoing: Outgoing): void;
  closeOutcome(): void;
}

/** One box's draft and its messages on their way. */
export function useWriting(box: string, onSent?: (receipt: Receipt, sent: Outgoing) => void): Writing {
  return useWritingAt(`${useSignedIn().me.id} ${box}`, onSent);
}

export function useWritingAt(place: string, onSent?: (receipt: Receipt, sent: Outgoing) => void): Writing {
  const signedIn = useSignedIn();
  const row = useRow();
  const arrived = useEffectEvent((receipt: Receipt, sent: Outgoing) => onSent?.(receipt, sent));
  useEffect(() => onArrival((from, receipt, sent) => from === place && arrived(receipt, sent)), [place]);

  return {
    ...useDesk(place),
    edit(change) {
      row.hold();
      changeDesk(place, ({ draft }) => ({ draft: { ...draft, ...change } }));
    },
    submit(destination, wording = (typed) => typed) {
      row.hold();
      changeDesk(place, ({ draft, outbox }) => {
        const text = wording(draft.text);
        if (!text.trim()) return {};
        const outgoing: Outgoing = { ...draft, ...destination, ...asNew(), text, state: "sending" };
        dispatch(signedIn, place, outgoing);
        return { draft: BLANK, outbox: [...outbox, outgoing], outcome: undefined };
      });
    },
    retry: (outgoing, change) => resend(signedIn, place, outgoing, change && { ...change, ...asNew() }),
    takeBack(outgoing) {
      const { text, awaitingReply, urgent } = outgoing;
      replace(place, outgoing);
      changeDesk(place, ({ draft }) => ({
        draft: { text: [text, draft.text].filter(Boolean).join("\n"), awaitingReply, urgent },
      }));
    },
    discard: (outgoing) => replace(place, outgoing),
    closeOutcome: () => changeDesk(place, () => ({ outcome: undefined })),
  };
}

function asNew(): Pick<Outgoing, "idempotencyKey" | "writtenAt"> {
  return { idempotencyKey: randomKey(), writtenAt: Date.now() };
}
