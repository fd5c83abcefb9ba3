import { z } from "zod";

export const RunRole = z.enum(["plan", "work", "review"]);
export type RunRole = z.infer<typeof RunRole>;

/** What a runner can say of a run's end. */
export const RunEnding = z.enum([
  "finished",
  "failed",
  "timed_out",
  "interrupted",
  "signed_out",
  "usage_limit",
  "try_later",
  "permission_refused",
  "over_budget",
]);
export type RunEnding = z.infer<typeof RunEnding>;

const Tokens = z.int().min(0).max(1e12);

export const RunUsage = z
  .strictObject({ costUsd: z.number().min(0).max(1e9), inputTokens: Tokens, outputTokens: Tokens })
  .partial()
  .describe("The run's totals so far. A figure below an earlier one is ignored.");
export type RunUsage = z.infer<typeof RunUsage>;
