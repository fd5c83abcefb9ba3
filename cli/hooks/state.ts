import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeFolder } from "../home/folder.js";

/** What one running copy of an agent has been told. It holds ids only. */
export interface Told {
  /** Every entry for the agent up to this id was shown, or is in `leftOut`. */
  cursor: number;
  leftOut: string[];
  /** The same for the entries that only a start shows. */
  startCursor: number;
  /** Open questions that will not hold back a stop again. */
  settled: string[];
  /** The process that waits to wake the session. */
  waiter?: number;
  /** The turn in progress began with a wake-up. */
  woken?: boolean;
  /** What the tool counted at the last stop. */
  timesHeldBack?: number;
}

/** How long a session may lie idle before it is forgotten, and no longer woken. */
export const IDLE_SECONDS = 7 * 86_400;

export class SessionState {
  private readonly folder = join(homeFolder(), "hooks");
  private readonly path: string;
  /** True from a change until `update` returns. */
  isChanging = false;

  constructor(sessionId: string, agentToken: string) {
    const name = createHash("sha256").update(`${agentToken} ${sessionId}`).digest("hex").slice(0, 32);
    this.path = join(this.folder, `${name}.json`);
  }

  /** A missing or damaged file only means that entries are shown again. */
  read(): Told {
    const nothing: Told = { cursor: 0, leftOut: [], startCursor: 0, settled: [] };
    try {
      return { ...nothing, ...JSON.parse(readFileSync(this.path, "utf8")) };
    } catch {
      return nothing;
    }
  }

  /** Under a lock, because the hooks of parallel tool calls run at once. */
  async update<Result>(change: (told: Told) => Result): Promise<Result> {
    const { default: lockfile } = await import("proper-lockfile");
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const retries = { retries: 300, minTimeout: 10, maxTimeout: 20 };
    const release = await lockfile.lock(this.path, { realpath: false, stale: 2000, retries });
    this.isChanging = true;
    try {
      const told = this.read();
      const result = change(told);
      writeFileSync(`${this.path}.new`, JSON.stringify(told), { mode: 0o600 });
      renameSync(`${this.path}.new`, this.path);
      return result;
    } finally {
      await release();
      this.isChanging = false;
    }
  }

  forget(): void {
    rmSync(this.path, { force: true });
  }

  /** Clears up after sessions that were killed before their last hook. */
  forgetAbandonedSessions(): void {
    if (!statSync(this.folder, { throwIfNoEntry: false })) return;
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - changed > IDLE_SECONDS * 1000) rmSync(path, { recursive: true, force: true });
    }
  }
}
