import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Logger } from "pino";
import type { SlackSettings } from "../bridges/slack/settings.js";
import type { Services } from "../operations/operation.js";
import type { WorkflowClient } from "../worker/workflow-client.js";
import type { BundleIntake } from "./bundles/intake.js";
import type { Courier } from "./courier.js";
import type { Presence } from "./live/presence.js";
import type { Wakeups } from "./live/wakeups.js";
import type { Metrics } from "./metrics.js";
import type { SendGroups } from "./send-groups.js";
import type { ProviderSettings } from "./web/provider.js";

export interface TimeLimits {
  /** How long a JSON body may take to arrive. */
  bodyLimitMs?: number;
  /** How long an upload may go without progress. */
  uploadStallMs?: number;
}

export interface ApiDeps extends Services, TimeLimits {
  workflows: WorkflowClient;
  log: Logger;
  operatorToken: string;
  /** Without it, links carry the address that the request came to. */
  publicUrl?: string;
  slack?: SlackSettings;
  provider?: ProviderSettings;
  /** False while the process is still setting up. */
  isReady(): boolean;
}

/** What routes work with. */
export interface Context extends ApiDeps {
  courier: Courier;
  intake: BundleIntake;
  metrics: Metrics;
  presence: Presence;
  sendGroups: SendGroups;
  wakeups: Wakeups;
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;
