import { setTimeout as delay } from "node:timers/promises";
import { allPages } from "../../client/index.js";
import { chance } from "./random.js";
import type { Traffic } from "./traffic.js";

const WORKERS = 3;
const ABANDONED_SHARE = 0.1;
// Longer than any outage, so that only a claim which is abandoned on purpose lapses.
const LEASE_SECONDS = 3600;

/** Tasks that are made, claimed and finished beside a `Traffic`'s messages, in a workspace of their own. */
export async function startTasks(traffic: Traffic, operatorToken: string, seed: number) {
  const { token } = await traffic.client(operatorToken).createWorkspace({ name: "Tasks", owner: { handle: "ada" } });
  const tokens: string[] = [];
  for (let index = 0; index < WORKERS; index++)
    tokens.push((await traffic.client(token).registerAgent({ machine: `worker-${index}` })).token);
  const once = (token: string, call) => {
    const options = { idempotencyKey: crypto.randomUUID() };
    return traffic.persist(() => call(traffic.client(token), options));
  };
  const created: string[] = [];
  const claims: string[] = [];
  const finished = new Set<string>();
  let isCreating = true;

  async function create() {
    while (isCreating) {
      const dependsOn = chance(seed, "depends", created.length) < 0.3 ? created.slice(-1) : [];
      const { task } = await once(token, (ada, options) =>
        ada.createTask("general", { text: "Work", dependsOn }, options),
      );
      created.push(task.id);
      await delay(500);
    }
  }

  async function work(token: string) {
    while (isCreating || finished.size < created.length) {
      const { task } = await once(token, (me, options) =>
        me.nextTask({ wait: 1, leaseSeconds: LEASE_SECONDS }, options),
      );
      if (!task) continue;
      const { id, claim, attempts } = task;
      claims.push(`${id} ${claim}`);
      if (attempts === 0 && chance(seed, "abandon", claims.length) < ABANDONED_SHARE) {
        await traffic.persist(() =>
          traffic.client(token).renewTask(id, { leaseSeconds: 1, claim }).catch(unlessLapsed),
        );
        continue;
      }
      await once(token, (me, options) => me.finishTask(id, { text: "Done", claim }, options));
      finished.add(id);
    }
  }

  const creating = create();
  const working = Promise.all(tokens.map(work));
  return {
    /** Lets the workers finish, and says what does not add up. */
    async finish() {
      isCreating = false;
      await creating;
      await working;
      await Promise.all(tokens.map(work));
      const ada = traffic.client(token);
      const tasks = await allPages((page) => ada.tasks(page));
      const messages = await allPages((page) => ada.history("general", page));
      const violations = [
        tasks.length !== created.length && `${created.length} tasks were accepted, and ${tasks.length} exist`,
        new Set(claims).size !== claims.length && "A claim was given to two workers",
        tasks.reduce((sum, { claim }) => sum + claim, 0) !== claims.length && "A claim was made that no worker got",
        tasks.some(({ state }) => state !== "done") && "A task is not done",
        messages.length !== 2 * created.length && `${created.length} tasks have ${messages.length} messages`,
      ];
      return { count: created.length, violations: violations.filter(Boolean) };
    },
  };
}

/** The first try may have gone through. */
function unlessLapsed(error) {
  if (error.code !== "not_holder") throw error;
}
