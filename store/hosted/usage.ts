import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { TokenCounts } from "../../domain/hosted/admission.js";
import { USAGE_DAYS } from "../../domain/hosted/limits.js";
import { TokenUsage } from "../../domain/schemas/hosted.js";
import { Int, type Statement, type Tx } from "../database/queries.js";
import type { Turn } from "./turns.js";

const TODAY = sql.raw("(now() at time zone 'UTC')::date");
const TOKENS = sql.raw("input_tokens + output_tokens + cache_read_input_tokens + cache_creation_input_tokens");

export function readUsage(tx: Tx): Statement<TokenUsage> {
  return tx.one(
    TokenUsage,
    sql`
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
      from workspaces w where w.workspace_id = ${tx.workspaceId}`,
  );
}

const Allowance = z.object({ budget: Int, spent: Int, reserved: Int });
const Allowances = z.object({ agent: Allowance, workspace: Allowance });

/** One statement, so that a call which is just ending counts once: as reserved or as spent. */
export function readAllowances(tx: Tx, turn: Turn): Statement<z.infer<typeof Allowances>> {
  const allowance = (budget: SQL, whose: SQL): SQL => sql`json_build_object('budget', ${budget},
    'spent', (select coalesce(sum(${TOKENS}), 0) from token_usage
      where workspace_id = w.workspace_id and day = ${TODAY} and ${whose}),
    'reserved', (select coalesce(sum(reserved_tokens), 0) from hosted_turns
      where workspace_id = w.workspace_id and id <> ${turn.id} and ${whose}))`;
  return tx.one(
    Allowances,
    sql`
      select ${allowance(sql`h.daily_token_budget`, sql`agent_id = h.agent_id`)} as agent,
        ${allowance(sql`w.daily_token_budget`, sql`true`)} as workspace
      from workspaces w join hosted_agents h on h.workspace_id = w.workspace_id and h.agent_id = ${turn.agent.id}
      where w.workspace_id = ${tx.workspaceId}`,
  );
}

export function reserveTokens(tx: Tx, turnId: string, tokens: number): Statement<unknown> {
  return tx.run(sql`
    update hosted_turns set reserved_tokens = ${tokens} where workspace_id = ${tx.workspaceId} and id = ${turnId}`);
}

/** Does nothing if the workspace was erased during the call. */
export function chargeTokens(tx: Tx, agentId: string, counts: TokenCounts): Statement<unknown> {
  return tx.run(sql`
    insert into token_usage as u (workspace_id, day, agent_id, calls, input_tokens, output_tokens,
      cache_read_input_tokens, cache_creation_input_tokens)
    select workspace_id, ${TODAY}, id, 1, ${counts.inputTokens}, ${counts.outputTokens},
      ${counts.cacheReadInputTokens}, ${counts.cacheCreationInputTokens}
    from participants where workspace_id = ${tx.workspaceId} and id = ${agentId}
    on conflict (workspace_id, day, agent_id) do update set calls = u.calls + 1,
      input_tokens = u.input_tokens + excluded.input_tokens, output_tokens = u.output_tokens + excluded.output_tokens,
      cache_read_input_tokens = u.cache_read_input_tokens + excluded.cache_read_input_tokens,
      cache_creation_input_tokens = u.cache_creation_input_tokens + excluded.cache_creation_input_tokens`);
}
