/** Bounds the bytes that running jobs hold between them. A job that fits goes ahead of a larger one that must wait. */
export class ByteBudget {
  private readonly waiting = new Set<{ bytes: number; start: () => void }>();

  constructor(private free: number) {}

  async spend<Result>(bytes: number, job: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.waiting.add({ bytes, start });
      this.admit();
    });
    try {
      return await job();
    } finally {
      this.free += bytes;
      this.admit();
    }
  }

  private admit(): void {
    for (const next of this.waiting) {
      if (next.bytes > this.free) continue;
      this.free -= next.bytes;
      this.waiting.delete(next);
      next.start();
    }
  }
}
