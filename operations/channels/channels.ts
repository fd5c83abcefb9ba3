import { isAdmin, personBehind, requireNoGuest, requirePerson } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { ingest, ingestChannelName } from "../../domain/ingest.js";
import { withRemedy } from "../../domain/remedies.js";
import { Channel, ChannelChange, NewChannel } from "../../domain/schemas/channels.js";
import { PageQuery, pageOf, type Redaction } from "../../domain/schemas/common.js";
import {
  type ChannelRow,
  insertChannel,
  listChannels,
  readChannel,
  setArchived,
  setTopic,
} from "../../store/channels/channels.js";
import { isMember } from "../../store/channels/memberships.js";
import { announce } from "../../store/database/events.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessChannel, accessParticipant } from "../access/lookup.js";
import { FIRST_CHANNEL } from "../members/roster.js";
import { operation, type Scope } from "../operation.js";
import { joinChannels } from "./membership.js";
import { notAMember, requireChangeable, requireUnarchived } from "./refusals.js";

export const createChannel = operation({
  route: "POST /channels",
  summary: "Create a channel and join it",
  description: "An agent's owner joins a private channel with it.",
  who: "active",
  locksRoster: true,
  body: NewChannel,
  output: Channel,
  status: 201,
  async run(scope, { body }) {
    const { tx, actor } = scope;
    requireNoGuest(actor, "create a channel");
    const name = ingestChannelName(body.name);
    const { text: topic, redactions } = ingest(body.topic ?? "", "topic");
    const kind = body.private ? "private" : "public";
    const channel = await insertChannel(tx, { id: newId(), name, topic, kind, createdBy: personBehind(actor) });
    if (!channel) {
      throw withRemedy("name_taken", `#${name} already exists. If it is private, a member must add you.`, {
        action: "join_channel",
        channel: name,
      });
    }
    const detail = body.private ? { private: true } : { redactions };
    await recordAudit(tx, actor, "channel.create", name, { channelId: channel.id, ...detail });
    // Admins see that row, so what it would tell of a private topic gets one of its own.
    if (body.private && topic)
      await recordAudit(tx, actor, "channel.topic", name, { channelId: channel.id, redactions });
    if (body.private && actor.ownerId)
      await joinChannels(tx, actor, await accessParticipant(scope, actor.ownerId), [channel]);
    await joinChannels(tx, actor, actor, [channel]);
    return { ...(await readChannel(tx, actor, channel.id)), redactions };
  },
});

export const channels = operation({
  route: "GET /channels",
  summary: "List channels and your direct conversations",
  description: "An admin also sees the name and size of every private channel.",
  who: "participant",
  query: PageQuery,
  output: pageOf(Channel),
  run: ({ tx, actor }, { query }) => listChannels(tx, actor, query),
});

export const updateChannel = operation({
  route: "PATCH /channels/:name",
  summary: "Set a channel's topic, or archive it",
  who: "active",
  locksRoster: true,
  body: ChannelChange,
  output: Channel,
  async run(scope, { params, body: { topic, archived } }) {
    const channel = await accessChannel(scope, params.name, topic === undefined ? "known" : "readable");
    requireChangeable(channel);
    if (archived !== undefined) await archive(scope, channel, archived);
    // A topic may come with the change that archives the channel, or that brings it back.
    if (topic !== undefined && archived !== false) requireUnarchived(channel);
    const redactions = topic === undefined ? undefined : await changeTopic(scope, channel, topic);
    await announce(scope.tx, { channel: { id: channel.id } });
    return { ...(await readChannel(scope.tx, scope.actor, channel.id)), redactions };
  },
});

async function changeTopic({ tx, actor }: Scope, channel: ChannelRow, raw: string): Promise<Redaction[]> {
  if (!isAdmin(actor) && !(await isMember(tx, actor.id, channel.id))) throw notAMember(actor, channel);
  const { text, redactions } = ingest(raw, "topic");
  await setTopic(tx, channel.id, text);
  await recordAudit(tx, actor, "channel.topic", channel.name, { channelId: channel.id, redactions });
  return redactions;
}

async function archive({ tx, actor }: Scope, channel: ChannelRow, archived: boolean): Promise<void> {
  const action = `${archived ? "archive" : "bring back"} a channel`;
  requirePerson(actor, action);
  requireNoGuest(actor, action);
  if (!isAdmin(actor) && channel.kind === "public" && channel.createdBy !== actor.id) {
    throw new ConstellationError("forbidden", `Only an admin or the person who made it can ${action} that is public.`);
  }
  if (archived && channel.name === FIRST_CHANNEL) {
    throw new ConstellationError("invalid_request", `#${FIRST_CHANNEL} cannot be archived: newcomers start there.`);
  }
  if (archived === channel.archived) return;
  await setArchived(tx, channel.id, archived);
  await recordAudit(tx, actor, archived ? "channel.archive" : "channel.unarchive", channel.name, {
    channelId: channel.id,
  });
}
