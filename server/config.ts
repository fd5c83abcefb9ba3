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
  /** The GATEWAY_ variables, for `loadGateway`. */
  gatewayEnv: Environment;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

/** A blank variable counts as unset; one that cannot be used stops the start, and is named. */
export function readConfig(env: Environment = process.env): Config {
  function read<Value>(name: string, parse: (text: string) => Value): Value | undefined {
    const text = env[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      throw new CliError("bad_setting", `${name} cannot be used: ${(error as Error).message}.`);
    }
  }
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
    gatewayEnv: Object.fromEntries(Object.entries(env).filter(([name]) => name.startsWith("GATEWAY_"))),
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

function postgresUrl(text: string): string {
  if (!/^postgres(ql)?:\/\//.test(text))
    throw new RangeError("it must look like postgres://user:password@host/database");
  return text;
}

function logLevel(text: string): string {
  if (!LOG_LEVELS.includes(text.toLowerCase())) throw new RangeError(`it must be one of ${LOG_LEVELS.join(", ")}`);
  return text.toLowerCase();
}
