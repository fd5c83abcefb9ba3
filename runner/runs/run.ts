import type { ConstellationClient } from "../../client/client.js";
import type { RunEnding, RunRole, RunUsage } from "../../domain/schemas/runs.js";
import type { OutputStream } from "../processes/output.js";
import type { ProcessEnd, ProcessRequest } from "../processes/run.js";
import type { Log } from "../runner.js";
import type { Program } from "./program.js";

export interface RunOrder {
  program: Program;
  /** `turn` is a watcher's. */
  role: RunRole | "turn";
  folder: string;
  input: string;
  /** The whole environment. Our tools act with its `CONSTELLATION_` variables. */
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  signal: AbortSignal;
  log: Pick<Log, "note">;
  /** The commands that a coding tool may run unasked. */
  mayRun?: { setup?: string | null; check?: string | null };
  /** Gets the output as a person reads it. The run waits until this resolves. */
  echo?: (chunk: Buffer, stream: OutputStream) => void | Promise<void>;
  record?: RunRecord;
}

export interface RunRecord {
  /** The holder's, or in a job the runner's. Its calls must outlive the run's signal. */
  client: ConstellationClient;
  taskId: string;
  claim: number;
}

/** What a program's own output and exit say of a run. */
export interface Verdict {
  outcome: RunEnding;
  /** Why it did not finish, or nothing. */
  reason: string;
  /** A command's standard output, or a tool's last message. */
  result: string;
  /** `result` is only the end of it. */
  isCut: boolean;
  /** When the tool will work again, if it says. */
  retryAt?: Date;
  /** Each permission that it was refused, with the setting that allows it. A run may finish all the same. */
  refused: string[];
}

export interface RunResult extends Verdict {
  /** The end of all that it printed, short enough to post. */
  tail: string;
  exitCode: number | null;
  durationMs: number;
  usage: RunUsage;
}

/** `shareable` stands in for `chunk` wherever it leaves this machine. */
export type Show = (stream: OutputStream, chunk: Buffer, shareable?: Buffer) => Promise<void>;

/** Starts one kind of program, and reads what it prints. */
export interface Driver {
  process: Pick<ProcessRequest, "command" | "env" | "input">;
  read(stream: OutputStream, chunk: Buffer): Promise<void>;
  /** So far. */
  usage(): RunUsage;
  judge(end: ProcessEnd): Promise<Verdict>;
}
