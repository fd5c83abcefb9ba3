import type { Logger } from "pino";
import { upkeep } from "../operations/upkeep.js";
import type { Database } from "../store/database/database.js";
import { pause } from "./pause.js";

const EVERY_MS = 60_000;

/** Tidies the database now and once a minute, until `stop` is aborted. It needs no Temporal, and any number can run. */
export async function runUpkeep({ db, log }: { db: Database; log: Logger }, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    await upkeep(db).catch((err) => log.warn({ err }, "The database's upkeep failed and will be tried again"));
    await pause(EVERY_MS, stop);
  }
}
