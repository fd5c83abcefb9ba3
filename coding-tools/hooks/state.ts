import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeFolder } from "../../home/folder.js";

/** What one running copy of an agent has been told. It holds no text. */
export interface SessionRecord {
  /** Every entry for the agent up to this id was shown, or is in `leftOut`. */
  cursor: number;
  leftOut: string[];
  /** Those of `leftOut` whose senders may not wake the session. */
  untilPrompt: string[];
  /** The same as `cursor` for the entries that only a start shows. */
  startCursor: number;
  /** Open questions that will not hold back a stop again. */
  settled: string[];
  /** The same for claims of tasks. */
  settledClaims: string[];
  /** Entries past the cursor that another session of the agent was shown, each with its thread. */
  shownElsewhere: Record<string, string>;
  /** When each subagent that is at work began. */
  subagentsSince: number[];
  knowsOfOthers?: boolean;
  /** The process that waits to wake the session. */
  waiter?: number;
  /** The turn in progress began with a wake-up. */
  woken?: boolean;
  /** What the tool counted at the last stop. */
  timesHeldBack?: number;
}

/** How long a session may lie idle before it is forgotten, and no longer woken. */
export const IDLE_SECONDS = 7 * 86_400;
// A session that was killed cannot say so. One whose hooks have been silent this long no longer counts as running.
const SILENCE_MS = 30 * 60_000;

export class SessionState {
  private readonly folder = join(homeFolder(), "hooks");
  private readonly path: string;
  /** True from a change until `update` returns. */
  isChanging = false;

  /** `sessionsFolder` holds an empty file for each running session of the agent. */
  private constructor(
    readonly name: string,
    private readonly sessionsFolder: string,
  ) {
    this.path = join(this.folder, `${name}.json`);
  }

  static of(sessionId: string, agentToken: string): SessionState {
    const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);
    return new SessionState(digest(`${agentToken} ${sessionId}`), join(homeFolder(), "sessions", digest(agentToken)));
  }

  /** Notes that the session still runs. */
  markRunning(): void {
    mkdirSync(this.sessionsFolder, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.sessionsFolder, this.name), "");
  }

  /** The agent's other running sessions on this machine. Call `markRunning` first. */
  others(): SessionState[] {
    return readdirSync(this.sessionsFolder)
      .filter((name) => name !== this.name && !removeIfOlder(join(this.sessionsFolder, name), SILENCE_MS))
      .map((name) => new SessionState(name, this.sessionsFolder));
  }

  /** A missing or damaged file only means that entries are shown again. */
  read(): SessionRecord {
    const nothing: SessionRecord = {
      cursor: 0,
      leftOut: [],
      untilPrompt: [],
      startCursor: 0,
      settled: [],
      settledClaims: [],
      shownElsewhere: {},
      subagentsSince: [],
    };
    try {
      return { ...nothing, ...JSON.parse(readFileSync(this.path, "utf8")) };
    } catch {
      return nothing;
    }
  }

  /** Under a lock, because the hooks of parallel tool calls run at once. */
  async update<Result>(change: (told: SessionRecord) => Result): Promise<Result> {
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
    for (const path of [this.path, join(this.sessionsFolder, this.name)]) rmSync(path, { force: true });
  }

  /** Clears up after sessions that were killed before their last hook. */
  forgetAbandonedSessions(): void {
    if (!statSync(this.folder, { throwIfNoEntry: false })) return;
    for (const name of readdirSync(this.folder)) removeIfOlder(join(this.folder, name), IDLE_SECONDS * 1000);
  }
}

function removeIfOlder(path: string, ms: number): boolean {
  const isOlder = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > ms;
  if (isOlder) rmSync(path, { recursive: true, force: true });
  return isOlder;
}
