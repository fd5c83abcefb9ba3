import type { ServerResponse } from "node:http";
import type { FastifyReply } from "fastify";
import { ConstellationError } from "../../domain/errors.js";
import type { Page } from "../../domain/schemas/common.js";
import type { Entry } from "../../domain/schemas/inbox.js";
import type { TokenHolder } from "../../operations/access/actor.js";
import type { Input } from "../../operations/operation.js";
import { checked, type OperationCall, perform } from "../../operations/perform.js";
import type { Context } from "../context.js";
import type { Watch } from "./wakeups.js";

const HEARTBEAT_MS = 15_000;
const STALL_MS = 20_000;

type Read = (cursor: number | undefined) => Promise<Page<Entry>>;

/** Refuses as any call does, and otherwise takes the connection over. */
export async function streamInbox(
  context: Context,
  call: OperationCall,
  input: Input,
  reply: FastifyReply,
): Promise<void> {
  const isPerson = await checked(call, async ({ actor }) => actor.kind === "person");
  const read: Read = (cursor) =>
    perform(call, cursor ? { ...input, query: { cursor } } : input) as Promise<Page<Entry>>;
  reply.hijack();
  void push(context, reply.request.caller, reply.raw, read, isPerson);
}

/**
 * Sends everything unacknowledged, then each new entry, until either side ends it. Entries are read only as fast as the
 * client takes them, and a client that takes nothing for a while is dropped.
 */
async function push(
  context: Context,
  actor: TokenHolder,
  response: ServerResponse,
  read: Read,
  isPerson: boolean,
): Promise<void> {
  const { wakeups, presence, metrics, log } = context;
  const watch = wakeups.watch(`inbox ${actor.id}`, actor.tokenId);
  response.once("close", () => watch.end());
  const disconnect = await presence.connect(actor);
  metrics.liveConnections.inc();
  try {
    response.writeHead(200, {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    });
    response.write(": connected\n\n");
    for (let cursor = 0; !watch.ended && !response.destroyed; ) {
      const { items, next } = await read(cursor);
      for (const entry of items) await send(response, watch, `id: ${entry.id}\ndata: ${JSON.stringify(entry)}\n\n`);
      cursor = Number(items.splice(0).at(-1)?.id ?? cursor);
      while (!next && !watch.ended && !(await watch.next(HEARTBEAT_MS))) {
        await send(response, watch, ": heartbeat\n\n");
        // Nothing announces that a person's sign-in has run out. The next read finds that.
        if (isPerson) break;
      }
    }
  } catch (err) {
    if (!(err instanceof ConstellationError)) log.warn({ err }, "An inbox stream was ended; its client will reconnect");
  } finally {
    watch.end();
    disconnect();
    metrics.liveConnections.dec();
    response.end();
  }
}

async function send(response: ServerResponse, watch: Watch, text: string): Promise<void> {
  if (watch.ended || response.destroyed || response.write(text)) return;
  await new Promise<void>((resolve) => {
    const stalled = setTimeout(() => response.destroy(), STALL_MS).unref();
    const done = (): void => {
      clearTimeout(stalled);
      response.off("drain", done).off("close", done);
      resolve();
    };
    response.once("drain", done).once("close", done);
  });
}
