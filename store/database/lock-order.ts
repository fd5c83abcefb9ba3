/**
 * A transaction takes its locks in this order, so that no two wait for each other. Only the holder of the tasks' lock may
 * take several channels or several participants, and then in any order. An effect that needs a later lock than the rest
 * of its transaction is put off with `tx.defer`.
 */
const ORDER = ["transcripts", "turn", "roster", "tasks", "channel", "participant", "budgets", "inboxes"] as const;

export type Kind = (typeof ORDER)[number];

export class LockOrderError extends Error {
  override readonly name = "LockOrderError";
}

/** A transaction's locks. Each counts from when its statement is made, so send statements in the order of their making. */
export class HeldLocks {
  private readonly held = new Map<string, Kind>();

  /** A lock out of order is reported and still taken: at worst it costs a deadlock, which is retried. */
  constructor(private readonly report: (error: LockOrderError) => void) {}

  /** False if it is held already. */
  take(kind: Kind, id = ""): boolean {
    if (this.held.has(`${kind} ${id}`)) return false;
    const kinds = [...this.held.values()];
    const later = kinds.find((other) => ORDER.indexOf(other) > ORDER.indexOf(kind));
    if (later) this.report(new LockOrderError(`"${kind}" was locked after "${later}"`));
    else if (kinds.includes(kind) && !kinds.includes("tasks"))
      this.report(new LockOrderError(`A second "${kind}" was locked without "tasks"`));
    this.held.set(`${kind} ${id}`, kind);
    return true;
  }

  /** Returns the function that forgets the locks taken since, as a rollback to a savepoint frees them. */
  mark(): () => void {
    const { size } = this.held;
    return () => {
      for (const key of [...this.held.keys()].slice(size)) this.held.delete(key);
    };
  }
}
