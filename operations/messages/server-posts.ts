import type { Principal } from "../../domain/actor.js";
import { newId } from "../../domain/ids.js";
import type { Ingested } from "../../domain/ingest.js";
import { ANSWERS_NOTHING } from "../../domain/schemas/messages.js";
import { indexTerms } from "../../domain/words.js";
import { lockChannel } from "../../store/channels/channels.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { enqueue } from "../../store/delivery/outbox.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { readThreadTip } from "../../store/messages/chains.js";
import { shortlist } from "../../store/messages/questions.js";
import { insertMessage } from "../../store/messages/write.js";
import { recordAudit } from "../../store/workspaces/audit.js";

/** A message of a job that the server writes in someone's name. */
export interface ServerPost extends Pick<Ingested, "text">, Partial<Pick<Ingested, "redactions">> {
  id?: string;
  author: Principal;
  /** It reaches this person and nobody else, whatever its text says. */
  toId?: string;
  asks?: "question" | "approval";
  bundleId?: string;
}

type Place = { channelId: string } & ({ threadId: string } | { /** Who hears of replies. */ followerId: string });

/**
 * Posts replies in a task's thread, or opens threads for tasks. They use no hop, meet no limit and answer no question:
 * the job's own bounds stand in for all that. Returns their ids. Expects the tasks' lock.
 */
export async function postForJob(tx: Tx, place: Place, posts: ServerPost[]): Promise<string[]> {
  const { channelId } = place;
  const [channel, tip] = await inOrder(
    lockChannel(tx, channelId),
    "threadId" in place ? readThreadTip(tx, place.threadId) : undefined,
  );
  const messages = posts.map(({ id = newId(), author, toId, asks, bundleId = null, ...post }, index) => {
    const fromAgent = author.kind === "agent";
    const mentionIds = toId ? [toId] : [];
    const step = tip ?? {
      hop: Number(fromAgent),
      chainId: id,
      rollCallIds: [],
      writerIds: "followerId" in place ? [place.followerId] : [],
    };
    return {
      ...post,
      ...step,
      ...ANSWERS_NOTHING,
      id,
      channelId,
      seq: channel.lastSeq + 1 + index,
      threadId: "threadId" in place ? place.threadId : id,
      author,
      authorId: author.id,
      fromAgent,
      terms: indexTerms(post.text),
      awaitingReply: asks !== undefined,
      approval: asks === "approval" ? (true as const) : undefined,
      urgent: false,
      peopleOnly: false,
      mentionIds,
      onlyIds: mentionIds,
      outsiderIds: [],
      inTask: true,
      bundleId,
    };
  });
  const stored = await inOrder(...messages.map((message) => insertMessage(tx, message)));
  await inOrder(
    ...stored.flatMap(({ position, delivered, hasWebhooks }, index) => {
      const message = messages[index];
      if (!message) return [];
      const { id, threadId, author, hop, bundleId, redactions = [] } = message;
      const detail = {
        channelId,
        channel: channel.name,
        hop,
        redactions: redactions.length > 0 ? redactions : undefined,
      };
      const work = {
        kind: "deliver",
        item: { kind: "message", id },
        workspaceId: tx.workspaceId,
        channelId,
        threadId,
      } as const;
      return [
        recordAudit(tx, author, bundleId ? "bundle.share" : "message.send", id, detail),
        message.awaitingReply ? shortlist(tx, id, threadId, position) : undefined,
        delivered > 0 ? enqueue(tx, work, { batchable: true, hasWebhooks }) : undefined,
      ];
    }),
  );
  tx.defer(fanOutAll, [channelId]);
  return messages.map(({ id }) => id);
}

function fanOutAll(tx: Tx, channelIds: string[]): Promise<void> {
  return fanOut(tx, ...new Set(channelIds));
}
