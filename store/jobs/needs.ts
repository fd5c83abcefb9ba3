import { sql } from "drizzle-orm";
import type { z } from "zod";
import type { Actor } from "../../domain/actor.js";
import { NeedInJob } from "../../domain/schemas/digest.js";
import { mayRead } from "../channels/readable.js";
import { list, type Statement, Text, type Tx } from "../database/queries.js";

const InJob = NeedInJob.extend({ questionId: Text.nullable() });

/** Those of these threads that are tasks of a job, each with what the server asks of it. */
export function listThreadsInJobs(tx: Tx, reader: Actor, threadIds: string[]): Statement<z.infer<typeof InJob>[]> {
  return tx.all(
    InJob,
    sql`select job_id as id, id as "taskId", question_id as "questionId",
        case cause->>'kind' when 'plan_approval' then 'plan' when 'ask_first' then 'change' end as approves,
        pending_commit as commit, bundle_id as "bundleId"
      from tasks t where workspace_id = ${tx.workspaceId} and id = any(${list(threadIds)}) and job_id is not null
        and ${mayRead(reader, "t.channel_id")}`,
  );
}
