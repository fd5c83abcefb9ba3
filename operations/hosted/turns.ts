import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { type Answer, replyText, toolUses, wasCutOff } from "../../domain/hosted/transcript.js";
import { lockChannel } from "../../store/channels/channels.js";
import { lockTasks } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { lockTurn, readAbsence, type Turn } from "../../store/hosted/turns.js";
import { findAnswer } from "../../store/messages/questions.js";
import { sendMessage } from "../messages/send.js";
import { RecordedRefusal, type Scope, type Services } from "../operation.js";
import { type Admission, admitCall } from "./calls.js";
import { type Ending, endTurn, failTurn, lockPending, prepareToSend, takenBy } from "./endings.js";
import { type Toolbox, useTools } from "./tools.js";

/**
 * Takes the step that the turn's transcript calls for, short of calling the model: allows a call, runs the tools that
 * were asked for, or posts the reply. Each step commits whole, so it is safe to call again from anywhere.
 */
export async function advanceTurn(
  tx: Tx,
  services: Services,
  turnId: string,
  { answerTokens, toolbox }: { answerTokens: number; toolbox: Toolbox },
): Promise<Admission> {
  const turn = await lockTurn(tx, turnId);
  if (!turn) return { next: "end", outcome: "gone" };
  const ended = await endIfAbsent(tx, turn);
  if (ended) return ended;

  const scope: Scope = { tx, services, actor: turn.agent, posted: [] };
  const answer = turn.transcript.at(-1);
  if (answer?.role !== "assistant") return admitCall(tx, turn, answerTokens, toolbox.definitions);
  if (answer.stopReason === "refusal") return failTurn(tx, turn, { cause: "declined" });
  const uses = toolUses(answer);
  if (uses.every(({ name }) => name === "end_without_reply")) {
    return uses.length === 0 || replyText(answer) ? reply(scope, turn, answer) : pass(tx, turn);
  }
  if (turn.calls >= TURN_LIMITS.modelCalls) return failTurn(tx, turn, { cause: "too_many_calls" });
  await lockTasks(tx);
  await useTools(scope, turn, toolbox, uses);
  return { next: "advance" };
}

/** Whoever put a question to this agent alone would otherwise wait for ever. */
async function pass(tx: Tx, turn: Turn): Promise<Ending> {
  const questions = takenBy(turn, await lockPending(tx, turn)).filter(({ asksItAlone }) => asksItAlone);
  const answers = await inOrder(...questions.map(({ id }) => findAnswer(tx, id)));
  return answers.every(Boolean) ? endTurn(tx, turn, "passed") : failTurn(tx, turn, { cause: "passed" });
}

async function reply(scope: Scope, turn: Turn, answer: Answer): Promise<Admission> {
  const { tx } = scope;
  const text = replyText(answer);
  if (!text) return failTurn(tx, turn, { cause: wasCutOff(answer) ? "out_of_room" : "empty" });
  const to = { channel: await prepareToSend(tx, turn), threadId: turn.threadId };
  try {
    // A question that came while the model wrote gets a turn, and an answer, of its own.
    const answersThrough = turn.throughSeq ?? undefined;
    await sendMessage(scope, to, { text, redactions: answer.redactions, answersThrough, idempotencyKey: turn.id });
  } catch (error) {
    if (!(error instanceof RecordedRefusal)) throw error;
    const { retryAfterSeconds } = error.facts;
    if (retryAfterSeconds) return { next: "wait", reason: "The send rate", ms: retryAfterSeconds * 1000 };
    return endTurn(tx, turn, "stopped");
  }
  return endTurn(tx, turn, "replied");
}

async function endIfAbsent(tx: Tx, turn: Turn): Promise<Ending | undefined> {
  if (!(await readAbsence(tx, turn))) return undefined;
  // Resuming takes this lock to queue what is pending, so it either finds this turn gone or is seen here.
  const [, , absence] = await inOrder(lockTasks(tx), lockChannel(tx, turn.channelId), readAbsence(tx, turn));
  if (!absence) return undefined;
  if (absence === "paused") return endTurn(tx, turn, "paused");
  if (absence === "archived") return endTurn(tx, turn, "stopped");
  return failTurn(tx, { ...turn, throughSeq: null }, { cause: absence });
}
