import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import pLimit from "p-limit";
import { LocalError } from "../../domain/local-error.js";
import { lineOf, type Repository, runGit } from "./repository.js";

export interface GitObject {
  type: string;
  content: Buffer;
}

/** Reads a repository's objects through one `git cat-file`, since a process for each would cost more than all the rest. */
export class ObjectReader {
  private batch: Batch | undefined;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly repository: Repository,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** By its id or as `COMMIT:PATH`, with at most `maxBytes` of its content. Undefined if there is none. */
  async read(name: string, maxBytes: number): Promise<GitObject | undefined> {
    const line = /[\r\n]/.test(name)
      ? lineOf(await runGit(this.repository, ["rev-parse", "--verify", "--quiet", name], { mayEndWith: 1 }))
      : name;
    return this.inTurn(() => {
      this.batch ??= new Batch(this.repository, this.env);
      return this.batch.ask(line, maxBytes).catch((error) => {
        this.close();
        throw error;
      });
    });
  }

  close(): void {
    this.batch?.child.kill();
    this.batch = undefined;
  }
}

class Batch {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly chunks: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);

  constructor({ common, signal }: Repository, env: NodeJS.ProcessEnv) {
    const args = ["--no-replace-objects", "--git-dir", common, "cat-file", "--batch"];
    this.child = spawn("git", args, { cwd: common, env, signal, detached: true, stdio: ["pipe", "pipe", "ignore"] });
    for (const emitter of [this.child, this.child.stdin]) emitter.on("error", () => undefined);
    this.chunks = this.child.stdout[Symbol.asyncIterator]();
  }

  async ask(name: string, maxBytes: number): Promise<GitObject | undefined> {
    this.child.stdin.write(`${name}\n`);
    while (!this.unread.includes("\n")) this.unread = Buffer.concat([this.unread, await this.nextChunk()]);
    const header = await this.take(this.unread.indexOf("\n") + 1);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(header.toString()) ?? [];
    if (type === undefined) return undefined;
    return { type, content: await this.take(Number(size) + 1, Math.min(Number(size), maxBytes)) };
  }

  /** Reads so many bytes, and gives the first `kept` of them. */
  private async take(bytes: number, kept = bytes): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (let taken = 0; taken < bytes; ) {
      if (this.unread.length === 0) this.unread = await this.nextChunk();
      const part = this.unread.subarray(0, bytes - taken);
      if (taken < kept) parts.push(part);
      this.unread = this.unread.subarray(part.length);
      taken += part.length;
    }
    return Buffer.concat(parts, kept);
  }

  private async nextChunk(): Promise<Buffer> {
    const { done, value } = await this.chunks.next();
    if (done) throw new LocalError("git_failed", "git cat-file ended while it was reading the repository.");
    return value;
  }
}
