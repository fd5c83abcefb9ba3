import type { Command } from "commander";
import { asPerson, type CommonOptions, examples, wholeNumber } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages, withPaging } from "../input/paging.js";
import { hoursOf, momentIn } from "../input/times.js";
import { count, duration } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { receiptWarnings } from "../output/receipt.js";
import { formatGrant, formatGrantList } from "../output/tasks.js";
import { channelFilter } from "../session/channels.js";
import { bareName, decidingClient, overseeingClient, readingClient } from "../session/session.js";

interface GrantOptions extends CommonOptions {
  to: string;
  tasks: number;
  for: number;
  loopCap?: number;
}

const EXAMPLE = 'constellation grant billing --to ada-laptop --tasks 40 --for 12h "Move billing to the new client"';

export function addGrantCommands(program: Command): void {
  const grant = program
    .command("grant")
    .description("let an agent hand out so many tasks for so long, without the loop cap stopping it")
    .addHelpText("after", examples(EXAMPLE, "constellation grant list", "constellation grant revoke k7m2xq4d9atw"));

  grant
    .command("give", { isDefault: true })
    .description("give a grant, as yourself (the default)")
    .argument("<channel>")
    .argument("[text...]", "what the work is")
    .requiredOption("--to <agent>", "the agent that hands the tasks out")
    .requiredOption("--tasks <count>", "how many it may create", wholeNumber)
    .requiredOption("--for <time>", "how long it lasts, such as 12h", hoursOf)
    .option("--loop-cap <hops>", "the cap in each task's thread; takes an admin", wholeNumber)
    .addOption(asPerson().hideHelp())
    .addHelpText("after", examples(EXAMPLE))
    .action(give);

  withPaging(grant.command("list"))
    .description("list the grants whose time is not over")
    .argument("[channel]")
    .option("--since <when>", "also those that have ended since, such as 12h or 18:00", momentIn("past"))
    .addOption(asPerson())
    .addHelpText("after", examples("constellation grant list"))
    .action(async (typed: string | undefined, options: PagingOptions & { since?: string }) => {
      const client = await readingClient(options);
      const channel = await channelFilter(client, typed);
      const page = await readPages(options, (paging) => client.grants({ channel, since: options.since, ...paging }));
      await printResult(options, page, formatGrantList(page.items));
      adviseOnPage(options, page, "grants");
    });

  grant
    .command("revoke")
    .description("end a grant; the tasks made under it stay")
    .argument("<id>")
    .addOption(asPerson().hideHelp())
    .addHelpText("after", examples("constellation grant revoke k7m2xq4d9atw"))
    .action(async (id: string, options: CommonOptions) => {
      await (await overseeingClient(options)).revokeGrant(id);
      await printResult(options, { revoked: id }, "Revoked. The tasks made under it stay.");
    });
}

async function give(channel: string, words: string[], options: GrantOptions): Promise<void> {
  const { to, tasks, for: hours, loopCap } = options;
  const client = await decidingClient(options, "A grant");
  const text =
    words.join(" ").trim() || `You may create ${count(tasks, "task")} here in the next ${duration(hours * 3_600_000)}.`;
  const receipt = await client.createGrant(channel, { to: bareName(to), tasks, hours, text, loopCap });
  await printResult(options, receipt, formatGrant(receipt.grant));
  for (const warning of receiptWarnings(receipt)) advise(options, warning);
}
