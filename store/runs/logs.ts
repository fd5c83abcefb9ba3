import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Redacted } from "../../domain/ingest.js";
import { RUN_LOG } from "../../domain/runs/limits.js";
import { ERASED_LOG, logText } from "../../domain/runs/log-text.js";
import { Int, inOrder, type Statement, Text, type Tx } from "../database/queries.js";
import type { RunRow } from "./runs.js";

const Piece = z.object({ startsAt: Int, text: Text });

export async function readLog(tx: Tx, run: RunRow, from = 0, to = run.logBytes): Promise<string> {
  if (run.logErased) return from === 0 ? ERASED_LOG : "";
  const pieces = await tx.all(
    Piece,
    sql`select starts_at as "startsAt", text from run_logs
      where workspace_id = ${tx.workspaceId} and run_id = ${run.id} and ends_at > ${from} and starts_at < ${to}
      order by ends_at`,
  );
  return logText(pieces, run.logBytes, from, to);
}

/** The stored log's last `length` characters or so, as one value: it may be in hundreds of pieces. */
export function readLogEnd(tx: Tx, runId: string, length: number): Statement<string> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.one(
    Text,
    sql`select coalesce(right(string_agg(text, '' order by ends_at), ${length}), '') from run_logs
      where ${own} and run_id = ${runId} and ends_at > (select log_bytes - ${length} from runs where ${own} and id = ${runId})`,
  );
}

interface Addition {
  /** The run's `logOffset` before and after. */
  from: number;
  to: number;
  leftOut: number;
  text: Redacted;
}

/** Adds a piece and drops what is now the middle, unless another request came first. It locks the run's row alone. */
export function addPiece(tx: Tx, runId: string, { from, to, leftOut, text }: Addition): Statement<boolean> {
  const bytes = Buffer.byteLength(text);
  const own = sql`workspace_id = ${tx.workspaceId}`;
  return tx.exists(sql`
    with run as (
      update runs set seen_at = clock_timestamp(), log_offset = ${to}, log_bytes = log_bytes + ${leftOut + bytes}
      where ${own} and id = ${runId} and log_offset = ${from} and not log_erased returning log_bytes
    ), added as (
      insert into run_logs (workspace_id, run_id, starts_at, ends_at, text)
      select ${tx.workspaceId}, ${runId}, log_bytes - ${bytes}, log_bytes, ${text} from run where ${bytes}::int > 0
    ), dropped as (
      delete from run_logs where ${own} and run_id = ${runId} and starts_at >= ${RUN_LOG.keptBytes}
        and ends_at between ${RUN_LOG.keptBytes} and (select log_bytes - ${RUN_LOG.keptBytes} from run))
    select from run`);
}

/**
 * Erases the logs that could repeat a message: those of its task's or its job's runs that were given it, and of its
 * author's own runs there. Such a run stores no more.
 */
export async function eraseLogs(tx: Tx, threadId: string, messageId: string): Promise<void> {
  const own = sql`workspace_id = ${tx.workspaceId}`;
  const concerned = sql`${own} and (task_id = ${threadId} or job_id = ${messageId})`;
  // The second statement starts once the first has waited for any piece on its way in, and so sees it.
  await inOrder(
    tx.run(sql`
      update runs r set log_erased = true, refused = '{}' where ${concerned} and not log_erased and exists (
        select from messages m where m.${own} and m.id = ${messageId}
          and (r.ended_at is null or r.ended_at >= m.created_at or m.author_id = r.agent_id))`),
    tx.run(
      sql`delete from run_logs where ${own} and run_id in (select id from runs where ${concerned} and log_erased)`,
    ),
  );
}
