import { z } from "zod";

// Names are those of the moment. A cause holds no message's text, which would outlive a retraction.

export const SendBackCause = z.enum(["conflict", "check", "lost", "review", "denied", "done_when"]);
export type SendBackCause = z.infer<typeof SendBackCause>;

export const Outsider = z.object({
  outsider: z.string().describe("Whom the worker does not allow"),
  isRemoved: z.boolean(),
  part: z
    .enum(["wrote", "reopened", "finished"])
    .describe("What they did: `finished` is about a task that it builds on"),
});

/** What brought a task into its state. */
export const Cause = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["lapsed", "failed", "released", "broken", "left"]), holder: z.string() }),
  z.object({ kind: z.literal("asked"), holder: z.string(), holderId: z.string(), isApproval: z.boolean() }),
  z.object({ kind: z.enum(["needs_approval", "ask_first", "plan_approval", "unchanged"]) }),
  z.object({ kind: z.enum(["answered", "corrected", "no_change", "too_many_runs"]) }),
  z.object({ kind: z.literal("sent_back"), why: SendBackCause }),
  z.object({ kind: z.enum(["reopened", "cancelled", "denied", "plan_denied", "job_ended"]), by: z.string() }),
  z.object({ kind: z.literal("reverted"), taskId: z.string() }),
  Outsider.extend({ kind: z.literal("not_allowed"), worker: z.string(), isExpected: z.boolean() }),
]);
export type Cause = z.infer<typeof Cause>;
