import type { Caller, Principal } from "../../domain/actor.js";
import type { ConstellationError } from "../../domain/errors.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { countAttempt, lockSender, type SenderState } from "../../store/members/sender.js";
import { recordAudit, wasJustRecorded } from "../../store/workspaces/audit.js";
import { readActor } from "../access/actor.js";
import { RecordedRefusal } from "../operation.js";

// A guardrail's refusal uses up the send rate too, so an agent that will not stop cannot flood the audit trail.

/** Nothing while the sender is within its rate. Expects the sender's lock. */
export async function refuseForRate(
  tx: Tx,
  actor: Principal,
  sender: SenderState,
  sendRate: number,
): Promise<RecordedRefusal | undefined> {
  if (sendRate === 0 || sender.sentThisMinute < sendRate) return undefined;
  const firstThisMinute = sender.sentThisMinute === sendRate;
  if (firstThisMinute) {
    await inOrder(countAttempt(tx, actor.id), recordAudit(tx, actor, "refusal.rate_limited", actor.id, { sendRate }));
  }
  const retryAfterSeconds = Math.max(1, sender.secondsLeftInMinute);
  const detail = `${actor.name} may send ${sendRate} messages a minute. This one was not sent; try again in ${retryAfterSeconds} s.`;
  return new RecordedRefusal("rate_limited", detail, { retryAfterSeconds });
}

/**
 * Audits a refusal whose transaction was rolled back, and returns what to answer. What was refused stays out of the
 * row: it may be a secret. A paused agent's tries make one row a minute.
 */
export async function recordRefusal(
  tx: Tx,
  caller: Caller,
  refusal: ConstellationError,
  sendRate: number,
): Promise<ConstellationError> {
  const actor = await readActor(tx, caller);
  const action = `refusal.${refusal.code}` as const;
  const [sender, isRepeat] = await inOrder(
    lockSender(tx, actor.id),
    refusal.code === "agent_paused" ? wasJustRecorded(tx, action, actor.id) : undefined,
  );
  const tooMany = await refuseForRate(tx, actor, sender, sendRate);
  if (tooMany) return tooMany;
  await countAttempt(tx, actor.id);
  if (!isRepeat) await recordAudit(tx, actor, action, actor.id, { paths: refusal.facts.paths?.length });
  return refusal;
}
