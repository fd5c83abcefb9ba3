import { SocketModeClient } from "@slack/socket-mode";
import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import { type Dispatcher, fetch } from "undici";
import { proxyFor } from "../../network/proxy.js";
import { agentFor } from "../../network/proxy-agent.js";
import type { SlackSettings } from "./settings.js";

export const CALL_LIMIT_MS = 15_000;

const ignore = (): void => {};

/** The packages would log people's text. What goes wrong reaches us as an error. */
const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

export function webClient(token: string, apiUrl: string, signal?: AbortSignal): WebClient {
  return new WebClient(token, { ...optionsFor(apiUrl, signal), logger: SILENT });
}

/** For one connection. The package's own reconnecting ends the process with an unhandled error when the network is away. */
export function socketClient({ appToken, apiUrl }: SlackSettings, signal: AbortSignal): SocketModeClient {
  return new SocketModeClient({
    appToken,
    autoReconnectEnabled: false,
    logger: SILENT,
    dispatcher: dispatcherFor(apiUrl),
    clientOptions: optionsFor(apiUrl, signal),
  });
}

function optionsFor(slackApiUrl: string, stop?: AbortSignal): WebClientOptions {
  const dispatcher = dispatcherFor(slackApiUrl);
  return {
    slackApiUrl,
    timeout: CALL_LIMIT_MS,
    // A post whose answer was lost may have arrived, so nothing is sent again blindly.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    fetch: (url, { body, signal, ...init } = {}) =>
      fetch(url, {
        ...init,
        body: String(body),
        dispatcher,
        signal: AbortSignal.any([signal ?? [], stop ?? []].flat()),
      }),
  };
}

function dispatcherFor(url: string): Dispatcher | undefined {
  const proxy = proxyFor(url);
  return proxy === undefined ? undefined : agentFor(proxy);
}
