import { ConstellationError } from "../domain/errors.js";
import type { ExportLine } from "../domain/schemas/export.js";
import type { Entry, InboxPage } from "../domain/schemas/inbox.js";
import type { Message } from "../domain/schemas/messages.js";
import type { NextTask, Task } from "../domain/schemas/tasks.js";
import { Calls, type Request } from "./calls.js";
import { readExport } from "./export.js";
import { type InboxFilter, type LiveOptions, waitForAnswer, waitForInbox, waitForTask, watchInbox } from "./live.js";
import { type Call, type ClientOptions, Requester } from "./requester.js";

/** One method for each call of the REST API. A refusal is thrown as a `ConstellationError`. */
export class ConstellationClient extends Calls {
  private readonly http: Requester;

  constructor(options: ClientOptions) {
    super();
    this.http = new Requester(options);
  }

  get url(): string {
    return this.http.url;
  }

  /** A client like this one, with some options changed. */
  with(options: Partial<ClientOptions>): ConstellationClient {
    return new ConstellationClient({ ...this.http.options, ...options });
  }

  /** The first reply that answers the question, or nothing if `seconds` pass. Outlasts a server restart. */
  waitForAnswer(question: Message, seconds: number, options: LiveOptions = {}): Promise<Message | undefined> {
    return waitForAnswer(this.http, question, seconds, options);
  }

  /** The first page that holds something, confirmed, or an empty one if `seconds` pass. Outlasts a server restart. */
  waitForInbox(seconds: number, filter: InboxFilter = {}, options: LiveOptions = {}): Promise<InboxPage> {
    return waitForInbox(this.http, seconds, filter, options);
  }

  /** Claims the next free task, or gives nothing if `seconds` pass. Outlasts a server restart. */
  waitForTask(
    seconds: number,
    filter: Omit<NextTask, "wait"> = {},
    options: LiveOptions = {},
  ): Promise<Task | undefined> {
    // One key for all the tries, so that a claim whose answer was lost is not left to lapse.
    let idempotencyKey = crypto.randomUUID();
    const poll = (wait: number): Promise<{ task: Task | null }> =>
      this.nextTask({ ...filter, wait }, { idempotencyKey, signal: options.signal }).catch((error: unknown) => {
        if (!(error instanceof ConstellationError) || error.code !== "not_holder") throw error;
        idempotencyKey = crypto.randomUUID();
        return poll(wait);
      });
    return waitForTask(this.http, seconds, poll, options);
  }

  /** Every unacknowledged entry once, then each new one, for ever. Confirms them and reconnects by itself. */
  watch(options: LiveOptions = {}): AsyncGenerator<Entry> {
    return watchInbox(this.http, options);
  }

  /** Everything that the token may read, as it arrives. Throws if it is cut short. */
  export(options: { signal?: AbortSignal } = {}): AsyncGenerator<ExportLine> {
    return readExport(this.http, options.signal);
  }

  protected request(route: string, { params = {}, idempotent, raw, ...rest }: Request): Promise<unknown> {
    const [method, pattern] = route.split(" ") as [Call["method"], string];
    const path = pattern.replace(/:(\w+)|\*/g, (_, name?: string) =>
      name ? segment(params[name]) : (params["*"] ?? "").split("/").map(segment).join("/"),
    );
    // `randomUUID` is missing on pages served over plain HTTP.
    const idempotencyKey =
      rest.idempotencyKey ?? (idempotent ? crypto.getRandomValues(new Uint32Array(4)).join("-") : undefined);
    const call = { ...rest, method, path, idempotencyKey };
    return raw ? this.http.bytes(call) : this.http.json(call);
  }
}

function segment(value = ""): string {
  // URL parsing would drop these segments, and the request would land on another route.
  if (/^\.{0,2}$/.test(value)) throw new ConstellationError("invalid_request", `"${value}" is not a name or an id.`);
  return encodeURIComponent(value.toWellFormed());
}
