import { z } from "zod";
import { LIMITS } from "../limits.js";
import { Timestamp } from "./common.js";
import { Participant } from "./participants.js";

export const GrantTerms = z.strictObject({
  tasks: z.int().min(1).max(LIMITS.grantTasks, `is over ${LIMITS.grantTasks}, the most for one grant`),
  hours: z.number().positive().max(LIMITS.grantHours, "is over 7 days, the longest that a grant lasts"),
});
export type GrantTerms = z.infer<typeof GrantTerms>;

export const Grant = z.object({
  id: z.string().describe("Also the id of the message that made it"),
  channel: z.string(),
  by: Participant,
  to: Participant,
  tasks: z.int(),
  used: z.int(),
  endsAt: Timestamp,
  loopCap: z.int().nullable(),
  revokedBy: z.string().nullable().describe("Who ended it early"),
});
export type Grant = z.infer<typeof Grant>;
