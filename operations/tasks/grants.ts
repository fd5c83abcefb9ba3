import { requireRole } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest } from "../../domain/ingest.js";
import { ChannelPageQuery, NoContent, pageOf, Since } from "../../domain/schemas/common.js";
import { Grant } from "../../domain/schemas/grants.js";
import { GrantReceipt, NewGrant } from "../../domain/schemas/tasks.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder } from "../../store/database/queries.js";
import { findMessage } from "../../store/messages/read.js";
import { findGrant, listGrants } from "../../store/tasks/grants.js";
import { accessChannel, accessParticipant, channelIdFilter } from "../access/lookup.js";
import { keyMismatch } from "../messages/retries.js";
import { findRepeat, sendMessage } from "../messages/send.js";
import { operation } from "../operation.js";
import { makeGrant, requireMayGrant, withdrawGrant } from "./granting.js";

export const createGrant = operation({
  route: "POST /channels/:name/grants",
  summary: "Give a grant",
  description:
    "A message that lets an agent create so many tasks here within so many hours, each with a chain of its own.",
  who: "person",
  locksRoster: true,
  idempotent: true,
  posts: true,
  body: NewGrant,
  output: GrantReceipt,
  status: 201,
  async run(scope, { params, body: { text, to, ...terms }, idempotencyKey }) {
    const { tx } = scope;
    const channel = await accessChannel(scope, params.name);
    const agent = await accessParticipant(scope, to);
    const outgoing = { ...ingest(text, "text"), callsOn: [agent.id], idempotencyKey, particulars: [agent.id, terms] };
    let receipt = await findRepeat(scope, { channel }, outgoing);
    if (!receipt) {
      await requireMayGrant(scope, channel, agent, terms);
      receipt = await sendMessage(scope, { channel }, outgoing);
      await makeGrant(scope, { ...terms, id: receipt.message.id, channelId: channel.id, toId: agent.id });
    }
    const grant = await findGrant(tx, receipt.message.id);
    if (!grant) throw keyMismatch();
    return { ...receipt, grant };
  },
});

export const grants = operation({
  route: "GET /grants",
  summary: "List the grants whose time is not over, newest first",
  who: "participant",
  description: "With `since`, also those that have ended since then.",
  query: ChannelPageQuery.extend({ since: Since.optional() }),
  output: pageOf(Grant),
  run: async (scope, { query }) =>
    listGrants(scope.tx, scope.actor, query, await channelIdFilter(scope, query.channel)),
});

export const revokeGrant = operation({
  route: "DELETE /grants/:id",
  summary: "Revoke a grant",
  description: "For its giver, the agent's owner or an admin. The agent is told, and the tasks made under it stay.",
  who: "person",
  output: NoContent,
  status: 204,
  async run(scope, { params: { id } }) {
    const { tx, actor } = scope;
    const [, message, grant] = await inOrder(lockTasks(tx), findMessage(tx, actor, id), findGrant(tx, id));
    if (!message || !grant)
      throw new ConstellationError("not_found", 'No grant has this id. See "constellation grant list".');
    if (grant.by.id !== actor.id && grant.to.owner !== actor.name)
      requireRole(actor, "admin", "revoke another's grant");
    await withdrawGrant(scope, message);
  },
});
