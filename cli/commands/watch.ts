import type { Command } from "commander";
import { connectionNotes } from "../connection-notes.js";
import { asPerson, type CommonOptions, examples } from "../options.js";
import { formatEntry } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { actingClient } from "../session.js";

export function addWatchCommand(program: Command): void {
  program
    .command("watch")
    .description("print what is pending, then each new entry as it arrives")
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation watch                                # reconnects by itself; acknowledges nothing",
        "constellation watch --json | jq -r .message.text   # one entry a line",
      ),
    )
    .action(printEntries);
}

async function printEntries(options: CommonOptions): Promise<void> {
  const client = await actingClient(options);
  advise(options, "Watching the inbox. Ctrl-C stops.");
  for await (const entry of client.watch(connectionNotes(options))) {
    await printResult(options, entry, `${formatEntry(entry)}\n`);
  }
}
