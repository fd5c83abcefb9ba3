import type { ChannelRow } from "../../store/channels/channels.js";
import type { SenderState } from "../../store/members/sender.js";
import type { CauseFacts, ThreadTip } from "../../store/messages/chains.js";
import { type Cleared, reachOf } from "./publish.js";

interface Changeable {
  channel: ChannelRow;
  sender: SenderState;
  thread?: ThreadTip;
  causes?: CauseFacts;
}

/** What earlier sends of a group have changed since its facts were read. `mustFollow` covers all that this does not. */
export class Unwritten {
  private readonly lastSeqs = new Map<string, number>();
  private readonly senders = new Map<string, SenderState>();
  private readonly threads = new Map<string, ThreadTip>();
  private readonly posts = new Set<string>();

  /** The facts as Postgres would give them now. */
  over<Facts extends Changeable>(stored: Facts, senderId: string, threadId = ""): Facts {
    const { channel, sender, thread, causes } = stored;
    const hasPosted = this.posts.has(`${senderId} ${channel.id}`);
    return {
      ...stored,
      channel: { ...channel, lastSeq: this.lastSeqs.get(channel.id) ?? channel.lastSeq },
      sender: this.senders.get(senderId) ?? sender,
      thread: this.threads.get(threadId) ?? thread,
      causes: causes && hasPosted ? { ...causes, secondsSinceOwnPost: 0 } : causes,
    };
  }

  noteAttempt(senderId: string, sender: SenderState): void {
    const { sentThisMinute } = sender;
    const secondsLeftInMinute = sentThisMinute === 0 ? 60 : sender.secondsLeftInMinute;
    this.senders.set(senderId, { ...sender, sentThisMinute: sentThisMinute + 1, secondsLeftInMinute });
  }

  noteMessage(cleared: Cleared, sender: SenderState): void {
    const { scope, channel, seq, threadId, thread, step, counts } = cleared;
    const authorId = scope.actor.id;
    this.noteAttempt(authorId, { ...sender, ...counts });
    this.lastSeqs.set(channel.id, seq);
    this.threads.set(threadId, {
      authorId,
      writerIds: reachOf(cleared).writerIds,
      task: thread?.task ?? null,
      ...step,
    });
    this.posts.add(`${authorId} ${channel.id}`);
  }
}
