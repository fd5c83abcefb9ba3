import { Assembler } from "./assembler.js";
import { readEvents } from "./events.js";
import { Exchange } from "./exchange.js";
import { Failure, publicError } from "./failure.js";
import { stringOf } from "./json.js";
import { keyFor, listedKeys } from "./keys.js";
import { acceptsForcedToolChoice, thinkingModeOf } from "./models.js";
import { checkOptions, invalidOption } from "./options.js";
import { MAX_REFUSAL_BYTES, statusFailure } from "./refusal.js";
import { type Operation, requestBody, requestUrl } from "./request.js";
import { MAX_RESPONSE_BYTES, readResponse } from "./response.js";
import type {
  InvokeModelGatewayOptions,
  ModelProvider,
  ModelRequest,
  ModelResponse,
  StreamChunk,
  ThinkingMode,
  Usage,
} from "./types.js";

const PROVIDER_NAME = "invoke-model-gateway";

interface Call {
  request: ModelRequest;
  exchange: Exchange;
  key?: string;
}

/** Makes one attempt a call. Throws an `InvokeModelGatewayError` that never holds the key, or the signal's reason. */
export class InvokeModelGatewayProvider implements ModelProvider {
  readonly name = PROVIDER_NAME;
  readonly carriesForcedToolChoice = true;
  // Private fields, so that logging or serialising the provider shows no key.
  readonly #options: InvokeModelGatewayOptions;
  /** A key function that fails may quote the key it gave before. */
  #lastKey: string | undefined;

  constructor(options: InvokeModelGatewayOptions) {
    this.#options = { ...options };
    try {
      checkOptions(this.#options);
    } catch (error) {
      throw this.#publicError(error, stringOf(this.#options.model));
    }
  }

  async complete(request: ModelRequest): Promise<ModelResponse> {
    const call = this.#newCall(request);
    try {
      await this.#send(call, "invoke");
      return readResponse(await call.exchange.text(MAX_RESPONSE_BYTES));
    } catch (error) {
      throw this.#callError(error, call);
    } finally {
      await call.exchange.close();
    }
  }

  /** Sends nothing until it is iterated. Leaving the loop early closes the connection. */
  async *stream(request: ModelRequest): AsyncGenerator<StreamChunk, void> {
    const call = this.#newCall(request);
    const assembler = new Assembler();
    let response: ModelResponse;
    try {
      await this.#send(call, "invoke-with-response-stream");
      response = yield* assembler.read(untilAborted(readEvents(call.exchange.chunks()), request.signal));
    } catch (error) {
      throw this.#callError(error, call, assembler.usage);
    } finally {
      await call.exchange.close();
    }
    yield { type: "done", response };
  }

  thinkingMode(model?: string): ThinkingMode {
    const modelId = this.#modelId(model);
    try {
      return modelId ? this.#thinkingModeOf(modelId) : "adaptive";
    } catch (error) {
      throw this.#publicError(error, modelId);
    }
  }

  supportsForcedToolChoice(model?: string): boolean {
    return acceptsForcedToolChoice(this.#modelId(model) ?? "");
  }

  #modelId(model: string | undefined): string | undefined {
    return model && model !== PROVIDER_NAME ? stringOf(model) : stringOf(this.#options.model)?.trim() || undefined;
  }

  #thinkingModeOf(modelId: string): ThinkingMode {
    const mode = this.#options.thinkingMode?.(modelId) ?? thinkingModeOf(modelId);
    if (["none", "budget", "adaptive"].includes(mode)) return mode;
    throw invalidOption("thinkingMode returned an unknown mode", 'Return "none", "budget", "adaptive" or undefined');
  }

  #newCall(request: ModelRequest): Call {
    return { request, exchange: new Exchange(request.signal, this.#options.timeoutMs) };
  }

  /** Returns once a 2xx answer's body is ready to be read. */
  async #send(call: Call, operation: Operation): Promise<void> {
    const { request, exchange } = call;
    const options = this.#options;
    const modelId = this.#modelId(request.model);
    if (!modelId) throw new Failure("no-model", "no model is named", "Set model in the request or in the options");
    const url = requestUrl(options.baseUrl, modelId, operation);
    const body = requestBody(request, options, request.thinking ? this.#thinkingModeOf(modelId) : "none");

    call.key = await exchange.wait("the apiKey function", () => keyFor(options.apiKey, modelId));
    this.#lastKey = call.key;
    const headers = { "content-type": "application/json", [options.apiKeyHeader.trim()]: call.key };
    const response = await exchange.post(url, headers, body, options.fetch);
    // The status decides, even when the body of the refusal stalls or breaks.
    if (!response.ok) throw statusFailure(response, (await exchange.text(MAX_REFUSAL_BYTES)).text);
  }

  #callError(error: unknown, { request, key }: Call, usage?: Usage): unknown {
    if (request.signal?.aborted) return request.signal.reason;
    if (error instanceof Failure) error.details.usage = usage;
    return this.#publicError(error, this.#modelId(request.model), key);
  }

  #publicError(error: unknown, modelId: string | undefined, key = this.#lastKey): Error {
    // Whatever the gateway causes is a Failure already. The rest comes from the caller's values and functions.
    const failure =
      error instanceof Failure
        ? error
        : new Failure("invalid-options", "the request could not be built", "Correct what this error's cause names", {
            cause: error,
          });
    return publicError(failure, modelId, [...listedKeys(key), ...listedKeys(this.#options.apiKey)]);
  }
}

export function invokeModelGateway(options: InvokeModelGatewayOptions): InvokeModelGatewayProvider {
  return new InvokeModelGatewayProvider(options);
}

/** Events that had already arrived are not handed on after an abort. */
async function* untilAborted<T>(items: AsyncIterable<T>, signal: AbortSignal | undefined): AsyncGenerator<T> {
  for await (const item of items) {
    signal?.throwIfAborted();
    yield item;
  }
}
