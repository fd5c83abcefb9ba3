import type { Command } from "commander";
import type { RunnerOptions } from "../../runner/runner.js";
import { type CommonOptions, repeated, wholeNumber } from "../input/options.js";
import type { ProgramOptions } from "./program-options.js";

/** What `watch --exec` and `task work` both take. */
export interface ExecOptions extends CommonOptions, ProgramOptions, Omit<RunnerOptions, "allowIds" | "program"> {
  allow?: string[];
}

export interface WatchOptions extends ExecOptions {
  reply?: boolean;
}

export interface WorkOptions extends ExecOptions {
  lease: number;
}

export const EXEC_DEFAULTS = { parallel: 1, timeout: 3600 };

export function withExecOptions(command: Command): Command {
  return command
    .option("--allow <name>", "also let this agent, or this person and their agents, trigger it", repeated)
    .option("--anyone", "let everyone in the workspace trigger it")
    .option("--show-others", "give it also the messages of those who may not trigger it")
    .option("--once", "deal with what is there now, then end")
    .option("--parallel <count>", `runs at a time (default: ${EXEC_DEFAULTS.parallel})`, wholeNumber)
    .option("--timeout <seconds>", `end a run after this long (default: ${EXEC_DEFAULTS.timeout})`, wholeNumber);
}
