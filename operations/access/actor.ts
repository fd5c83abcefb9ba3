import type { Actor, Caller } from "../../domain/actor.js";
import { ConstellationError, hasSignInEnded } from "../../domain/errors.js";
import { hashSecret } from "../../domain/ids.js";
import { findHolder, listJobsRunWith } from "../../store/access/tokens.js";
import type { Database } from "../../store/database/database.js";
import { lockRoster } from "../../store/database/locks.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { type CallerStatus, readCallerStatus } from "../../store/members/participants.js";

const SIGN_IN_AGAIN =
  'Sign in again with "constellation login URL": the URL comes from "constellation link" on another machine of yours, ' +
  'from an admin, or from "constellation recover" on the server.';

const SIGN_IN_ENDED =
  'Your sign-in has reached the end of its time. Sign in again with your company account: run "constellation login". ' +
  'Without a linked account, it takes "constellation recover" on the server.';

export type TokenHolder = Caller & { tokenId: string };

/** Whose token this is. One that has ended is refused, with the reason, unless it may still run a job. */
export async function identify(db: Database, token: string): Promise<TokenHolder> {
  const holder = await findHolder(db, hashSecret(token));
  if (!holder) throw refusal(undefined);
  const { live, ...caller } = holder;
  if (live) return caller;
  await db.transaction(caller.workspaceId, (tx) =>
    readActor(tx, caller).catch(async (error) => {
      if (!hasSignInEnded(error) || (await listJobsRunWith(tx, caller.tokenId)).length === 0) throw error;
    }),
  );
  return caller;
}

/** The person behind a token from any workspace, to be the same person in another. */
export async function identifyElsewhere(db: Database, token: string | undefined): Promise<Actor | undefined> {
  if (token === undefined) return undefined;
  const caller = await identify(db, token);
  return db.transaction(caller.workspaceId, (tx) => readActor(tx, caller));
}

export async function readActor(tx: Tx, caller: Caller, afterRosterLock?: true): Promise<Actor> {
  const [, status] = await inOrder(afterRosterLock && lockRoster(tx), readCallerStatus(tx, caller));
  if (!status || status.removed || status.revoked || status.expired) throw refusal(status);
  if (status.signInEnded && !caller.outlastsSignIn) throw refusal(status);
  // Not a spread: in Node 20, each object that starts with one and adds fields has a shape of its own, which slows its readers.
  return Object.assign({}, caller, status);
}

function refusal(status: CallerStatus | undefined): ConstellationError {
  if (status?.signInEnded && !status.removed && !status.revoked)
    return new ConstellationError("unauthenticated", SIGN_IN_ENDED, { signInEnded: true });
  return new ConstellationError("unauthenticated", explain(status));
}

function explain(status: CallerStatus | undefined): string {
  if (!status) return `The token is unknown or was revoked. ${SIGN_IN_AGAIN}`;
  const { name, kind, removed, removedBy, expired, displacedBy } = status;
  if (removed) {
    const advice = kind === "agent" ? "Stop here, and tell your owner." : "To come back, ask an admin for an invite.";
    return `${name} was removed from the workspace${removedBy ? ` by ${removedBy}` : ""}. ${advice}`;
  }
  const fate = displacedBy
    ? `was revoked when a sign-in link that ${displacedBy} made for you was used`
    : expired
      ? "has expired"
      : "was revoked";
  return `The token ${fate}. ${kind === "agent" ? `The owner of ${name} can give it a new one.` : SIGN_IN_AGAIN}`;
}
