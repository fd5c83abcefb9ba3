import { InvalidArgumentError } from "commander";
import { parseDuration } from "../../domain/durations.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** A length of time such as `90m`, `12h` or `30d`, in hours. */
export function hoursOf(typed: string): number {
  const ms = parseDuration(typed);
  if (ms) return ms / HOUR_MS;
  throw new InvalidArgumentError("Give a length of time with its unit, such as 90m, 12h or 30d.");
}

/** A number of seconds, or a length of time with its unit. */
export function secondsOf(typed: string): number {
  const ms = parseDuration(typed) ?? parseDuration(`${typed}s`);
  if (ms !== undefined) return ms / 1000;
  throw new InvalidArgumentError("Give a number of seconds, or a length of time such as 10m.");
}

/** Reads `12h`, `07:30` or a date as a moment on this machine's clock. The first two lie on the side of now that is given. */
export function momentIn(side: "past" | "future"): (typed: string) => string {
  const sign = side === "past" ? -1 : 1;
  return (typed) => {
    const text = typed.trim().toUpperCase();
    const ms = parseDuration(text);
    const moment = ms === undefined ? (timeOfDay(text, sign) ?? dateOf(text)) : new Date(Date.now() + sign * ms);
    if (moment?.getTime()) return moment.toISOString();
    throw new InvalidArgumentError(
      "Give a length of time such as 12h, a time of day such as 07:30, or 2030-01-31 07:30.",
    );
  };
}

function timeOfDay(text: string, sign: number): Date | undefined {
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const onDay = (offset: number): number =>
    new Date(Date.now() + offset * DAY_MS).setHours(Number(hours), Number(minutes), 0, 0);
  return new Date((onDay(0) - Date.now()) * sign > 0 ? onDay(0) : onDay(sign));
}

function dateOf(text: string): Date | undefined {
  const [, day, time = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+(?:Z|[+-]\d\d:\d\d)?))?$/.exec(text) ?? [];
  // Date would read 31 February as a day in March.
  return day && new Date(day).toJSON()?.startsWith(day) ? new Date(`${day}T${time}`) : undefined;
}
