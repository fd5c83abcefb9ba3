import { useSyncExternalStore } from "react";
import type { Message } from "../../domain/schemas/messages.js";

// Applied where a message is shown, so that it also covers a copy that was still on its way.

const retracted = new Map<string, Message>();
const listeners = new Set<() => void>();

export function noteRetractions(messages: Message[]): void {
  for (const message of messages) retracted.set(message.id, message);
  for (const listener of listeners) listener();
}

/** The message as it reads now. */
export function useCurrent<Given extends Message | undefined>(message: Given): Given | Message {
  return useSyncExternalStore(subscribe, () => message && retracted.get(message.id)) ?? message;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
