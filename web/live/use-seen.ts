import { useDocumentVisibility } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { type RefObject, useEffect, useState } from "react";
import type { Message } from "../../domain/schemas/messages.js";
import { useSignedIn } from "../session/context.js";
import { useRead } from "./queries.js";
import { queryClient } from "./query-client.js";

const LOOK_MS = 600;

/**
 * Acknowledges a message once it has stayed in view for a moment, in a visible window that has the focus.
 * Returns the ids of those that were unread when they were loaded.
 */
export function useSeen(list: RefObject<HTMLElement | null>, messages: Message[]): ReadonlySet<string> {
  const { api, workspace } = useSignedIn();
  const visible = useDocumentVisibility() === "visible";
  const channel = messages[0]?.channel ?? "";
  const range = { first: messages[0]?.seq ?? 0, last: messages.at(-1)?.seq ?? 0 };
  const { data } = useRead(["live", "unread", channel, range], () => api.unread(channel, range), {
    enabled: messages.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [wereUnread, setWereUnread] = useState<ReadonlySet<string>>(new Set());

  useEffect(() => {
    if (!data?.items.length || !visible) return;
    const unread = new Map(data.items.map(({ messageId, entryId }) => [messageId, entryId]));
    setWereUnread((before) => new Set([...before, ...unread.keys()].slice(-2 * unread.size - 200)));
    let inViewBefore = new Set<string>();
    const look = (): void => {
      const inView = new Set(document.hasFocus() && list.current ? messagesInView(list.current) : []);
      const seen = [...inView].filter((id) => inViewBefore.has(id) && unread.has(id));
      inViewBefore = inView;
      if (seen.length === 0) return;
      api.ack(seen.flatMap((id) => unread.get(id) ?? [])).then(
        () => queryClient.invalidateQueries({ queryKey: [workspace.id, "live"] }),
        // It stays unread, and the next look tries again.
        () => undefined,
      );
    };
    look();
    const timer = setInterval(look, LOOK_MS);
    return () => clearInterval(timer);
  }, [api, workspace.id, data, visible, list]);

  return wereUnread;
}

function messagesInView(list: HTMLElement): string[] {
  const frame = list.getBoundingClientRect();
  return [...list.querySelectorAll<HTMLElement>("[data-message]")].flatMap((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    const shown = Math.min(bottom, frame.bottom) - Math.max(top, frame.top);
    return height > 0 && shown >= Math.min(height, frame.height) / 2 ? (element.dataset.message ?? []) : [];
  });
}
