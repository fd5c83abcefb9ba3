import { type Actor, type Caller, pausedError, requirePerson, requireRole } from "../domain/actor.js";
import { ConstellationError } from "../domain/errors.js";
import type { Tx } from "../store/database/queries.js";
import { confine } from "./hosted/confinement.js";
import { requireOpenToRuns } from "./jobs/confinement.js";
import { readActorOrRunner } from "./jobs/overtime.js";
import { recordRefusal } from "./messages/refusals.js";
import {
  type Continuation,
  type Input,
  type Operation,
  type Posted,
  RecordedRefusal,
  type Scope,
  type Services,
} from "./operation.js";

export interface Committed {
  workspaceId: string;
  posted: Posted[];
  /** The same transaction has written them to the inboxes. */
  fannedOut?: boolean;
}

export type Outcome<Result> = Committed & ({ result: Result } | { refusal: ConstellationError });

export interface OperationCall {
  services: Services;
  operation: Operation;
  caller: Caller;
  /** Runs a transaction that may post, and resolves once what it posted is in the inboxes. */
  carry?<Result extends Committed>(commit: () => Promise<Result>): Promise<Result>;
  /** Performs it in a transaction that it shares with others if it can, and otherwise through `alone`. */
  groups?: {
    join(call: OperationCall, input: Input, alone: () => Promise<Outcome<unknown>>): Promise<Outcome<unknown>>;
  };
  /** Reads the body, and holds its memory until `use` is done. */
  upload?<Result>(actor: Actor, use: (body: unknown) => Promise<Result>): Promise<Result>;
}

/**
 * The one way into an operation. It reads the actor inside the transaction, so that nobody acts on a right that they lost
 * while their request was under way; checks who may call it; runs it; and audits a guardrail's refusal.
 */
export async function perform(call: OperationCall, input: Input): Promise<unknown> {
  const { services, operation, caller, upload, groups } = call;
  const again: Parameters<Continuation<unknown>>[0] = (work) => checked(call, work, input);
  function run(body: unknown): Promise<unknown> {
    const alone = (): Promise<Outcome<unknown>> =>
      transact(call, (scope) => operation.run(scope, { ...input, body }), input);
    return carried(call, () => groups?.join(call, input, alone) ?? alone());
  }
  try {
    const actor = operation.vet || upload ? await again((scope) => admitEarly(scope, operation, input)) : undefined;
    await operation.vet?.(services, input);
    const output = await (upload && actor ? upload(actor, run) : run(input.body));
    return await finish(output, again);
  } catch (error) {
    if (!isUnrecordedGuardrail(error)) throw error;
    throw await services.db.transaction(caller.workspaceId, (tx) =>
      recordRefusal(tx, caller, error, services.sendRate),
    );
  }
}

/** The same inside a transaction that is open already, as a hosted agent's turn is. A refusal leaves it usable. */
export async function performWithin(outer: Scope, operation: Operation, input: Input): Promise<unknown> {
  const { tx, services } = outer;
  const again = async <Result>(work: (scope: Scope) => PromiseLike<Result>): Promise<Result> => {
    // Before the operation takes any lock, since this transaction holds some already.
    confine(outer.actor, operation);
    return work({ ...outer, actor: await admitted(tx, operation, outer.actor) });
  };
  try {
    return await tx.attempt(
      async () => finish(await again((scope) => operation.run(scope, input)), again),
      (error) => error instanceof ConstellationError && !(error instanceof RecordedRefusal),
    );
  } catch (error) {
    throw isUnrecordedGuardrail(error) ? await recordRefusal(tx, outer.actor, error, services.sendRate) : error;
  }
}

/** Runs `work` in a transaction of its own, for a caller who may perform the operation now. */
export function checked<Result>(
  call: OperationCall,
  work: (scope: Scope) => PromiseLike<Result>,
  input?: Input,
): Promise<Result> {
  return carried(call, () => transact(call, work, input));
}

function transact<Result>(
  { services, operation, caller }: OperationCall,
  work: (scope: Scope) => PromiseLike<Result>,
  input?: Input,
): Promise<Outcome<Result>> {
  const { workspaceId } = caller;
  return services.db.transaction(workspaceId, async (tx) => {
    const posted: Posted[] = [];
    try {
      return {
        workspaceId,
        posted,
        result: await work({ tx, services, posted, actor: await admitted(tx, operation, caller, input) }),
      };
    } catch (error) {
      if (error instanceof RecordedRefusal) return { workspaceId, posted, refusal: error };
      throw error;
    }
  });
}

async function carried<Result>(
  { operation, carry }: OperationCall,
  commit: () => Promise<Outcome<Result>>,
): Promise<Result> {
  const outcome = await (operation.posts && carry ? carry(commit) : commit());
  if ("refusal" in outcome) throw outcome.refusal;
  return outcome.result;
}

/** The caller as it is now, if it may perform the operation. */
export async function admitted(tx: Tx, operation: Operation, caller: Caller, input?: Input): Promise<Actor> {
  const { who, summary } = operation;
  const actor = confine(await readActorOrRunner(tx, caller, operation, input), operation);
  requireOpenToRuns(actor, operation);
  if (who === "any token") return actor;
  if (actor.postOnlyIds)
    throw new ConstellationError("forbidden", "This token can only post. Use another one for this.");
  const action = summary.charAt(0).toLowerCase() + summary.slice(1);
  if (who === "active" && actor.paused) throw pausedError(actor);
  if (who === "person") requirePerson(actor, action);
  if (who === "admin") requireRole(actor, "admin", action);
  return actor;
}

async function admitEarly(scope: Scope, operation: Operation, { params }: Input): Promise<Actor> {
  await operation.admit?.(scope, params);
  return scope.actor;
}

function finish(output: unknown, again: Parameters<Continuation<unknown>>[0]): unknown {
  return typeof output === "function" ? output(again) : output;
}

function isUnrecordedGuardrail(error: unknown): error is ConstellationError {
  return error instanceof ConstellationError && error.isGuardrail && !(error instanceof RecordedRefusal);
}
