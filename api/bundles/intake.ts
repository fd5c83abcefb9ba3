import type { IncomingMessage } from "node:http";
import { Piscina } from "piscina";
import type { PreparedBundle } from "../../domain/bundles.js";
import { ConstellationError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { ByteBudget } from "./byte-budget.js";
import type { ThreadAnswer, ThreadTask } from "./thread.js";

const MIB = 1024 * 1024;
/** Room for a full bundle in base64, or as text with every character escaped by a backslash. */
export const BODY_BYTES = 2 * LIMITS.bundleBytes + 4 * MIB;
/** Small bodies have memory of their own, so that no large upload holds them up. */
const SMALL_BYTES = 4 * MIB;
const THREADS = 2;
const IDLE_THREAD_MS = 10_000;
/** An upload is cut when less than this arrives in one period. */
const LEAST_PROGRESS_BYTES = 100 * 1024;
const STALL_MS = 10_000;

/** Receives bundles without stalling other requests. Uploads that memory has no room for wait, unread. */
export class BundleIntake {
  private readonly small = new ByteBudget(8 * SMALL_BYTES, 2 * SMALL_BYTES);
  private readonly large = new ByteBudget(2 * BODY_BYTES, BODY_BYTES);
  private threads?: Piscina<ThreadTask, ThreadAnswer>;

  constructor(private readonly stallMs = STALL_MS) {}

  /** Reads and prepares the request's bundle, and counts it against memory and the person's share of it until `store` is done. */
  receive<Result>(
    request: IncomingMessage,
    personId: string,
    store: (bundle: PreparedBundle) => Promise<Result>,
  ): Promise<Result> {
    // Even a small one goes to a thread: a patch can unpack to a thousand times its size.
    return this.hold(request, personId, async (body) => store(bundleIn(await this.prepare({ body }))));
  }

  /** The same for a body that may hold a bundle, and is not prepared yet. */
  async hold<Result>(
    request: IncomingMessage,
    personId: string,
    use: (body: Uint8Array<ArrayBuffer>) => Promise<Result>,
  ): Promise<Result> {
    const size = Number(request.headers["content-length"] ?? BODY_BYTES);
    if (size > BODY_BYTES) throw bodyTooLarge();
    const budget = size > SMALL_BYTES ? this.large : this.small;
    return budget.spend(personId, size, async () => use(await readBody(request, size, this.stallMs)));
  }

  async close(): Promise<void> {
    await this.threads?.destroy();
  }

  prepare(task: ThreadTask): Promise<ThreadAnswer> {
    this.threads ??= new Piscina({
      filename: import.meta.resolve("#package/dist/app/bundle-thread.js"),
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_THREAD_MS,
    });
    return this.threads.run(task, { transferList: [task.body.buffer] as never });
  }
}

/** Throws the refusal, if that is what the thread answered. */
export function bundleIn(answer: ThreadAnswer): PreparedBundle {
  if ("prepared" in answer) return answer.prepared;
  const { code, detail, paths } = answer.problem;
  throw new ConstellationError(code, detail, { paths });
}

async function readBody(request: IncomingMessage, size: number, stallMs: number): Promise<Uint8Array<ArrayBuffer>> {
  // Pages of memory are only taken as they are written to.
  const body = new Uint8Array(size);
  let length = 0;
  let lengthBefore = 0;
  const pace = setInterval(() => {
    if (length - lengthBefore < LEAST_PROGRESS_BYTES) request.destroy();
    lengthBefore = length;
  }, stallMs);
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if (length + chunk.length > size) throw bodyTooLarge();
      body.set(chunk, length);
      length += chunk.length;
    }
    return body.subarray(0, length);
  } catch (error) {
    if (error instanceof ConstellationError) throw error;
    throw new ConstellationError("invalid_request", "The upload broke off. Send it again.");
  } finally {
    clearInterval(pace);
  }
}

function bodyTooLarge(): ConstellationError {
  return new ConstellationError(
    "too_large",
    `The request is over ${BODY_BYTES / MIB} MiB. A bundle holds ${LIMITS.bundleFiles} files of ` +
      `${LIMITS.bundleFileBytes / MIB} MiB each, and ${LIMITS.bundleBytes / MIB} MiB in all. ` +
      "Share less at once, or use base64 for text that JSON has to escape.",
  );
}
