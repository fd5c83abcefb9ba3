import type { Command } from "commander";
import type { ConstellationClient } from "../../client/client.js";
import type { InboxFilter } from "../../client/live.js";
import { isForReader } from "../../domain/digest/inbox.js";
import { LIMITS } from "../../domain/limits.js";
import type { InboxPage } from "../../domain/schemas/inbox.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { asPerson, type CommonOptions, choice, examples, listed } from "../input/options.js";
import { type PagingOptions, readPages, withPaging } from "../input/paging.js";
import { secondsOf } from "../input/times.js";
import { connectionNotes } from "../output/connection-notes.js";
import { count } from "../output/format.js";
import { formatEntry } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { channelFilter, channelMeant } from "../session/channels.js";
import { commandLine } from "../session/hints.js";
import { readingClient } from "../session/session.js";

interface InboxOptions extends PagingOptions {
  ack?: boolean;
  channel?: string;
  for?: "me";
  wait?: number;
}

export function addInboxCommands(program: Command): void {
  withPaging(program.command("inbox"))
    .description("show what has not been acknowledged: what is for you, then the rest")
    .option("--ack", "acknowledge exactly what was printed")
    .option("--channel <name>", "only this channel")
    .addOption(choice("--for <who>", "only what is addressed to you or urgent", ["me"]))
    .option("--wait <seconds>", "if there is nothing yet, wait for it", secondsOf)
    .addOption(asPerson())
    .addHelpText(
      "after",
      examples(
        "constellation inbox                     # look; everything stays pending",
        "constellation inbox --ack               # read it, and do not see it again",
        "constellation inbox --wait 300 --json   # exit code 5 if nothing comes",
        "constellation inbox --as-person         # your own inbox, with notices about your agents",
      ),
    )
    .action(showInbox);

  program
    .command("ack")
    .description("acknowledge inbox entries")
    .argument("[entry...]", "the numbers after `entry` in the inbox")
    .option("--rest", "all that is neither addressed to you nor urgent")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation ack 41 42", "constellation ack --rest"))
    .action(async (typed: string[], options: CommonOptions & { rest?: boolean }) => {
      const ids = listed(typed);
      if (ids.length === 0 && !options.rest) throw new UsageError("Name the entries, or give --rest.");
      const wrong = ids.find((id) => !/^\d{1,15}$/.test(id));
      if (wrong) throw new UsageError(`"${wrong}" is not an entry. Use the number after "entry" in the inbox.`);
      const client = await readingClient(options);
      const named = await acknowledge(client, ids);
      const acked = named + (options.rest ? (await client.ackRest()).acked : 0);
      await printResult(options, { acked }, `Acknowledged ${count(acked, "entry", "entries")}.`);
      if (named < ids.length) advise(options, `${ids.length - named} of them were not pending in this inbox.`);
    });

  program
    .command("mark-read")
    .description("acknowledge everything from a channel, read or not")
    .argument("<channel>")
    .addOption(asPerson())
    .addHelpText("after", examples("constellation mark-read general"))
    .action(async (channel: string, options: CommonOptions) => {
      const client = await readingClient(options);
      const result = await client.markRead(await channelMeant(client, channel));
      await printResult(options, result, `Acknowledged ${count(result.acked, "entry", "entries")}.`);
    });
}

async function showInbox(options: InboxOptions): Promise<void> {
  const client = await readingClient(options);
  const filter = { channel: await channelFilter(client, options.channel), for: options.for };
  const oldest = await readPages(options, (paging) =>
    options.wait !== undefined && paging.cursor === options.cursor
      ? client.waitForInbox(options.wait, { ...filter, ...paging }, connectionNotes(options))
      : client.inbox({ ...filter, ...paging }),
  );
  // Programs get the API's order, which their cursors rest on.
  const page = options.json ? oldest : await withCallsFirst(client, oldest, filter, options);

  await printResult(options, page, page.items.map(formatEntry).join("\n\n"));
  if (page.items.length === 0 && options.wait !== undefined) {
    throw new CliError("wait_ran_out", `Nothing arrived in ${count(options.wait, "second")}.`, EXIT.waitRanOut);
  }
  const ids = page.items.map(({ id }) => id);
  if (options.ack) await acknowledge(client, ids);
  advise(options, summary(page, options));
}

/** As many entries as the page has, with those for the reader first, however deep they lie. */
async function withCallsFirst(
  client: ConstellationClient,
  page: InboxPage,
  filter: InboxFilter,
  options: InboxOptions,
): Promise<InboxPage> {
  const [calls, rest] = [page.items.filter(isForReader), page.items.filter((entry) => !isForReader(entry))];
  const goesDeeper = page.next && rest.length > 0 && options.cursor === undefined;
  const deeper = goesDeeper
    ? await readPages({ limit: rest.length, cursor: page.next ?? undefined }, (paging) =>
        client.inbox({ ...filter, ...paging, for: "me" }),
      )
    : { items: [] };
  const kept = rest.slice(0, rest.length - deeper.items.length);
  const firstDropped = rest[kept.length];
  return {
    ...page,
    items: [...calls, ...deeper.items, ...kept],
    next: firstDropped ? String(Number(firstDropped.id) - 1) : page.next,
  };
}

function summary({ items, next, pending }: InboxPage, options: InboxOptions): string {
  if (items.length === 0) {
    return options.channel || options.for || options.cursor ? "Nothing pending matches." : "The inbox is empty.";
  }
  const shown = next ? `${items.length} of ${pending} pending entries` : count(items.length, "entry", "entries");
  if (options.ack) return `\nAcknowledged ${shown}.${next ? " Run it again for the next ones, or add --all." : ""}`;
  const rest = next ? ` Add --all, or --cursor ${next} for the next ones.` : "";
  return `\nShowing ${shown}.${rest} To acknowledge, add --ack or run: ${commandLine(options, "ack", "ENTRY")}`;
}

async function acknowledge(client: ConstellationClient, ids: string[]): Promise<number> {
  let acked = 0;
  for (let start = 0; start < ids.length; start += LIMITS.idsPerRequest) {
    acked += (await client.ack(ids.slice(start, start + LIMITS.idsPerRequest))).acked;
  }
  return acked;
}
