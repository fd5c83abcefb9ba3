import type { Receipt } from "../../domain/schemas/messages.js";
import { refresh } from "../live/cache.js";
import { isRefusal, noticeSignOut } from "../live/query-client.js";
import { useSignedIn } from "../session/context.js";
import { type PageClient, randomKey } from "../session/page-client.js";
import { explain } from "../ui/explain.js";
import { BLANK, changeDesk, type Desk, type Destination, type Draft, type Outgoing, useDesk } from "./drafts.js";
import { describeOutcome } from "./outcome.js";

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

/** The last send from each box, after which the next one goes, so that they arrive in order. */
const queues = new Map<string, Promise<void>>();

/** One box's draft and its messages on their way. A send goes on when its box has left the screen. */
export function useWriting(box: string, onSent?: (receipt: Receipt) => void): Writing {
  const { api, me, workspace } = useSignedIn();
  const place = `${me.id} ${box}`;
  const without = ({ outbox }: Desk, { idempotencyKey }: Outgoing): Outgoing[] =>
    outbox.filter((one) => one.idempotencyKey !== idempotencyKey);
  const replace = ({ idempotencyKey }: Outgoing, by: Outgoing): void =>
    changeDesk(place, ({ outbox }) => ({
      outbox: outbox.map((one) => (one.idempotencyKey === idempotencyKey ? by : one)),
    }));

  async function attempt(outgoing: Outgoing): Promise<void> {
    try {
      const receipt = await joiningIfNeeded(api, outgoing);
      changeDesk(place, (desk) => ({ outbox: without(desk, outgoing), outcome: describeOutcome(receipt) }));
      refresh([workspace.id, "needs"]);
      onSent?.(receipt);
    } catch (error) {
      noticeSignOut(error);
      const refusal = isRefusal(error) ? { code: error.code, words: explain(error) } : undefined;
      replace(outgoing, { ...outgoing, state: refusal ? "refused" : "unconfirmed", refusal });
    }
  }

  function enqueue(outgoing: Outgoing): void {
    queues.set(
      place,
      Promise.resolve(queues.get(place)).then(() => attempt(outgoing)),
    );
  }

  return {
    ...useDesk(place),
    edit: (change) => changeDesk(place, ({ draft }) => ({ draft: { ...draft, ...change } })),
    submit(destination, wording = (typed) => typed) {
      changeDesk(place, ({ draft, outbox }) => {
        const text = wording(draft.text);
        if (!text.trim()) return {};
        const outgoing: Outgoing = { ...draft, ...destination, text, idempotencyKey: randomKey(), state: "sending" };
        enqueue(outgoing);
        return { draft: BLANK, outbox: [...outbox, outgoing], outcome: undefined };
      });
    },
    retry(outgoing, change) {
      const again: Outgoing = {
        ...outgoing,
        ...(change && { ...change, idempotencyKey: randomKey() }),
        state: "sending",
      };
      replace(outgoing, again);
      enqueue(again);
    },
    takeBack(outgoing) {
      const { text, awaitingReply, urgent } = outgoing;
      changeDesk(place, (desk) => ({
        outbox: without(desk, outgoing),
        draft: { text: [text, desk.draft.text].filter(Boolean).join("\n"), awaitingReply, urgent },
      }));
    },
    discard: (outgoing) => changeDesk(place, (desk) => ({ outbox: without(desk, outgoing) })),
    closeOutcome: () => changeDesk(place, () => ({ outcome: undefined })),
  };
}

async function joiningIfNeeded(api: PageClient, outgoing: Outgoing): Promise<Receipt> {
  try {
    return await post(api, outgoing);
  } catch (error) {
    if (!isRefusal(error) || error.facts.remedy?.action !== "join_channel") throw error;
    await api.join(outgoing.channel);
    return post(api, outgoing);
  }
}

function post(api: PageClient, outgoing: Outgoing): Promise<Receipt> {
  const { act, channel, to = "", replyTo, answersThrough, text, awaitingReply, urgent, idempotencyKey } = outgoing;
  const options = { idempotencyKey };
  switch (act) {
    case "send":
      return api.send(channel, { text, awaitingReply, urgent }, options);
    case "reply":
      return api.reply(to, { text, awaitingReply, urgent, replyTo, answersThrough }, options);
    case "resume":
      return api.resume(to, { text }, options);
    case "reopen":
      return api.reopenTask(to, { text }, options);
    default:
      return api.reply(to, { text, verdict: act, replyTo: to }, options);
  }
}
