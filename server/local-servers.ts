import { note } from "../cli/output/print.js";
import { SEARCH_ATTRIBUTES } from "../domain/outbox.js";
import { type StackOptions, startPostgres, startTemporal } from "../stack/index.js";
import type { Lifetime } from "./lifetime.js";
import { confirm } from "./terminal.js";

interface Supervised {
  stop(): Promise<void>;
  exited: Promise<void>;
}

export interface LocalServers {
  postgres(): Promise<{ url: string }>;
  temporal(): Promise<{ address: string; uiUrl: string }>;
}

/** This home's Postgres and Temporal. Each is started again if it dies, and stopped with the process. */
export function localServers(home: string, lifetime: Lifetime): LocalServers {
  const { signal } = lifetime;
  let asking = Promise.resolve(false);
  const options: StackOptions = {
    home,
    signal,
    report: note,
    // Both start at once, and the terminal takes one question at a time.
    confirm(question) {
      asking = asking.then(() => confirm(question, signal));
      return asking;
    },
  };
  const searchAttributes = Object.values(SEARCH_ATTRIBUTES);
  return {
    postgres: () =>
      supervise(
        "Postgres",
        lifetime,
        () => startPostgres(options),
        ({ url }) => url,
      ),
    temporal: () =>
      supervise(
        "Temporal",
        lifetime,
        () => startTemporal({ ...options, searchAttributes }),
        ({ address }) => address,
      ),
  };
}

async function supervise<Server extends Supervised>(
  name: string,
  { signal, onStop, fail }: Lifetime,
  start: () => Promise<Server>,
  addressOf: (server: Server) => string,
): Promise<Server> {
  let current = start();
  onStop(() =>
    current.then(
      (server) => server.stop(),
      () => {},
    ),
  );
  const first = await current;

  async function restartWhenItDies(): Promise<void> {
    for (await first.exited; !signal.aborted; ) {
      note(`${name} has stopped. Starting it again.`);
      current = start();
      const server = await current;
      if (addressOf(server) !== addressOf(first))
        throw new Error(`Another program took ${name}'s port. Start Constellation again.`);
      await server.exited;
    }
  }
  restartWhenItDies().catch(fail);
  return first;
}
