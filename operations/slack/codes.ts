import type { Actor } from "../../domain/actor.js";
import { hashSecret } from "../../domain/ids.js";
import { vouchRedacted } from "../../domain/ingest.js";
import { SLACK_TOKEN_LABEL } from "../../domain/slack/app.js";
import type { Link, SlackAccount } from "../../domain/slack/records.js";
import type { Database } from "../../store/database/database.js";
import { lockRoster } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { findCode, findLink, findWorkspaceOfCode, listLiveLinks, markLinked } from "../../store/slack/links.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { readActor } from "../access/actor.js";
import { endTokens, issueToken } from "../access/credentials.js";

/**
 * Links the account that sent a code, in place of any earlier link of the person's or the account's. The link acts
 * through a token of the person's, so whatever ends their tokens ends it. "repeat" if this account has used the code.
 */
export async function useSlackCode(
  db: Database,
  code: string,
  account: SlackAccount,
): Promise<Link | "repeat" | undefined> {
  const hash = hashSecret(code);
  const workspaceId = await findWorkspaceOfCode(db, hash);
  if (!workspaceId) return undefined;
  return db.transaction(workspaceId, async (tx) => {
    const [, found] = await inOrder(lockRoster(tx), findCode(tx, hash));
    if (!found?.isOpen) return found?.usedBy === account.user ? "repeat" : undefined;
    const person = await readActor(tx, { workspaceId, id: found.personId, tokenId: found.madeWith });
    await endLinks(tx, person, await listLiveLinks(tx, person.id, account.user));
    const label = vouchRedacted(SLACK_TOKEN_LABEL);
    const token = await issueToken(tx, {
      participantId: person.id,
      label,
      notAfter: person.tokenExpiresAt,
      madeWith: person.tokenId,
    });
    await markLinked(tx, found.id, token.id, account);
    await recordAudit(tx, person, "slack.link", person.id, { slackUser: account.user });
    return findLink(tx, found.id);
  });
}

/** Expects the roster's lock. */
export async function endLinks(tx: Tx, actor: Actor, links: Link[]): Promise<void> {
  for (const { tokenId, personId, slackUser } of links) {
    await endTokens(tx, [tokenId]);
    await recordAudit(tx, actor, "slack.unlink", personId, { slackUser });
  }
}
