import type { Command } from "commander";
import { allPages } from "../../client/calls.js";
import { channelPlaceName } from "../../domain/places.js";
import type { Channel } from "../../domain/schemas/channels.js";
import { asPerson, type CommonOptions } from "../input/options.js";
import { advise, printResult } from "../output/print.js";
import { channelMeant } from "../session/channels.js";
import { findMember, formatMembers } from "../session/participants.js";
import { actingClient, bareName, personClient, readingClient, whoeverTypes } from "../session/session.js";

export function addChannelMemberCommands(channel: Command): void {
  channel
    .command("members")
    .description("show who is in a channel")
    .argument("<name>")
    .addOption(asPerson())
    .action(async (typed: string, options: CommonOptions) => {
      const client = await readingClient(whoeverTypes(options));
      const name = await channelMeant(client, typed);
      const items = await allPages((page) => client.channelMembers(name, page));
      await printResult(options, { items, next: null }, formatMembers(items));
      if (items.length === 0) advise(options, "No members.");
    });

  channel
    .command("add")
    .description("add people or agents to a channel that you are in")
    .argument("<name>")
    .argument("<who...>", "in a private channel, an agent comes after its owner")
    .addOption(asPerson())
    .action(add);

  channel
    .command("remove")
    .description("take a person or an agent out of a channel; this acts as you")
    .argument("<name>")
    .argument("<who>")
    .addOption(asPerson().hideHelp())
    .action(remove);
}

async function add(name: string, who: [string, ...string[]], options: CommonOptions): Promise<void> {
  const client = await actingClient(whoeverTypes(options));
  const [first, ...others] = who;
  let channel: Channel = await client.addMember(name, first);
  for (const other of others) channel = await client.addMember(name, other);
  await printResult(options, channel, `Added ${who.map(bareName).join(", ")} to ${channelPlaceName(channel)}.`);
  if (channel.private) advise(options, "Members can read its whole history.");
}

async function remove(name: string, who: string, options: CommonOptions): Promise<void> {
  const client = await personClient(options);
  const { id, display } = await findMember(client, who);
  await client.removeMember(name, id);
  await printResult(options, { removed: id }, `${display} is out of #${bareName(name).replace(/^#/, "")}.`);
}
