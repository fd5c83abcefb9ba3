import type { ChainState } from "../domain/jobs.js";
import { readChainState } from "../store/chains.js";
import type { Database } from "../store/database.js";

export interface ChainActivities {
  readChain(workspaceId: string, chainId: string): Promise<ChainState>;
}

export function createChainActivities({ db }: { db: Database }): ChainActivities {
  return {
    readChain: (workspaceId, chainId) => db.transaction(workspaceId, (tx) => readChainState(tx, chainId)),
  };
}
