import { useDocumentVisibility } from "@mantine/hooks";
import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { Message } from "../../domain/schemas/messages.js";
import { useSignedIn } from "../session/context.js";

const LOOK_MS = 600;

/**
 * Acknowledges a message once it has stayed in view for a moment, in a visible window that has the focus. It makes one
 * request at a time. Returns the ids of those that were unread when they were loaded.
 */
export function useSeen(list: RefObject<HTMLElement | null>, messages: Message[]): ReadonlySet<string> {
  const { api } = useSignedIn();
  const visible = useDocumentVisibility() === "visible";
  const [wereUnread, setWereUnread] = useState<ReadonlySet<string>>(new Set());
  const held = useEffectEvent(() => messages);

  useEffect(() => {
    if (!visible) return;
    /** By message. Null once it is known to need no acknowledgement. */
    let entries = new Map<string, string | null>();
    let inViewBefore = new Set<string>();
    let timer: ReturnType<typeof setTimeout>;
    let stopped = false;

    async function askAboutNew(): Promise<void> {
      const fresh = held().filter(({ id }) => !entries.has(id));
      const [first, last] = [fresh[0], fresh.at(-1)];
      if (!first || !last) return;
      const { items, through } = await api.unread(first.channel, { first: first.seq, last: last.seq });
      for (const { id, seq } of fresh) if (seq <= through) entries.set(id, null);
      for (const { messageId, entryId } of items) entries.set(messageId, entryId);
      const ids = new Set(held().map(({ id }) => id));
      entries = new Map([...entries].filter(([id]) => ids.has(id)));
      setWereUnread((before) => new Set([...ids].filter((id) => before.has(id) || entries.get(id))));
    }

    async function look(): Promise<void> {
      await askAboutNew();
      const inView = new Set(!stopped && document.hasFocus() && list.current ? messagesInView(list.current) : []);
      const seen = [...inView].filter((id) => inViewBefore.has(id) && entries.get(id));
      inViewBefore = inView;
      if (seen.length === 0) return;
      await api.ack(seen.flatMap((id) => entries.get(id) ?? []));
      for (const id of seen) entries.set(id, null);
    }

    async function keepLooking(): Promise<void> {
      // After a failure it stays unread, and the next look tries again.
      await look().catch(() => undefined);
      if (!stopped) timer = setTimeout(keepLooking, LOOK_MS);
    }

    void keepLooking();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [api, visible, list]);

  return wereUnread;
}

function messagesInView(list: HTMLElement): string[] {
  // On a narrow screen, a channel lies hidden under its open thread.
  if (getComputedStyle(list).visibility === "hidden") return [];
  const frame = list.getBoundingClientRect();
  return [...list.querySelectorAll<HTMLElement>("[data-message]")].flatMap((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    const shown = Math.min(bottom, frame.bottom) - Math.max(top, frame.top);
    return height > 0 && shown >= Math.min(height, frame.height) / 2 ? (element.dataset.message ?? []) : [];
  });
}
