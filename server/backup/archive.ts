import { createReadStream, createWriteStream } from "node:fs";
import { pipeline as connect } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { CliError } from "../../cli/failures/errors.js";

// Inside gzip, whose checksum shows a cut or changed file: a signature, then sections. A section is a run of
// length-prefixed chunks that ends with an empty one, so it can be written without knowing its size.

const SIGNATURE = Buffer.from("Constellation backup, format 1\n");
const CHUNK_BYTES = 64 * 1024;

export type Section = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Writes a new file that only its owner can read. It is on disk when this resolves. */
export function writeArchive(file: string, sections: Iterable<Section>, signal: AbortSignal): Promise<void> {
  async function* bytes(): AsyncGenerator<Buffer> {
    yield SIGNATURE;
    for (const section of sections) {
      for await (const data of section) {
        for (let start = 0; start < data.length; start += CHUNK_BYTES) {
          yield withLength(data.subarray(start, start + CHUNK_BYTES));
        }
      }
      yield withLength(Buffer.alloc(0));
    }
  }
  return pipeline(bytes, createGzip(), createWriteStream(file, { flags: "wx", mode: 0o600, flush: true }), { signal });
}

function withLength(chunk: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(chunk.length);
  return Buffer.concat([length, chunk]);
}

export class ArchiveReader {
  private readonly source: AsyncIterator<Buffer>;
  private buffered: Buffer = Buffer.alloc(0);
  private recognised = false;

  constructor(
    private readonly file: string,
    private readonly signal: AbortSignal,
  ) {
    // An error surfaces in `fill`.
    this.source = connect(createReadStream(file), createGunzip(), () => {})[Symbol.asyncIterator]();
  }

  async *nextSection(): AsyncGenerator<Buffer> {
    if (!this.recognised && !SIGNATURE.equals(await this.take(SIGNATURE.length))) throw this.unusable();
    this.recognised = true;
    for (;;) {
      const length = (await this.take(4)).readUInt32BE();
      if (length === 0) return;
      if (length > CHUNK_BYTES) throw this.unusable();
      yield await this.take(length);
    }
  }

  /** Reads to the end of the file, where the checksum is. */
  async verifyRest(): Promise<void> {
    while (await this.fill()) this.buffered = Buffer.alloc(0);
  }

  unusable(): CliError {
    const cause = this.recognised ? "is cut short or damaged. Use another copy" : "is not a Constellation backup";
    return new CliError("bad_backup", `${this.file} ${cause}. Nothing was changed.`);
  }

  private async take(count: number): Promise<Buffer> {
    while (this.buffered.length < count) if (!(await this.fill())) throw this.unusable();
    const taken = this.buffered.subarray(0, count);
    this.buffered = this.buffered.subarray(count);
    return taken;
  }

  private async fill(): Promise<boolean> {
    this.signal.throwIfAborted();
    const { done, value } = await this.source.next().catch((error: NodeJS.ErrnoException) => {
      if (error.syscall) throw new CliError("bad_backup", `${this.file} cannot be read (${error.code}).`);
      if (this.recognised || error.message.includes("header")) throw this.unusable();
      // Gzip can notice the damage before it has handed over the signature.
      throw new CliError("bad_backup", `${this.file} is cut short or damaged, or no backup. Nothing was changed.`);
    });
    if (!done) this.buffered = Buffer.concat([this.buffered, value]);
    return !done;
  }
}
