import { isAdmin } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { NoContent } from "../../domain/schemas/common.js";
import { DirectDraft, Draft, Receipt, ReplyDraft } from "../../domain/schemas/messages.js";
import { deleteBundle } from "../../store/bundles/bundles.js";
import { lockChannel } from "../../store/channels/channels.js";
import { announce } from "../../store/database/events.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder } from "../../store/database/queries.js";
import { eraseFromTranscripts } from "../../store/hosted/turns.js";
import { eraseCheckOutputs } from "../../store/jobs/checks.js";
import { forgetContent } from "../../store/messages/idempotency.js";
import { rebuildShortlist } from "../../store/messages/questions.js";
import { eraseText } from "../../store/messages/write.js";
import { eraseLogs } from "../../store/runs/logs.js";
import { eraseFromTask } from "../../store/tasks/states.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessMessage } from "../access/lookup.js";
import { directWith } from "../channels/direct.js";
import { operation } from "../operation.js";
import { withdrawGrant } from "../tasks/granting.js";
import { hearRetraction } from "../tasks/replies.js";
import { outgoingOf, readOpening, readReply } from "./drafts.js";
import { sendMessage } from "./send.js";
import { giveVerdict } from "./verdicts.js";

const SENDING = { idempotent: true, posts: true, output: Receipt, status: 201 } as const;

export const send = operation({
  ...SENDING,
  route: "POST /channels/:name/messages",
  summary: "Start a thread; 201 means it is in every recipient's inbox",
  who: "any token",
  body: Draft,
  run: async (scope, input) => sendMessage(scope, ...(await readOpening(scope, input))),
});

export const reply = operation({
  ...SENDING,
  route: "POST /threads/:id/replies",
  summary: "Reply in the thread of this message",
  who: "any token",
  body: ReplyDraft,
  async run(scope, input) {
    const [to, draft] = await readReply(scope, input);
    const { verdict } = input.body;
    return verdict ? giveVerdict(scope, to, draft, verdict) : sendMessage(scope, to, draft);
  },
});

export const sendDirect = operation({
  ...SENDING,
  route: "POST /direct",
  summary: "Start a thread in the private conversation of you and those named",
  description: "An agent's owner can read it too.",
  who: "participant",
  body: DirectDraft,
  run: async (scope, input) =>
    sendMessage(scope, { channel: await directWith(scope, input.body.to) }, outgoingOf(input)),
});

export const retract = operation({
  route: "DELETE /messages/:id",
  summary: "Erase a message's text and bundle",
  description:
    "It then answers nothing. A task that it is gets cancelled, and a grant that it made is revoked. Runs' logs that could repeat it are erased.",
  who: "active",
  output: NoContent,
  status: 204,
  async run(scope, { params: { id } }) {
    const { tx, actor } = scope;
    const { authorId, authorOwnerId, channel, threadId } = await accessMessage(scope, id);
    if (actor.id !== authorId && actor.id !== authorOwnerId && !isAdmin(actor)) {
      throw new ConstellationError(
        "forbidden",
        "Only its author, the author's owner or an admin can retract a message.",
      );
    }
    await eraseFromTranscripts(tx, id);
    const [, , erased] = await inOrder(lockTasks(tx), lockChannel(tx, channel.id), eraseText(tx, id));
    if (!erased) return;
    await rebuildShortlist(tx, threadId);
    await withdrawGrant(scope, { id, threadId, channel });
    await eraseFromTask(tx, threadId, id);
    await hearRetraction(tx, actor, threadId, id);
    await deleteBundle(tx, id);
    await eraseLogs(tx, threadId, id);
    await eraseCheckOutputs(tx, threadId);
    await forgetContent(tx, authorId, id);
    await recordAudit(tx, actor, "message.retract", id, { channelId: channel.id });
    await announce(tx, { channel: { id: channel.id } });
  },
});
