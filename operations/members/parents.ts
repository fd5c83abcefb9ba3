import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { joinableChannelsOf } from "../../store/channels/memberships.js";
import { findParent } from "../../store/members/participants.js";
import { accessParticipant } from "../access/lookup.js";
import { joinChannels } from "../channels/membership.js";
import type { Scope } from "../operation.js";

// An agent with a parent is another line of the parent's work, such as a git worktree. All here expects the roster's lock.

export async function accessParent(scope: Scope, reference: string): Promise<Principal> {
  const parent = await accessParticipant(scope, reference);
  if (parent.ownerId === scope.actor.id && !parent.hosted && !(await findParent(scope.tx, parent.id))) return parent;
  throw new ConstellationError(
    "invalid_request",
    `${parent.name} cannot be a parent. Name an agent of yours that is not hosted and has no parent itself.`,
  );
}

export async function followParent({ tx, actor }: Scope, child: Principal, parent: Principal): Promise<void> {
  const channels = await joinableChannelsOf(tx, parent.id);
  // All at once first, so that they are locked in order.
  await joinChannels(tx, actor, child, channels);
  const narrowed = channels.filter(({ receive }) => receive === "mentions");
  if (narrowed.length > 0) await joinChannels(tx, actor, child, narrowed, "mentions");
}

export async function requireParentNotPaused({ tx }: Scope, child: Principal): Promise<void> {
  const parent = await findParent(tx, child.id);
  if (!parent?.paused) return;
  throw new ConstellationError(
    "invalid_request",
    `${child.name} stays paused while its parent is. Resume ${parent.name} first.`,
  );
}
