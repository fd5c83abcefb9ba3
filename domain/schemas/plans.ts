import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Label, MessageText, Storable } from "./common.js";

export const PlannedTask = z.strictObject({
  text: MessageText,
  after: z
    .union([z.array(z.int().min(0)).max(LIMITS.taskDependencies), z.literal("all")])
    .optional()
    .describe('Indexes into `tasks`, from 0, or "all" for every task above'),
  paths: z.array(Label).max(LIMITS.taskPaths).optional(),
  needsApproval: z.boolean().optional(),
});
export type PlannedTask = z.infer<typeof PlannedTask>;

export const Plan = z.strictObject({
  preamble: Storable.optional().describe("Given to every run"),
  tasks: z.array(PlannedTask).min(1, "has no task").max(LIMITS.planTasks),
});
export type Plan = z.infer<typeof Plan>;
