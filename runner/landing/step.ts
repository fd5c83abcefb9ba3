import { LIMITS } from "../../domain/limits.js";
import { OutputTail } from "../output-tail.js";
import { describeEnd, runProcess, succeeded } from "../processes/run.js";
import type { RunnerContext } from "../runner.js";

/** How a command ended and the end of its output, or undefined if it passed. */
export type Failure = string | undefined;

const OUTPUT_BYTES = LIMITS.checkOutputBytes;

/** Runs one of a job's own commands, such as its set-up. Being stopped is no failure: it throws the signal's reason. */
export async function runStep(
  { folder, env, log, signal }: Omit<RunnerContext, "client">,
  subject: string,
  command: string,
  { timeoutSeconds }: { timeoutSeconds: number },
): Promise<Failure> {
  const tail = new OutputTail(OUTPUT_BYTES);
  const onOutput = (stream: "stdout" | "stderr", chunk: Buffer) => {
    tail.add(chunk);
    return log.output(stream, chunk);
  };
  const end = await runProcess({ command, folder, env, timeoutMs: timeoutSeconds * 1000, signal, onOutput });
  signal.throwIfAborted();
  return succeeded(end) ? undefined : `${describeEnd(end, subject)}\n\n${tail.text(OUTPUT_BYTES)}`.trimEnd();
}
