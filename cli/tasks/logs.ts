import { setTimeout as sleep } from "node:timers/promises";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { isUnavailable } from "../../client/requester.js";
import { describeRun, nameRun } from "../../domain/digest/runs.js";
import { safeLine, safeText } from "../../domain/safe-text.js";
import type { Run } from "../../domain/schemas/runs.js";
import { UsageError } from "../failures/errors.js";
import type { CommonOptions } from "../input/options.js";
import { advise, print, printRaw, printResult } from "../output/print.js";
import { formatTaskState } from "../output/tasks.js";
import { openTask } from "./reader.js";

interface LogOptions extends CommonOptions {
  follow?: boolean;
  run?: string;
}

const POLL_MS = 1000;

export async function showLogs(id: string, options: LogOptions): Promise<void> {
  const { client } = await openTask(id, options);
  const only = options.run?.trim().toLowerCase();
  const readRuns = async (): Promise<Run[]> =>
    (await allPages((page) => client.runs(id, page))).filter((run) => run.id === (only ?? run.id));
  const runs = await readRuns();
  if (only !== undefined && runs.length === 0)
    throw new UsageError(`The task has no such run. See \`constellation task show ${id}\`.`);
  const printer = new LogPrinter(client, options);
  if (options.follow) return follow(client, id, readRuns, printer, options);

  if (options.json) {
    const items = [];
    for (const run of runs) items.push({ ...run, log: await client.runLog(run.id) });
    return printResult(options, { items }, "");
  }
  for (const run of runs) await printer.catchUp(run, true);
  if (runs.length === 0) advise(options, "No run is recorded for this task.");
}

/** Goes on, through later runs, until the task has ended or waits on a person. */
async function follow(
  client: ConstellationClient,
  id: string,
  readRuns: () => Promise<Run[]>,
  printer: LogPrinter,
  options: LogOptions,
): Promise<void> {
  let hasAdvised = false;
  const round = async (): Promise<boolean> => {
    // The task first: a run that starts in between is then listed.
    const task = await client.task(id);
    const runs = await readRuns();
    for (const run of runs) await printer.catchUp(run, run.outcome !== null);
    if (runs.some(({ outcome }) => outcome === null)) return false;
    const isOver = options.run !== undefined || ["done", "failed", "cancelled", "waiting"].includes(task.state);
    if (isOver) advise(options, formatTaskState(task));
    else if (runs.length === 0 && !hasAdvised) advise(options, "Waiting for its first run. Ctrl-C stops.");
    hasAdvised = true;
    return isOver;
  };
  const outlast = (error: unknown): false => {
    if (!isUnavailable(error)) throw error;
    return false;
  };
  while (!(await round().catch(outlast))) await sleep(POLL_MS);
}

/** Prints each part of each run once. With --json, that is a line for each part. */
class LogPrinter {
  private readonly printed = new Map<string, number>();
  private readonly closed = new Set<string>();
  private isMidLine = false;

  constructor(
    private readonly client: ConstellationClient,
    private readonly options: CommonOptions,
  ) {}

  async catchUp(run: Run, closes: boolean): Promise<void> {
    if (this.closed.has(run.id)) return;
    const from = this.printed.get(run.id);
    if (from === run.logBytes && !closes) return;
    const log = from === run.logBytes ? "" : await this.client.runLog(run.id, { from, to: run.logBytes });
    this.printed.set(run.id, run.logBytes);
    if (closes) this.closed.add(run.id);
    if (this.options.json) return printResult(this.options, { ...run, log }, "");

    if (from === undefined) await this.say(`${nameRun(run)} started at ${run.startedAt}.`);
    // Indented, so that nothing in a log can pass for the lines around it.
    const indented = safeText(log).replace(/^(?=.)/gm, "  ");
    await printRaw(this.isMidLine ? indented.replace(/^ {2}/, "") : indented);
    if (log !== "") this.isMidLine = !log.endsWith("\n");
    if (closes) await this.say(describeRun(run));
  }

  private async say(line: string): Promise<void> {
    await print((this.isMidLine ? "\n" : "") + safeLine(line));
    this.isMidLine = false;
  }
}
