import { type Identity, refusedSignIn } from "../../domain/accounts.js";
import { type Caller, type Principal, requirePerson } from "../../domain/actor.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { findAccount, findAccountHolder, listWorkspacesOfAccount, putAccount } from "../../store/access/accounts.js";
import { listTokenIdsFromAdminLink, renewSlackTokens } from "../../store/access/tokens.js";
import type { Database } from "../../store/database/database.js";
import { lockRoster } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { readActor } from "../access/actor.js";
import { endTokens, signIn } from "../access/credentials.js";
import { requireOwnToken } from "./requirement.js";

// Each takes an identity that the provider has vouched for within this request.

/** Signs in to every workspace in which the account is linked. */
export async function signInWithAccount(db: Database, identity: Identity): Promise<SignIn[]> {
  const signIns: SignIn[] = [];
  for (const workspaceId of await listWorkspacesOfAccount(db, identity)) {
    const one = await db.transaction(workspaceId, async (tx) => {
      const [, person] = await inOrder(lockRoster(tx), findAccountHolder(tx, identity));
      if (!person) return undefined;
      await putAccount(tx, person.id, identity);
      return startSignIn(tx, person);
    });
    if (one) signIns.push(one);
  }
  if (signIns.length > 0) return signIns;
  throw refusedSignIn(
    `${nameOf(identity)} belongs to no member here. Ask an admin for an invite. ` +
      "If you are a member, sign in another way and link it under Members.",
  );
}

/** Linking is also a sign-in, so the time that one lasts starts anew. */
export function linkAccount(db: Database, caller: Caller, identity: Identity): Promise<SignIn> {
  return db.transaction(caller.workspaceId, async (tx) => {
    const actor = await readActor(tx, caller, true);
    requirePerson(actor, "link a company account");
    // The new sign-in would have none of this one's bounds.
    if (actor.postOnlyIds || actor.tokenExpiresAt)
      throw refusedSignIn("A token that expires or only posts cannot link a company account.");
    requireOwnToken(actor, "link a company account");
    const linked = await findAccount(tx, identity.issuer, actor.id);
    if (linked && linked.subject !== identity.subject)
      throw refusedSignIn("You have another company account linked. It has to be unlinked first.");
    if (!linked) await attachAccount(tx, actor, identity);
    return startSignIn(tx, actor);
  });
}

async function startSignIn(tx: Tx, person: Principal): Promise<SignIn> {
  // The person is back by their own means, so an admin who used a link of theirs is out.
  const displaced = await listTokenIdsFromAdminLink(tx, person.id);
  await endTokens(tx, displaced);
  await recordAudit(tx, person, "account.sign_in", person.id, { revokedTokens: displaced.length || undefined });
  await renewSlackTokens(tx, person.id);
  return signIn(tx, person.id, "company sign-in");
}

/** Expects the roster's lock. */
export async function attachAccount(tx: Tx, person: Principal, identity: Identity): Promise<void> {
  await requireFreeAccount(tx, identity);
  await putAccount(tx, person.id, identity);
  const { issuer, subject } = identity;
  await recordAudit(tx, person, "account.link", person.id, { issuer, subject });
}

export async function requireFreeAccount(tx: Tx, identity: Identity): Promise<void> {
  const holder = await findAccountHolder(tx, identity);
  if (holder) throw refusedSignIn(`${nameOf(identity)} already signs ${holder.name} in to this workspace.`);
}

const nameOf = ({ email }: Identity): string => (email ? `The company account ${email}` : "This company account");
