import { note } from "../../cli/output/print.js";
import { homeFolder } from "../../home/folder.js";
import { lockHome } from "../../stack/lock.js";
import { startPostgres } from "../../stack/postgres.js";
import { confirm } from "../terminal.js";

/** Runs this home's Postgres for the length of `work`. Refuses while `up` has the home. */
export async function withOwnPostgres<Result>(
  signal: AbortSignal,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const home = homeFolder();
  const release = await lockHome(home);
  try {
    const postgres = await startPostgres({ home, signal, report: note, confirm: (ask) => confirm(ask, signal) });
    return await work(postgres.url).finally(postgres.stop);
  } finally {
    await release();
  }
}

/** Turns a signal to stop into an abort, so that a Postgres started here is stopped and no half file is left. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupted.abort());
  return interrupted.signal;
}
