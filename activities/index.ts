import type { Database } from "../store/database/database.js";
import { type BatchActivities, createBatchActivities } from "./batch.js";
import { type ChainActivities, chainActivities } from "./chain.js";
import { createHostedActivities, type HostedActivities, type HostedDeps } from "./hosted/index.js";
import { createLadderActivities, type LadderActivities } from "./ladder.js";
import { createRetentionActivities, type RetentionActivities } from "./retention.js";
import { createTaskActivities, type TaskActivities } from "./tasks.js";
import type { WebhookAttempts } from "./webhooks/attempts.js";

export interface ActivityDeps extends HostedDeps {
  db: Database;
  attempts: WebhookAttempts;
}

export function createActivities(
  deps: ActivityDeps,
): LadderActivities & BatchActivities & RetentionActivities & ChainActivities & HostedActivities & TaskActivities {
  return {
    ...createLadderActivities(deps),
    ...createBatchActivities(deps),
    ...createRetentionActivities(deps),
    ...chainActivities,
    ...createHostedActivities(deps),
    ...createTaskActivities(deps),
  };
}
