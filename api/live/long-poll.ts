import type { FastifyReply } from "fastify";
import { ConstellationError } from "../../domain/errors.js";
import type { Page } from "../../domain/schemas/common.js";
import type { Topic, Wakeups } from "./wakeups.js";

// Reads again this often even without a notification, since one can be lost.
const BACKSTOP_MS = 30_000;

/** Reads until there is something, the time is up or the server stops; the page may then be empty. */
export async function longPoll<Answer extends Page<unknown>>(
  wakeups: Wakeups,
  reply: FastifyReply,
  topic: Topic | Topic[],
  waitSeconds: number,
  read: () => Promise<Answer>,
): Promise<Answer> {
  if (waitSeconds === 0) return read();
  const deadline = Date.now() + waitSeconds * 1000;
  const watch = wakeups.watch(topic, reply.request.actor.tokenId);
  reply.raw.once("close", () => watch.end());
  try {
    for (;;) {
      const page = await read();
      if (page.items.length > 0 || reply.raw.destroyed) return page;
      const changed = await watch.next(Math.min(BACKSTOP_MS, deadline - Date.now()));
      if (watch.ended === "revoked")
        throw new ConstellationError("unauthenticated", "The token was revoked. Sign in again.");
      if (watch.ended || (!changed && Date.now() >= deadline)) return page;
    }
  } finally {
    watch.end();
  }
}
