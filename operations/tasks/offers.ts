import { announce } from "../../store/database/events.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { listTakers, listWanted, type Wanted } from "../../store/tasks/open.js";

// Wakes the workers that wait in `next`: only those who could take a task, and as the transaction ends.

export function offerTasks(tx: Tx, open: Wanted[]): void {
  if (open.length > 0) tx.defer(announceOffers, open);
}

/** For when paths have come free in these channels, or their members have changed. */
export function offerOpenTasks(tx: Tx, channelIds: string[]): void {
  if (channelIds.length > 0) tx.defer(offerAllIn, channelIds);
}

async function offerAllIn(tx: Tx, channelIds: string[]): Promise<void> {
  offerTasks(tx, await listWanted(tx, channelIds));
}

async function announceOffers(tx: Tx, open: Wanted[]): Promise<void> {
  const takers = [...new Set(open.flatMap(({ assigneeId }) => assigneeId ?? []))];
  const channelIds = [...new Set(open.flatMap(({ channelId, assigneeId }) => (assigneeId ? [] : channelId)))];
  const offers = await inOrder(
    ...channelIds.map((offeredIn) => listTakers(tx, offeredIn).map((offeredTo) => ({ offeredIn, offeredTo }))),
  );
  await announce(tx, ...offers, ...(takers.length > 0 ? [{ takers }] : []));
}
