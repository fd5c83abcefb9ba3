interface Claim {
  holder: string;
  bytes: number;
  start: () => void;
}

/**
 * Bounds the bytes that running uploads hold, between them and for each holder. One that fits goes ahead of a larger one
 * that must wait.
 */
export class ByteBudget {
  private readonly waiting = new Set<Claim>();
  private readonly held = new Map<string, number>();

  constructor(
    private free: number,
    private readonly share: number,
  ) {}

  async spend<Result>(holder: string, bytes: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.waiting.add({ holder, bytes, start });
      this.admit();
    });
    try {
      return await work();
    } finally {
      this.take(holder, -bytes);
      this.admit();
    }
  }

  private take(holder: string, bytes: number): void {
    const held = (this.held.get(holder) ?? 0) + bytes;
    if (held > 0) this.held.set(holder, held);
    else this.held.delete(holder);
    this.free -= bytes;
  }

  private admit(): void {
    for (const next of this.waiting) {
      if (next.bytes > Math.min(this.free, this.share - (this.held.get(next.holder) ?? 0))) continue;
      this.take(next.holder, next.bytes);
      this.waiting.delete(next);
      next.start();
    }
  }
}
