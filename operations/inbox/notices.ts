import type { Principal } from "../../domain/actor.js";
import { groupBy } from "../../domain/group-by.js";
import { newId } from "../../domain/ids.js";
import { announce } from "../../store/database/events.js";
import { lockInboxes } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueueAll } from "../../store/delivery/outbox.js";
import { markAcked } from "../../store/inbox/entries.js";
import { freeNoticeKeys, insertNotices, type NewNotice } from "../../store/inbox/notices.js";
import { wakeLadders } from "./settle.js";

interface Withdrawal {
  recipientId: string;
  key: string;
  /** The message that the notice is about, if its entry is to go too. */
  messageId?: string;
}

type Change = { post: NewNotice } | { withdraw: Withdrawal };

/**
 * Writes a notice into an inbox and queues its ladder, as the transaction ends. It is dropped if it is a repeat, or about a
 * channel that the recipient may not read by then.
 */
export function postNotice(tx: Tx, notice: NewNotice): void {
  tx.defer(applyChanges, [{ post: notice }]);
}

/** Acknowledges the notice with this key as the transaction ends, and lets the next one with it through. */
export function withdrawNotice(tx: Tx, withdrawal: Withdrawal): void {
  tx.defer(applyChanges, [{ withdraw: withdrawal }]);
}

/** Posts at once, for a caller that needs the ids of those not dropped. It takes the last lock. */
export async function writeNotices(tx: Tx, notices: NewNotice[], headStartSeconds = 0): Promise<string[]> {
  if (notices.length === 0) return [];
  const all = notices.map((notice) => ({ ...notice, id: newId() }));
  const [, ids] = await inOrder(lockInboxes(tx), insertNotices(tx, all));
  if (ids.length === 0) return [];
  const kept = new Set(ids);
  const written = all.filter(({ id }) => kept.has(id));
  const { workspaceId } = tx;
  await enqueueAll(
    tx,
    written.map(({ id, channelId, threadId }) => ({
      kind: "deliver",
      item: { kind: "notice", id },
      workspaceId,
      channelId,
      threadId,
    })),
    { pressing: true, headStartSeconds },
  );
  await announce(tx, { inboxes: [...new Set(written.map(({ recipientId }) => recipientId))] });
  return ids;
}

async function applyChanges(tx: Tx, changes: Change[]): Promise<void> {
  const notices = new Map<unknown, NewNotice>();
  const withdrawals: Withdrawal[] = [];
  const occasion = ({ recipientId, key }: Withdrawal | NewNotice): string => `${recipientId} ${key}`;
  for (const change of changes) {
    if ("withdraw" in change) {
      withdrawals.push(change.withdraw);
      notices.delete(occasion(change.withdraw));
    } else if (!notices.has(occasion(change.post))) {
      notices.set(change.post.key === undefined ? change : occasion(change.post), change.post);
    }
  }
  if (withdrawals.length > 0) await withdraw(tx, withdrawals);
  await writeNotices(tx, [...notices.values()]);
}

async function withdraw(tx: Tx, withdrawals: Withdrawal[]): Promise<void> {
  const byRecipient = [...groupBy(withdrawals, ({ recipientId }) => recipientId)];
  const [, ...noticeIds] = await inOrder(
    lockInboxes(tx),
    ...byRecipient.map(([id, own]) =>
      freeNoticeKeys(
        tx,
        id,
        own.map(({ key }) => key),
      ),
    ),
  );
  const settled = await inOrder(
    ...byRecipient.map(([id, own], index) =>
      markAcked(tx, id, { itemIds: [...own.flatMap(({ messageId }) => messageId ?? []), ...(noticeIds[index] ?? [])] }),
    ),
  );
  await wakeLadders(tx, settled.flat());
}

/** Tells an agent's owner what someone else did to it. */
export function tellOwner(
  tx: Tx,
  actor: Principal,
  { name, ownerId }: Principal,
  reason: "agent_paused" | "agent_resumed" | "agent_removed",
): void {
  if (ownerId && ownerId !== actor.id)
    postNotice(tx, { recipientId: ownerId, facts: { reason, agent: name, by: actor.name } });
}
