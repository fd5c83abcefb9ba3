import type { Usage } from "./types.js";

export type InvokeModelGatewayErrorReason =
  /** An option is missing or wrong, or the request cannot be built. */
  | "invalid-options"
  | "no-model"
  /** There is no usable key for the model, and nothing was sent. */
  | "no-key"
  /** Any status but 2xx. Redirects are not followed, since they would carry the key. */
  | "http-status"
  | "network"
  | "timeout"
  /** A 2xx that is no Messages response. It may have been billed. */
  | "unreadable-response"
  /** The stream was empty, held an error or an unreadable event, or ended early. */
  | "stream"
  /** The arguments for `toolName` are no JSON object, often because `maxTokens` cut them. */
  | "malformed-tool-args";

export interface InvokeModelGatewayErrorDetails {
  reason: InvokeModelGatewayErrorReason;
  message: string;
  modelId?: string;
  status?: number;
  bodyExcerpt?: string;
  retryAfterSeconds?: number;
  retryAfterMs?: number;
  errorType?: string;
  toolName?: string;
  usage?: Usage;
  cause?: unknown;
}

export class InvokeModelGatewayError extends Error {
  override readonly name = "InvokeModelGatewayError";
  readonly retryable: boolean;
  declare readonly reason: InvokeModelGatewayErrorReason;
  declare readonly modelId?: string;
  /** Set for `http-status` only. */
  declare readonly status?: number;
  /** The first 400 characters of the refusal, or of the event at fault. */
  declare readonly bodyExcerpt?: string;
  /** A numeric `Retry-After` header. */
  declare readonly retryAfterSeconds?: number;
  /** The wait that the gateway stated, in whichever form. */
  declare readonly retryAfterMs?: number;
  /** The gateway's word for the error, such as `overloaded_error` or `throttlingException`. */
  declare readonly errorType?: string;
  declare readonly toolName?: string;
  /** The tokens that a stream had reported when it failed. They may be billed. */
  declare readonly usage?: Usage;

  constructor({ message, cause, ...fields }: InvokeModelGatewayErrorDetails) {
    super(message, cause === undefined ? undefined : { cause });
    Object.assign(this, Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)));
    const { reason, status = 0 } = fields;
    this.retryable =
      reason === "network" || reason === "timeout" || (reason === "http-status" && (status === 429 || status >= 500));
  }
}
