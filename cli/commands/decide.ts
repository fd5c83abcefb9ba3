import type { Command } from "commander";
import { asPerson, type CommonOptions, examples } from "../input/options.js";
import { advise, printResult } from "../output/print.js";
import { receiptWarnings } from "../output/receipt.js";
import { safeLine } from "../output/safe-text.js";
import { formatGrant } from "../output/tasks.js";
import { decidingClient } from "../session/session.js";

const VERDICTS = [
  ["approve", "approved", "Approved", "say yes to an approval, and give the grant that it asks for"],
  ["deny", "denied", "Denied", "say no to an approval"],
] as const;

export function addDecideCommands(program: Command): void {
  const decision = (name: string, description: string, text: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("<id>", "as `digest` shows it")
      .argument("[text...]")
      .addOption(asPerson().hideHelp())
      .addHelpText(
        "after",
        examples(`constellation ${name} k7m2xq4d9atw`, `constellation ${name} k7m2xq4d9atw "${text}"`),
      );

  for (const [name, verdict, said, description] of VERDICTS) {
    decision(name, description, "Keep the old table for a week").action(
      async (id: string, words: string[], options: CommonOptions) => {
        const client = await decidingClient(options, "A verdict");
        const receipt = await client.reply(id, {
          verdict,
          replyTo: "auto",
          text: words.join(" ").trim() || `${said}.`,
        });
        const lines = [`${said} ${receipt.message.verdictOn}.`, ...(receipt.grant ? [formatGrant(receipt.grant)] : [])];
        await printResult(options, receipt, lines.join("\n"));
        for (const warning of receiptWarnings(receipt)) advise(options, warning);
      },
    );
  }

  decision("resume", "let a stopped chain go on, in all its threads", "Finish the tests, then stop").action(
    async (id: string, words: string[], options: CommonOptions) => {
      const client = await decidingClient(options, "Resuming");
      const { resumed, ...receipt } = await client.resume(id, { text: words.join(" ").trim() || undefined });
      const woken = resumed.length > 0 ? `Resumed ${resumed.join(", ")}.` : "Nobody was stopped there.";
      await printResult(options, { ...receipt, resumed }, safeLine(`${woken} Your message is ${receipt.message.id}.`));
      for (const warning of receiptWarnings(receipt)) advise(options, warning);
    },
  );
}
