import { z } from "zod";
import { AUDIT_ACTIONS, actionsCalled } from "../../domain/audit.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { ingest } from "../../domain/ingest.js";
import { LIMITS } from "../../domain/limits.js";
import { nearMatches, normalizeName } from "../../domain/names.js";
import { IssuedCode } from "../../domain/schemas/access.js";
import { NoContent, PageQuery, pageOf, TypedName } from "../../domain/schemas/common.js";
import {
  AuditRecord,
  NewWorkspace,
  RetentionPreview,
  SignIn,
  Workspace,
  WorkspaceChange,
} from "../../domain/schemas/workspaces.js";
import { listTokenIds } from "../../store/access/tokens.js";
import { insertChannel } from "../../store/channels/channels.js";
import { listKeptFor } from "../../store/channels/kept.js";
import type { Database } from "../../store/database/database.js";
import { announce } from "../../store/database/events.js";
import { lockRoster } from "../../store/database/locks.js";
import { one, type Tx } from "../../store/database/queries.js";
import { listWorkingAgentIds } from "../../store/hosted/settings.js";
import { listOwners } from "../../store/members/participants.js";
import { takeStopsBelow } from "../../store/messages/stops.js";
import { listAudit, recordAudit } from "../../store/workspaces/audit.js";
import { previewRetention } from "../../store/workspaces/retention.js";
import {
  changeWorkspace,
  eraseWorkspace,
  insertWorkspace,
  listWorkspaces,
  readWorkspace,
} from "../../store/workspaces/workspaces.js";
import { identifyElsewhere } from "../access/actor.js";
import { issueLink } from "../access/codes.js";
import { signIn } from "../access/credentials.js";
import { accessPerson } from "../access/lookup.js";
import { changeRequirement } from "../accounts/requirement.js";
import { takeUpPending } from "../hosted/queue.js";
import { addPerson, FIRST_CHANNEL } from "../members/roster.js";
import { wakeStopped } from "../messages/stops.js";
import { openOperation, operation } from "../operation.js";

export const createWorkspace = openOperation({
  route: "POST /workspaces",
  summary: "Create a workspace with its owner",
  who: "operator",
  body: NewWorkspace,
  output: SignIn,
  status: 201,
  async run({ db }, { body }) {
    const known = await identifyElsewhere(db, body.owner.token);
    const { text: name, redactions } = ingest(body.name, "name");
    return db.transaction(newId(), async (tx) => {
      await insertWorkspace(tx, name);
      await insertChannel(tx, { id: newId(), name: FIRST_CHANNEL, kind: "public", createdBy: null });
      const owner = await addPerson(tx, body.owner.handle, "owner", { known });
      await recordAudit(tx, owner, "workspace.create", tx.workspaceId, { redactions });
      return signIn(tx, owner.id, "first sign-in");
    });
  },
});

export const workspaces = openOperation({
  route: "GET /workspaces",
  summary: "List all workspaces",
  who: "operator",
  query: PageQuery,
  output: pageOf(Workspace),
  run: ({ db }, { query }) => listWorkspaces(db, query),
});

export const deleteWorkspace = openOperation({
  route: "DELETE /workspaces/:id",
  summary: "Erase a workspace and all it holds",
  who: "operator",
  output: NoContent,
  status: 204,
  run: ({ db }, { params }) =>
    inWorkspace(db, params.id, async (tx) => {
      const revokedTokenIds = await listTokenIds(tx);
      await tx.allowLongStatements();
      await eraseWorkspace(tx);
      await announce(tx, { revokedTokenIds });
    }),
});

export const recover = openOperation({
  route: "POST /workspaces/:id/recover",
  summary: "Make a sign-in link for a person who lost their token; by default the longest-standing owner",
  who: "operator",
  body: z.strictObject({
    handle: TypedName.optional(),
    restore: z
      .boolean()
      .optional()
      .describe(
        "Its use also gives back what an admin's link took that nobody else is in, and ends their and their agents' tokens",
      ),
  }),
  output: IssuedCode,
  status: 201,
  run: ({ db }, { params, body: { handle, restore }, origin }) =>
    inWorkspace(db, params.id, async (tx) => {
      const person =
        handle === undefined ? one(await listOwners(tx)) : await accessPerson({ tx, actor: "server" }, handle);
      const kept = restore ? await listKeptFor(tx, person.id) : undefined;
      if (kept?.length === 0) {
        throw new ConstellationError(
          "wrong_state",
          `Nothing is kept for ${person.name}. Where others are left in a private channel, one of them adds ${person.name} again.`,
        );
      }
      return issueLink(tx, undefined, person, origin, kept);
    }),
});

export const workspace = operation({
  route: "GET /workspace",
  summary: "The token's workspace",
  who: "participant",
  output: Workspace,
  run: ({ tx }) => readWorkspace(tx),
});

export const updateWorkspace = operation({
  route: "PATCH /workspace",
  summary: "Change the workspace",
  who: "admin",
  locksRoster: true,
  body: WorkspaceChange,
  output: Workspace,
  async run(scope, { body }) {
    const { tx, actor } = scope;
    const was = await readWorkspace(tx);
    if (Object.keys(body).length === 0) return was;
    if (body.companySignInHours !== undefined) await changeRequirement(scope, body.companySignInHours);
    const name = body.name === undefined ? undefined : ingest(body.name, "name");
    const change = { ...body, name: name?.text };
    await changeWorkspace(tx, change);
    await recordAudit(tx, actor, "workspace.update", tx.workspaceId, { ...change, redactions: name?.redactions });
    if ((body.dailyTokenBudget ?? 0) > was.dailyTokenBudget) takeUpPending(tx, await listWorkingAgentIds(tx));
    const now = await readWorkspace(tx);
    wakeStopped(tx, actor, await takeStopsBelow(tx, now));
    return now;
  },
});

export const retention = operation({
  route: "GET /workspace/retention",
  summary: "See what a retention would remove",
  description: "It changes nothing, and counts only the channels that the caller may read.",
  who: "admin",
  query: z.object({ days: z.coerce.number().int().min(1).max(LIMITS.retentionDays) }),
  output: RetentionPreview,
  async run({ tx, actor }, { query }) {
    await tx.allowLongStatements();
    return previewRetention(tx, actor, query.days);
  },
});

export const audit = operation({
  route: "GET /audit",
  summary: "The audit trail, newest first",
  who: "participant",
  query: PageQuery.extend({
    actor: TypedName.optional(),
    action: TypedName.optional().describe("An action such as message.send, or either part of it"),
  }),
  output: pageOf(AuditRecord),
  run({ tx, actor }, { query }) {
    const name = query.actor && normalizeName(query.actor).replace(/^.*\//, "");
    return listAudit(tx, actor, {
      ...query,
      name,
      actions: query.action?.trim() ? actionsMeant(query.action) : undefined,
    });
  },
});

function actionsMeant(typed: string): string[] {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  const actions = actionsCalled(name);
  if (actions.length > 0) return actions;
  const suggestions = nearMatches(name, [
    ...new Set(AUDIT_ACTIONS.flatMap((action) => [action, ...action.split(".")])),
  ]);
  const hint =
    suggestions.length > 0 ? `Did you mean ${suggestions.join(" or ")}?` : `There are: ${AUDIT_ACTIONS.join(", ")}.`;
  throw new ConstellationError("invalid_request", `No action has that name. ${hint}`, { suggestions });
}

function inWorkspace<Result>(db: Database, id: string, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  return db.transaction(id, async (tx) => {
    if (await lockRoster(tx)) return work(tx);
    throw new ConstellationError("not_found", "No workspace has this id. List them with GET /v1/workspaces.");
  });
}
