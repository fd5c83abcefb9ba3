import { ingest } from "../../domain/ingest.js";
import type { Draft, ReplyDraft } from "../../domain/schemas/messages.js";
import type { MessageRef } from "../../store/messages/read.js";
import { accessChannel, accessMessage } from "../access/lookup.js";
import type { Input, Scope } from "../operation.js";
import { aimOf } from "./reply-to.js";
import type { Destination, Outgoing } from "./send.js";

// From a request to where it goes and what it says. None of this writes or locks.

export async function readOpening(
  scope: Scope,
  input: Input<{ name: string }, unknown, Draft>,
): Promise<[Destination, Outgoing]> {
  return [{ channel: await accessChannel(scope, input.params.name) }, outgoingOf(input)];
}

export async function readReply(
  scope: Scope,
  input: Input<{ id: string }, unknown, ReplyDraft>,
): Promise<[MessageRef, Outgoing]> {
  const to = await accessMessage(scope, input.params.id);
  const { replyTo, answersThrough } = input.body;
  return [to, { ...outgoingOf(input), ...(await aimOf(scope, to, replyTo)), answersThrough }];
}

export function outgoingOf({ body, idempotencyKey }: { body: Draft; idempotencyKey?: string }): Outgoing {
  const { text, urgent, approval } = body;
  return {
    urgent,
    approval,
    awaitingReply: body.awaitingReply || approval !== undefined,
    idempotencyKey,
    ...ingest(text, "text"),
  };
}
