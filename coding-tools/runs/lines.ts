/** Cuts a stream into lines, less the blank ones. Unlike `readline`, it skips a line that is too long to hold. */
export class Lines {
  private parts: Buffer[] = [];
  private bytes = 0;

  constructor(
    private readonly mostBytes: number,
    private readonly onLine: (line: string) => void,
    private readonly onSkip: () => void,
  ) {}

  write(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      this.add(chunk.subarray(start, end));
      this.end();
      start = end + 1;
    }
    this.add(chunk.subarray(start));
  }

  /** Ends the line under way. */
  end(): void {
    const line = Buffer.concat(this.parts).toString().trimEnd();
    if (this.bytes > this.mostBytes) this.onSkip();
    else if (line) this.onLine(line);
    this.parts = [];
    this.bytes = 0;
  }

  private add(part: Buffer): void {
    this.bytes += part.length;
    if (this.bytes > this.mostBytes) this.parts = [];
    else this.parts.push(part);
  }
}
