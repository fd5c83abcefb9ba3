import { type Identity, refusedSignIn, requireAddress } from "../../domain/accounts.js";
import type { Actor, Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { hashSecret, newId, newInviteCode } from "../../domain/ids.js";
import type { InviteAcceptance, IssuedCode } from "../../domain/schemas/access.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { deleteAccount } from "../../store/access/accounts.js";
import {
  type CodeFields,
  type CodeRow,
  findCode,
  findWorkspaceOfCode,
  insertCode,
  markCodeUsed,
  openCodesOf,
  revokeCodes,
} from "../../store/access/invites.js";
import { listTokenIds } from "../../store/access/tokens.js";
import { type ChannelRow, readableAmong } from "../../store/channels/channels.js";
import type { Database } from "../../store/database/database.js";
import { lockRoster } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { listAgentIdsOf } from "../../store/members/participants.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { isRequired } from "../accounts/requirement.js";
import { attachAccount, requireFreeAccount } from "../accounts/sign-in.js";
import { restoreKept, shutOutOfPrivate } from "../channels/membership.js";
import { postNotice } from "../inbox/notices.js";
import { addPerson } from "../members/roster.js";
import { endTokens, signIn } from "./credentials.js";
import { accessParticipant } from "./lookup.js";

// Invites and sign-in links are both single-use codes.

const LINK_HOURS = 10 / 60;

export async function issueCode(
  tx: Tx,
  maker: Actor | undefined,
  fields: CodeFields,
  origin = "",
): Promise<IssuedCode> {
  const [id, code] = [newId(), newInviteCode()];
  const expiresAt = await insertCode(tx, id, hashSecret(code), maker, fields);
  return { id, code, expiresAt, url: joinUrl(origin, code) };
}

// The code goes in the fragment, which browsers keep out of requests, and so out of proxies' logs.
const joinUrl = (origin: string, code: string): string => `${origin}/join#${code}`;

/** Without a maker, it is the operator's, which alone can restore channels that are kept for the person. */
export async function issueLink(
  tx: Tx,
  maker: Actor | undefined,
  person: Principal,
  origin = "",
  restoring: ChannelRow[] = [],
): Promise<IssuedCode> {
  const code = newInviteCode();
  return { ...(await storeLink(tx, maker, person, hashSecret(code), restoring)), code, url: joinUrl(origin, code) };
}

/** Makes the code with this hash a sign-in link. */
export async function storeLink(
  tx: Tx,
  maker: Actor | undefined,
  person: Principal,
  hash: string,
  restoring: ChannelRow[] = [],
): Promise<Pick<IssuedCode, "id" | "expiresAt">> {
  if (maker && maker.id !== person.id) await requireAdminLinksAllowed(tx, person);
  if (maker?.tokenExpiresAt) {
    throw new ConstellationError(
      "forbidden",
      "A token that expires cannot make a sign-in link, which would outlast it.",
    );
  }
  const channelIds = restoring.map(({ id }) => id);
  const fields = { role: person.role ?? "member", participantId: person.id, hours: LINK_HOURS, channelIds };
  const id = newId();
  const expiresAt = await insertCode(tx, id, hash, maker, fields);
  await recordAudit(tx, maker ?? "server", "link.create", id, { for: person.name });
  return { id, expiresAt };
}

/** An admin's link would let in someone whom the company has shut out. */
async function requireAdminLinksAllowed(tx: Tx, { name }: Principal): Promise<void> {
  if (!(await isRequired(tx))) return;
  throw new ConstellationError(
    "forbidden",
    `This workspace requires company sign-in, so an admin's link cannot sign ${name} in. ` +
      "Without a linked account, it takes `recover` by whoever runs the server.",
  );
}

export async function withOpenCode<Result>(
  db: Database,
  typed: string,
  work: (tx: Tx, code: CodeRow) => Promise<Result>,
): Promise<Result> {
  const hash = hashSecret(typed);
  const unknown = new ConstellationError(
    "invite_invalid",
    "This code is not known here. Check that the whole link was copied.",
  );
  const workspaceId = await findWorkspaceOfCode(db, hash);
  if (!workspaceId) throw unknown;
  return db.transaction(workspaceId, async (tx) => {
    const [, code] = await inOrder(lockRoster(tx), findCode(tx, { hash }));
    if (!code) throw unknown;
    if (code.state === "open") return work(tx, code);
    const fate = { used: "was already used", revoked: "was revoked", expired: "has expired" }[code.state];
    throw new ConstellationError(
      "invite_invalid",
      code.participantId
        ? `This sign-in link ${fate}. Make a new one with "constellation link" or "constellation open".`
        : `This invite ${fate}. Ask an admin for a new one.`,
    );
  });
}

/**
 * Uses the code up, unless it fails: a taken handle leaves it open. `known` is the person in another workspace, and
 * `identity` the company account with which they accept an invite.
 */
export async function useCode(
  db: Database,
  { code: typed, handle }: InviteAcceptance,
  known?: Actor,
  identity?: Identity,
): Promise<SignIn> {
  const outcome = await withOpenCode(db, typed, async (tx, code) => {
    const refusal = await admit(tx, code, identity).catch((error) => recordRefusal(tx, code, error, identity));
    if (refusal) return refusal;
    await markCodeUsed(tx, code.id);
    const maker = code.createdBy ? await accessParticipant({ tx, actor: "server" }, code.createdBy) : undefined;
    if (code.participantId)
      return useLink(tx, code, await accessParticipant({ tx, actor: "server" }, code.participantId), maker);

    // An invite opens no channel that its maker has lost since.
    const channels = maker ? await readableAmong(tx, { ...maker, workspaceId: tx.workspaceId }, code.channelIds) : [];
    const person = await addPerson(tx, handle ?? known?.name ?? missingHandle(), code.role, { known, channels });
    await recordAudit(tx, person, "invite.accept", code.id, { role: code.role });
    if (identity) await attachAccount(tx, person, identity);
    return signIn(tx, person.id, "invite");
  });
  if (outcome instanceof ConstellationError) throw outcome;
  return outcome;
}

export async function needsAccount(tx: Tx, { participantId, email }: CodeRow): Promise<boolean> {
  return participantId === null && (email !== null || (await isRequired(tx)));
}

async function admit(tx: Tx, code: CodeRow, identity: Identity | undefined): Promise<void> {
  if (!identity) {
    if (!(await needsAccount(tx, code))) return;
    throw refusedSignIn("This invite has to be accepted with a company account. Open its link in a browser.");
  }
  if (code.participantId) throw refusedSignIn("A sign-in link links no company account. Use it by itself.");
  if (code.email) requireAddress(code.email, identity);
  await requireFreeAccount(tx, identity);
}

/** Whoever made the invite can then see that the wrong account has tried it. */
async function recordRefusal(tx: Tx, code: CodeRow, error: unknown, identity?: Identity): Promise<ConstellationError> {
  if (!identity || !(error instanceof ConstellationError)) throw error;
  await recordAudit(tx, "server", "account.refuse", code.id, { issuer: identity.issuer, subject: identity.subject });
  return error;
}

/** Whoever made a link for someone else could use it to read as them. So its use is loud, and opens nothing private. */
async function useLink(
  tx: Tx,
  { id, role, channelIds, tokenId }: CodeRow,
  person: Principal,
  maker: Principal | undefined,
): Promise<SignIn> {
  if (!maker || maker.id === person.id) {
    await recordAudit(tx, person, "link.accept", id, { role });
    if (!maker && channelIds.length > 0) await restore(tx, person, channelIds);
    return signIn(tx, person.id, "sign-in link", { madeWith: tokenId });
  }
  await requireAdminLinksAllowed(tx, person);
  await recordAudit(tx, person, "link.accept", id, { role, madeBy: maker.name });
  await recordAudit(tx, maker, "link.accept", id, { role, as: person.name });
  await shutOutOfPrivate(tx, person);
  await endTokens(tx, await listTokenIds(tx, [person.id]), { displacedBy: maker.id });
  await revokeCodes(tx, await openCodesOf(tx, person.id));
  postNotice(tx, { recipientId: person.id, facts: { reason: "link_used", by: maker.name } });
  return signIn(tx, person.id, `sign-in link from ${maker.name}`, { fromAdminLink: true });
}

/** The admin whose link took these channels away may hold any token of the person's or of their agents' by now. */
async function restore(tx: Tx, person: Principal, channelIds: string[]): Promise<void> {
  await restoreKept(tx, person, channelIds);
  if (await deleteAccount(tx, person.id)) await recordAudit(tx, "server", "account.unlink", person.id);
  await endTokens(tx, await listTokenIds(tx, [person.id, ...(await listAgentIdsOf(tx, person.id))]));
  await revokeCodes(tx, await openCodesOf(tx, person.id));
}

function missingHandle(): never {
  throw new ConstellationError("invalid_request", 'Give "handle": the name you will go by in this workspace.');
}
