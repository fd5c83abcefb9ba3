import { type Principal, requireNoGuest, requireRole } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { channelLabel } from "../../domain/names.js";
import type { GrantTerms } from "../../domain/schemas/grants.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { isMember } from "../../store/channels/memberships.js";
import { inOrder } from "../../store/database/queries.js";
import type { MessageRef } from "../../store/messages/read.js";
import { takeStopsOnWayTo } from "../../store/messages/stops.js";
import { endGrant, findGrant, type GrantFields, insertGrant } from "../../store/tasks/grants.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { notAMember } from "../channels/refusals.js";
import { postNotice } from "../inbox/notices.js";
import { wakeStopped } from "../messages/stops.js";
import type { Scope } from "../operation.js";

/** The checks of every grant, whether given outright or by a verdict. Expects the roster's lock. */
export async function requireMayGrant(
  { tx, actor }: Scope,
  channel: ChannelRow,
  grantee: Principal,
  { loopCap }: GrantTerms & Pick<GrantFields, "loopCap">,
): Promise<void> {
  if (grantee.kind !== "agent")
    throw new ConstellationError("invalid_request", `${grantee.name} is a person, and needs no grant.`);
  if (grantee.ownerId !== actor.id) requireNoGuest(actor, "give a grant to another's agent");
  if (loopCap) requireRole(actor, "admin", "set a cap in a grant");
  const [granteeIsIn, giverIsIn] = await inOrder(
    isMember(tx, grantee.id, channel.id),
    isMember(tx, actor.id, channel.id),
  );
  if (!granteeIsIn) {
    throw new ConstellationError(
      "unknown_recipient",
      `${grantee.name} has not joined ${channelLabel(channel.name)}. Add it first: constellation channel add ${channel.name} ${grantee.name}`,
    );
  }
  if (!giverIsIn) throw notAMember(actor, channel);
}

/** An agent that was stopped while handing out work here gets its refused text back. */
export async function makeGrant({ tx, actor }: Scope, grant: Omit<GrantFields, "byId">): Promise<void> {
  const { id, channelId, toId, tasks, hours, loopCap } = grant;
  const [lifted] = await inOrder(
    takeStopsOnWayTo(tx, toId, channelId),
    insertGrant(tx, { ...grant, byId: actor.id }),
    recordAudit(tx, actor, "grant.create", id, { channelId, tasks, hours, loopCap }),
  );
  wakeStopped(tx, actor, lifted);
}

/** Ends the grant that this message made, if it runs, and tells its agent. Expects the tasks' lock. */
export async function withdrawGrant(
  { tx, actor }: Scope,
  { id, threadId, channel }: Pick<MessageRef, "id" | "threadId" | "channel">,
): Promise<void> {
  if (!(await endGrant(tx, id, actor.id))) return;
  const channelId = channel.id;
  const [grant] = await inOrder(findGrant(tx, id), recordAudit(tx, actor, "grant.revoke", id, { channelId }));
  // A hosted agent reads no notices.
  if (!grant || grant.to.hosted) return;
  postNotice(tx, { recipientId: grant.to.id, facts: { reason: "grant_revoked", by: actor.name }, channelId, threadId });
}
