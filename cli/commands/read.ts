import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { speaksForThread } from "../../domain/digest/tasks.js";
import { asPerson, type CommonOptions, choice, examples } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages, withPaging } from "../input/paging.js";
import { momentIn } from "../input/times.js";
import { formatMessages } from "../output/messages.js";
import { printResult } from "../output/print.js";
import { formatTaskState } from "../output/tasks.js";
import { formatTrace } from "../output/trace.js";
import { allChannels, channelFilter, channelMeant } from "../session/channels.js";
import { readingClient, whoeverTypes } from "../session/session.js";

export function addReadCommands(program: Command): void {
  program
    .command("thread")
    .description("show a whole thread")
    .argument("<id>", "the id of any message in it")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation thread k7m2xq4d9atw"))
    .action(async (id: string, options: CommonOptions) => {
      const client = await readingClient(whoeverTypes(options));
      const items = await allPages((page) => client.thread(id, page));
      const taskId = options.json ? undefined : items[0]?.taskId;
      const task = taskId && (await client.task(taskId));
      const heading = task && speaksForThread(task) ? `${formatTaskState(task)}\n\n` : "";
      await printResult(options, { items, next: null }, heading + formatMessages(items));
    });

  withPaging(program.command("history"))
    .description("show a channel's latest messages")
    .argument("<channel>", "or @name for your direct conversation with them")
    .option("--since <when>", "all from then on, such as 12h, 18:00 or 2030-01-31", momentIn("past"))
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation history general --limit 10",
        "constellation history general --since 12h",
        "constellation history @bob",
      ),
    )
    .action(async (typed: string, options: PagingOptions & { since?: string }) => {
      const client = await readingClient(options);
      const channel = await channelMeant(client, typed);
      const { since, limit, all = since !== undefined && limit === undefined } = options;
      const page = await readPages({ ...options, all }, (paging) => client.history(channel, { ...paging, since }));
      await printResult(options, page, formatMessages(page.items.toReversed()));
      adviseOnPage(options, page, "messages");
    });

  withPaging(program.command("questions"))
    .description("show the questions that have no answer yet")
    .option("--channel <name>", "only this channel")
    .addOption(choice("--for <who>", "only those for you; `mine` takes in a person's agents", ["me", "mine"]))
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples("constellation questions --for me", "constellation questions --as-person --for mine"),
    )
    .action(async (options: PagingOptions & { channel?: string; for?: "me" | "mine" }) => {
      const client = await readingClient(options);
      const channel = await channelFilter(client, options.channel);
      const page = await readPages(options, (paging) => client.questions({ channel, for: options.for, ...paging }));
      await printResult(options, page, formatMessages(page.items));
      adviseOnPage(options, page, "open questions");
    });

  withPaging(program.command("search"))
    .description("find messages by their words")
    .argument("<words...>")
    .option("--channel <name>", "only this channel")
    .option("--from <name>", "only by this person or agent")
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples("constellation search invoice rounding", "constellation search timeout --channel billing --from ada"),
    )
    .action(async (words: string[], options: PagingOptions & { channel?: string; from?: string }) => {
      const client = await readingClient(options);
      const channel = await channelFilter(client, options.channel);
      const page = await readPages(options, (paging) =>
        client.search({ q: words.join(" "), channel, from: options.from, ...paging }),
      );
      await printResult(options, page, formatMessages(page.items));
      adviseOnPage(options, page, "matches");
    });

  program
    .command("trace")
    .description("show how a message reached each recipient, and its chain of hops")
    .argument("<id>")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation trace k7m2xq4d9atw"))
    .action(async (id: string, options: CommonOptions) => {
      const client = await readingClient(whoeverTypes(options));
      const message = await client.message(id);
      const [delivery, chain, channels] = await Promise.all([
        client.delivery(message.id),
        client.chain(message.threadId),
        allChannels(client),
      ]);
      await printResult(options, { message, ...delivery, chain }, formatTrace(message, delivery, chain, channels));
    });
}
