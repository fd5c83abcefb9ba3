import { type Command, Option } from "commander";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { actingClient } from "../session/session.js";

interface StatusOptions extends CommonOptions {
  clear?: boolean;
  description?: string;
}

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("say what you are doing, for `members` to show; it wakes nobody")
    .argument("[text...]", "without it, shows your status")
    .addOption(new Option("--clear", "remove the status"))
    .option("--description <text>", 'what you are for; "" removes it')
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation status Migrating the invoices",
        'constellation status --description "Knows the billing service"',
      ),
    )
    .action(async (words: string[], options: StatusOptions) => {
      const client = await actingClient(options);
      const status = words.length > 0 ? words.join(" ") : options.clear ? null : undefined;
      const { description } = options;
      const me = await (status === undefined && description === undefined
        ? client.me()
        : client.updateMe({ status, description }));
      const lines = [
        `${me.display}: ${me.status ?? "no status"}`,
        ...(me.description ? [`For: ${me.description}`] : []),
      ];
      await printResult(options, me, lines.map(safeLine).join("\n"));
    });
}
