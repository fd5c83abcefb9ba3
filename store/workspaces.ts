import { eq, sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { ingest } from "../domain/ingest.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { NewWorkspace, SignIn, Workspace, WorkspaceChange } from "../domain/schemas/workspaces.js";
import { type Actor, requireRole } from "./actor.js";
import { recordAudit } from "./audit.js";
import { FIRST_CHANNEL, insertChannel } from "./channels.js";
import type { Database, Tx } from "./database.js";
import { announce } from "./events.js";
import { takeUpAllPending } from "./hosted/queue.js";
import { newId } from "./ids.js";
import { type Positioned, toPage } from "./paging.js";
import { readParticipant } from "./participants.js";
import { addPerson } from "./people.js";
import { workspaces } from "./schema/identity.js";
import { issueToken } from "./tokens.js";

const WORKSPACE_VIEW = sql`json_build_object(
  'id', w.workspace_id, 'name', w.name, 'loopCap', w.loop_cap, 'unattendedLimit', w.unattended_limit,
  'dailyTokenBudget', w.daily_token_budget)`;

/** `known` is the owner in another workspace, when they are to be the same person. */
export function createWorkspace(db: Database, request: NewWorkspace, known?: Actor): Promise<SignIn> {
  const { text: name, redactions } = ingest(request.name, "name");
  return db.transaction(newId(), async (tx) => {
    await tx.insert(workspaces).values({ workspaceId: tx.workspaceId, name });
    await insertChannel(tx, FIRST_CHANNEL, null);
    const owner = await addPerson(tx, request.owner.handle, "owner", known);
    await recordAudit(tx, owner, "workspace.create", tx.workspaceId, { redactions });
    return signIn(tx, owner.id, "first sign-in");
  });
}

export async function signIn(tx: Tx, personId: string, label: string): Promise<SignIn> {
  const { token } = await issueToken(tx, personId, label);
  return { workspace: await readWorkspace(tx), participant: await readParticipant(tx, personId), token };
}

export async function readWorkspace(tx: Tx): Promise<Workspace> {
  const [row] = await tx.rows<{ workspace: Workspace }>(
    sql`select ${WORKSPACE_VIEW} as workspace from workspaces w where w.workspace_id = ${tx.workspaceId}`,
  );
  if (!row) throw new ConstellationError("not_found", "No workspace has this id. List them with GET /v1/workspaces.");
  return row.workspace;
}

export async function updateWorkspace(tx: Tx, actor: Actor, change: WorkspaceChange): Promise<Workspace> {
  requireRole(actor, "admin", "change the workspace");
  const name = change.name === undefined ? undefined : ingest(change.name, "name");
  const values = { ...change, name: name?.text };
  if (Object.values(values).some((value) => value !== undefined)) {
    const was = await readWorkspace(tx);
    await tx.update(workspaces).set(values).where(eq(workspaces.workspaceId, tx.workspaceId));
    await recordAudit(tx, actor, "workspace.update", tx.workspaceId, { ...values, redactions: name?.redactions });
    if ((change.dailyTokenBudget ?? 0) > was.dailyTokenBudget) await takeUpAllPending(tx);
  }
  return readWorkspace(tx);
}

export async function listWorkspaces(db: Database, page: PageQuery): Promise<Page<Workspace>> {
  const rows = await db.acrossWorkspaces<Positioned<Workspace>>(
    sql`select w.position, ${WORKSPACE_VIEW} as item from list_workspaces(${page.cursor ?? 0}, ${page.limit + 1}) w`,
  );
  return toPage(rows, page.limit);
}

/** Erases everything in the workspace, its audit trail included. */
export async function eraseWorkspace(tx: Tx): Promise<void> {
  await readWorkspace(tx);
  const live = await tx.rows<{ id: string }>(
    sql`select id from tokens where workspace_id = ${tx.workspaceId} and revoked_at is null`,
  );
  await tx.rows(sql`select erase_workspace()`);
  await announce(tx, { revokedTokenIds: live.map(({ id }) => id) });
}
