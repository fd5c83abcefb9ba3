import type { Readable } from "node:stream";

export type OutputStream = "stdout" | "stderr";
export type Outputs = Record<OutputStream, Readable | null>;
export type OnOutput = (stream: OutputStream, chunk: Buffer) => void | Promise<void>;

const TICK_MS = 50;
const PATIENCE_TICKS = 5;
/** Far more than a pipe holds. */
const PATIENCE_BYTES = 4 * 2 ** 20;

/** Hands a process's output on, and reads no more until that is taken. */
export class OutputReader {
  /** Settles when both pipes have closed, or with what `onOutput` threw. */
  readonly closed: Promise<unknown>;
  private handingOn = 0;
  private bytes = 0;

  constructor(outputs: Outputs, onOutput: OnOutput | undefined) {
    const read = async (stream: OutputStream): Promise<void> => {
      for await (const chunk of outputs[stream] ?? []) {
        this.bytes += chunk.length;
        this.handingOn++;
        await onOutput?.(stream, chunk);
        this.handingOn--;
      }
    };
    this.closed = Promise.all([read("stdout"), read("stderr")]);
  }

  /** Some output has been read, and not yet taken. */
  get isBehind(): boolean {
    return this.handingOn > 0;
  }

  /** Waits for the rest, but not for a pipe that something else holds open. A slow taker is waited for, unless `hurry` has aborted. */
  async drain(hurry: AbortSignal): Promise<void> {
    const mostBytes = this.bytes + PATIENCE_BYTES;
    let ticks = 0;
    let timer: NodeJS.Timeout | undefined;
    const outOfPatience = new Promise<void>((resolve) => {
      timer = setInterval(() => {
        if (!this.isBehind || hurry.aborted) ticks++;
        if (ticks >= PATIENCE_TICKS || this.bytes > mostBytes) resolve();
      }, TICK_MS);
    });
    await Promise.race([this.closed, outOfPatience]).finally(() => clearInterval(timer));
  }
}
