import type { Usage } from "./types.js";

export type InvokeModelGatewayErrorReason =
  | "invalid-options"
  | "no-model"
  | "no-key"
  | "http-status"
  | "network"
  | "timeout"
  | "unreadable-response"
  | "stream"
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
