import type { Dispatcher } from "undici";
import { dispatcherFor } from "./dispatcher.js";
import { Failure } from "./failure.js";
import type { GatewayFetch } from "./types.js";

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DEFAULT_CLOSE_MS = 1000;

/** Node's `fetch` gives up after five silent minutes, which a long answer can take. Only `timeoutMs` may do that. */
const patientFetch: GatewayFetch = (url, init) => {
  const route = dispatcherFor(String(url));
  const dispatcher: Pick<Dispatcher, "dispatch"> = {
    dispatch: (options, handler) => route.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  };
  return fetch(url, Object.assign({}, init, { dispatcher }));
};

export interface BodyText {
  text: string;
  /** Why the text is not the whole body. */
  cutBy?: Failure | "limit";
}

/** One HTTP request and its answer. Every wait ends at the idle deadline or on the caller's signal. */
export class Exchange {
  readonly #connection = new AbortController();
  readonly #signal: AbortSignal | undefined;
  readonly #timeoutMs: number | undefined;
  readonly #forwardAbort = (): void => this.#connection.abort(this.#signal?.reason);
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(signal: AbortSignal | undefined, timeoutMs: number | undefined) {
    this.#signal = signal;
    this.#timeoutMs = timeoutMs;
    signal?.addEventListener("abort", this.#forwardAbort);
  }

  async post(url: string, headers: Record<string, string>, body: string, send = patientFetch): Promise<Response> {
    return this.wait("the response headers", async () => {
      try {
        // A followed redirect would carry the key to wherever it points.
        const response = await send(url, {
          method: "POST",
          headers,
          body,
          redirect: "manual",
          signal: this.#connection.signal,
        });
        this.#reader = response.body?.getReader();
        // A replacement `fetch` that ignores its signal may answer after we gave up.
        if (this.#connection.signal.aborted) await this.#reader?.cancel();
        return response;
      } catch (cause) {
        if (cause instanceof Failure) throw cause;
        throw new Failure("network", "no answer came", "Check baseUrl and that the gateway can be reached", { cause });
      }
    });
  }

  /** The body as it arrives. The deadline runs only during a read, so a slow consumer never trips it. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    for (;;) {
      const chunk = await this.wait("the next part of the stream", () => this.#read());
      if (!chunk) return;
      if (chunk.length > 0) yield chunk;
    }
  }

  /** The whole body under one deadline, or as much of it as came. */
  async text(maxBytes: number): Promise<BodyText> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    let cutBy: BodyText["cutBy"];
    try {
      await this.wait("the response body", async () => {
        while (size <= maxBytes) {
          const chunk = await this.#read();
          if (!chunk) return;
          chunks.push(chunk);
          size += chunk.length;
        }
        cutBy = "limit";
      });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      cutBy = error;
    }
    return { text: new TextDecoder().decode(Buffer.concat(chunks)), cutBy };
  }

  /** Races the step rather than trusting it, since a replacement `fetch` may ignore its signal. */
  async wait<T>(awaited: string, step: () => Promise<T>, timeoutMs = this.#timeoutMs): Promise<T> {
    this.#signal?.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    let onAbort = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        onAbort = () => reject(this.#signal?.reason);
        this.#signal?.addEventListener("abort", onAbort);
        if (timeoutMs !== undefined) {
          const expire = (): void =>
            reject(new Failure("timeout", `waited ${timeoutMs} ms for ${awaited}`, "Try again, or raise timeoutMs"));
          timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
        }
        step().then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      this.#signal?.removeEventListener("abort", onAbort);
    }
  }

  /** Never fails: the outcome is settled by now, and a finished answer must not be lost or paid for again. */
  async close(): Promise<void> {
    const cancelled = this.#reader?.cancel().catch(() => {});
    await this.wait("the body to close", async () => cancelled, this.#timeoutMs ?? DEFAULT_CLOSE_MS).catch(() => {});
    this.#connection.abort();
    this.#signal?.removeEventListener("abort", this.#forwardAbort);
  }

  async #read(): Promise<Uint8Array | undefined> {
    try {
      return (await this.#reader?.read())?.value;
    } catch (cause) {
      throw new Failure("network", "the connection broke during the answer", "Try again", { cause });
    }
  }
}
