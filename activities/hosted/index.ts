import { ApplicationFailure, Context } from "@temporalio/activity";
import type { Logger } from "pino";
import { tokensToCharge } from "../../domain/hosted/admission.js";
import type { TurnFailure } from "../../domain/hosted/failures.js";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { ingestAnswer } from "../../domain/hosted/transcript.js";
import type { TurnRef, TurnStep } from "../../domain/hosted/turns.js";
import { InvokeModelGatewayError, type ModelProvider, type ModelResponse } from "../../gateway/index.js";
import { type Call, settleCall } from "../../operations/hosted/calls.js";
import { failTurn } from "../../operations/hosted/endings.js";
import { advanceTurn } from "../../operations/hosted/turns.js";
import type { Services } from "../../operations/operation.js";
import { StoreError } from "../../store/database/failures.js";
import type { Tx } from "../../store/database/queries.js";
import { lockTurn } from "../../store/hosted/turns.js";
import { diagnose } from "./gateway-failures.js";
import { toolbox } from "./toolbox.js";

export interface HostedDeps extends Services {
  log: Logger;
  gateway:
    | { state: "ready"; provider: ModelProvider; answerTokens: number }
    | { state: "unset" | "broken"; problem: string };
}

/** Each can run twice without harm. A failure that is thrown carries a `TurnFailure` as its detail, and no text. */
export interface HostedActivities {
  /** Allows a model call, runs the tools that the model asked for, or posts its reply. */
  advanceTurn(turn: TurnRef): Promise<TurnStep>;
  /** Makes one streamed call, if the turn still needs one and may make it, and stores the answer. */
  callModel(turn: TurnRef, firstRetryMs: number): Promise<void>;
  reportFailure(turn: TurnRef, failure: TurnFailure): Promise<void>;
}

const HEARTBEAT_MS = 1000;
const POSTGRES_RETRY_MS = 1000;
const ATTEMPTS_AT_A_FAULT = 5;

export function createHostedActivities(deps: HostedDeps): HostedActivities {
  const { db, log, gateway } = deps;
  const answerTokens = gateway.state === "ready" ? gateway.answerTokens : TURN_LIMITS.answerTokens;

  /** Waits out an outage of Postgres, which must cost neither an attempt nor an answer that was paid for. */
  async function patiently<Result>(workspaceId: string, work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await db.transaction(workspaceId, work);
      } catch (error) {
        if (!isOutage(error)) throw error;
        await Context.current().sleep(POSTGRES_RETRY_MS);
      }
    }
  }

  async function makeCall({ workspaceId, turnId }: TurnRef, firstRetryMs: number): Promise<void> {
    const step = await patiently(workspaceId, (tx) => advanceTurn(tx, deps, turnId, { answerTokens, toolbox }));
    if (step.next !== "call") return;
    if (gateway.state !== "ready") throw turnError({ cause: "no_gateway" }, false);
    const { cancellationSignal, info } = Context.current();
    const { result, words } = await stream(gateway.provider, step.call, cancellationSignal);
    const failed = result instanceof InvokeModelGatewayError;
    const answer = failed ? undefined : ingestAnswer(result);
    const usage = result.usage && tokensToCharge(result.usage, step.call.request, failed ? words : result.content);
    if (!failed) return patiently(workspaceId, (tx) => settleCall(tx, step.call, { usage, answer }));

    const { failure, mendable, waitMs } = diagnose(result, firstRetryMs * 2 ** (info.attempt - 1));
    await patiently(workspaceId, (tx) => settleCall(tx, step.call, { usage, failure }));
    // Not the error itself: the gateway's words in it may quote a message.
    log.warn({ turnId, attempt: info.attempt, reason: result.reason, ...failure }, "A model call failed");
    throw turnError(failure, mendable, waitMs);
  }

  /** An error that nobody foresaw goes to the log, and Temporal learns only that there was one. */
  function withoutText(error: unknown, { turnId }: TurnRef): unknown {
    const { cancellationSignal, info } = Context.current();
    if (error instanceof ApplicationFailure || isOutage(error)) return error;
    if (cancellationSignal.aborted) return cancellationSignal.reason;
    log.warn({ err: error, turnId }, "A step of a hosted turn failed");
    return turnError({ cause: "internal" }, info.attempt < ATTEMPTS_AT_A_FAULT);
  }

  return {
    async advanceTurn(turn) {
      try {
        const step = await db.transaction(turn.workspaceId, (tx) =>
          advanceTurn(tx, deps, turn.turnId, { answerTokens, toolbox }),
        );
        return step.next === "call" ? { next: "call" } : step;
      } catch (error) {
        throw withoutText(error, turn);
      }
    },

    async callModel(turn, firstRetryMs) {
      // On a timer, since a stream can be alive and yield nothing for minutes.
      const context = Context.current();
      const beating = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
      try {
        await makeCall(turn, firstRetryMs);
      } catch (error) {
        throw withoutText(error, turn);
      } finally {
        clearInterval(beating);
      }
    },

    reportFailure: ({ workspaceId, turnId }, failure) =>
      db.transaction(workspaceId, async (tx) => {
        const turn = await lockTurn(tx, turnId);
        if (turn) await failTurn(tx, turn, failure);
      }),
  };
}

async function stream(
  provider: ModelProvider,
  { request }: Call,
  signal: AbortSignal,
): Promise<{ result: ModelResponse | InvokeModelGatewayError; words: string }> {
  let words = "";
  try {
    for await (const chunk of provider.stream({ ...request, signal })) {
      if (chunk.type === "done") return { result: chunk.response, words };
      words += chunk.text;
    }
  } catch (error) {
    if (error instanceof InvokeModelGatewayError) return { result: error, words };
    throw error;
  }
  throw new Error("The gateway client ended a stream without a response");
}

function turnError(failure: TurnFailure, mendable: boolean, nextRetryDelay?: number): ApplicationFailure {
  return ApplicationFailure.create({
    type: "TurnFailure",
    message: `${failure.cause}${failure.status ? ` (HTTP ${failure.status})` : ""}`,
    details: [failure],
    nonRetryable: !mendable,
    nextRetryDelay: nextRetryDelay && Math.ceil(nextRetryDelay),
  });
}

function isOutage(error: unknown): boolean {
  return error instanceof StoreError && error.outage;
}
