import { DrizzleQueryError } from "drizzle-orm";
import pg from "pg";
import { z } from "zod";

const DEADLOCK = "40P01";
const AFTER_FAILURE = "25P02";
const DISK_FULL = "53100";
const READ_ONLY = "25006";
// Connection trouble, lack of resources, a time limit, shutdown, a failing disk, and a read-only server.
const OUTAGE_STATES = /^(08|53|57|58030|25006|25P03)/;
const OUTAGE_MESSAGES =
  /connection terminated|connection error|timeout exceeded|not queryable|timeout expired|read timeout/i;
const UNKNOWN_CA = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF)/;
// Data errors quote the value that they could not read.
const QUOTING_STATES = /^22/;

/** A failed query, with none of the values that were sent: safe to log and to hand to Temporal. */
export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    message: string,
    readonly state: string | undefined,
    /** Postgres is away, so trying again later can work. */
    readonly outage: boolean,
  ) {
    super(message);
  }

  get refusesWrites(): boolean {
    return this.state === DISK_FULL || this.state === READ_ONLY;
  }
}

export function withoutValues(error: unknown): unknown {
  // Drizzle's wrapper lists the query's parameters in its message.
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  if (cause instanceof pg.DatabaseError) {
    const state = cause.code ?? "";
    const message = QUOTING_STATES.test(state) ? `Postgres could not read a value (${state})` : cause.message;
    return new StoreError(message, state, OUTAGE_STATES.test(state));
  }
  if (cause instanceof z.ZodError) {
    const fields = cause.issues.map(({ path }) => path.join(".") || "the row");
    return new StoreError(`A row is not of the shape expected: ${fields.join(", ")}`, undefined, false);
  }
  if (cause instanceof Error && "code" in cause && UNKNOWN_CA.test(String(cause.code))) {
    const remedy = "Add ?sslmode=verify-full&sslrootcert=FILE to DATABASE_URL, with your provider's CA certificate.";
    return new StoreError(`The certificate of Postgres is not trusted: ${cause.message}. ${remedy}`, undefined, false);
  }
  if (cause instanceof AggregateError) return withoutValues(cause.errors[0]);
  if (cause instanceof Error && ("syscall" in cause || OUTAGE_MESSAGES.test(cause.message))) {
    return new StoreError(`Postgres cannot be reached: ${cause.message}`, undefined, true);
  }
  return cause;
}

/** Postgres has skipped the statement, because an earlier one of its transaction failed. */
export function wasSkipped(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === AFTER_FAILURE;
}

export function isDeadlock(error: unknown): error is StoreError {
  return error instanceof StoreError && error.state === DEADLOCK;
}

export function isDiskFull(error: unknown): error is StoreError {
  return error instanceof StoreError && error.state === DISK_FULL;
}
