import { createHmac } from "node:crypto";
import { ConstellationError } from "../../domain/errors.js";
import { hashSecret } from "../../domain/ids.js";
import type { Statement } from "../../store/database/queries.js";
import { findRemembered, type Remembered, remember } from "../../store/messages/idempotency.js";
import type { Scope } from "../operation.js";

export interface Retries {
  /** Expects a lock that the earlier request held too. Refuses a key that was used for another request. */
  findEarlier(): Statement<Remembered | undefined>;
  remember(messageId: string, outcome: Remembered["outcome"]): Statement<unknown>;
}

/** `request` is what a retry must repeat. Its text is redacted, so that not even a hash of a credential is stored. */
export function retriesOf({ tx, actor }: Scope, key: string | undefined, request: unknown[]): Retries | undefined {
  if (key === undefined) return undefined;
  const keyHash = hashSecret(key);
  const requestHash = createHmac("sha256", key).update(JSON.stringify(request)).digest("base64url");
  return {
    findEarlier: () =>
      findRemembered(tx, actor.id, keyHash).map((earlier) => {
        // A retraction empties the hash; the retry still must not send the text again.
        if (!earlier?.requestHash || earlier.requestHash === requestHash) return earlier;
        throw keyMismatch();
      }),
    remember: (messageId, outcome) => remember(tx, actor.id, keyHash, { requestHash, messageId, outcome }),
  };
}

export function keyMismatch(): ConstellationError {
  return new ConstellationError(
    "idempotency_mismatch",
    "This Idempotency-Key was already used for a different request. Use a new key for a new message.",
  );
}
