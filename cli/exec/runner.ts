import { setTimeout as sleep } from "node:timers/promises";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { agentSession } from "../session/agent-session.js";
import type { ExecOptions } from "./options.js";
import { type Trust, trustReader } from "./trust.js";

/** A process that runs the user's command for an agent. */
export interface Runner<Options extends ExecOptions> {
  /** Its calls end when the runner stops. */
  client: ConstellationClient;
  /** For giving things back on the way out: its calls outlive the stop, and are not repeated. */
  parting: ConstellationClient;
  options: Options;
  readTrust: () => Promise<Trust>;
  /** For the command's environment. */
  env: Record<string, string>;
  /** Aborted by Ctrl-C and the like, or with the error that ends the runner. */
  stop: AbortController;
}

export const RETRY_SECONDS = 3;

/** Does `work` until it ends. An error that stopped the runner is thrown; a signal is no error. */
export async function withRunner<Options extends ExecOptions>(
  options: Options,
  work: (runner: Runner<Options>) => Promise<void>,
): Promise<void> {
  const session = await agentSession(options);
  const stop = new AbortController();
  const client = session.client.with({ signal: stop.signal });
  // What the command sends should come from this agent, which its folder alone would not choose.
  const isPinned = options.agent !== undefined || options.workspace !== undefined;
  const runner = {
    client,
    parting: session.client.with({ retries: 0, timeoutMs: 5000 }),
    options,
    readTrust: await trustReader(client, options),
    env: isPinned
      ? { CONSTELLATION_URL: client.url, CONSTELLATION_TOKEN: session.token }
      : ({} as Record<string, string>),
    stop,
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(signal));
  await work(runner).catch((error) => stop.abort(error));
  if (stop.signal.reason instanceof Error) throw stop.signal.reason;
}

/** Work that is done is not done again because the server was away or busy. */
export async function persist<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ConstellationError) || !["unavailable", "rate_limited"].includes(error.code)) throw error;
      await sleep((error.facts.retryAfterSeconds ?? RETRY_SECONDS) * 1000, undefined, { signal });
    }
  }
}
