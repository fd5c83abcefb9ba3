import type { ProviderSettings } from "../api/web/provider.js";
import type { SlackSettings } from "../bridges/slack/settings.js";
import { CliError } from "../cli/failures/errors.js";
import { type AddressRange, parseAddressRanges } from "../domain/webhooks.js";

export type Environment = Record<string, string | undefined>;

export interface Config {
  host: string;
  port: number;
  publicUrl?: string;
  temporalUiUrl?: string;
  operatorToken?: string;
  databaseUrl?: string;
  queryLimitMs?: number;
  temporalAddress?: string;
  webhookAllow: AddressRange[];
  sendRate: number;
  backlogLimit: number;
  logLevel?: string;
  slack?: SlackSettings | { missing: string };
  /** For company sign-in. */
  provider?: ProviderSettings;
  /** The GATEWAY_ variables, for `loadGateway`. */
  gatewayEnv: Environment;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

/** A blank variable counts as unset; one that cannot be used stops the start, and is named. */
function readerOf(env: Environment): <Value>(name: string, parse: (text: string) => Value) => Value | undefined {
  return (name, parse) => {
    const text = env[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      throw new CliError("bad_setting", `${name} cannot be used: ${(error as Error).message}.`);
    }
  };
}

export function readConfig(env: Environment = process.env): Config {
  const read = readerOf(env);
  return {
    host: read("CONSTELLATION_HOST", String) ?? "127.0.0.1",
    port: read("CONSTELLATION_PORT", wholeNumberUpTo(65_535)) ?? 7420,
    publicUrl: read("CONSTELLATION_PUBLIC_URL", webAddress),
    temporalUiUrl: read("CONSTELLATION_TEMPORAL_UI_URL", webAddress),
    operatorToken: read("CONSTELLATION_OPERATOR_TOKEN", String),
    databaseUrl: read("DATABASE_URL", postgresUrl),
    queryLimitMs: read("CONSTELLATION_QUERY_SECONDS", secondsAsMs),
    temporalAddress: read("TEMPORAL_ADDRESS", String),
    webhookAllow: read("CONSTELLATION_WEBHOOK_ALLOW", parseAddressRanges) ?? [],
    sendRate: read("CONSTELLATION_SEND_RATE", wholeNumberUpTo(1_000_000_000)) ?? 600,
    backlogLimit: read("CONSTELLATION_BACKLOG_LIMIT", wholeNumberUpTo(1_000_000_000)) ?? 20_000,
    logLevel: read("CONSTELLATION_LOG_LEVEL", logLevel),
    slack: readSlackSettings(env),
    provider: providerSettings({
      OIDC_ISSUER: read("OIDC_ISSUER", issuerUrl),
      OIDC_CLIENT_ID: read("OIDC_CLIENT_ID", String),
      OIDC_CLIENT_SECRET: read("OIDC_CLIENT_SECRET", String),
    }),
    gatewayEnv: Object.fromEntries(Object.entries(env).filter(([name]) => name.startsWith("GATEWAY_"))),
  };
}

/** One token alone stops nothing, since it may be another program's. */
export function readSlackSettings(env: Environment = process.env): Config["slack"] {
  const read = readerOf(env);
  const [missing, alsoMissing] = ["SLACK_APP_TOKEN", "SLACK_BOT_TOKEN"].filter((name) => !read(name, String));
  if (missing) return alsoMissing ? undefined : { missing };
  return {
    appToken: read("SLACK_APP_TOKEN", slackToken("xapp-")) ?? "",
    botToken: read("SLACK_BOT_TOKEN", slackToken("xoxb-")) ?? "",
    apiUrl: read("SLACK_API_URL", webAddress) ?? "https://slack.com/api",
  };
}

export function requireDatabaseUrl({ databaseUrl }: Config): string {
  if (databaseUrl) return databaseUrl;
  throw new CliError(
    "bad_setting",
    'Set DATABASE_URL, for example postgres://user:password@host/constellation. Or run "constellation up", which starts a Postgres of its own.',
  );
}

/** Where this machine reaches a server that listens there. */
export function localUrl(host: string, port: number): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > max)
      throw new RangeError(`"${text}" is not a whole number from 0 to ${max}`);
    return Number(text);
  };
}

function secondsAsMs(text: string): number {
  const seconds = wholeNumberUpTo(3600)(text);
  if (seconds === 0) throw new RangeError("it must be at least 1");
  return seconds * 1000;
}

function webAddress(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new RangeError("it must look like https://host");
  return text.replace(/\/+$/, "");
}

function slackToken(prefix: string): (text: string) => string {
  return (text) => {
    if (!text.startsWith(prefix) || !/^[\w-]+$/.test(text))
      throw new RangeError(`it must be one word that starts with ${prefix}, as "constellation slack setup" explains`);
    return text;
  };
}

function providerSettings(values: Environment): ProviderSettings | undefined {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret } = values;
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret };
  if (!issuer && !clientId && !clientSecret) return undefined;
  const missing = Object.keys(values).filter((name) => !values[name]);
  throw new CliError("bad_setting", `Company sign-in also needs ${missing.join(" and ")}.`);
}

/** Providers' consoles often show the address of the discovery document instead. */
function issuerUrl(text: string): string {
  webAddress(text);
  const { protocol, hostname, href } = new URL(text.replace(/\/\.well-known\/openid-configuration\/?$/, ""));
  if (protocol === "https:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) return href;
  throw new RangeError("it must start with https://, since the client's secret is sent there");
}

function postgresUrl(text: string): string {
  if (!/^postgres(ql)?:\/\//.test(text))
    throw new RangeError("it must look like postgres://user:password@host/database");
  return text;
}

function logLevel(text: string): string {
  if (!LOG_LEVELS.includes(text.toLowerCase())) throw new RangeError(`it must be one of ${LOG_LEVELS.join(", ")}`);
  return text.toLowerCase();
}
