import { startsByReading } from "../../domain/backstop.js";
import type { Participant } from "../../domain/schemas/participants.js";
import { startCounting } from "../../store/members/sender.js";
import type { Scope } from "../operation.js";

/**
 * For whatever gives out messages or bundles past the inbox. An agent that reads what other agents wrote can loop with
 * them, so it meets the backstop.
 */
export async function noteReading({ tx, actor }: Scope, written: { author: Participant }[]): Promise<void> {
  const authors = written.map(({ author }) => author);
  if (startsByReading(actor, authors)) await startCounting(tx, actor.id);
}
