import { LIMITS } from "../../domain/limits.js";
import { readText } from "../../domain/read-text.js";
import type { Message } from "../../domain/schemas/messages.js";
import type { Trouble } from "../../domain/schemas/tasks.js";
import { runInPlace } from "../run-in-place.js";
import type { Runner, RunnerOptions } from "../runner.js";
import { failureText } from "../runs/perform.js";
import type { ToolHealth } from "../tool-health.js";
import { promptFor, type ThreadInput } from "./input.js";

export interface WatchOptions extends RunnerOptions {
  reply?: boolean;
}

export type Watcher = Runner<WatchOptions> & {
  health: ToolHealth;
  /** Its owner has been told that the tool is broken, and it has not worked since. */
  hasToldOwner?: boolean;
};

type ThreadRun =
  | { outcome: "finished"; output: string }
  | { outcome: "later" | "failed" | "broken"; reason: string; trouble?: Trouble; holdMs?: number };

/** A reply's line ends may be twice as long before they are tidied. */
const MOST_BYTES = 2 * LIMITS.textBytes + 8;

/** Runs the command on one thread. `output` is its reply, if the watcher posts one. */
export async function runForThread(
  watcher: Watcher,
  { threadId, channel }: Message,
  input: ThreadInput,
  signal: AbortSignal,
): Promise<ThreadRun> {
  const { options, log, health } = watcher;
  const printed: Buffer[] = [];
  let bytes = 0;
  const tooLong = new AbortController();
  const echo = async (chunk: Buffer, stream: "stdout" | "stderr"): Promise<void> => {
    if (stream === "stderr" || !options.reply) return log.output(stream, chunk);
    if (bytes > MOST_BYTES) return tooLong.abort();
    printed.push(chunk);
    bytes += chunk.length;
  };
  const { run, facts } = await runInPlace(watcher, {
    role: "turn",
    input: options.json ? `${JSON.stringify(input)}\n` : promptFor(input, options.reply === true),
    env: { CONSTELLATION_THREAD: threadId, CONSTELLATION_CHANNEL: channel },
    signal: AbortSignal.any([signal, tooLong.signal]),
    echo,
  });
  if (signal.aborted && !facts.succeeded) return { outcome: "later", reason: run.reason };

  if (!tooLong.signal.aborted) {
    const verdict = health.judge({ ...facts, taskId: threadId }, failureText(run));
    if (verdict.outcome === "failed") return { outcome: "failed", reason: run.reason };
    if (verdict.outcome === "broken")
      return { outcome: "broken", reason: run.reason, trouble: verdict.trouble, holdMs: run.retryAt && verdict.restMs };
  }
  if ("tools" in options.program) await echo(Buffer.from(`${run.result}\n`), "stdout");
  return readText(printed, "The command's output").then(
    (output) => ({ outcome: "finished", output }),
    (error: Error) => ({ outcome: "failed", reason: error.message }),
  );
}
