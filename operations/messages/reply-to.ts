import { ConstellationError } from "../../domain/errors.js";
import { findMessage, type MessageRef } from "../../store/messages/read.js";
import type { Scope } from "../operation.js";
import type { Outgoing } from "./send.js";

/** What a caller's `replyTo` means for a reply that was sent to the message `to`. */
export async function aimOf(
  { tx, actor }: Scope,
  to: MessageRef,
  replyTo: string | undefined,
): Promise<Pick<Outgoing, "replyTo" | "mayReplyTo">> {
  if (replyTo === undefined) return {};
  if (replyTo === "auto") return { mayReplyTo: to.id };
  if (replyTo === to.id || (await findMessage(tx, actor, replyTo))?.threadId === to.threadId) return { replyTo };
  throw new ConstellationError("invalid_request", `"replyTo" names no message of thread ${to.threadId}.`);
}
