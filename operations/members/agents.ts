import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { ingest, type Redacted, vouchRedacted } from "../../domain/ingest.js";
import { deriveAgentName } from "../../domain/names.js";
import { AgentChange, NewAgent, Participant, RegisteredAgent } from "../../domain/schemas/participants.js";
import { listTokenIds } from "../../store/access/tokens.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import { lockChannels } from "../../store/channels/channels.js";
import { channelIdsOf, channelsOfMemberAndAgents } from "../../store/channels/memberships.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder } from "../../store/database/queries.js";
import { findWebhook } from "../../store/delivery/webhooks.js";
import { countPending } from "../../store/inbox/entries.js";
import {
  changeParticipant,
  findAgentOn,
  insertParticipant,
  namesKnownTo,
  pauseChildren,
  readParticipant,
} from "../../store/members/participants.js";
import { inheritCounts } from "../../store/members/sender.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { endTokens, issueToken } from "../access/credentials.js";
import { accessManagedAgent } from "../access/lookup.js";
import { accessChannels, joinChannels } from "../channels/membership.js";
import { takeUpPending } from "../hosted/queue.js";
import { readSettings, requireGateway, saveSettings } from "../hosted/settings.js";
import { postNotice, tellOwner } from "../inbox/notices.js";
import { operation, type Scope } from "../operation.js";
import { accessParent, followParent, requireParentNotPaused } from "./parents.js";
import { FIRST_CHANNEL, freeName } from "./roster.js";

export const registerAgent = operation({
  route: "POST /agents",
  summary: "Register an agent",
  description:
    "The same machine again answers 200 with the same agent, its inbox and its channels, and a new token that " +
    "replaces the old. The token expires no later than the one that makes it.",
  who: "person",
  locksRoster: true,
  body: NewAgent,
  output: RegisteredAgent,
  status: 201,
  existed: ({ created }) => !created,
  async vet(services, { body }) {
    if (!body.hosted) return;
    if (body.parent)
      throw new ConstellationError("invalid_request", 'A hosted agent has no parent. Leave out "parent".');
    if (body.postOnly || body.expiresInHours) {
      throw new ConstellationError(
        "invalid_request",
        'A hosted agent has no token. Leave out "postOnly" and "expiresInHours".',
      );
    }
    await requireGateway(services);
  },
  async run(scope, { body }) {
    const { tx, actor } = scope;
    const { text: machine, redactions } = ingest(body.machine, "machine");
    const known = await findAgentOn(tx, actor.id, machine);
    const parent = body.parent === undefined ? undefined : await accessParent(scope, body.parent);
    const postOnly = body.postOnly && (await accessChannels(scope, body.postOnly));
    const named = body.channels && (await accessChannels(scope, body.channels));
    const joining = [...(named ?? []), ...(postOnly ?? [])];
    // A new name locks the agent, which comes after its channels.
    if (known)
      await lockChannels(
        tx,
        joining.map(({ id }) => id),
      );
    const agent = known ? await renewAgent(scope, known, body) : await addAgent(scope, machine, body, parent);
    if (named || postOnly) {
      // A post-only agent cannot read its inbox, so little should go there.
      await joinChannels(tx, actor, agent, joining, postOnly && "mentions");
    } else if (!known) {
      await (parent ? followParent(scope, agent, parent) : joinChannels(tx, actor, agent, await firstChannels(scope)));
    }
    if (body.hosted) await saveSettings(tx, actor, agent, body.hosted);
    await endTokens(tx, await listTokenIds(tx, [agent.id]));
    const issued = body.hosted
      ? undefined
      : await issueToken(tx, {
          participantId: agent.id,
          label: vouchRedacted("agent"),
          postOnlyIds: postOnly?.map(({ id }) => id),
          hours: body.expiresInHours,
          notAfter: actor.tokenExpiresAt,
        });
    await recordAudit(tx, actor, "agent.register", agent.id, {
      name: agent.name,
      parent: parent?.name,
      again: known !== undefined,
      redactions,
    });
    const participant = await readParticipant(tx, agent.id);
    return { participant, token: issued?.token, expiresAt: issued?.expiresAt, created: !known };
  },
});

export const updateAgent = operation({
  route: "PATCH /agents/:id",
  summary: "Rename, pause or resume an agent, or change a hosted one's settings",
  who: "person",
  locksRoster: true,
  body: AgentChange,
  output: Participant,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const agent = await accessManagedAgent(scope, params.id);
    const name = await freeName(tx, body.name ?? agent.name, agent);
    const { paused = agent.paused } = body;
    if (body.paused === false) await requireParentNotPaused(scope, agent);
    if (body.hosted) {
      await readSettings(tx, agent);
      await saveSettings(tx, actor, agent, body.hosted);
    }
    if (paused !== agent.paused) await lockTasks(tx);
    if (agent.hosted && agent.paused && !paused) {
      // A send under way may have seen it paused, and so queued no turn.
      await lockChannels(tx, await channelIdsOf(tx, [agent.id]));
      takeUpPending(tx, [agent.id]);
    }
    await changeParticipant(tx, agent.id, { name, paused: body.paused });
    if (name !== agent.name) await recordAudit(tx, actor, "agent.rename", agent.id, { name, was: agent.name });
    if (paused !== agent.paused) {
      const changed = [{ ...agent, name }, ...(await pauseChildren(tx, agent.id, paused))];
      for (const { id, name } of changed)
        await recordAudit(tx, actor, paused ? "agent.pause" : "agent.resume", id, { name });
      tellOwner(tx, actor, { ...agent, name }, paused ? "agent_paused" : "agent_resumed");
      if (!paused) for (const { id } of changed) await wakeAfterPause(scope, id);
      const ids = changed.map(({ id }) => id);
      await announce(tx, { inboxes: ids }, { takers: ids });
    }
    return readParticipant(tx, agent.id);
  },
});

/** Its webhook was not called during the pause, so one call stands for all that it missed. */
async function wakeAfterPause({ tx }: Scope, id: string): Promise<void> {
  const [webhook, pending] = await inOrder(findWebhook(tx, id), countPending(tx, id, {}));
  if (webhook && !webhook.disabledAt && pending > 0)
    postNotice(tx, { recipientId: id, facts: { reason: "unpaused", pending } });
}

async function addAgent(
  { tx, actor }: Scope,
  machine: Redacted,
  request: NewAgent,
  parent?: Principal,
): Promise<Principal> {
  const host = request.host === undefined ? machine : ingest(request.host, "host").text;
  const name = await freeName(
    tx,
    request.name ?? deriveAgentName(actor.name, host, new Set(await namesKnownTo(tx, "server"))),
  );
  const hosted = request.hosted !== undefined;
  const agent = await insertParticipant(tx, {
    id: newId(),
    kind: "agent",
    name,
    ownerId: actor.id,
    machine,
    hosted,
    parent,
  });
  if (actor.viaAgentId) await inheritCounts(tx, agent.id, actor.viaAgentId);
  return agent;
}

async function renewAgent({ tx }: Scope, agent: Principal, request: NewAgent): Promise<Principal> {
  if (agent.hosted !== (request.hosted !== undefined)) {
    throw new ConstellationError(
      "invalid_request",
      `This machine label belongs to ${agent.name}, which is ${agent.hosted ? "" : "not "}hosted. Use another label.`,
    );
  }
  const name = await freeName(tx, request.name ?? agent.name, agent);
  if (name !== agent.name) await changeParticipant(tx, agent.id, { name });
  return { ...agent, name };
}

async function firstChannels(scope: Scope): Promise<ChannelRow[]> {
  if (!scope.actor.guestId) return accessChannels(scope, [FIRST_CHANNEL]);
  const channels = await channelsOfMemberAndAgents(scope.tx, scope.actor.id);
  return channels.filter(({ kind, archived }) => kind !== "direct" && !archived);
}
