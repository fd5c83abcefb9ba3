import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ConstellationClient } from "../client/client.js";
import { ConstellationError } from "../domain/errors.js";
import type { Program } from "./runs/program.js";
import { type Trust, type TrustOptions, trustReader } from "./trust.js";

/** Where a runner says what it does. The text may be anyone's, so whoever shows it makes it safe. */
export interface Log {
  /** One line, and perhaps a longer text to show under it as a quotation. */
  note(line: string, quotation?: string): void;
  /** What a command prints. The command waits until this resolves. */
  output(stream: "stdout" | "stderr", chunk: Buffer): Promise<void>;
}

/** All that a runner is given of the world around it. */
export interface RunnerContext {
  client: ConstellationClient;
  /** Where its commands run. */
  folder: string;
  /** The whole environment of its commands. */
  env: NodeJS.ProcessEnv;
  log: Log;
  /** Stops it. A reason that is an Error is thrown. */
  signal: AbortSignal;
}

export interface RunnerOptions extends TrustOptions {
  program: Program;
  /** The command gets its input as JSON. */
  json?: boolean;
  showOthers?: boolean;
  once?: boolean;
  parallel: number;
  /** In seconds, for each run. */
  timeout: number;
}

/** Runs the user's command for an agent. */
export interface Runner<Options> extends Omit<RunnerContext, "signal"> {
  /** Its calls end when the runner stops. */
  client: ConstellationClient;
  /** For giving things back on the way out: its calls outlive the stop, and are not repeated. */
  cleanupClient: ConstellationClient;
  options: Options;
  readTrust: () => Promise<Trust>;
  /** Aborted by the context's signal, or with the error that ends the runner. */
  stop: AbortController;
}

export const RETRY_SECONDS = 3;

/** Does `work` until it ends. An error that stopped the runner is thrown; being told to stop is no error. */
export async function withRunner<Options extends TrustOptions>(
  { signal, ...context }: RunnerContext,
  options: Options,
  work: (runner: Runner<Options>) => Promise<void>,
): Promise<void> {
  if (signal.aborted) return;
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const passOn = (): void => stop.abort(signal.reason instanceof DOMException ? "stopped" : signal.reason);
  signal.addEventListener("abort", passOn);
  const client = context.client.with({ signal: stop.signal });
  const cleanupClient = context.client.with({ retries: 0, timeoutMs: 5000 });
  await work({ ...context, client, cleanupClient, options, readTrust: trustReader(client, options), stop }).catch(
    (error) => stop.abort(error),
  );
  signal.removeEventListener("abort", passOn);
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
