/** The last bytes of a stream, in bounded memory. */
export class ByteTail {
  private chunks: Buffer[] = [];
  private held = 0;
  private added = 0;

  constructor(private readonly size: number) {}

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.held += chunk.length;
    this.added += chunk.length;
    if (this.held < 2 * this.size) return;
    this.chunks = [this.bytes()];
    this.held = this.size;
  }

  bytes(): Buffer {
    return Buffer.concat(this.chunks).subarray(-this.size);
  }

  /** How many came before `bytes`. */
  get dropped(): number {
    return Math.max(0, this.added - this.size);
  }
}
