import { type Command, Option } from "commander";
import type { ConstellationClient } from "../../client/client.js";
import { pendingText } from "../../domain/limits.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel, Receive } from "../../domain/schemas/channels.js";
import { asPerson, type CommonOptions, choice, examples } from "../input/options.js";
import { table } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { redactionWarnings } from "../output/receipt.js";
import { quoted } from "../output/safe-text.js";
import { allChannels } from "../session/channels.js";
import { commandLine } from "../session/hints.js";
import { actingClient, bareName, hasExplicitToken, personClient, readingClient } from "../session/session.js";
import { isInteractive } from "../session/terminal.js";
import { addChannelMemberCommands } from "./channel-members.js";

export function addChannelCommands(program: Command): void {
  const channel = program
    .command("channel")
    .description("list, create, join, leave and archive channels, and choose their members")
    .addHelpText(
      "after",
      examples(
        'constellation channel create billing --topic "The invoice rewrite"',
        "constellation channel join billing --mentions         # only mentions, and threads you wrote in",
        "constellation channel join billing --agent reviewer   # any agent of yours, wherever it runs",
        "constellation channel join billing --as-person",
        "constellation channel create security --private",
        "constellation channel add security bob bob-laptop",
        "constellation channel archive billing",
      ),
    );

  channel
    .command("list")
    .description("show the channels and your direct conversations")
    .addOption(asPerson())
    .action(list);

  channel
    .command("create")
    .description("create a channel and join it; at a terminal, you join along with your agent")
    .argument("<name>")
    .option("--topic <text>", "what it is for")
    .option("--private", "only its members know of it and read it")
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

  addChannelMemberCommands(channel);

  channel
    .command("archive")
    .description("close a channel to new messages and members; it can still be read; this acts as you")
    .argument("<name>")
    .addOption(asPerson().hideHelp())
    .action(async (name: string, options: CommonOptions) => {
      const changed = await (await personClient(options)).updateChannel(name, { archived: true });
      await printResult(options, changed, `Archived #${changed.name}.`);
      advise(options, `To use it again: ${commandLine(options, "channel", "unarchive", changed.name)}`);
    });

  channel
    .command("unarchive")
    .description("open an archived channel again; this acts as you")
    .argument("<name>")
    .addOption(asPerson().hideHelp())
    .action(async (name: string, options: CommonOptions) => {
      const changed = await (await personClient(options)).updateChannel(name, { archived: false });
      await printResult(options, changed, `#${changed.name} takes messages again.`);
    });
}

async function list(options: CommonOptions): Promise<void> {
  const client = await readingClient(options);
  const items = await allChannels(client);
  const rows = items.map((channel) => [
    `${channelPlaceName(channel)}${channel.archived ? " (archived)" : ""}`,
    channel.receive ?? whyNothingArrives(channel),
    channel.members,
    pendingText(channel.pending),
    channel.topic ?? "",
  ]);
  await printResult(options, { items, next: null }, table(["CHANNEL", "RECEIVE", "MEMBERS", "PENDING", "TOPIC"], rows));
  if (items.length === 0) advise(options, "No channels. A guest sees those that a member adds them to.");
}

/** An owner reads their agents' conversations, and an admin knows of private channels that they cannot read. */
function whyNothingArrives(channel: Channel): string {
  if (channel.direct) return "read only";
  return channel.private ? "no access" : "not joined";
}

async function create(name: string, options: CommonOptions & { topic?: string; private?: boolean }): Promise<void> {
  const client = await actingClient(options);
  const created = await client.createChannel({ name, topic: options.topic, private: options.private });
  if (created.private) {
    const { items } = await client.channelMembers(created.name);
    const names = items.map(({ display }) => display);
    await printChannel(options, created, `Created ${channelPlaceName(created)}; ${names.join(" and ")} joined.`);
    advise(options, `To let others in: ${commandLine(options, "channel", "add", created.name, "WHO")}`);
    return;
  }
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
