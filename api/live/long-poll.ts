import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyReply } from "fastify";
import type { Input } from "../../operations/operation.js";
import { checked, type OperationCall, perform } from "../../operations/perform.js";
import type { Context } from "../context.js";

// Runs again this often even without a notification, since one can be lost.
const BACKSTOP_MS = 30_000;

/** Performs an operation until its output is ready, the time is up or the server stops. Each run checks the caller anew. */
export async function longPoll(
  context: Context,
  call: OperationCall,
  input: Input,
  reply: FastifyReply,
): Promise<unknown> {
  const { waits } = call.operation;
  const seconds = waits?.seconds(input);
  if (!waits || !seconds) return perform(call, input);

  const { caller } = reply.request;
  const deadline = Date.now() + seconds * 1000;
  const { topics, line } = await checked(
    call,
    async (scope) => ({
      topics: await waits.topics(scope, input),
      line: waits.line?.(scope.actor, input),
    }),
    input,
  );
  const watch = context.wakeups.watch(topics, caller.tokenId, line);
  reply.raw.once("close", () => watch.end());
  const disconnect =
    waits.onlineForMs === undefined ? undefined : await context.presence.connect(caller, waits.wakerIds?.(input));
  if (disconnect) context.metrics.liveConnections.inc();
  try {
    for (;;) {
      const output = await perform(call, input);
      if (waits.isReady(output, input) || reply.raw.destroyed) return output;
      if (waits.restMs) await sleep(waits.restMs);
      const changed = await watch.next(Math.min(BACKSTOP_MS, deadline - Date.now()));
      // The next run says why the token has ended.
      if (watch.ended === "revoked") return await perform(call, input);
      if (watch.ended || (!changed && Date.now() >= deadline)) return output;
    }
  } finally {
    watch.end();
    if (disconnect) {
      context.metrics.liveConnections.dec();
      setTimeout(disconnect, reply.raw.destroyed ? 0 : waits.onlineForMs).unref();
    }
  }
}
