import type { Tx } from "../../store/database/queries.js";
import { type HandOver, insertHandOvers } from "../../store/inbox/entries.js";
import { fanOut } from "../../store/inbox/fan-out.js";

type InChannel = HandOver & { channelId: string };

/** Puts a message before a participant as if it addressed them and they had just read it, as the transaction ends. */
export function handOver(tx: Tx, given: InChannel): void {
  tx.defer(handOverAll, [given]);
}

async function handOverAll(tx: Tx, handOvers: InChannel[]): Promise<void> {
  await fanOut(tx, ...new Set(handOvers.map(({ channelId }) => channelId)));
  await insertHandOvers(tx, handOvers);
}
