import { z } from "zod";
import { RUN_LOG } from "../runs/limits.js";
import { Storable, Timestamp } from "./common.js";
import { Participant } from "./participants.js";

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

export const Run = z.object({
  id: z.string(),
  taskId: z.string(),
  agent: Participant,
  role: RunRole,
  tool: z.string().nullable().describe("Null for a command"),
  startedAt: Timestamp,
  endedAt: Timestamp.nullable(),
  outcome: z
    .enum([...RunEnding.options, "lost"])
    .nullable()
    .describe(
      "Null while it runs. `interrupted`: by Ctrl-C, or its task was taken away. `try_later`: exit code 75. " +
        "`over_budget`: it spent its share of the job's. `lost`: its runner went silent.",
    ),
  costUsd: z.number().nullable().describe("Null if not reported, as with the tokens"),
  inputTokens: z.int().nullable(),
  outputTokens: z.int().nullable(),
  refused: z.array(z.string()).describe("Each permission that it was refused, with the setting that allows it"),
  logBytes: z.int().describe("The length of its log, with what is left out"),
});
export type Run = z.infer<typeof Run>;

export const Spending = z.object({
  runs: z.int(),
  costUsd: z.number().nullable().describe("Null if no run reported one"),
  runsWithoutCost: z.int(),
  tokens: z.int(),
});
export type Spending = z.infer<typeof Spending>;

export const NewRun = z.strictObject({
  claim: z.int(),
  role: RunRole,
  tool: z
    .string()
    .regex(/^[a-z][a-z-]{0,19}$/, "is not a coding tool's name")
    .optional(),
  wantsBudget: z.boolean().default(false).describe("The tool can cap its own spending"),
});
export type NewRun = z.input<typeof NewRun>;

export const RunStart = z.union([
  z.object({ id: z.string(), budgetUsd: z.number().nullable().describe("Its share of the job's budget") }),
  z.object({
    id: z.null(),
    budget: z.enum(["spent", "shared_out"]).describe("With `shared_out`, ask again when other runs have ended"),
  }),
]);
export type RunStart = z.infer<typeof RunStart>;

const Tokens = z.int().min(0).max(1e11);

export const RunUsage = z
  .strictObject({ costUsd: z.number().min(0).max(1e9), inputTokens: Tokens, outputTokens: Tokens })
  .partial()
  .describe("The run's totals so far. A figure below an earlier one is ignored.");
export type RunUsage = z.infer<typeof RunUsage>;

export const RunUpdate = z.strictObject({
  usage: RunUsage.default({}),
  outcome: RunEnding.optional().describe("Ends the run"),
  refused: z.array(Storable.max(1000)).max(20).default([]),
});
export type RunUpdate = z.input<typeof RunUpdate>;

export const LogPiece = z.strictObject({
  offset: z.int().min(0).max(1e15).describe("Where `text` starts, in UTF-16 units. A jump leaves that much out."),
  text: Storable.max(RUN_LOG.pieceLength),
  lookahead: z.int().min(0).default(0).describe("So much of its end only helps to recognise credentials before it"),
  isLast: z.boolean().default(false),
});
export type LogPiece = z.input<typeof LogPiece>;
