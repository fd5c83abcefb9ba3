import { setTimeout as sleep } from "node:timers/promises";
import { type KnownBlock, WebAPIPlatformError, WebAPIRateLimitedError, type WebClient } from "@slack/web-api";
import { escapeForSlack } from "../../domain/slack/markup.js";
import { SlackMessage } from "./payloads.js";

export interface Content {
  text: string;
  blocks: KnownBlock[];
  /** Without anyone's text, for when Slack refuses `blocks`. */
  bareBlocks: KnownBlock[];
}

/** Slack's limits allow the call only later. It has had no effect. */
export class NotYet extends Error {
  constructor(readonly ms: number) {
    super("Slack asks for a pause");
  }
}

/** With these, a message is out of the app's reach for good: there is nothing to read or to change. */
const GONE = [
  "message_not_found",
  "thread_not_found",
  "channel_not_found",
  "cant_update_message",
  "edit_window_closed",
];

function unlessGone(error: unknown): undefined {
  if (!(error instanceof WebAPIPlatformError && GONE.includes(error.data.error))) throw error;
}

/** Slack does not document every limit on a message's size. */
const UNFIT = ["invalid_blocks", "msg_too_long", "msg_blocks_too_long"];

/** One card that Slack will never take must not hold up those behind it. */
function sendFitting(
  { text, blocks, bareBlocks }: Content,
  send: (message: Omit<Content, "bareBlocks">) => Promise<unknown>,
): Promise<unknown> {
  return send({ text, blocks }).catch((error) => {
    if (!(error instanceof WebAPIPlatformError && UNFIT.includes(error.data.error))) throw error;
    return send({ text, blocks: bareBlocks });
  });
}

const AS_WRITTEN = { parse: "none", link_names: false } as const;
const NO_PREVIEWS = { ...AS_WRITTEN, mrkdwn: false, unfurl_links: false, unfurl_media: false };
const PAGE_ITEMS = 200;

/** Slack's Web API, within its limits. Cards throw `NotYet`, to be read afresh later; the other calls wait. */
export class SlackWeb {
  /** By method, and for posts by conversation. */
  private readonly notBefore = new Map<string, number>();

  constructor(
    private readonly client: WebClient,
    private readonly postMs: number,
    private readonly signal: AbortSignal,
  ) {}

  msUntilPost(channel: string): number {
    return this.msUntil(`post ${channel}`);
  }

  /** Returns the message's `ts`. */
  async post(channel: string, content: Content): Promise<string> {
    const send = (): Promise<unknown> =>
      sendFitting(content, (message) => this.client.chat.postMessage({ channel, ...message, ...NO_PREVIEWS }));
    return SlackMessage.parse(await this.paced(`post ${channel}`, send, this.postMs)).ts;
  }

  update(channel: string, ts: string, content: Content): Promise<unknown> {
    const send = (): Promise<unknown> =>
      sendFitting(content, (message) => this.client.chat.update({ channel, ts, ...message, ...AS_WRITTEN }));
    return this.paced("update", send).catch(unlessGone);
  }

  /** A few words of the bridge's own, perhaps in a thread. */
  say(channel: string, words: string, threadTs?: string): Promise<unknown> {
    const message = { channel, text: escapeForSlack(words), thread_ts: threadTs, ...NO_PREVIEWS };
    return this.patiently(`post ${channel}`, () => this.client.chat.postMessage(message), this.postMs);
  }

  /** The same for one person's eyes, and not kept. */
  whisper(channel: string, user: string, words: string): Promise<unknown> {
    const message = { channel, user, text: escapeForSlack(words), ...AS_WRITTEN };
    return this.patiently("whisper", () => this.client.chat.postEphemeral(message));
  }

  /** A conversation's messages from `oldest` on, without their replies. */
  history(channel: string, oldest: string): Promise<SlackMessage[]> {
    const query = { channel, oldest, inclusive: true, limit: PAGE_ITEMS };
    return this.allPages("history", (cursor) => this.client.conversations.history({ ...query, cursor }));
  }

  /** Oldest first. */
  async replies(channel: string, ts: string): Promise<SlackMessage[]> {
    const query = { channel, ts, limit: PAGE_ITEMS };
    const thread = await this.allPages("replies", (cursor) => this.client.conversations.replies({ ...query, cursor }));
    return thread.filter((message) => message.ts !== ts);
  }

  private async allPages(
    lane: string,
    read: (cursor?: string) => Promise<{ messages?: unknown[]; response_metadata?: { next_cursor?: string } }>,
  ): Promise<SlackMessage[]> {
    const messages: SlackMessage[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.patiently(lane, () => read(cursor)).catch(unlessGone);
      if (!page) break;
      messages.push(...SlackMessage.array().parse(page.messages));
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);
    return messages;
  }

  private async patiently<Result>(lane: string, call: () => Promise<Result>, gapMs = 0): Promise<Result> {
    for (;;) {
      try {
        return await this.paced(lane, call, gapMs);
      } catch (error) {
        if (!(error instanceof NotYet)) throw error;
        await sleep(error.ms, undefined, { signal: this.signal });
      }
    }
  }

  private async paced<Result>(lane: string, call: () => Promise<Result>, gapMs = 0): Promise<Result> {
    const waitMs = this.msUntil(lane);
    if (waitMs > 0) throw new NotYet(waitMs);
    this.holdBack(lane, gapMs);
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof WebAPIRateLimitedError)) throw error;
      this.holdBack(lane, error.retryAfter * 1000);
      throw new NotYet(this.msUntil(lane));
    } finally {
      this.holdBack(lane, gapMs);
    }
  }

  private msUntil(lane: string): number {
    return Math.max(0, (this.notBefore.get(lane) ?? 0) - Date.now());
  }

  private holdBack(lane: string, ms: number): void {
    this.notBefore.set(lane, Date.now() + Math.max(ms, this.msUntil(lane)));
  }
}
