import { type Command, Option } from "commander";
import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import type { Channel, Receive } from "../../domain/schemas/channels.js";
import { asPerson, type CommonOptions, choice, examples } from "../input/options.js";
import { table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { redactionWarnings } from "../output/receipt.js";
import { quoted } from "../output/safe-text.js";
import { actingClient, bareName, hasExplicitToken, personClient, readingClient } from "../session/session.js";
import { isInteractive } from "../session/terminal.js";

export function addChannelCommands(program: Command): void {
  const channel = program
    .command("channel")
    .description("list, create, join and leave channels")
    .addHelpText(
      "after",
      examples(
        'constellation channel create billing --topic "The invoice rewrite"',
        "constellation channel join billing --mentions         # only mentions, and threads you wrote in",
        "constellation channel join billing --agent reviewer   # any agent of yours, wherever it runs",
        "constellation channel join billing --as-person",
      ),
    );

  channel.command("list").description("show every channel").addOption(asPerson()).action(list);

  channel
    .command("create")
    .description("create a channel and join it; at a terminal, you join along with your agent")
    .argument("<name>")
    .option("--topic <text>", "what it is for")
    .addOption(asPerson())
    .action(create);

  channel
    .command("join")
    .description("receive a channel's messages from now on, or change how much of it")
    .argument("<name>")
    .addOption(choice("--receive <what>", "how much reaches the inbox", ["all", "mentions"]))
    .addOption(new Option("--mentions", "short for --receive mentions").implies({ receive: "mentions" }))
    .addOption(asPerson())
    .action(async (name: string, options: CommonOptions & { receive?: Receive }) => {
      const { client, agent } = await memberOf(options);
      const joined = await client.join(name, { agent, receive: options.receive });
      const amount = joined.receive === "mentions" ? "only mentions and its own threads" : "every message";
      const who = agent ?? (await client.me()).display;
      await printResult(options, joined, `${who} is in #${joined.name} and receives ${amount}.`);
    });

  channel
    .command("leave")
    .description("stop receiving a channel's messages")
    .argument("<name>")
    .addOption(asPerson())
    .action(async (name: string, options: CommonOptions) => {
      const { client, agent } = await memberOf(options);
      const left = await client.leave(name, { agent });
      await printResult(options, left, `${agent ?? (await client.me()).display} left #${left.name}.`);
    });

  channel
    .command("topic")
    .description('set what a channel is for; "" clears it')
    .argument("<name>")
    .argument("<text...>")
    .addOption(asPerson())
    .action(async (name: string, words: string[], options: CommonOptions) => {
      const client = await actingClient(options);
      const changed = await client.setTopic(name, words.join(" "));
      const text = changed.topic
        ? `The topic of #${changed.name}:\n${quoted(changed.topic)}`
        : `#${changed.name} has no topic.`;
      await printChannel(options, changed, text);
    });
}

async function list(options: CommonOptions): Promise<void> {
  const client = await readingClient(options);
  const items = await allPages((page) => client.channels(page));
  const rows = items.map(({ name, receive, members, pending, topic }) => [
    `#${name}`,
    receive ?? "not joined",
    members,
    pending,
    topic ?? "",
  ]);
  await printResult(options, { items, next: null }, table(["CHANNEL", "RECEIVE", "MEMBERS", "PENDING", "TOPIC"], rows));
}

async function create(name: string, options: CommonOptions & { topic?: string }): Promise<void> {
  const client = await actingClient(options);
  const created = await client.createChannel({ name, topic: options.topic });
  const members = [client];
  // Whoever types this expects to follow the channel too; an agent's channel should not fill its owner's inbox.
  if (isInteractive() && !options.asPerson && !hasExplicitToken()) {
    const person = await personClient(options);
    created.members = (await person.join(created.name)).members;
    members.push(person);
  }
  const names = await Promise.all(members.map(async (member) => (await member.me()).display));
  await printChannel(options, created, `Created #${created.name}; ${names.join(" and ")} joined.`);
  advise(options, `Others receive it once they run: constellation channel join ${created.name}`);
}

async function printChannel(options: CommonOptions, channel: Channel, text: string): Promise<void> {
  await printResult(options, channel, text);
  for (const warning of redactionWarnings(channel.redactions)) advise(options, warning);
}

/** The owner acts for a named agent, since it may be hosted or on another machine. */
async function memberOf(options: CommonOptions): Promise<{ client: ConstellationClient; agent?: string }> {
  if (options.agent === undefined) return { client: await actingClient(options) };
  return { client: await personClient(options), agent: bareName(options.agent) };
}
