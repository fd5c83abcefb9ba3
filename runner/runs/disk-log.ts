import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ByteTail } from "../byte-tail.js";

const MIB = 2 ** 20;

export const DISK_LIMITS = { headBytes: 60 * MIB, tailBytes: 4 * MIB, totalBytes: 1024 * MIB, files: 2000 };
type Limits = typeof DISK_LIMITS;

/** Tidying looks at every log, so after its first run a process does it only once it has added this part of a limit. */
const TIDY_AFTER = 0.05;
const addedSinceTidying = new Map<string, number>();

/** A run's log on the runner's disk, as it was printed: its start and its end. A full disk fails no run. */
export class DiskLog {
  private file?: number;
  private hasFailed = false;
  private room: number;
  private written = 0;
  private readonly tail: ByteTail;

  constructor(
    private readonly folder: string,
    private readonly runId: string,
    private readonly onTrouble: (error: Error) => void,
    private readonly limits: Limits = DISK_LIMITS,
  ) {
    this.room = limits.headBytes;
    this.tail = new ByteTail(limits.tailBytes);
  }

  add(chunk: Buffer): void {
    const head = chunk.subarray(0, this.room);
    this.room -= head.length;
    this.write(head);
    if (head.length < chunk.length) this.tail.add(chunk.subarray(head.length));
  }

  async close(): Promise<void> {
    if (this.tail.dropped > 0) this.write(Buffer.from(`\n[${this.tail.dropped} bytes left out]\n`));
    this.write(this.tail.bytes());
    if (this.file === undefined) return;
    closeSync(this.file);
    const { totalBytes, files } = this.limits;
    const part = Math.max(this.written / totalBytes, 1 / files);
    const added = (addedSinceTidying.get(this.folder) ?? TIDY_AFTER) + part;
    addedSinceTidying.set(this.folder, added < TIDY_AFTER ? added : 0);
    if (added >= TIDY_AFTER) await removeOldest(this.folder, this.limits).catch(this.onTrouble);
  }

  private write(bytes: Buffer): void {
    if (this.hasFailed || bytes.length === 0) return;
    try {
      if (this.file === undefined) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.file ??= openSync(join(this.folder, `${this.runId}.log`), "wx", 0o600);
      writeFileSync(this.file, bytes);
      this.written += bytes.length;
    } catch (error) {
      this.hasFailed = true;
      this.onTrouble(error as Error);
    }
  }
}

async function removeOldest(folder: string, { totalBytes, files }: Limits): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => name.endsWith(".log")).map((name) => join(folder, name));
  // Another runner may be removing them too.
  const logs = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ size, mtimeMs }) => [{ path, size, mtimeMs }],
        () => [],
      ),
    ),
  );
  let bytes = 0;
  for (const [index, { path, size }] of logs
    .flat()
    .sort((a, b) => b.mtimeMs - a.mtimeMs)
    .entries()) {
    bytes += size;
    if (bytes > totalBytes || index >= files) await rm(path, { force: true });
  }
}
