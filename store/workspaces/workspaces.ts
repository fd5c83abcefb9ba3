import { sql } from "drizzle-orm";
import type { Redacted } from "../../domain/ingest.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import { Workspace, type WorkspaceChange } from "../../domain/schemas/workspaces.js";
import type { Database } from "../database/database.js";
import { readPage } from "../database/paging.js";
import type { Statement, Tx } from "../database/queries.js";

const WORKSPACE_VIEW = sql.raw(`json_build_object(
  'id', w.workspace_id, 'name', w.name, 'loopCap', w.loop_cap, 'unattendedLimit', w.unattended_limit,
  'dailyTokenBudget', w.daily_token_budget, 'retentionDays', w.retention_days,
  'companySignInHours', w.company_sign_in_hours)`);

export function insertWorkspace(tx: Tx, name: Redacted): Statement<unknown> {
  return tx.run(sql`insert into workspaces (workspace_id, name) values (${tx.workspaceId}, ${name})`);
}

export function readWorkspace(tx: Tx): Statement<Workspace> {
  return tx.one(Workspace, sql`select ${WORKSPACE_VIEW} from workspaces w where w.workspace_id = ${tx.workspaceId}`);
}

export function changeWorkspace(tx: Tx, change: WorkspaceChange & { name?: Redacted }): Statement<unknown> {
  return tx.run(sql`
    update workspaces set name = coalesce(${change.name ?? null}, name),
      loop_cap = coalesce(${change.loopCap ?? null}, loop_cap),
      unattended_limit = coalesce(${change.unattendedLimit ?? null}, unattended_limit),
      daily_token_budget = coalesce(${change.dailyTokenBudget ?? null}, daily_token_budget),
      retention_days = case when ${change.retentionDays === undefined} then retention_days else ${change.retentionDays ?? null} end,
      company_sign_in_hours = case when ${change.companySignInHours === undefined} then company_sign_in_hours
        else ${change.companySignInHours ?? null} end
    where workspace_id = ${tx.workspaceId}`);
}

export function listWorkspaces(db: Database, { cursor = 0, limit }: PageQuery): Statement<Page<Workspace>> {
  const query = sql`select w.position, ${WORKSPACE_VIEW} as item from list_workspaces(${cursor}, ${limit + 1}) w`;
  return readPage(db.acrossWorkspaces, Workspace, limit, query);
}

/** Erases everything in the workspace, its audit trail included. */
export function eraseWorkspace(tx: Tx): Statement<unknown> {
  return tx.run(sql`select erase_workspace()`);
}
