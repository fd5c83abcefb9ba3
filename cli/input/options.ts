import { InvalidArgumentError, Option } from "commander";
import type { Selection } from "../session/session.js";

/** What every command's action receives. */
export interface CommonOptions extends Selection {
  json?: boolean;
}

export function asPerson(): Option {
  return new Option("--as-person", "act as yourself instead of as your agent");
}

/** An option with a few values, typed in any case. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser(oneOf(values));
}

export function oneOf(values: readonly string[]): (typed: string) => string {
  return (typed) => {
    const value = typed.trim().toLowerCase();
    if (values.includes(value)) return value;
    throw new InvalidArgumentError(`Choose from ${values.join(", ")}.`);
  };
}

export function wholeNumber(typed: string): number {
  if (/^\d{1,15}$/.test(typed.trim()) && Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError("Give a whole number, 1 or more.");
}

export function amountOf(unit: string): (typed: string) => number {
  return (typed) => {
    if (/^(?:\d{1,9}|\d{0,9}\.\d+)$/.test(typed.trim())) return Number(typed);
    throw new InvalidArgumentError(`Give a number of ${unit}, such as 30.`);
  };
}

/** Ids or names typed as several words, or as one with commas or spaces between. */
export function listed(typed: string[]): string[] {
  return [...new Set(typed.flatMap((word) => word.split(/[\s,]+/)).filter(Boolean))];
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Help text for `addHelpText("after", …)`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
