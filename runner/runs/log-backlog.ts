import { RUN_LOG } from "../../domain/runs/limits.js";
import { ByteTail } from "../byte-tail.js";
import type { OutputStream } from "../processes/output.js";

/** More than the server keeps: it reads the edges of a gap only to recognise credentials. */
const KEPT_BYTES = RUN_LOG.keptBytes + 4 * RUN_LOG.contextLength;
const LONGEST_HELD_LINE = 64 * 1024;
const NOTHING = Buffer.alloc(0);

export interface Stretch {
  /** The bytes that were dropped before it. */
  leftOut: number;
  bytes: Buffer;
}

/** Output that is yet to go to the server, in bounded memory. What the server would not keep is dropped. */
export class LogBacklog {
  /** How many bytes have come in. */
  total = 0;
  private head: Buffer[] = [];
  private tail = new ByteTail(KEPT_BYTES);
  /** Each stream's unfinished line, which the other must not cut in two. */
  private readonly open: Record<OutputStream, Buffer> = { stdout: NOTHING, stderr: NOTHING };

  add(stream: OutputStream, chunk: Buffer): void {
    const bytes = this.open[stream].length > 0 ? Buffer.concat([this.open[stream], chunk]) : chunk;
    const lineEnd = bytes.lastIndexOf("\n") + 1;
    const whole = bytes.length - lineEnd > LONGEST_HELD_LINE ? bytes.length : lineEnd;
    this.open[stream] = bytes.subarray(whole);
    this.push(bytes.subarray(0, whole));
  }

  endLines(): void {
    for (const stream of ["stdout", "stderr"] as const)
      if (this.open[stream].length > 0) this.add(stream, Buffer.from("\n"));
  }

  drain(): Stretch[] {
    const stretches = [
      { leftOut: 0, bytes: Buffer.concat(this.head) },
      { leftOut: this.tail.dropped, bytes: this.tail.bytes() },
    ];
    this.head = [];
    this.tail = new ByteTail(KEPT_BYTES);
    return stretches.filter(({ bytes }) => bytes.length > 0);
  }

  private push(bytes: Buffer): void {
    const head = bytes.subarray(0, Math.max(0, KEPT_BYTES - this.total));
    this.total += bytes.length;
    if (head.length > 0) this.head.push(head);
    if (head.length < bytes.length) this.tail.add(bytes.subarray(head.length));
  }
}
