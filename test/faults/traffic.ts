import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { onTestFinished } from "vitest";
import { ConstellationClient, type Entry, nodeTransport, type Transport } from "../../client/index.js";
import { isUnavailable, Requester } from "../../client/requester.js";
import type { Accepted, History, Read, Recipient } from "./checker.js";
import { chance } from "./random.js";
import { startReceiver } from "./receiver.js";

export interface Target {
  urls: string[];
  operatorToken: string;
}

interface Member extends Recipient {
  token: string;
}

export const WEBHOOK_CHANNEL = "alerts";
const CHANNELS = ["general", "general", "builds", "builds", WEBHOOK_CHANNEL];
const SENDERS = ["ada", "bob", "cyd"];
const SENDS_IN_FLIGHT = 6;
const REFUSED_SHARE = 0.1;
const RETRY_MS = 100;
const PAGE = 200;

/** A workspace's senders, readers and webhook receiver, writing down all that they are told. */
export class Traffic implements History {
  readonly accepted: Accepted[] = [];
  readonly recipients: Member[] = [];
  /** Answers that were neither a success nor "unavailable". */
  readonly surprises: string[] = [];
  workspaceId: string;
  receiver: Awaited<ReturnType<typeof startReceiver>>;
  retries = 0;
  /** The longest that a request which asked for no wait went unanswered, by an API process that was running. */
  slowestMs = 0;
  /** When each API process was last out of action, by URL. */
  readonly outUntil = new Map<string, number>();
  /** Senders wait when they have begun this many messages. */
  allowance = Number.POSITIVE_INFINITY;

  private readonly finished = new AbortController();
  private readonly readersDone = new AbortController();
  private readers: Promise<void>[] = [];
  private readonly acceptedTexts = new Set<string>();
  private begun = 0;
  private clock = 0;

  constructor(
    private readonly target: Target,
    private readonly seed: number,
  ) {
    setMaxListeners(0, this.finished.signal);
    onTestFinished(() => {
      this.readersDone.abort();
      this.finished.abort();
    });
  }

  async setUp() {
    // Only a first call is refused: its retry comes after 5 seconds, and the next would come after 5 minutes.
    this.receiver = await startReceiver(({ entry, repeats }) =>
      repeats === 0 && chance(this.seed, "refuse", entry.message?.text) < REFUSED_SHARE ? 503 : 204,
    );
    const all = [...new Set(CHANNELS)];
    const add = (name: string, token: string, channels = all) => {
      this.recipients.push({ name, token, channels, reads: [], ackedAt: new Map() });
      return this.client(token);
    };
    const operator = this.client(this.target.operatorToken);
    const first = await operator.createWorkspace({ name: "Faults", owner: { handle: SENDERS[0] } });
    this.workspaceId = first.workspace.id;
    const owner = add(SENDERS[0], first.token);
    for (const name of all.slice(1)) await owner.createChannel({ name });
    for (const handle of SENDERS.slice(1)) {
      const { code } = await owner.createInvite();
      const person = add(handle, (await this.client().acceptInvite({ code, handle })).token);
      for (const name of all.slice(1)) await person.join(name);
    }
    const addAgent = async (name: string, channels = all) =>
      add(name, (await owner.registerAgent({ machine: name, name, channels })).token, channels);
    for (const name of ["streamer", "poller", "lister"]) await addAgent(name);
    // These two read nothing until the end, so every one of their webhooks is due.
    for (const name of ["hook-a", "hook-b"]) {
      const webhooks = await this.receiver.subscribe(await addAgent(name, [WEBHOOK_CHANNEL]));
      this.member(name).webhooks = webhooks;
    }
    // Its acknowledgements race its webhooks, and end ladders early.
    await this.receiver.subscribe(await addAgent("hook-reader", [WEBHOOK_CHANNEL]));
  }

  /** Resolves when `total` messages have been accepted. */
  async send(total: number) {
    const sender = async () => {
      while (this.begun < total) {
        this.finished.signal.throwIfAborted();
        await (this.begun < this.allowance ? this.sendNumber(this.begun++) : delay(10));
      }
    };
    await Promise.all(Array.from({ length: SENDS_IN_FLIGHT }, sender));
  }

  /** Tries with one idempotency key until it gets a 201. Only the first receipt for a message is kept. */
  async sendNumber(number: number) {
    const pick = (choices: string[]) => choices[Math.floor(chance(this.seed, number, ...choices) * choices.length)];
    const [sender, channel, text] = [pick(SENDERS), pick(CHANNELS), `message ${number}`];
    const { message } = await this.persist(() =>
      this.client(this.member(sender).token).send(channel, { text }, { idempotencyKey: `key-${number}` }),
    );
    if (this.acceptedTexts.has(text)) return;
    this.acceptedTexts.add(text);
    this.accepted.push({ text, sender, channel, messageId: message.id, seq: message.seq, at: ++this.clock });
  }

  startReaders() {
    const { signal } = this.readersDone;
    const repeat = async (pauseMs: number, read: () => Promise<unknown>) => {
      while (!signal.aborted) await read().then(() => delay(pauseMs), this.noteFailure);
    };
    this.readers = [
      repeat(0, () => this.stream(this.member("streamer"), signal)),
      repeat(50, () => this.readPage(this.member("poller"), 10, signal)),
      repeat(200, () => this.readPage(this.member("lister"))),
      repeat(500, () => this.readPage(this.member("hook-reader"))),
    ];
  }

  /** Everyone reads and acknowledges until a listing is empty, or holds only what was acknowledged before. */
  async drain() {
    this.readersDone.abort();
    await Promise.all(this.readers);
    await Promise.all(
      this.recipients.map(async (member) => {
        for (let known = -1; known < member.ackedAt.size; ) {
          known = member.ackedAt.size;
          await this.persist(() => this.readPage(member));
        }
      }),
    );
  }

  private async readPage(member: Member, wait = 0, signal?: AbortSignal) {
    const beganAt = ++this.clock;
    const { items, next } = await this.client(member.token, signal).inbox({ limit: PAGE, wait });
    member.reads.push({ beganAt, entries: items.map(sighting), complete: next === null });
    await this.acknowledge(member, items);
  }

  /** Reads the stream as it comes: the client library would hide duplicates. */
  private async stream(member: Member, signal: AbortSignal) {
    const read: Read = { beganAt: ++this.clock, entries: [], complete: false };
    member.reads.push(read);
    const arrived: Entry[] = [];
    const parser = createParser({ onEvent: ({ data }) => arrived.push(JSON.parse(data)) });
    const http = new Requester(this.connection(member.token, signal));
    for await (const chunk of http.stream({ method: "GET", path: "/inbox/stream" })) {
      parser.feed(Buffer.from(chunk).toString());
      read.entries.push(...arrived.map(sighting));
      while (arrived.length > 0) await this.acknowledge(member, arrived.splice(0, PAGE));
      await delay(50);
    }
  }

  private async acknowledge({ token, ackedAt }: Member, entries: Entry[]) {
    if (entries.length === 0) return;
    await this.client(token).ack(entries.map(({ id }) => id));
    for (const { id } of entries) if (!ackedAt.has(id)) ackedAt.set(id, ++this.clock);
  }

  async persist<Result>(call: () => Promise<Result>): Promise<Result> {
    for (;;) {
      this.finished.signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        await this.noteFailure(error);
      }
    }
  }

  private readonly noteFailure = async (error: Error) => {
    this.retries++;
    if (!isUnavailable(error) && error.name !== "AbortError") this.surprises.push(String(error));
    await delay(RETRY_MS);
  };

  private member(name: string) {
    return this.recipients.find((member) => member.name === name);
  }

  client(token?: string, signal?: AbortSignal) {
    return new ConstellationClient(this.connection(token, signal));
  }

  /** Each request goes to any API process, as behind a load balancer that knows nothing of their health. */
  private connection(token?: string, signal = this.finished.signal) {
    const { urls } = this.target;
    const url = urls[Math.floor(chance(this.seed, "url", ++this.clock) * urls.length)];
    const transport: Transport = (request) => {
      const began = performance.now();
      const waits = /wait=[1-9]|\/tasks\/next/.test(request.url);
      return nodeTransport(request).finally(() => {
        if (waits || began < this.outUntil.get(url)) return;
        this.slowestMs = Math.max(this.slowestMs, Math.round(performance.now() - began));
      });
    };
    return { url, token, signal, transport, retries: 0 };
  }
}

function sighting({ id, message, notice }: Entry) {
  return { entryId: id, messageId: message?.id, text: message?.text ?? notice?.text };
}
