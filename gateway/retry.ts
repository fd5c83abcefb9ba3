import { setTimeout as sleep } from "node:timers/promises";
import { InvokeModelGatewayError } from "./error.js";
import { LONGEST_TIMER_MS } from "./exchange.js";
import type { ModelProvider, ModelRequest, ModelResponse, StreamChunk } from "./types.js";

export interface RetryOptions {
  /** Counts the first attempt. Default 3. */
  maxAttempts?: number;
  /** The first wait, doubled for each later one. Default 500. */
  initialDelayMs?: number;
  /** No wait is longer, not even one that the gateway states. Default 60,000. */
  maxDelayMs?: number;
  /** Called before each wait. `attempt` is the one that failed, counted from 1. */
  onRetry?: (error: InvokeModelGatewayError, attempt: number, delayMs: number) => void;
}

/** Repeats retryable failures, but never once a chunk has reached the caller. The last failure is thrown as it is. */
export function withRetry(provider: ModelProvider, options: RetryOptions = {}): ModelProvider {
  const { maxAttempts = 3, initialDelayMs = 500, maxDelayMs = 60_000, onRetry } = options;
  requireAtLeast("maxAttempts", maxAttempts, 1);
  requireAtLeast("initialDelayMs", initialDelayMs, 0);
  requireAtLeast("maxDelayMs", maxDelayMs, 0);

  async function waitOrRethrow(error: unknown, attempt: number, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    if (!(error instanceof InvokeModelGatewayError && error.retryable) || attempt + 1 > maxAttempts) throw error;
    const scheduled = initialDelayMs && initialDelayMs * 2 ** (attempt - 1);
    const delayMs = Math.min(Math.max(scheduled, error.retryAfterMs ?? 0), maxDelayMs, LONGEST_TIMER_MS);
    await onRetry?.(error, attempt, delayMs);
    await sleep(delayMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }

  return {
    name: provider.name,
    carriesForcedToolChoice: provider.carriesForcedToolChoice,
    thinkingMode: (model) => provider.thinkingMode(model),
    supportsForcedToolChoice: (model) => provider.supportsForcedToolChoice(model),

    async complete(request: ModelRequest): Promise<ModelResponse> {
      for (let attempt = 1; ; attempt++) {
        try {
          return await provider.complete(request);
        } catch (error) {
          await waitOrRethrow(error, attempt, request.signal);
        }
      }
    },

    async *stream(request: ModelRequest): AsyncGenerator<StreamChunk> {
      for (let attempt = 1; ; attempt++) {
        let delivered = false;
        try {
          for await (const chunk of provider.stream(request)) {
            delivered = true;
            yield chunk;
          }
          return;
        } catch (error) {
          if (delivered) throw error;
          await waitOrRethrow(error, attempt, request.signal);
        }
      }
    },
  };
}

function requireAtLeast(name: string, value: number, least: number): void {
  if (typeof value === "number" && value >= least) return;
  throw new InvokeModelGatewayError({
    reason: "invalid-options",
    message: `withRetry: ${name} is not a number of at least ${least}. Correct it or leave it out.`,
  });
}
