import { ConstellationError } from "../errors.js";

/** What a plan says of one task, before its positions are checked. Lines count from 1. */
export interface Draft {
  line: number;
  text: string;
  /** Its box is ticked. */
  done: boolean;
  /** The number that is written before it. */
  number?: number;
  after: { line: number; position: number | "all" | "previous" }[];
  paths: { line: number; glob: string }[];
  needsApproval: boolean;
}

export interface DraftPlan {
  preamble: string;
  drafts: Draft[];
}

export function newDraft(line: number): Draft {
  return { line, text: "", done: false, after: [], paths: [], needsApproval: false };
}

export function planError(line: number, fault: string): ConstellationError {
  return new ConstellationError("invalid_request", `Line ${line} of the plan: ${fault}`);
}

const QUOTED_LENGTH = 60;

export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}
