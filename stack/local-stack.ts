import { dirname } from "node:path";
import { explainingFileErrors } from "./error.js";
import { serverFolder } from "./options.js";
import { databaseUrl, readPassword } from "./postgres-data.js";
import { readyServer } from "./server.js";
import { temporalAddresses } from "./temporal.js";

export interface LocalStack {
  databaseUrl?: string;
  postgresBinDir?: string;
  temporalAddress?: string;
  temporalUiUrl?: string;
}

/** How to reach this home's servers from another process. A server that is not up and ready is left out. */
export function readLocalStack(home: string): Promise<LocalStack> {
  return explainingFileErrors(async () => {
    const stack: LocalStack = {};
    const postgresFolder = serverFolder({ home }, "postgres");
    const postgres = await readyServer(postgresFolder);
    const password = postgres && (await readPassword(postgresFolder));
    if (postgres && password) {
      stack.databaseUrl = databaseUrl(password, postgres.ports[0]);
      stack.postgresBinDir = dirname(postgres.program);
    }
    const temporal = await readyServer(serverFolder({ home }, "temporal"));
    if (temporal) {
      const { address, uiUrl } = temporalAddresses(temporal.ports);
      stack.temporalAddress = address;
      stack.temporalUiUrl = uiUrl;
    }
    return stack;
  });
}
