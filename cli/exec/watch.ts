import { chooseProgram } from "../../runner/runs/program.js";
import { watchInbox } from "../../runner/watch/watch.js";
import { CliError } from "../failures/errors.js";
import { count } from "../output/format.js";
import { allowedIds, runnerContext } from "./context.js";
import type { WatchOptions } from "./options.js";

export async function watchAndExec(options: WatchOptions): Promise<void> {
  const context = await runnerContext(options);
  const allowIds = await allowedIds(context.client, options.allow);
  const program = await chooseProgram(options, context);
  if (!options.once) context.log.note("Watching the inbox. Ctrl-C stops.");
  const unfinished = await watchInbox(context, { ...options, allowIds, program });
  if (options.once && unfinished > 0) throw new CliError("failed", `Still pending: ${count(unfinished, "thread")}.`);
}
