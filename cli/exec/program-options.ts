import type { Command } from "commander";
import { TOOL_NAMES } from "../../coding-tools/names.js";
import { UsageError } from "../failures/errors.js";
import { oneOf, repeated } from "../input/options.js";

export type { ProgramChoice as ProgramOptions } from "../../runner/runs/program.js";

/** Adds `--tool`, `--exec` and `-- TOOL-ARGUMENTS`, for `chooseProgram`. `exec` describes what the command is given. */
export function withProgramOptions(
  command: Command,
  exec = "run this command, with its input on standard input",
): Command {
  return command
    .option(
      "--tool <name>",
      `run ${TOOL_NAMES.join(", ")}; a second one carries on while the first is over its limit. Arguments after -- go to it`,
      (typed, earlier?: string[]) => repeated(oneOf(TOOL_NAMES)(typed), earlier),
    )
    .option("--exec <command>", exec)
    .allowExcessArguments()
    .hook("preAction", separateToolArguments);
}

/** Commander takes what follows `--` for more of the command's own arguments. */
function separateToolArguments(command: Command): void {
  let root = command;
  while (root.parent) root = root.parent;
  const { rawArgs } = root as Command & { rawArgs: string[] };
  const toolArgs = rawArgs.includes("--") ? rawArgs.slice(rawArgs.indexOf("--") + 1) : [];
  const own = command.args.slice(0, command.args.length - toolArgs.length);
  const declared = command.registeredArguments;
  if (own.length > declared.length && !declared.at(-1)?.variadic)
    throw new UsageError(`Too many arguments: "${own[declared.length]}". Put quotes around a text of several words.`);
  const missing = declared[own.length];
  if (missing?.required) throw new UsageError(`Give <${missing.name()}> before --.`);
  if (toolArgs.length === 0) return;
  command.processedArgs = declared.map(({ variadic }, index) => (variadic ? own.slice(index) : own[index]));
  command.setOptionValue("toolArgs", toolArgs);
}
