import { Argument, type Command } from "commander";
import type { SlackStatus } from "../../domain/schemas/slack.js";
import { MANIFEST } from "../../domain/slack/app.js";
import { type CommonOptions, examples } from "../input/options.js";
import { ago, columns, until } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { overseeingClient, personClient, requirePersonPresent } from "../session/session.js";

const STEPS = [
  'At https://api.slack.com/apps, choose "Create New App", then "From a manifest", and paste the manifest below.',
  'Under "Basic Information", generate an app-level token with the scope connections:write. That is SLACK_APP_TOKEN (xapp-…).',
  'Under "Install App", install it. The "Bot User OAuth Token" is SLACK_BOT_TOKEN (xoxb-…).',
  "Set both for the server, with CONSTELLATION_PUBLIC_URL if phones reach its page by another address, and restart it.",
  'Run "constellation doctor" with the same settings. Then each person runs "constellation slack link".',
];

export function addSlackCommands(program: Command): void {
  const slack = program
    .command("slack")
    .description("decide from Slack")
    .addHelpText(
      "after",
      examples(
        "constellation slack setup   # once, for the server",
        "constellation slack link",
        "constellation slack private-text on",
      ),
    );

  slack
    .command("setup")
    .description("print the Slack app's manifest, and the steps that connect the server")
    .action((options: CommonOptions) => {
      const lines = [...STEPS.map((step, index) => `${index + 1}. ${step}`), "", JSON.stringify(MANIFEST, null, 2)];
      return printResult(options, { steps: STEPS, manifest: MANIFEST }, lines.join("\n"));
    });

  slack
    .command("link")
    .description("print a code that links your Slack account")
    .option("--private-text", "also send the text of private channels, such as a job's, to Slack")
    .action(async (options: CommonOptions & { privateText?: boolean }) => {
      requirePersonPresent("Linking Slack");
      const issued = await (await personClient(options)).createSlackCode({ privateText: options.privateText });
      await printResult(options, issued, issued.code);
      advise(
        options,
        `In Slack, send this code to the Constellation app as a direct message. It ends ${until(issued.expiresAt)}. ` +
          "Whoever sends it can decide as you.",
      );
    });

  slack
    .command("show")
    .description("show which Slack account is linked")
    .action(async (options: CommonOptions) => printStatus(options, await (await overseeingClient(options)).slack()));

  slack
    .command("private-text")
    .description("send the text of private channels to Slack, or only a link")
    .addArgument(new Argument("<setting>").choices(["on", "off"]))
    .action(async (setting: "on" | "off", options: CommonOptions) => {
      const privateText = setting === "on";
      if (privateText) requirePersonPresent("Sending private text to Slack", "lets it leave this server");
      await printStatus(options, await (await overseeingClient(options)).updateSlack({ privateText }));
    });

  slack
    .command("unlink")
    .description("end the link; the app's messages in Slack lose their text")
    .action(async (options: CommonOptions) => {
      await (await overseeingClient(options)).unlinkSlack();
      await printResult(options, { unlinked: true }, "No Slack account is linked now.");
    });
}

function printStatus(options: CommonOptions, status: SlackStatus): Promise<void> {
  const { available, link } = status;
  const rows = [
    ["Bridge", available ? "on" : 'off; see "constellation slack setup"'],
    ["Account", link ? `${link.slackUser}, linked ${ago(link.linkedAt)}` : 'none; see "constellation slack link"'],
    ...(link ? [["Private text", link.privateText ? "on" : "off"]] : []),
    ...(link?.expiresAt ? [["Ends", until(link.expiresAt)]] : []),
  ];
  return printResult(options, status, columns(rows).join("\n"));
}
