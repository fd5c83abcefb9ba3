import { type Principal, requireNoGuest } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { inOrder } from "../../store/database/queries.js";
import { takeStopsOnWayTo } from "../../store/messages/stops.js";
import { type GrantFields, insertGrant } from "../../store/tasks/grants.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { wakeStopped } from "../messages/stops.js";
import type { Scope } from "../operation.js";

export function requireMayGrant({ actor }: Scope, grantee: Principal): void {
  if (grantee.kind !== "agent")
    throw new ConstellationError("invalid_request", `${grantee.name} is a person, and needs no grant.`);
  if (grantee.ownerId !== actor.id) requireNoGuest(actor, "give a grant to another's agent");
}

/** An agent that was stopped while handing out work here gets its refused text back. */
export async function makeGrant({ tx, actor }: Scope, grant: Omit<GrantFields, "byId">): Promise<void> {
  const { id, channelId, toId, tasks, hours, loopCap } = grant;
  const [lifted] = await inOrder(
    takeStopsOnWayTo(tx, toId, channelId),
    insertGrant(tx, { ...grant, byId: actor.id }),
    recordAudit(tx, actor, "grant.create", id, { channelId, tasks, hours, loopCap }),
  );
  await wakeStopped(tx, actor, lifted);
}
