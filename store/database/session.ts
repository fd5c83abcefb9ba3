import { createHash } from "node:crypto";
import type { SQL } from "drizzle-orm";
import pg from "pg";
import { hangUp, RUNTIME_ROLE } from "./connection.js";
import { wasSkipped } from "./failures.js";
import type { HeldLocks } from "./lock-order.js";
import { dialect, one, Tx } from "./queries.js";

/** Postgres cancels a slow statement itself. Only one that stays silent for longer still is given up on. */
const SILENCE_FACTOR = 1.2;
const LONG_LIMIT_MS = 10 * 60_000;

// The role is the session's already. Setting it again keeps the policies in force on a session that has lost it.
const ENTER = `select set_config('role', '${RUNTIME_ROLE}', true), set_config('constellation.workspace', $1, true)`;

/** One connection, running as the runtime role, with every statement prepared once and limited in time. */
export class Session {
  usable = true;
  /** When Postgres last answered here. */
  heardAt = performance.now();

  private opened = false;
  private unanswered = 0;
  private silence?: NodeJS.Timeout;
  private currentLimitMs: number;
  private lastFailure: unknown;

  constructor(
    private readonly client: pg.PoolClient,
    private readonly limitMs: number,
    private readonly onSilence: () => void,
  ) {
    this.currentLimitMs = limitMs;
  }

  async open(): Promise<void> {
    if (this.opened) return;
    this.usable = false;
    // Planning a send's statements costs more than running them, so each is planned once.
    // The idle timeout frees the locks of a process that froze or vanished in mid-transaction.
    await this.watched(
      this.client.query(`set role ${RUNTIME_ROLE}; set jit = off; set plan_cache_mode = force_generic_plan;
        set statement_timeout = ${this.limitMs}; set idle_in_transaction_session_timeout = ${2 * this.limitMs}`),
    );
    const { rows } = await this.query(
      "select rolsuper or rolbypassrls as unsafe from pg_roles where rolname = current_user",
    );
    if (one(rows).unsafe) {
      throw new Error(
        `The role ${RUNTIME_ROLE} can bypass row-level security, so workspaces would not be kept apart. ` +
          `Run: ALTER ROLE ${RUNTIME_ROLE} NOSUPERUSER NOBYPASSRLS`,
      );
    }
    this.opened = this.usable = true;
  }

  execute(query: SQL): Promise<pg.QueryResult> {
    const { sql: text, params } = dialect.sqlToQuery(query);
    return this.query(text, params);
  }

  async transaction<Result>(
    workspaceId: string,
    locks: HeldLocks,
    work: (tx: Tx) => PromiseLike<Result>,
  ): Promise<Result> {
    let open = true;
    const tx = new Tx(
      workspaceId,
      (query) => (open ? this.execute(query) : ended()),
      () => (open ? this.allowLongStatements() : ended()),
      locks,
    );
    // Not awaited first, to save a round trip. Should it fail, no workspace is set and no row can be read or written.
    const begun = Promise.all([this.query("begin"), this.query(ENTER, [workspaceId])]);
    begun.catch(() => {});
    try {
      const result = await work(tx);
      await tx.runDeferred();
      await begun;
      const { command } = await this.query("commit");
      if (command !== "COMMIT") throw new Error("The transaction was rolled back by an error that was not passed on");
      return result;
    } catch (error) {
      // Work that outlives a failure must not run outside the transaction, nor reach the connection's next user.
      open = false;
      await this.query("rollback").catch(() => {
        this.usable = false;
      });
      // Of statements sent together, a skipped one may be the first to be heard of.
      throw wasSkipped(error) ? this.lastFailure : error;
    } finally {
      open = false;
      this.currentLimitMs = this.limitMs;
    }
  }

  private allowLongStatements(): Promise<unknown> {
    this.currentLimitMs = Math.max(this.limitMs, LONG_LIMIT_MS);
    return this.query("select set_config('statement_timeout', $1, true)", [String(this.currentLimitMs)]);
  }

  private query(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    // Statements sent together leave in one write. A system call for each was the largest cost of a send.
    const socket = this.client.connection.stream;
    socket.cork();
    process.nextTick(() => socket.uncork());
    return this.watched(this.client.query({ text, name: statementName(text), types: TYPES }, values));
  }

  /** Hangs up if Postgres owes an answer and gives none for too long, which fails every statement under way. */
  private watched<Result>(answer: Promise<Result>): Promise<Result> {
    if (this.unanswered++ === 0) this.silence = setTimeout(this.giveUp, this.currentLimitMs * SILENCE_FACTOR);
    answer.then(this.heard, this.failed);
    return answer;
  }

  private readonly heard = (): void => {
    this.heardAt = performance.now();
    if (--this.unanswered === 0) clearTimeout(this.silence);
    else this.silence?.refresh();
  };

  private readonly failed = (error: unknown): void => {
    if (!wasSkipped(error)) this.lastFailure = error;
    this.heard();
  };

  private readonly giveUp = (): void => {
    const { heardAt } = this;
    // If it was this process that stood still, the answer is waiting to be read.
    setImmediate(() => {
      if (this.heardAt !== heardAt) return;
      this.usable = false;
      hangUp(this.client);
      this.onSilence();
    });
  };
}

function ended(): never {
  throw new Error("The transaction has ended");
}

const statementNames = new Map<string, string>();

/** The same in every process, so a name can never stand for another statement. */
function statementName(text: string): string {
  let name = statementNames.get(text);
  if (name === undefined) {
    name = createHash("sha256").update(text).digest("base64url").slice(0, 16);
    statementNames.set(text, name);
  }
  return name;
}

const TYPES = new pg.TypeOverrides();
const parseTime = pg.types.getTypeParser(pg.types.builtins.TIMESTAMPTZ);
TYPES.setTypeParser(pg.types.builtins.INT8, Number);
TYPES.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (value: string): string => parseTime(value).toISOString());
