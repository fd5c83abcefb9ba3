import { requireProvider } from "../../domain/accounts.js";
import { type Actor, requireRole } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { findAccount } from "../../store/access/accounts.js";
import { limitSignIns } from "../../store/access/tokens.js";
import type { Tx } from "../../store/database/queries.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import type { Scope } from "../operation.js";

export async function isRequired(tx: Tx): Promise<boolean> {
  return (await readWorkspace(tx)).companySignInHours !== null;
}

/** Nobody is signed out at once: those without an account have `hours` to link one. Expects the roster's lock. */
export async function changeRequirement({ tx, actor, services }: Scope, hours: number | null): Promise<void> {
  requireRole(actor, "owner", "change whether company sign-in is required");
  if (hours !== null && !(await findAccount(tx, requireProvider(services.issuer), actor.id))) {
    throw new ConstellationError(
      "wrong_state",
      "Link your own company account first, on the page under Members, so that this cannot lock you out.",
    );
  }
  await limitSignIns(tx, hours);
}

/** An admin who signed in as someone could otherwise attach an account of their own, and so come back as them for ever. */
export function requireOwnToken({ name, fromAdminLink }: Actor, action: string): void {
  if (!fromAdminLink) return;
  throw new ConstellationError(
    "forbidden",
    `This sign-in comes from a link that an admin made for ${name}, so it cannot ${action}. ` +
      "Ask whoever runs the server for a link of theirs, from `recover`.",
  );
}
