import type { NativeConnectionOptions } from "@temporalio/worker";
import type { Logger } from "pino";
import { WebhookAttempts } from "../activities/webhooks/attempts.js";
import { HttpWebhookCaller } from "../activities/webhooks/caller.js";
import type { TimeLimits } from "../api/context.js";
import { LogRedactor } from "../api/runs/log-redactor.js";
import type { SlackSettings } from "../bridges/slack/settings.js";
import { BacklogGuard } from "../operations/messages/backlog.js";
import { Database } from "../store/database/database.js";
import { readInstallationId } from "../store/database/installation.js";
import { migrate } from "../store/database/migrate.js";
import { WorkflowClient, type WorkflowSettings } from "../worker/workflow-client.js";
import { type Config, requireDatabaseUrl } from "./config.js";
import { type GatewaySetup, loadGateway } from "./gateway.js";
import { taskQueueOf, temporalTarget } from "./temporal-target.js";

/** What the API and the worker both need. In one process they share it. */
export interface Services {
  config: Config;
  db: Database;
  workflows: WorkflowClient;
  webhooks: HttpWebhookCaller;
  logRedactor: LogRedactor;
  attempts: WebhookAttempts;
  gateway: GatewaySetup;
  issuer?: string;
  confirmationKey?: string;
  connectionOptions: NativeConnectionOptions;
  sendRate: number;
  backlog: BacklogGuard;
  timeLimits?: TimeLimits;
  slack?: SlackSettings;
  hasSlack: boolean;
  log: Logger;
  close(): Promise<void>;
}

export interface ServiceOptions extends Pick<WorkflowSettings, "ladderSchedule" | "chainSchedule"> {
  /** The Temporal is our own, so settings meant for another one do not apply. */
  localTemporal?: boolean;
  webhookTimeoutMs?: number;
  slackPace?: SlackSettings["pace"];
  timeLimits?: TimeLimits;
}

/** Migrates the database and opens it. Temporal need not be up. */
export async function openServices(config: Config, log: Logger, options: ServiceOptions = {}): Promise<Services> {
  const databaseUrl = requireDatabaseUrl(config);
  const gateway = await loadGateway(config.gatewayEnv);
  if (gateway.state === "broken") log.warn(`Hosted agents cannot answer. ${gateway.problem}`);
  if (config.slack && "missing" in config.slack) log.warn(`Slack is off, since ${config.slack.missing} is not set.`);
  const slack = config.slack && "appToken" in config.slack ? { ...config.slack, pace: options.slackPace } : undefined;
  const applied = await migrate(databaseUrl);
  if (applied > 0) log.info({ applied }, "The database was migrated");
  const db = new Database(databaseUrl, {
    limitMs: config.queryLimitMs,
    onLockFault: (err) => log.warn({ err }, "Transactions deadlocked, or could have; the loser is tried again"),
  });
  const installationId = await readInstallationId(db).catch(async (error) => {
    await db.close();
    throw error;
  });

  const { namespace, connectionOptions } = temporalTarget(config.temporalAddress, options.localTemporal);
  const workflows = new WorkflowClient({
    ...options,
    namespace,
    taskQueue: taskQueueOf(installationId),
    uiUrl: config.temporalUiUrl,
  });
  const webhooks = new HttpWebhookCaller(config.webhookAllow, options.webhookTimeoutMs, config.publicUrl);
  const logRedactor = new LogRedactor();
  const close = async (): Promise<void> =>
    void (await Promise.all([webhooks.close(), logRedactor.close(), db.close()]));
  const { sendRate } = config;
  const { timeLimits } = options;
  const attempts = new WebhookAttempts(db, webhooks);
  const backlog = new BacklogGuard(config.backlogLimit);
  return {
    config,
    db,
    workflows,
    webhooks,
    logRedactor,
    attempts,
    gateway,
    issuer: config.provider?.issuer,
    confirmationKey: config.provider?.clientSecret,
    connectionOptions,
    sendRate,
    backlog,
    timeLimits,
    slack,
    hasSlack: slack !== undefined,
    log,
    close,
  };
}
