import { type SQL, sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import { ingest, ingestChannelName } from "../domain/ingest.js";
import { nearMatches, normalizeName, slug } from "../domain/names.js";
import type { Channel, MembershipChange, NewChannel, Receive } from "../domain/schemas/channels.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import { type Actor, isAdmin } from "./actor.js";
import { recordAudit } from "./audit.js";
import { list, one, type Tx } from "./database.js";
import { fanOut } from "./fan-out.js";
import { newId } from "./ids.js";
import { type Positioned, toPage } from "./paging.js";
import { accessParticipant } from "./participants.js";
import { fanOutMarks } from "./schema/delivery.js";
import { isoTime } from "./views.js";

export const FIRST_CHANNEL = "general";

export interface ChannelRef {
  id: string;
  name: string;
}

export async function accessChannel(tx: Tx, typedName: string): Promise<ChannelRef> {
  const name = normalizeName(typedName);
  const [channel] = await tx.rows<ChannelRef>(
    sql`select id, name from channels where workspace_id = ${tx.workspaceId} and name = ${name}`,
  );
  if (channel) return channel;
  const known = await tx.rows<ChannelRef>(sql`select name from channels where workspace_id = ${tx.workspaceId}`);
  const suggestions = nearMatches(
    name,
    known.map((other) => other.name),
  );
  // The name goes into a command that someone may paste.
  const shown = /^[\p{L}\p{M}\p{N}._-]+$/u.test(name) ? name : slug(name) || "NAME";
  const hint = suggestions.length > 0 ? ` Did you mean #${suggestions.join(" or #")}?` : "";
  throw new ConstellationError(
    "not_found",
    `There is no channel #${shown}.${hint} To create it: constellation channel create ${shown}`,
    { suggestions },
  );
}

/** For an optional `?channel=` filter. */
export async function channelIdFilter(tx: Tx, typedName: string | undefined): Promise<string | undefined> {
  return typedName === undefined ? undefined : (await accessChannel(tx, typedName)).id;
}

export async function insertChannel(tx: Tx, name: string, topic: string | null): Promise<ChannelRef> {
  const [channel] = await tx.rows<ChannelRef>(sql`
    insert into channels (workspace_id, id, name, topic) values (${tx.workspaceId}, ${newId()}, ${name}, ${topic})
    on conflict (workspace_id, name) do nothing returning id, name`);
  if (!channel) {
    throw new ConstellationError(
      "name_taken",
      `#${name} already exists. To join it: constellation channel join ${name}`,
    );
  }
  await tx.insert(fanOutMarks).values({ workspaceId: tx.workspaceId, channelId: channel.id });
  return channel;
}

export async function createChannel(tx: Tx, actor: Actor, request: NewChannel): Promise<Channel> {
  const { text: topic, redactions } = ingest(request.topic ?? "", "topic");
  const channel = await insertChannel(tx, ingestChannelName(request.name), topic || null);
  await recordAudit(tx, actor, "channel.create", channel.name, { redactions });
  await joinChannels(tx, actor, actor, [channel.name]);
  return { ...(await readChannel(tx, actor.id, channel.id)), redactions };
}

export async function setTopic(tx: Tx, actor: Actor, typedName: string, rawTopic: string): Promise<Channel> {
  const channel = await accessChannel(tx, typedName);
  if (!isAdmin(actor) && !(await isMember(tx, actor, channel.id))) throw notAMember(actor, channel);
  const { text: topic, redactions } = ingest(rawTopic, "topic");
  await tx.rows(
    sql`update channels set topic = ${topic || null} where workspace_id = ${tx.workspaceId} and id = ${channel.id}`,
  );
  await recordAudit(tx, actor, "channel.topic", channel.name, { redactions });
  return { ...(await readChannel(tx, actor.id, channel.id)), redactions };
}

export async function listChannels(tx: Tx, actor: Actor, page: PageQuery): Promise<Page<Channel>> {
  const rows = await tx.rows<Positioned<Channel>>(
    sql`${selectChannels(tx, actor.id)} and c.position > ${page.cursor ?? 0} order by c.position limit ${page.limit + 1}`,
  );
  return toPage(rows, page.limit);
}

export async function join(tx: Tx, actor: Actor, typedName: string, change: MembershipChange): Promise<Channel> {
  const member = await memberMeant(tx, actor, change.agent);
  const channel = one(await joinChannels(tx, actor, member, [typedName], change.receive));
  return readChannel(tx, member.id, channel.id);
}

/** What is already in the inbox stays there. */
export async function leave(tx: Tx, actor: Actor, typedName: string, change: MembershipChange): Promise<Channel> {
  const member = await memberMeant(tx, actor, change.agent);
  const channel = one(await holdChannels(tx, [typedName]));
  const left = await tx.rows(sql`
    delete from memberships
    where workspace_id = ${tx.workspaceId} and channel_id = ${channel.id} and participant_id = ${member.id} returning 1`);
  if (left.length > 0) await recordAudit(tx, actor, "channel.leave", channel.name, { member: member.name });
  return readChannel(tx, member.id, channel.id);
}

/**
 * Joining again changes nothing, except `receive` when it is given.
 * A hosted agent receives only what addresses it, since it would never read the rest.
 */
export async function joinChannels(
  tx: Tx,
  actor: Actor,
  member: Actor & { hosted?: boolean },
  typedNames: string[],
  wanted?: Receive,
): Promise<ChannelRef[]> {
  const receive = member.hosted ? "mentions" : wanted;
  const channels = await holdChannels(tx, typedNames);
  for (const channel of channels) {
    const [changed] = await tx.rows<{ receive: Receive }>(sql`
      insert into memberships (workspace_id, channel_id, participant_id, is_agent, receive)
      values (${tx.workspaceId}, ${channel.id}, ${member.id}, ${member.kind === "agent"}, ${receive ?? "all"})
      on conflict (workspace_id, channel_id, participant_id) do update set receive = excluded.receive
        where memberships.receive <> ${receive ?? null}
      returning receive`);
    if (changed) await recordAudit(tx, actor, "channel.join", channel.name, { member: member.name, ...changed });
  }
  return channels;
}

export async function isMember(tx: Tx, actor: Actor, channelId: string): Promise<boolean> {
  const membership = await tx.rows(sql`
    select from memberships
    where workspace_id = ${tx.workspaceId} and channel_id = ${channelId} and participant_id = ${actor.id}`);
  return membership.length > 0;
}

export function notAMember(actor: Actor, channel: ChannelRef): ConstellationError {
  const asPerson = actor.kind === "person" ? " --as-person" : "";
  return new ConstellationError(
    "not_a_member",
    `${actor.name} has not joined #${channel.name}. To join it: constellation channel join ${channel.name}${asPerson}`,
  );
}

/**
 * Holds senders off and delivers what they have sent, so that a change of members
 * falls cleanly between two messages. Channels are locked in id order, and before the inboxes.
 */
async function holdChannels(tx: Tx, typedNames: string[]): Promise<ChannelRef[]> {
  const channels: ChannelRef[] = [];
  for (const name of typedNames) channels.push(await accessChannel(tx, name));
  await tx.rows(sql`
    select from channels where workspace_id = ${tx.workspaceId} and id = any(${list(channels.map(({ id }) => id))})
    order by id for no key update`);
  for (const { id } of channels) await fanOut(tx, id);
  return channels;
}

async function memberMeant(tx: Tx, actor: Actor, agentReference: string | undefined): Promise<Actor> {
  if (agentReference === undefined) return actor;
  const agent = await accessParticipant(tx, agentReference);
  if (agent.id === actor.id || agent.ownerId === actor.id) return agent;
  throw new ConstellationError("forbidden", `${agent.name} is not one of your agents. Ask its owner to do this.`);
}

async function readChannel(tx: Tx, readerId: string, id: string): Promise<Channel> {
  return one(await tx.rows<Positioned<Channel>>(sql`${selectChannels(tx, readerId)} and c.id = ${id}`)).item;
}

function selectChannels(tx: Tx, readerId: string): SQL {
  return sql`
    select c.position, json_build_object('id', c.id, 'name', c.name, 'topic', c.topic,
      'members', (select count(*) from memberships where workspace_id = c.workspace_id and channel_id = c.id),
      'joined', own.receive is not null, 'receive', own.receive, 'pending', coalesce(unread.pending, 0),
      'createdAt', ${isoTime("c.created_at")}) as item
    from channels c
    left join memberships own on own.workspace_id = c.workspace_id and own.channel_id = c.id and own.participant_id = ${readerId}
    left join (
      select channel_id, count(*) as pending from inbox_entries
      where workspace_id = ${tx.workspaceId} and recipient_id = ${readerId} and acked_at is null group by channel_id
    ) unread on unread.channel_id = c.id
    where c.workspace_id = ${tx.workspaceId}`;
}
