import type { Command } from "commander";
import type { Webhook, WebhookFormat } from "../../domain/schemas/delivery.js";
import { CliError } from "../failures/errors.js";
import { asPerson, type CommonOptions, choice, examples } from "../input/options.js";
import { ago, columns } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { safeLine } from "../output/safe-text.js";
import { commandLine } from "../session/hints.js";
import { actingClient, readingClient } from "../session/session.js";

export function addWebhookCommands(program: Command): void {
  const webhook = program
    .command("webhook")
    .description("have entries posted to a URL when no live connection takes them")
    .addHelpText(
      "after",
      examples(
        "constellation webhook set https://ci.example.com/wake",
        "constellation webhook set https://ntfy.example.com/ada --format ntfy --as-person   # to your phone",
        "constellation webhook test",
      ),
    );

  webhook
    .command("set")
    .description("set the URL, and print the secret that signs each request")
    .argument("<url>")
    .addOption(choice("--format <format>", "the body's shape; standard unless given", ["standard", "slack", "ntfy"]))
    .addOption(asPerson())
    .action(async (url: string, options: CommonOptions & { format?: WebhookFormat }) => {
      const stored = await (await actingClient(options)).setWebhook({ url, format: options.format });
      await printResult(options, stored, formatWebhook(stored));
      advise(options, `The secret is shown once. To try it: ${commandLine(options, "webhook", "test")}`);
    });

  webhook
    .command("show")
    .description("show the URL and whether it works")
    .addOption(asPerson())
    .action(async (options: CommonOptions) => {
      const stored = await (await readingClient(options)).webhook();
      await printResult(options, stored, formatWebhook(stored));
      if (!stored.disabledAt) return;
      const setAgain = commandLine(options, "webhook", "set", stored.url, "--format", stored.format);
      advise(
        options,
        "A webhook is switched off when the token that set it ends, or its receiver is gone or keeps failing.",
      );
      advise(
        options,
        `The inbox keeps filling. If the address is yours, turn it on with a new secret: ${safeLine(setAgain)}`,
      );
    });

  webhook
    .command("test")
    .description("send a test notice to it now")
    .addOption(asPerson())
    .action(async (options: CommonOptions) => {
      const result = await (await actingClient(options)).testWebhook();
      const outcome = safeLine(result.outcome);
      await printResult(options, result, result.ok ? `The webhook works: ${outcome}.` : "");
      if (!result.ok) throw new CliError("webhook_failed", `The webhook failed: ${outcome}.`);
    });

  webhook
    .command("remove")
    .description("stop posting to it")
    .addOption(asPerson())
    .action(async (options: CommonOptions) => {
      await (await actingClient(options)).removeWebhook();
      await printResult(options, { removed: true }, "Removed the webhook.");
    });
}

function formatWebhook({ url, format, secret, failingSince, disabledAt }: Webhook): string {
  const failing = failingSince ? `failing, first ${ago(failingSince)}` : "on";
  const state = disabledAt ? `switched off ${ago(disabledAt)}` : failing;
  return columns([["URL", url], ["Format", format], ["State", state], ...(secret ? [["Secret", secret]] : [])]).join(
    "\n",
  );
}
