import {
  InvokeModelGatewayError,
  type InvokeModelGatewayErrorDetails,
  type InvokeModelGatewayErrorReason,
} from "./error.js";
import { Redactor } from "./redactor.js";

const EXCERPT_LENGTH = 400;

export interface FailureDetails
  extends Omit<InvokeModelGatewayErrorDetails, "reason" | "message" | "modelId" | "bodyExcerpt"> {
  /** What the gateway sent, uncut: the key must be found before an excerpt can split it. */
  body?: string;
}

/**
 * What went wrong, still holding the gateway's raw words. It never leaves this folder: `publicError` is the one way
 * out, so no path can forget to remove the key. `problem` and `fix` therefore hold our own words only.
 */
export class Failure extends Error {
  constructor(
    readonly reason: InvokeModelGatewayErrorReason,
    problem: string,
    readonly fix: string,
    readonly details: FailureDetails = {},
  ) {
    super(problem);
  }
}

export function publicError(
  failure: Failure,
  model: string | undefined,
  keys: readonly string[],
): InvokeModelGatewayError {
  const redactor = new Redactor(keys);
  const clean = (text: string | undefined): string | undefined =>
    text === undefined ? undefined : redactor.text(text).slice(0, EXCERPT_LENGTH).toWellFormed();
  const { body, ...details } = failure.details;
  const modelId = model && redactor.text(model);
  const bodyExcerpt = clean(body);
  const toolName = clean(details.toolName);
  const cause = details.cause === undefined ? undefined : redactor.cause(details.cause);
  const evidence = bodyExcerpt?.trim() || toolName || (failure.reason === "network" && clean(rootMessage(cause)));
  const subject = modelId ? `Model gateway, model ${modelId}` : "Model gateway";
  const message = `${subject}: ${failure.message}${evidence ? ` (${evidence})` : ""}. ${failure.fix}.`;
  return new InvokeModelGatewayError({
    ...details,
    reason: failure.reason,
    // One line with no control characters, since it ends up in terminals and logs.
    message: message.replace(/[\s\p{Cc}]+/gu, " "),
    errorType: clean(details.errorType),
    modelId,
    bodyExcerpt,
    toolName,
    cause,
  });
}

/** `fetch` says only "fetch failed"; the reason is at the end of the chain. */
function rootMessage(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return rootMessage(error.cause) || error.message || ("code" in error ? String(error.code) : undefined);
}
