import { InvalidArgumentError } from "commander";
import { requirePersonPresent } from "../session/session.js";

/** A number of tokens as people write it: 200000, 200,000, 200_000, 200k or 2M. */
export function tokenCount(typed: string): number {
  const [, digits, unit = ""] = /^(\d{1,13}|\d{1,3}(?:[,_ ]\d{3}){1,4})\s*([km])?$/i.exec(typed.trim()) ?? [];
  if (digits === undefined) throw new InvalidArgumentError("Give a whole number of tokens, such as 200000 or 200k.");
  return Number(digits.replace(/\D/g, "")) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1);
}

export function grouped(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A script may lower a budget, but a helpful agent must not raise one. */
export function guardBudget(wanted: number, current: number): void {
  if (wanted > current) requirePersonPresent("Raising a token budget", "costs money");
}
