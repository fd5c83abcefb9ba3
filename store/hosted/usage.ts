import { sql } from "drizzle-orm";
import { USAGE_DAYS } from "../../domain/hosted/limits.js";
import type { TokenUsage } from "../../domain/schemas/hosted.js";
import { one, type Tx } from "../database.js";

const TODAY = sql.raw("(now() at time zone 'UTC')::date");
const TOKENS = sql.raw("input_tokens + output_tokens + cache_read_input_tokens + cache_creation_input_tokens");

export async function readUsage(tx: Tx): Promise<TokenUsage> {
  return one(
    await tx.rows<TokenUsage>(sql`
      with spent as (
        select agent_id, sum(${TOKENS}) filter (where day = ${TODAY}) as today,
          json_agg(json_build_object('day', day, 'calls', calls, 'tokens', ${TOKENS}, 'inputTokens', input_tokens,
            'outputTokens', output_tokens, 'cacheReadInputTokens', cache_read_input_tokens,
            'cacheCreationInputTokens', cache_creation_input_tokens) order by day desc) as days
        from token_usage where workspace_id = ${tx.workspaceId} and day > ${TODAY} - ${USAGE_DAYS}::int
        group by agent_id)
      select to_char(${TODAY}, 'YYYY-MM-DD') as today, w.daily_token_budget as "dailyTokenBudget",
        (select coalesce(sum(today), 0)::bigint from spent) as "tokensToday",
        (select coalesce(json_agg(json_build_object('id', p.id, 'name', p.name, 'display', holder.name || '/' || p.name,
            'removed', p.removed_at is not null, 'model', h.model, 'dailyTokenBudget', h.daily_token_budget,
            'tokensToday', coalesce(spent.today, 0), 'days', coalesce(spent.days, '[]')) order by p.position), '[]')
          from hosted_agents h
          join participants p on p.workspace_id = h.workspace_id and p.id = h.agent_id
          join participants holder on holder.workspace_id = p.workspace_id and holder.id = p.owner_id
          left join spent on spent.agent_id = p.id
          where h.workspace_id = w.workspace_id and (p.removed_at is null or spent.days is not null)) as agents
      from workspaces w where w.workspace_id = ${tx.workspaceId}`),
  );
}
