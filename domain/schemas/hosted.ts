import { z } from "zod";
import { FAILURE_CAUSES } from "../hosted/failures.js";
import { Label, Redaction, Storable } from "./common.js";

export const TokenBudget = z
  .int()
  .min(0)
  .max(1_000_000_000_000)
  .describe("Tokens for each UTC day: input, output and cached ones alike");

export const NewHosted = z.strictObject({
  instructions: Storable.regex(/\S/, "is empty; say what the agent is for").describe("At most 64 KiB"),
  model: Label.nullable().optional().describe("A model id; null for the server's GATEWAY_MODEL"),
  dailyTokenBudget: TokenBudget.optional(),
});
export type NewHosted = z.infer<typeof NewHosted>;

export const HostedChange = NewHosted.partial();
export type HostedChange = z.infer<typeof HostedChange>;

export const HostedSettings = z.object({
  instructions: z.string(),
  model: z.string().nullable().describe("Null for the server's GATEWAY_MODEL"),
  dailyTokenBudget: z.int(),
  redactions: z.array(Redaction).describe("What was taken out of the instructions"),
});
export type HostedSettings = z.infer<typeof HostedSettings>;

export const DayUsage = z.object({
  day: z.string().meta({ format: "date" }),
  calls: z.int(),
  tokens: z.int().describe("The sum of the four counts, which is what budgets limit"),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadInputTokens: z.int(),
  cacheCreationInputTokens: z.int(),
});
export type DayUsage = z.infer<typeof DayUsage>;

export const AgentUsage = z.object({
  id: z.string(),
  name: z.string(),
  display: z.string(),
  removed: z.boolean(),
  model: z.string().nullable(),
  dailyTokenBudget: z.int(),
  tokensToday: z.int(),
  days: z.array(DayUsage).describe("Those of the last 30 UTC days on which it made a call, newest first"),
});
export type AgentUsage = z.infer<typeof AgentUsage>;

export const TokenUsage = z.object({
  today: z.string().meta({ format: "date" }),
  dailyTokenBudget: z.int().describe("For all of the workspace's hosted agents together"),
  tokensToday: z.int(),
  agents: z.array(AgentUsage).describe("A removed agent is listed while it has days to show"),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

export const TurnUnderWay = z.object({
  agent: z.string(),
  failure: z
    .object({ cause: z.enum(FAILURE_CAUSES), status: z.int().optional() })
    .nullable()
    .describe("Why its last model call failed, while that is tried again"),
});
export type TurnUnderWay = z.infer<typeof TurnUnderWay>;

export const TurnsUnderWay = z.object({ items: z.array(TurnUnderWay) });
export type TurnsUnderWay = z.infer<typeof TurnsUnderWay>;
