import { useSyncExternalStore } from "react";
import type { ErrorCode } from "../../domain/errors.js";
import { redact } from "../../domain/redaction/index.js";
import type { ReplyDraft, Verdict } from "../../domain/schemas/messages.js";

// What a person has written and the server has not yet confirmed. It outlasts a reload, without its credentials.

export interface Draft {
  text: string;
  awaitingReply: boolean;
  urgent: boolean;
}

export interface Destination extends Pick<ReplyDraft, "replyTo" | "answersThrough"> {
  act: "send" | "reply" | "resume" | "reopen" | Verdict;
  channel: string;
  /** A message of the thread, for every act but "send". */
  to?: string;
  /** What its card shows once it has arrived. */
  outcome?: string;
}

/** It cannot be edited unless it was refused, so however often it is tried, its key makes it one message. */
export interface Outgoing extends Draft, Destination {
  idempotencyKey: string;
  writtenAt: number;
  state: "sending" | "unconfirmed" | "refused";
  isRetry?: boolean;
  refusal?: { code: ErrorCode; words: string };
}

/** What is kept for one box. */
export interface Desk {
  draft: Draft;
  outbox: Outgoing[];
  /** What the sender should know of the last message that went. */
  outcome?: string;
}

export const BLANK: Draft = { text: "", awaitingReply: false, urgent: false };

const PREFIX = "constellation.draft ";
const KEPT_MS = 30 * 86_400_000;
const desks = new Map<string, Desk>();
const listeners = new Set<() => void>();

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  desks.delete(key.slice(PREFIX.length));
  for (const listener of listeners) listener();
});

for (const key of storedKeys("")) {
  if (Date.now() - JSON.parse(localStorage.getItem(key) ?? "{}").savedAt > KEPT_MS) localStorage.removeItem(key);
}

/** `place` starts with the writer's id. */
export function useDesk(place: string): Desk {
  return useSyncExternalStore(subscribe, () => deskAt(place));
}

/** The places at which this writer has messages that failed. */
export function placesWithUnsent(writerId: string): string[] {
  const places = new Set([...storedKeys(writerId).map((key) => key.slice(PREFIX.length)), ...desks.keys()]);
  return [...places].filter((place) => place.startsWith(writerId) && deskAt(place).outbox.some(hasFailed)).sort();
}

export function usePlacesWithUnsent(writerId: string): string[] {
  return JSON.parse(useSyncExternalStore(subscribe, () => JSON.stringify(placesWithUnsent(writerId))));
}

/** Also while it is being tried again. */
export function hasFailed({ state, isRetry }: Outgoing): boolean {
  return state !== "sending" || isRetry === true;
}

export function changeDesk(place: string, change: (desk: Desk) => Partial<Desk>): void {
  const desk = { ...deskAt(place), ...change(deskAt(place)) };
  desks.set(place, desk);
  for (const listener of listeners) listener();
  save(place, desk);
}

export function forgetDrafts(writerId: string): void {
  for (const key of storedKeys(writerId)) localStorage.removeItem(key);
}

export function deskAt(place: string): Desk {
  const desk = desks.get(place) ?? {
    draft: BLANK,
    outbox: [],
    ...JSON.parse(localStorage.getItem(PREFIX + place) ?? "{}"),
  };
  desks.set(place, desk);
  return desk;
}

/** The server compares a retry by its redacted text, so what is stored here still counts as the same message. */
function save(place: string, { draft, outbox }: Desk): void {
  localStorage.removeItem(PREFIX + place);
  if (!draft.text && !draft.urgent && !draft.awaitingReply && outbox.length === 0) return;
  const safe = <Written extends Draft>(written: Written): Written => ({ ...written, text: redact(written.text).text });
  const unsent = outbox.map((one) => safe(one.state === "sending" ? { ...one, state: "unconfirmed" } : one));
  try {
    localStorage.setItem(PREFIX + place, JSON.stringify({ draft: safe(draft), outbox: unsent, savedAt: Date.now() }));
  } catch {
    // The storage is full. The text stays in memory.
  }
}

function storedKeys(start: string): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
