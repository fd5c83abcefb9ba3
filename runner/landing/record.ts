import { randomUUID } from "node:crypto";
import { LIMITS } from "../../domain/limits.js";
import type { CheckReport } from "../../domain/schemas/runners.js";
import { OutputTail } from "../output-tail.js";
import type { Log } from "../runner.js";
import { DeniedContents } from "../runs/denied-contents.js";
import type { Failure } from "./step.js";

export type Checked = Pick<CheckReport, "kind" | "commit" | "taskIds">;
export type RecordCheck = (check: Omit<CheckReport, "runner">) => Promise<void>;

/** Runs a check, and tells the server of its start, its end and its output. Landing goes on without that record. */
export async function recorded<Bench extends { folder: string; log: Log }>(
  bench: Bench,
  record: RecordCheck,
  checked: Checked,
  work: (bench: Bench) => Promise<Failure>,
): Promise<Failure> {
  const [id, startedAt, tail] = [randomUUID(), performance.now(), new OutputTail(LIMITS.checkOutputBytes)];
  const tell = (more?: Partial<CheckReport>): Promise<void> =>
    record({ ...checked, id, ...more }).catch(() => undefined);
  const log: Log = {
    note: (...words) => bench.log.note(...words),
    output(stream, chunk) {
      tail.add(chunk);
      return bench.log.output(stream, chunk);
    },
  };
  void tell();
  const failure = await work({ ...bench, log });
  const tookMs = Math.round(performance.now() - startedAt);
  const output = await withoutDenied(bench.folder, failure ?? tail.text(LIMITS.checkOutputBytes));
  await tell({ outcome: failure === undefined ? "passed" : "failed", tookMs, output });
  return failure === undefined ? undefined : output;
}

/** A check can print a file such as `.env` that was copied in for it. */
async function withoutDenied(folder: string, text: string): Promise<string> {
  if (text === "") return text;
  const denied = new DeniedContents(folder);
  await denied.learn();
  return denied.without(text);
}
