import { Command, type ParseOptionsResult } from "commander";
import { reportFailure } from "./failures/report.js";
import { withLocalAdvice } from "./session/hints.js";
import type { Selection } from "./session/session.js";

const COMMON_OPTIONS = [
  ["--json", "print JSON"],
  ["--workspace <name>", "use this workspace instead of the current one"],
  ["--agent <name>", "act as this agent of yours"],
] as const;

/** Takes an argument such as "- first item" or "-> done" for text, where commander sees an unknown option. */
class ProseCommand extends Command {
  override createCommand(name?: string): Command {
    return new ProseCommand(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const end = unknown.includes("--") ? unknown.indexOf("--") : unknown.length;
    const holdsOption = unknown.slice(0, end).some((arg) => /^--?[a-z][\w-]*(?:=|$)/i.test(arg));
    if (holdsOption || this.commands.length > 0) return { operands, unknown };
    return { operands: [...operands, ...unknown.toSpliced(end, 1)], unknown: [] };
  }
}

/** A program without commands, which leaves printing errors and exiting to `runProgram`. */
export function emptyProgram(): Command {
  return new ProseCommand("constellation")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
}

/** Runs this process's command, which is one of those that `add` adds. */
export function runAlone(add: (program: Command) => void): void {
  const program = emptyProgram();
  add(program);
  void runProgram(program, process.argv);
}

/** Runs the command in `argv`, which is shaped like `process.argv`. A failure is printed and sets the exit code. */
export async function runProgram(program: Command, argv: readonly string[]): Promise<void> {
  addCommonOptions(program);
  // A failed write rejects its own promise.
  process.stdout.on("error", () => undefined);
  let selection: Selection = {};
  program.hook("preAction", (_, command) => {
    selection = command.opts();
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    process.exitCode = reportFailure(withLocalAdvice(error, selection), options.includes("--json"));
  }
}

/** Each level takes them, so they work wherever they are typed; the command that runs sees them in its own options. */
function addCommonOptions(command: Command): void {
  for (const [flags, description] of COMMON_OPTIONS) {
    if (!command.options.some(({ long }) => long === flags.split(" ")[0])) command.option(flags, description);
  }
  if (command.commands.length === 0) return;
  command.hook("preSubcommand", (parent, child) => {
    for (const [key, value] of Object.entries(parent.opts())) child.setOptionValue(key, value);
    addCommonOptions(child);
  });
}
