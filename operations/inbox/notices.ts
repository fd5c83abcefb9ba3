import type { Principal } from "../../domain/actor.js";
import { newId } from "../../domain/ids.js";
import { announce } from "../../store/database/events.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { lockInboxes } from "../../store/inbox/fan-out.js";
import { insertNotice, type NewNotice } from "../../store/inbox/notices.js";

/**
 * Writes a notice into an inbox and queues its ladder. Returns its id, or nothing if it was a repeat or is about a channel
 * that the recipient may not read. Takes the inboxes' lock, so lock no row after it.
 */
export async function postNotice(tx: Tx, notice: NewNotice, headStartSeconds = 0): Promise<string | undefined> {
  const { recipientId, channelId, threadId } = notice;
  const id = newId();
  const [, written] = await inOrder(lockInboxes(tx), insertNotice(tx, id, notice));
  if (!written) return undefined;
  await enqueue(
    tx,
    { kind: "deliver", item: { kind: "notice", id }, workspaceId: tx.workspaceId, channelId, threadId },
    { pressing: true, headStartSeconds },
  );
  await announce(tx, { inboxes: [recipientId] });
  return id;
}

/** Tells an agent's owner what someone else did to it. */
export async function tellOwner(
  tx: Tx,
  actor: Principal,
  { name, ownerId }: Principal,
  reason: "agent_paused" | "agent_resumed" | "agent_removed",
): Promise<void> {
  if (ownerId && ownerId !== actor.id)
    await postNotice(tx, { recipientId: ownerId, facts: { reason, agent: name, by: actor.name } });
}
