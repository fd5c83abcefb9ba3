import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { Moment } from "../../domain/schemas/common.js";
import { RunUsage } from "../../domain/schemas/runs.js";

const MOST_BYTES = 64 * 1024;
/** As Unix seconds this is in the year 5138, and as milliseconds in 1973. */
const LEAST_MS = 1e11;

const RetryAt = z
  .union([Moment, z.number().transform((time) => (time < LEAST_MS ? time * 1000 : time))])
  .pipe(z.coerce.date());

/** What a command has written to `CONSTELLATION_REPORT`. No figure ever falls, and a bad field spoils no other. */
export class ReportFile {
  readonly usage: RunUsage = {};
  retryAt?: Date;

  constructor(readonly path: string) {}

  /** Returns what is wrong with it, if anything. It may be read while it is half written. */
  read(): string | undefined {
    let fields: Record<string, unknown>;
    try {
      fields = z.record(z.string(), z.unknown()).parse(JSON.parse(this.text() || "{}"));
    } catch {
      return `it is not a JSON object of at most ${MOST_BYTES / 1024} KiB`;
    }
    const bad = Object.entries(fields).filter(([name, value]) => value !== null && !this.take(name, value));
    if (bad.length === 0) return undefined;
    const names = bad.map(([name]) => JSON.stringify(name.slice(0, 40))).slice(0, 5);
    return `${names.join(", ")}. It takes costUsd, inputTokens and outputTokens, each 0 or more, and the time retryAt`;
  }

  private text(): string {
    const file = statSync(this.path, { throwIfNoEntry: false });
    if (file && (!file.isFile() || file.size > MOST_BYTES)) throw new RangeError();
    return file ? readFileSync(this.path, "utf8").trim() : "";
  }

  private take(name: string, value: unknown): boolean {
    if (name === "retryAt") {
      this.retryAt = RetryAt.safeParse(value).data;
      return this.retryAt !== undefined;
    }
    if (!RunUsage.safeParse({ [name]: value }).success) return false;
    const figure = name as keyof RunUsage;
    this.usage[figure] = Math.max(this.usage[figure] ?? 0, value as number);
    return true;
  }
}
