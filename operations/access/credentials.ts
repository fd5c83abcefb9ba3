import { hashSecret, newId, newToken } from "../../domain/ids.js";
import { vouchRedacted } from "../../domain/ingest.js";
import type { IssuedToken } from "../../domain/schemas/access.js";
import type { SignIn } from "../../domain/schemas/workspaces.js";
import { openCodesMadeWith, revokeCodes } from "../../store/access/invites.js";
import { insertToken, markRevoked, type TokenFields } from "../../store/access/tokens.js";
import { announce } from "../../store/database/events.js";
import type { Tx } from "../../store/database/queries.js";
import { disableWebhooksSetWith } from "../../store/delivery/webhooks.js";
import { readParticipant } from "../../store/members/participants.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import { reportDisabled } from "../delivery/ladder.js";
import { postNotice } from "../inbox/notices.js";

/** Only the token's hash is stored, so this is the one time it can be shown. */
export async function issueToken(tx: Tx, fields: Omit<TokenFields, "id" | "hash">): Promise<IssuedToken> {
  const [id, token] = [newId(), newToken()];
  return { id, token, expiresAt: await insertToken(tx, { ...fields, id, hash: hashSecret(token) }) };
}

export async function signIn(
  tx: Tx,
  personId: string,
  label: string,
  descent: Pick<TokenFields, "madeWith" | "fromAdminLink"> = {},
): Promise<SignIn> {
  const { token } = await issueToken(tx, { ...descent, participantId: personId, label: vouchRedacted(label) });
  return { workspace: await readWorkspace(tx), participant: await readParticipant(tx, personId), token };
}

interface Ending {
  /** Who made the sign-in link whose use ends them. */
  displacedBy?: string;
  /** They are given up, and not feared lost, so the invites and links that were sent to others still work. */
  keepInvites?: boolean;
}

/**
 * Ends tokens with what they set up: streams, a webhook, open invites and links. Whoever answers for those is told.
 * Expects the roster's lock.
 */
export async function endTokens(tx: Tx, ids: string[], { displacedBy, keepInvites }: Ending = {}): Promise<void> {
  if (ids.length === 0) return;
  await markRevoked(tx, ids, displacedBy);
  await announce(tx, { revokedTokenIds: ids });
  const open = await openCodesMadeWith(tx, ids);
  const codes = open.filter(({ participantId, createdBy }) => !keepInvites || participantId === createdBy);
  await revokeCodes(tx, codes);
  await reportDisabled(tx, await disableWebhooksSetWith(tx, ids), "token_ended");
  for (const recipientId of new Set(codes.flatMap(({ createdBy }) => createdBy ?? []))) {
    const count = codes.filter(({ createdBy }) => createdBy === recipientId).length;
    postNotice(tx, { recipientId, facts: { reason: "invites_revoked", count } });
  }
}
