import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { LinkRef } from "../../domain/slack/records.js";
import { catchUp } from "./catch-up.js";
import { webClient } from "./clients.js";
import { follow } from "./follow.js";
import type { Host, Parts } from "./host.js";
import { hearMessage, hearPress, welcome } from "./inbound.js";
import { MessageEvent, Press, typistOf } from "./payloads.js";
import { backOffMs, PACE, type SlackSettings } from "./settings.js";
import { stayConnected } from "./socket.js";
import { SlackWeb } from "./web.js";

const EVENTS_REMEMBERED = 1000;

/** Brings what needs a person to their Slack, and their decisions back. Any number can run on one database. */
export class SlackBridge {
  private readonly stopping = new AbortController();
  private readonly parts: Parts;
  private readonly running = new Set<Promise<unknown>>();
  private readonly followed = new Set<string>();
  private readonly eventIds = new Set<string>();
  /** For each conversation, the last thing heard in it, after which the next is dealt with. */
  private readonly turns = new Map<string, Promise<unknown>>();
  /** Aborted when replies may have been missed. */
  private missed = new AbortController();

  constructor(
    private readonly settings: SlackSettings,
    host: Host,
  ) {
    const { signal } = this.stopping;
    const pace = { ...PACE, ...settings.pace };
    setMaxListeners(0, signal);
    const web = new SlackWeb(webClient(settings.botToken, settings.apiUrl, signal), pace.postMs, signal);
    this.parts = { ...host, web, pace, signal };
  }

  /** Returns at once: the server runs whether or not Slack answers. */
  start(): void {
    this.run(this.followAll());
    this.run(this.keepCatchingUp());
    this.run(
      stayConnected(this.settings, this.parts, {
        onConnected: () => this.missed.abort(),
        onPayload: (payload, isRetry) => this.hear(payload, isRetry),
      }),
    );
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.missed.abort();
    await Promise.all(this.running);
  }

  private hear(payload: unknown, isRetry: boolean): void {
    const { data: press } = Press.safeParse(payload);
    if (press) this.inTurn(press.channel.id, () => hearPress(this.parts, press));

    const { data: envelope } = MessageEvent.safeParse(payload);
    const user = envelope && typistOf(envelope.event);
    if (!user || this.isRepeat(envelope.event_id)) return;
    const { event } = envelope;
    this.inTurn(event.channel, async () => {
      const link = await hearMessage(this.parts, { user, channel: event.channel }, event, isRetry).catch((error) => {
        this.missed.abort();
        throw error;
      });
      if (link) await welcome(this.parts, link).finally(() => this.follow(link));
    });
  }

  private isRepeat(eventId: string): boolean {
    if (this.eventIds.has(eventId)) return true;
    const [oldest = ""] = this.eventIds.add(eventId);
    if (this.eventIds.size > EVENTS_REMEMBERED) this.eventIds.delete(oldest);
    return false;
  }

  /** A note that a person types just before they press must be there first. */
  private inTurn(channel: string, work: () => Promise<void>): void {
    const turn = this.run(Promise.resolve(this.turns.get(channel)).then(work));
    this.turns.set(channel, turn);
    void turn.then(() => this.turns.get(channel) === turn && this.turns.delete(channel));
  }

  private async followAll(): Promise<void> {
    const { ledger, pace, signal } = this.parts;
    while (!signal.aborted) {
      for (const ref of (await this.run(ledger.links())) ?? []) this.follow(ref);
      await sleep(pace.sweepMs, undefined, { signal }).catch(() => {});
    }
  }

  private follow(ref: LinkRef): void {
    if (this.followed.has(ref.id)) return;
    this.followed.add(ref.id);
    this.run(follow(this.parts, ref).finally(() => this.followed.delete(ref.id)));
  }

  /** Now and then too, and so also while no connection can be made. */
  private async keepCatchingUp(): Promise<void> {
    const { ledger, pace, signal } = this.parts;
    for (let failures = 0; !signal.aborted; ) {
      const waitMs = failures > 0 ? backOffMs(pace, failures - 1) : pace.catchUpMs;
      await sleep(waitMs, undefined, { signal: this.missed.signal }).catch(() => {});
      if (signal.aborted) return;
      this.missed = new AbortController();
      const refs = await this.run(ledger.links());
      let isWhole = refs !== undefined;
      for (const ref of refs ?? [])
        isWhole = Boolean(await this.run(catchUp(this.parts, ref).then(() => true))) && isWhole;
      failures = isWhole ? 0 : failures + 1;
    }
  }

  /** `stop` waits for it. A failure is logged, and gives nothing. */
  private run<Result>(work: Promise<Result>): Promise<Result | undefined> {
    const { log, signal } = this.parts;
    const guarded = work
      .catch((err) => void (signal.aborted || log.warn({ err }, "The Slack bridge failed at a step, and goes on")))
      .finally(() => this.running.delete(guarded));
    this.running.add(guarded);
    return guarded;
  }
}
