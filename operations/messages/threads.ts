import { z } from "zod";
import { personBehind } from "../../domain/actor.js";
import { hashSecret } from "../../domain/ids.js";
import { ingest } from "../../domain/ingest.js";
import { Label, MessageText, NoContent } from "../../domain/schemas/common.js";
import { ANSWERS_NOTHING, Receipt } from "../../domain/schemas/messages.js";
import { GiveUpCause } from "../../domain/schemas/notices.js";
import { Trouble } from "../../domain/schemas/tasks.js";
import { lockChannels } from "../../store/channels/channels.js";
import { lockTasks } from "../../store/database/locks.js";
import { listWaitingInThread } from "../../store/inbox/entries.js";
import { findReaders } from "../../store/inbox/notices.js";
import { deleteThreadLease, putThreadLease } from "../../store/messages/leases.js";
import { listStopsAround } from "../../store/messages/stops.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessMessage } from "../access/lookup.js";
import { writeNotices } from "../inbox/notices.js";
import { operation } from "../operation.js";
import { brokenToolFacts } from "../tasks/telling.js";
import { findRepeat, sendMessage } from "./send.js";

const CARRY_ON = "Carry on.";

export const resume = operation({
  route: "POST /threads/:id/resume",
  summary: "Resume a stopped chain",
  description: "Posts your message in every thread where it stopped, and wakes each refused agent with its text.",
  who: "person",
  locksRoster: true,
  idempotent: true,
  posts: true,
  body: z.strictObject({ text: MessageText.optional() }),
  output: Receipt.extend({ resumed: z.array(z.string()) }),
  status: 201,
  async run(scope, { params, body, idempotencyKey }) {
    const { tx, actor } = scope;
    const here = await accessMessage(scope, params.id);
    const said = { ...ingest(body.text ?? CARRY_ON, "text"), ...ANSWERS_NOTHING, fromOutside: true };
    const outgoing = { ...said, idempotencyKey, particulars: "resume" };
    const repeated = await findRepeat(scope, here, outgoing);
    if (repeated) return { ...repeated, resumed: repeated.resumed ?? [] };

    const stops = await listStopsAround(tx, actor, here.threadId);
    await lockTasks(tx);
    await lockChannels(tx, [here.channel.id, ...stops.map(({ channelId }) => channelId)]);
    const woken: string[] = [];
    for (const threadId of new Set(stops.flatMap((stop) => stop.threadId ?? []))) {
      const there = await accessMessage(scope, threadId);
      if (threadId === here.threadId || there.channel.archived) continue;
      // What was written for a private channel stays in it.
      const mayRepeat = here.channel.kind === "public" || there.channel.id === here.channel.id;
      const text = mayRepeat ? said : { ...said, ...ingest(CARRY_ON, "text") };
      woken.push(...((await sendMessage(scope, there, { ...text, resuming: { woken: [] } })).resumed ?? []));
    }
    const receipt = await sendMessage(scope, here, { ...outgoing, resuming: { woken } });
    await recordAudit(tx, actor, "thread.resume", here.threadId, { channelId: here.channel.id });
    return { ...receipt, resumed: receipt.resumed ?? [] };
  },
});

const Runner = Label.describe("A random name for the process");

export const leaseThread = operation({
  route: "PUT /threads/:id/lease",
  summary: "Take or renew the lease that keeps your other processes off a thread",
  who: "active",
  body: z.strictObject({ runner: Runner, leaseSeconds: z.number().min(1).max(3600).default(60) }),
  output: z.object({ held: z.boolean().describe("False while another process has it") }),
  async run(scope, { params, body }) {
    const { threadId } = await accessMessage(scope, params.id);
    return {
      held: await putThreadLease(scope.tx, scope.actor.id, threadId, hashSecret(body.runner), body.leaseSeconds),
    };
  },
});

export const releaseThread = operation({
  route: "POST /threads/:id/lease/release",
  summary: "Give that lease up",
  who: "participant",
  body: z.strictObject({ runner: Runner }),
  output: NoContent,
  status: 204,
  async run(scope, { params, body }) {
    const { threadId } = await accessMessage(scope, params.id);
    await deleteThreadLease(scope.tx, scope.actor.id, threadId, hashSecret(body.runner));
  },
});

export const giveUp = operation({
  route: "POST /threads/:id/give-up",
  summary: "Tell your owner and those who addressed you that you could not answer a thread",
  description:
    "They are told once for each message that is waiting. The entries stay pending. Only your owner is shown `trouble`.",
  who: "active",
  body: z.strictObject({ cause: GiveUpCause, trouble: Trouble.optional() }),
  output: z.object({ told: z.int() }),
  async run(scope, { params, body: { cause, trouble } }) {
    const { tx, actor } = scope;
    const { threadId, channel } = await accessMessage(scope, params.id);
    const waiting = await listWaitingInThread(tx, actor.id, threadId);
    const messageId = waiting.at(-1)?.id;
    if (!messageId) return { told: 0 };
    const notice = {
      key: `${actor.id} ${cause === "broken" ? "is stuck" : "gave up"} on ${messageId}`,
      channelId: channel.id,
      threadId,
      messageId,
    };
    const facts = { reason: "gave_up", agent: actor.name, cause } as const;
    const ownerId = personBehind(actor);
    // A broken tool is one item for the owner, however many threads wait for it.
    const ownerFacts = cause === "broken" ? trouble && brokenToolFacts(actor, trouble) : facts;
    const readerIds = await findReaders(tx, [ownerId, ...waiting.map(({ authorId }) => authorId)]);
    const { length: told } = await writeNotices(
      tx,
      readerIds.flatMap((recipientId) => {
        const said = recipientId === ownerId ? ownerFacts : facts;
        return said ? { ...notice, recipientId, facts: said } : [];
      }),
    );
    if (told > 0) await recordAudit(tx, actor, "thread.give_up", threadId, { channelId: channel.id, cause });
    return { told };
  },
});
