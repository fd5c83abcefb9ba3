import { stripVTControlCharacters } from "node:util";
import type { ConstellationClient } from "../../client/client.js";
import { RUN_LOG } from "../../domain/runs/limits.js";
import { DeniedContents } from "./denied-contents.js";
import { LogBacklog } from "./log-backlog.js";

const { pieceLength, contextLength } = RUN_LOG;
const LEARN_EVERY_MS = 30_000;

/** Text that the server has not taken yet, and its place in the log. */
interface Unsent {
  offset: number;
  text: string;
}

/** Brings a run's output to the server. After a failure, `send` goes on where it stopped. */
export class LogUpload {
  readonly backlog = new LogBacklog();
  private readonly denied: DeniedContents;
  private readonly learning: Promise<void>;
  private learntAt = Date.now();
  private readonly decoder = new TextDecoder();
  /** In order, with a gap after each. */
  private readonly unsent: Unsent[] = [{ offset: 0, text: "" }];
  /** The server has seen it all, and will take no more until more comes. */
  private isOffered = true;

  constructor(
    private readonly runId: string,
    folder: string,
  ) {
    this.denied = new DeniedContents(folder);
    this.learning = this.denied.learn();
  }

  /** `fresh` bytes have only just come, so more may follow that shows a credential in them. Returns how much it sent. */
  async send(client: ConstellationClient, fresh: number): Promise<number> {
    // While the server is away, output gathers in the backlog, which is bounded.
    const isBehind = this.unsent.length > 1 || (this.unsent[0]?.text.length ?? 0) > pieceLength;
    if (!isBehind) await this.drain(Date.now() - this.learntAt > LEARN_EVERY_MS);
    return this.isOffered ? 0 : this.offer(client, Math.min(fresh, contextLength), false);
  }

  async sendRest(client: ConstellationClient): Promise<void> {
    this.backlog.endLines();
    await this.drain(true);
    await this.offer(client, 0, true);
  }

  private async drain(learnsAgain: boolean): Promise<void> {
    const stretches = this.backlog.drain();
    if (stretches.length === 0) return;
    await this.learning;
    if (learnsAgain) {
      this.learntAt = Date.now();
      await this.denied.learn();
    }
    for (const { leftOut, bytes } of stretches) {
      const text = this.denied.without(plain(this.decoder.decode(bytes, { stream: true })));
      const last = this.unsent.at(-1) as Unsent;
      if (leftOut > 0) this.unsent.push({ offset: last.offset + last.text.length + leftOut, text });
      else last.text += text;
    }
    this.isOffered = false;
  }

  private async offer(client: ConstellationClient, fresh: number, isEnd: boolean): Promise<number> {
    let sent = 0;
    for (;;) {
      const next = this.unsent[0] as Unsent;
      const text = next.text.slice(0, pieceLength).replace(/[\ud800-\udbff]$/, "");
      const [isWhole, isNewest] = [text === next.text, this.unsent.length === 1];
      const lookahead = isWhole && isNewest ? fresh : contextLength;
      const piece = { offset: next.offset, text, lookahead, isLast: isEnd && isWhole && isNewest };
      const { offset } = text === "" ? next : await client.appendLog(this.runId, piece);
      sent += text.length;
      next.text = next.text.slice(offset - next.offset);
      next.offset = offset;
      if (!isWhole || (piece.isLast && next.text !== "")) continue;
      if (isNewest) break;
      this.unsent.shift();
    }
    this.isOffered = fresh === 0;
    return sent;
  }
}

function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll("\0", "")
    .replace(/\r+\n?/g, "\n");
}
