import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADAPTERS } from "../../coding-tools/runs/index.js";
import { LIMITS } from "../../domain/limits.js";
import { LocalError } from "../../domain/local-error.js";
import { OutputTail } from "../output-tail.js";
import { describeEnd, type ProcessEnd, runProcess } from "../processes/run.js";
import { commandDriver } from "./command-driver.js";
import type { ToolProgram } from "./program.js";
import { Recording } from "./recording.js";
import type { RunOrder, RunResult, Show, Verdict } from "./run.js";
import { type ToolChoice, toolDriver } from "./tool-driver.js";

export type { RunOrder, RunResult } from "./run.js";

type Startable = { exec: string } | ToolChoice;

// Leaves room for the marks that redaction puts in.
const MESSAGE_BYTES = LIMITS.textBytes - 4096;
// The next attempt reads it, so it is kept short.
const TAIL_BYTES = 4096;
/** How long a tool is passed over if it does not say when it will work again. */
const TOOL_REST_MS = 600_000;
const HANDOVER = "\nAnother coding tool began this and had to stop. Whatever it changed is still in the folder.\n";

/** Runs the program once. Rejects only with `folder_gone` or `cannot_start`; an abort is the outcome `interrupted`. */
export function performRun(order: RunOrder): Promise<RunResult> {
  const { program } = order;
  return "exec" in program ? runOnce(order, program) : runTools(order, program);
}

/** The result, cut to fit a message. */
export function resultText({ result }: RunResult): string {
  const text = new OutputTail();
  text.add(Buffer.from(result));
  return text.text(MESSAGE_BYTES);
}

export function failureText({ reason, tail }: RunResult): string {
  return `${reason}\n\n${tail}`.trim();
}

/** While one tool is over its limit or signed out, the next carries on. Each start is a run of its own on the server. */
async function runTools(order: RunOrder, { tools, args, restsUntil }: ToolProgram): Promise<RunResult> {
  const wakesAt = (name: ToolChoice["name"]): number => restsUntil.get(name) ?? 0;
  const soonest = (): ToolChoice["name"] => tools.reduce((best, name) => (wakesAt(name) < wakesAt(best) ? name : best));
  const untried = new Set(tools);
  const nextAwake = (): ToolChoice["name"] | undefined => [...untried].find((name) => wakesAt(name) <= Date.now());
  let input = order.input;
  for (let name = nextAwake() ?? soonest(); ; ) {
    untried.delete(name);
    const run = await runOnce({ ...order, input }, { name, args });
    if (run.outcome !== "usage_limit" && run.outcome !== "signed_out") return run;
    restsUntil.set(name, run.retryAt?.getTime() ?? Date.now() + TOOL_REST_MS);
    const next = nextAwake();
    if (!next) return soonest() === name ? run : { ...run, retryAt: new Date(wakesAt(soonest())) };
    order.log.note(`${run.reason.split("\n", 1)[0]} ${ADAPTERS[next].title} carries on.`);
    if (order.role === "work") input = order.input + HANDOVER;
    name = next;
  }
}

async function runOnce(order: RunOrder, program: Startable): Promise<RunResult> {
  const { role, record, signal } = order;
  if (role === "turn") return runProgram(order, program);
  const withRole = { ...order, env: { ...order.env, CONSTELLATION_ROLE: role } };
  if (!record) return runProgram(withRole, program);

  const tool = "exec" in program ? undefined : program.name;
  let recording: Recording | undefined;
  try {
    recording = await Recording.start(record, { role, tool, wantsBudget: tool && ADAPTERS[tool].reportsCost }, order);
  } catch (error) {
    // A run that is not recorded would be charged to nobody.
    const cause = signal.aborted ? "" : ` ${(error as Error).message}`;
    return notStarted("interrupted", `The run was not started.${cause}`);
  }
  if (!recording) return notStarted("over_budget", "The job's budget is spent.");
  try {
    const run = await runProgram(withRole, program, recording);
    await recording.end(run, run.usage);
    return run;
  } catch (error) {
    await recording.end(notStarted("failed", (error as Error).message), {});
    throw error;
  }
}

async function runProgram(order: RunOrder, program: Startable, recording?: Recording): Promise<RunResult> {
  const { folder, signal } = order;
  const tail = new OutputTail();
  const show: Show = async (stream, chunk, shareable = chunk) => {
    tail.add(shareable);
    recording?.add(stream, chunk, shareable);
    await order.echo?.(chunk, stream);
  };
  const scratch = await mkdtemp(join(tmpdir(), "constellation-run-")).catch((error: Error) => {
    throw new LocalError("cannot_start", `A run needs a temporary folder: ${error.message}.`);
  });
  try {
    const isCommand = "exec" in program;
    const driver = isCommand
      ? commandDriver(program.exec, order, scratch, show)
      : toolDriver({ ...program, budgetUsd: recording?.budgetUsd }, order, scratch, show);
    recording?.follow(driver.usage);
    const timeoutMs = order.timeoutSeconds * 1000;
    const end = await runProcess({ ...driver.process, folder, timeoutMs, signal, onOutput: driver.read });
    return {
      ...(await driver.judge(end)),
      ...cutShort(end, isCommand ? "The command" : ADAPTERS[program.name].title, signal),
      tail: tail.text(TAIL_BYTES),
      exitCode: end.exitCode,
      durationMs: end.durationMs,
      usage: driver.usage(),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function notStarted(outcome: RunResult["outcome"], reason: string): RunResult {
  return { outcome, reason, result: "", isCut: false, refused: [], tail: "", exitCode: null, durationMs: 0, usage: {} };
}

/** What a program says as it is being ended is no verdict. */
function cutShort(end: ProcessEnd, subject: string, { reason }: AbortSignal): Partial<Verdict> {
  if (!end.aborted && !end.timedOut) return {};
  const cause = end.aborted && reason instanceof Error && !(reason instanceof DOMException) ? ` ${reason.message}` : "";
  return {
    outcome: end.aborted ? "interrupted" : "timed_out",
    reason: describeEnd(end, subject) + cause,
    retryAt: undefined,
  };
}
