import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Logger } from "pino";
import type { WebhookCaller } from "../domain/webhooks.js";
import type { Authenticated } from "../store/actor.js";
import type { Database, Tx } from "../store/database.js";
import type { WorkflowClient } from "../worker/workflow-client.js";
import type { Courier } from "./courier.js";
import type { Presence } from "./live/presence.js";
import type { Wakeups } from "./live/wakeups.js";
import type { Metrics } from "./metrics.js";

export interface ApiDeps {
  db: Database;
  workflows: WorkflowClient;
  webhooks: WebhookCaller;
  gateway: { state: "ready" } | { state: "unset" | "broken"; problem: string };
  log: Logger;
  operatorToken: string;
  /** Messages a minute for each participant; 0 is unlimited. */
  sendRate: number;
  /** Without it, links carry the address that the request came to. */
  publicUrl?: string;
  /** False while the process is still setting up. */
  isReady(): boolean;
}

/** What routes work with. */
export interface Context extends ApiDeps {
  courier: Courier;
  metrics: Metrics;
  presence: Presence;
  wakeups: Wakeups;
  /** Runs `work` in one transaction, in the workspace that the request's token opens. */
  asCaller<Result>(request: FastifyRequest, work: (tx: Tx, actor: Authenticated) => Promise<Result>): Promise<Result>;
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;
