import type { WebhookCaller } from "../domain/webhooks.js";
import type { Database } from "../store/database.js";
import { type ChainActivities, createChainActivities } from "./chain.js";
import { createLadderActivities, type LadderActivities } from "./ladder.js";

export interface ActivityDeps {
  db: Database;
  webhooks: WebhookCaller;
}

export function createActivities(deps: ActivityDeps): LadderActivities & ChainActivities {
  return { ...createLadderActivities(deps), ...createChainActivities(deps) };
}
