import { chooseProgram } from "../../runner/runs/program.js";
import { runWorker } from "../../runner/tasks/work.js";
import { CliError, EXIT } from "../failures/errors.js";
import { count } from "../output/format.js";
import { printResult } from "../output/print.js";
import { formatTaskState } from "../output/tasks.js";
import { channelFilter } from "../session/channels.js";
import { allowedIds, runnerContext } from "./context.js";
import type { WorkOptions } from "./options.js";

export async function workOnTasks(typedChannel: string | undefined, options: WorkOptions): Promise<void> {
  const context = await runnerContext(options);
  const allowIds = await allowedIds(context.client, options.allow);
  const channel = await channelFilter(context.client, typedChannel);
  const program = await chooseProgram(options, context);
  if (!options.once) context.log.note("Waiting for tasks. Ctrl-C stops, and gives back what is held.");
  const unfinished = await runWorker(context, {
    ...options,
    allowIds,
    program,
    channel,
    onResult: (task) => printResult(options, task, formatTaskState(task)),
  });
  if (unfinished.size === 0) return;
  const tasks = count(unfinished.size, "task");
  if ([...unfinished.values()].some((state) => state !== "waiting"))
    throw new CliError("failed", `Not done: ${tasks}.`);
  throw new CliError("wait_ran_out", `Waiting for an answer: ${tasks}.`, EXIT.waitRanOut);
}
