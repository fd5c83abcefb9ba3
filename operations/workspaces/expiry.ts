import { lockChannels } from "../../store/channels/channels.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import type { Tx } from "../../store/database/queries.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { deleteLooseEnds, deleteThreads, scanMessages } from "../../store/workspaces/retention.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";

const MESSAGES_AT_ONCE = 200;
const LOOSE_ENDS_AT_ONCE = 1000;

/** Removes one small batch of what is past the workspace's retention. Returns where to go on, or nothing at the end. */
export async function expireSome(tx: Tx, after: number): Promise<number | undefined> {
  const { retentionDays: days } = await readWorkspace(tx);
  if (days === null) return undefined;
  // A thread goes whole, however long it is.
  await tx.allowLongStatements();
  const old = (await scanMessages(tx, days, after, MESSAGES_AT_ONCE)).filter(({ isOld }) => isOld);
  const last = old.at(-1);
  if (!last) return (await deleteLooseEnds(tx, days, LOOSE_ENDS_AT_ONCE)) ? after : undefined;

  const expired = old.filter((message) => message.expired);
  if (expired.length === 0) return last.position;
  const channelIds = [...new Set(expired.map(({ channelId }) => channelId))];
  await lockTasks(tx);
  await lockChannels(tx, channelIds);
  for (const channelId of channelIds) {
    const threadIds = expired.filter((root) => root.channelId === channelId).map(({ id }) => id);
    const messages = await deleteThreads(tx, days, threadIds);
    if (messages > 0) await recordAudit(tx, "server", "message.expire", channelId, { channelId, messages, days });
    await announce(tx, { channel: { id: channelId } });
  }
  return last.position;
}
