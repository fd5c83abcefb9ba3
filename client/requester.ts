import { ConstellationError, ERRORS, type Problem } from "../domain/errors.js";
import { fetchTransport, type Transport } from "./transport.js";

export interface ClientOptions {
  /** The server's address, without `/v1`. */
  url: string;
  token?: string;
  /** `fetchTransport` by default. */
  transport?: Transport;
  /** Further tries of a request that is safe to repeat, while the server is unavailable. Default 3. */
  retries?: number;
  /** How long the server may stay silent, beyond a wait that was asked for. Default 30 s. */
  timeoutMs?: number;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** Ends every request and wait of this client. */
  signal?: AbortSignal;
}

export interface Call {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: object;
  body?: unknown;
  idempotencyKey?: string;
  /** Set when doing it twice is harmless. Reads and calls with an idempotency key always are. */
  repeatable?: boolean;
  waitSeconds?: number;
  signal?: AbortSignal;
  onProgress?: (doneBytes: number, totalBytes?: number) => void;
}

const SLOWEST_UPLOAD_BYTES_PER_MS = 20;

/** Turns calls into HTTP requests. Every failure but an abort is a `ConstellationError`. */
export class Requester {
  readonly url: string;

  constructor(readonly options: ClientOptions) {
    this.url = options.url.trim().replace(/\/+$/, "");
    if (!/^https?:\/\//i.test(this.url) || !URL.canParse(this.url)) {
      throw new ConstellationError("invalid_request", "The server's address must look like http://127.0.0.1:7420.");
    }
    if (!/^[!-~]*$/.test(options.token?.trim() ?? "")) {
      throw new ConstellationError(
        "unauthenticated",
        "The token holds spaces or other stray characters. Copy it again.",
      );
    }
  }

  async json<Answer>(call: Call): Promise<Answer> {
    const text = new TextDecoder().decode(await this.bytes(call));
    try {
      return text === "" ? (undefined as Answer) : JSON.parse(text);
    } catch {
      throw this.unavailable("its answer is not JSON");
    }
  }

  async bytes(call: Call): Promise<Uint8Array> {
    const repeatable = call.repeatable || call.method === "GET" || call.idempotencyKey !== undefined;
    const retries = repeatable ? (this.options.retries ?? 3) : 0;
    for (let failures = 0; ; failures++) {
      try {
        return await collect(this.stream(call));
      } catch (error) {
        if (failures >= retries || !isUnavailable(error)) throw error;
        await this.backOff(failures, call.signal);
      }
    }
  }

  /** The body of a successful answer as it arrives. One try only. */
  async *stream(call: Call): AsyncGenerator<Uint8Array> {
    const body = call.body === undefined ? undefined : JSON.stringify(call.body);
    const silenceMs = (this.options.timeoutMs ?? 30_000) + (call.waitSeconds ?? 0) * 1000;
    const cancelled = this.signalFor(call.signal);
    const request = new AbortController();
    const abort = (): void => request.abort();
    cancelled?.throwIfAborted();
    cancelled?.addEventListener("abort", abort);
    let timer = setTimeout(abort, silenceMs + (body?.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS);
    let finished = false;
    try {
      const response = await (this.options.transport ?? fetchTransport)({
        method: call.method,
        url: `${this.url}/v1${call.path}${queryString(call.query)}`,
        headers: this.headersFor(call),
        body,
        signal: request.signal,
        onUpload: body === undefined ? undefined : call.onProgress,
      });
      if (response.status < 200 || response.status > 299) {
        throw this.refusal(response.status, new TextDecoder().decode(await collect(response.body)));
      }
      let received = 0;
      for await (const chunk of response.body) {
        clearTimeout(timer);
        received += chunk.length;
        if (body === undefined) call.onProgress?.(received);
        yield chunk;
        timer = setTimeout(abort, silenceMs);
      }
      finished = true;
    } catch (error) {
      cancelled?.throwIfAborted();
      if (error instanceof ConstellationError) throw error;
      throw this.unavailable(request.signal.aborted ? "it did not answer in time" : networkCause(error));
    } finally {
      clearTimeout(timer);
      cancelled?.removeEventListener("abort", abort);
      if (!finished) abort();
    }
  }

  /** Waits longer after each failure, with jitter so that clients do not all return at once. */
  backOff(failures: number, signal?: AbortSignal): Promise<void> {
    const cancelled = this.signalFor(signal);
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        cancelled?.removeEventListener("abort", done);
        resolve();
      };
      const timer = setTimeout(done, Math.min(200 * 2 ** failures, 3000) * (0.5 + Math.random() / 2));
      cancelled?.addEventListener("abort", done);
    });
  }

  private signalFor(signal: AbortSignal | undefined): AbortSignal | undefined {
    return signal && this.options.signal
      ? AbortSignal.any([signal, this.options.signal])
      : (signal ?? this.options.signal);
  }

  private headersFor(call: Call): Record<string, string> {
    const headers = { ...this.options.headers };
    if (this.options.token) headers.authorization = `Bearer ${this.options.token.trim()}`;
    if (call.body !== undefined) headers["content-type"] = "application/json";
    if (call.idempotencyKey) headers["idempotency-key"] = call.idempotencyKey;
    return headers;
  }

  private refusal(status: number, body: string): ConstellationError {
    try {
      const { status: _, title, code, detail, ...facts }: Problem = JSON.parse(body);
      if (Object.hasOwn(ERRORS, code)) return new ConstellationError(code, detail, facts);
    } catch {
      // A proxy or another program answered.
    }
    if (status === 413)
      return new ConstellationError("too_large", "A proxy before the server refused a body this large.");
    return this.unavailable(`something else answered there with HTTP ${status}`);
  }

  private unavailable(cause: string): ConstellationError {
    return new ConstellationError(
      "unavailable",
      `Cannot reach Constellation at ${this.url}: ${cause}. Check the address and that the server is running.`,
    );
  }
}

export function isUnavailable(error: unknown): error is ConstellationError {
  return error instanceof ConstellationError && error.code === "unavailable";
}

export function isUnauthenticated(error: unknown): error is ConstellationError {
  return error instanceof ConstellationError && error.code === "unauthenticated";
}

function networkCause(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (!(cause instanceof Error)) return String(cause);
  return cause.message || ("code" in cause ? String(cause.code) : cause.name);
}

function queryString(query: object = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]): [string, string][] =>
    value == null ? [] : [[key, String(value)]],
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

async function collect(body: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
