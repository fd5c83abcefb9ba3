import { sql } from "drizzle-orm";
import type { Redacted } from "../../domain/ingest.js";
import type { Redaction } from "../../domain/schemas/common.js";
import { HostedSettings } from "../../domain/schemas/hosted.js";
import { list, type Statement, Text, type Tx } from "../database/queries.js";

export function findSettings(tx: Tx, agentId: string): Statement<HostedSettings | undefined> {
  return tx.first(
    HostedSettings,
    sql`select instructions, redactions, model, daily_token_budget as "dailyTokenBudget"
      from hosted_agents where workspace_id = ${tx.workspaceId} and agent_id = ${agentId}`,
  );
}

export interface SettingsFields {
  instructions: Redacted;
  redactions: Redaction[];
  model: string | null;
  dailyTokenBudget: number;
}

export function putSettings(tx: Tx, agentId: string, settings: SettingsFields): Statement<unknown> {
  const { instructions, redactions, model, dailyTokenBudget } = settings;
  return tx.run(sql`
    insert into hosted_agents (workspace_id, agent_id, instructions, redactions, model, daily_token_budget)
    values (${tx.workspaceId}, ${agentId}, ${instructions}, ${JSON.stringify(redactions)}, ${model}, ${dailyTokenBudget})
    on conflict (workspace_id, agent_id) do update set instructions = excluded.instructions,
      redactions = excluded.redactions, model = excluded.model, daily_token_budget = excluded.daily_token_budget`);
}

/** The hosted agents that are neither paused nor removed. */
export function listWorkingAgentIds(tx: Tx): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from participants where workspace_id = ${tx.workspaceId} and hosted and not paused and removed_at is null`,
  );
}

export function listHostedAmong(tx: Tx, ids: string[]): Statement<string[]> {
  return tx.all(
    Text,
    sql`select id from participants where workspace_id = ${tx.workspaceId} and id = any(${list(ids)}) and hosted and removed_at is null`,
  );
}
