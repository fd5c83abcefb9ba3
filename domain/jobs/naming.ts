import { redact } from "../redaction/index.js";
import type { Plan } from "../schemas/plans.js";
import { normalize } from "../unicode.js";
import { count } from "../wording.js";

const NAME_CHARACTERS = 48;

const firstLine = (text: string): string => text.trim().split("\n", 1)[0]?.trim() ?? "";

/** A branch for this goal: its first words, in whatever script. */
export function branchFor(goal: string): string {
  const line = normalize(firstLine(redact(goal).text), "NFC").toLowerCase();
  const words = line.replace(/['’]/g, "").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["job"];
  const characters = [...words.join("-")];
  const start = characters.slice(0, NAME_CHARACTERS + 1).join("");
  return `constellation/${characters.length > NAME_CHARACTERS ? start.replace(/-[^-]*$/, "") : start}`;
}

/** The goal of a job that was given a plan alone: the plan's heading, or else its first task. */
export function goalOf({ preamble = "", tasks }: Plan): string {
  const heading = /^#+\s+(.*\S)/.exec(firstLine(preamble))?.[1];
  const rest = tasks.length > 1 ? `, and ${count(tasks.length - 1, "more task")}` : "";
  return heading ?? `${firstLine(tasks[0]?.text ?? "")}${rest}`;
}
