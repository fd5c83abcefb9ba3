import type { ChainState } from "../domain/outbox.js";
import type { Database } from "../store/database/database.js";
import { readChainState } from "../store/messages/chains.js";

export interface ChainActivities {
  readChain(workspaceId: string, chainId: string): Promise<ChainState>;
}

export function createChainActivities({ db }: { db: Database }): ChainActivities {
  return {
    readChain: (workspaceId, chainId) => db.transaction(workspaceId, (tx) => readChainState(tx, chainId)),
  };
}
