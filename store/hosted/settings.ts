import { sql } from "drizzle-orm";
import { ConstellationError } from "../../domain/errors.js";
import { DEFAULT_DAILY_TOKENS } from "../../domain/hosted/limits.js";
import { ingest } from "../../domain/ingest.js";
import type { HostedChange, HostedSettings } from "../../domain/schemas/hosted.js";
import type { Actor } from "../actor.js";
import { recordAudit } from "../audit.js";
import type { Tx } from "../database.js";
import { takeUpPending } from "./queue.js";

export async function readSettings(tx: Tx, agent: Actor): Promise<HostedSettings> {
  const settings = await findSettings(tx, agent.id);
  if (settings) return settings;
  throw new ConstellationError("not_found", `${agent.name} is not a hosted agent. See "constellation agent host".`);
}

/** What `change` leaves out stays as it is. A raised budget takes up what went unanswered. */
export async function saveSettings(tx: Tx, actor: Actor, agent: Actor, change: HostedChange): Promise<void> {
  const was = await findSettings(tx, agent.id);
  const { text: instructions, redactions } =
    change.instructions === undefined
      ? { text: was?.instructions, redactions: was?.redactions }
      : ingest(change.instructions, "instructions");
  const model = change.model === undefined ? (was?.model ?? null) : change.model;
  if (model && ingest(model, "model").redactions.length > 0) {
    throw new ConstellationError("invalid_request", '"model" looks like a credential. Give the id of a model.');
  }
  const dailyTokenBudget = change.dailyTokenBudget ?? was?.dailyTokenBudget ?? DEFAULT_DAILY_TOKENS.agent;
  await tx.rows(sql`
    insert into hosted_agents (workspace_id, agent_id, instructions, redactions, model, daily_token_budget)
    values (${tx.workspaceId}, ${agent.id}, ${instructions}, ${JSON.stringify(redactions)}, ${model}, ${dailyTokenBudget})
    on conflict (workspace_id, agent_id) do update set instructions = excluded.instructions,
      redactions = excluded.redactions, model = excluded.model, daily_token_budget = excluded.daily_token_budget`);
  await recordAudit(tx, actor, "agent.host", agent.id, {
    name: agent.name,
    model,
    dailyTokenBudget,
    instructionsChanged: instructions !== was?.instructions,
    redactions,
  });
  if (was && dailyTokenBudget > was.dailyTokenBudget) await takeUpPending(tx, [agent.id]);
}

async function findSettings(tx: Tx, agentId: string): Promise<HostedSettings | undefined> {
  const [settings] = await tx.rows<HostedSettings>(sql`
    select instructions, redactions, model, daily_token_budget as "dailyTokenBudget"
    from hosted_agents where workspace_id = ${tx.workspaceId} and agent_id = ${agentId}`);
  return settings;
}
