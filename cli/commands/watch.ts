import type { Command } from "commander";
import { EXEC_DEFAULTS, type WatchOptions, withExecOptions } from "../exec/options.js";
import { withProgramOptions } from "../exec/program-options.js";
import { UsageError } from "../failures/errors.js";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { connectionNotes } from "../output/connection-notes.js";
import { formatEntry } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { readingClient } from "../session/session.js";

const NEED_EXEC = ["reply", "allow", "anyone", "showOthers", "once", "parallel", "timeout", "toolArgs"];

export function addWatchCommand(program: Command): void {
  const command = program
    .command("watch")
    .description("print what is pending, then each new entry as it arrives, or run a command for each thread")
    .addOption(asPerson().conflicts(["exec", "tool"]))
    .option("--reply", "post the command's output as the reply");
  withProgramOptions(command, "run this for each thread that calls for the agent, with the thread on standard input");
  withExecOptions(command)
    .addHelpText(
      "after",
      examples(
        "constellation watch                                # reconnects by itself; acknowledges nothing",
        "constellation watch --json | jq -r .message.text   # one entry a line",
        "constellation watch --tool claude-code --reply     # answers you and your agents",
        "constellation watch --exec ./triage.sh --json --allow bob",
      ),
    )
    .action(watch);
}

async function watch(options: Partial<WatchOptions>): Promise<void> {
  if (options.exec !== undefined || options.tool)
    return (await import("../exec/watch.js")).watchAndExec({ ...EXEC_DEFAULTS, ...options });
  if (NEED_EXEC.some((option) => option in options)) {
    throw new UsageError("Say what to run: constellation watch --tool NAME, or --exec COMMAND");
  }
  await printEntries(options);
}

async function printEntries(options: CommonOptions): Promise<void> {
  const client = await readingClient(options);
  advise(options, "Watching the inbox. Ctrl-C stops.");
  for await (const entry of client.watch(connectionNotes(options))) {
    await printResult(options, entry, `${formatEntry(entry)}\n`);
  }
}
