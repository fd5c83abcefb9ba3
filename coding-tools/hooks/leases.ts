import { ConstellationError } from "../../domain/errors.js";
import type { Task } from "../../domain/schemas/tasks.js";
import { ENDED, type LocalClaim, localClaims, noteClaim, WORKER } from "../../home/claims.js";
import type { Hook } from "./hook.js";

// The hook after the tool call that made a claim comes at once, unless that call goes on to do more.
const ADOPTED_WITHIN_MS = 10 * 60_000;

/** Renews the leases of the tasks that this session claimed. It costs no request while there are none. */
export async function renewLeases(hook: Hook): Promise<void> {
  const { client, state } = hook;
  const claims = localClaims();
  const fresh = claims.filter(({ keeper, ageMs }) => keeper === undefined && ageMs < ADOPTED_WITHIN_MS);
  const own = [...claims.filter(({ keeper }) => keeper === state.name), ...(await adopt(hook, fresh))];
  await Promise.all(
    own.map((one) =>
      client.renewTask(one.id, { claim: one.claim }).then(
        () => noteClaim(one, state.name),
        (error: unknown) => error instanceof ConstellationError && error.code === "not_holder" && noteClaim(one, ENDED),
      ),
    ),
  );
}

/** The agent's tasks, but for those that another session or a worker on this machine keeps. */
export async function heldHere(hook: Hook): Promise<Task[]> {
  const keepers = [WORKER, ...hook.state.others().map(({ name }) => name)];
  const others = localClaims().filter(({ keeper = "" }) => keepers.includes(keeper));
  return (await held(hook)).filter((task) => !others.some((one) => isSame(one, task)));
}

/** A claim does not know its session. Of several sessions, it is that of the one whose tool call shows it. */
async function adopt(hook: Hook, fresh: LocalClaim[]): Promise<LocalClaim[]> {
  const { state, given } = hook;
  const candidates = fresh.filter(({ id }) => given.includes(id) || state.others().length === 0);
  if (candidates.length === 0) return [];
  const tasks = await held(hook);
  return candidates.filter((one) => tasks.some((task) => isSame(one, task)));
}

async function held({ client }: Hook): Promise<Task[]> {
  return (await client.tasks({ for: "me", state: "claimed" })).items;
}

function isSame(one: LocalClaim, other: LocalClaim): boolean {
  return one.id === other.id && one.claim === other.claim;
}
