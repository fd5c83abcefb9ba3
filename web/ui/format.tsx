import { type ReactNode, useSyncExternalStore } from "react";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function clock(at: string): string {
  return CLOCK.format(new Date(at));
}

export function moment(at: string): string {
  return MOMENT.format(new Date(at));
}

export function day(at: string): string {
  const name = DAY.format(new Date(at));
  return name === DAY.format(new Date()) ? "Today" : name;
}

export function relative(at: string): string {
  const seconds = (Date.parse(at) - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  return unit ? RELATIVE.format(Math.round(seconds / length), unit) : seconds > 10 ? "within a minute" : "just now";
}

export function Time({ at, as = relative }: { at: string; as?: (at: string) => string }): ReactNode {
  const shown = useSyncExternalStore(everyHalfMinute, () => as(at));
  return (
    <time className="muted" dateTime={at} title={moment(at)}>
      {shown}
    </time>
  );
}

function everyHalfMinute(tick: () => void): () => void {
  const timer = setInterval(tick, 30_000);
  return () => clearInterval(timer);
}

/** The time between two moments, in its two largest units. */
export function lasting(from: string, to: string): string {
  const seconds = Math.max(0, Math.round((Date.parse(to) - Date.parse(from)) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours > 0 ? `${hours}h ${minutes}m` : minutes > 0 ? `${minutes}m ${seconds % 60}s` : `${seconds}s`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** Spells out the characters that reorder text, and the invisible tags that a model reads as letters. */
export function revealed(text: string): string {
  return text.replace(
    /[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu,
    (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase()}>`,
  );
}
