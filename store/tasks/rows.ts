import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { TaskState } from "../../domain/schemas/tasks.js";
import { Cause } from "../../domain/tasks/causes.js";
import { Flag, fixed, Int, Text, Texts, type Tx } from "../database/queries.js";
import { nameOf } from "../members/views.js";
import { holdingUp } from "./views.js";

const Maybe = Text.nullable();

export const TaskRow = z.object({
  id: Text,
  channelId: Text,
  authorId: Text,
  state: TaskState,
  cause: Cause.nullable(),
  role: z.enum(["work", "plan"]),
  jobId: Maybe,
  assigneeId: Maybe,
  holderId: Maybe,
  holder: Maybe,
  claim: Int,
  listensTo: Texts.nullable(),
  said: z.enum(["done", "no_change", "fail", "refused"]).nullable(),
  attempts: Int,
  runs: Int,
  paths: Texts,
  isHeldUp: Flag,
  needsApproval: Flag,
  questionId: Maybe,
  resultId: Maybe,
  commit: Maybe,
  pendingCommit: Maybe,
  revertsId: Maybe,
  planId: Maybe,
  stage: Int,
  preambleId: Maybe,
});
export type TaskRow = z.infer<typeof TaskRow>;

export const IS_HELD_UP = fixed`exists (${holdingUp("t")})`;

/** The columns of a `TaskRow`, for the task aliased `t`. */
export const ROW = fixed`t.id, t.channel_id as "channelId", t.author_id as "authorId", t.state, t.cause, t.role,
  t.job_id as "jobId", t.assignee_id as "assigneeId", t.holder_id as "holderId", ${nameOf("t.holder_id")} as holder, t.claim,
  t.listens_to as "listensTo", t.said, t.attempts, t.runs, t.paths, ${IS_HELD_UP} as "isHeldUp",
  t.needs_approval as "needsApproval", t.question_id as "questionId", t.result_id as "resultId", t.commit,
  t.pending_commit as "pendingCommit", t.reverts_id as "revertsId", t.plan_id as "planId", t.stage,
  t.preamble_id as "preambleId"`;

export const own = (tx: Tx): SQL => sql`t.workspace_id = ${tx.workspaceId}`;
