import { allPages } from "../../client/index.js";
import { commitId, planOf, playedJob } from "../jobs/protocol.js";
import type { TestServer } from "../support/server.js";

const SERVICES = ["invoices", "refunds", "payouts", "receipts", "tax reports", "subscriptions", "disputes", "exports"];
const MINUTES = [9, 13, 7, 11, 14, 8, 12, 6, 10, 7, 9, 5, 8];
const CHECK_SECONDS = 100;
const FAILURE = `The check ended with 1.

FAIL test/refunds.test.ts > a partial refund keeps its cents
  expected 1999, got 1998.9999999999998

Tests  1 failed | 411 passed`;

/**
 * A night's job, played through the API on a clock of its own: a plan, four workers, a conflict, a failed check, and a
 * change to CI that waits until the morning. `morning()` approves that, and the job ends.
 */
export async function playNight(server: TestServer) {
  const played = await playedJob(
    server,
    { goal: "Move every service to the new billing client", branch: "constellation/new-billing-client", budgetUsd: 20 },
    4,
  );
  const { ada, id, runner, take, land, sendBack } = played;
  await ada.updateWorkspace({ name: "Payments" });

  /** Moves all that has happened into the past. */
  async function pass(seconds: number) {
    const back = (...columns: string[]) => columns.map((name) => `${name} = ${name} - $2 * interval '1 s'`).join();
    await server.sql(
      `with a as (update runs set ${back("started_at", "ended_at")} where job_id = $1),
         b as (update job_checks set ${back("started_at", "ended_at")} where job_id = $1),
         c as (update job_waits set ${back("started_at", "ended_at")} where job_id = $1),
         d as (update tasks set ${back("changed_at")} where job_id = $1)
       update jobs set ${back("created_at", "ends_at")} where id = $1`,
      [id, seconds],
    );
  }

  async function startRun(given, minutes: number) {
    const run = await ada.startRun(given.id, { claim: given.task.claim, role: given.role, tool: "claude-code" });
    const text = `Reading src/billing/client.ts\nEditing for: ${given.task.title}\n$ npm test\nTests  412 passed\n`;
    await ada.appendLog(run.id, { offset: 0, text, isLast: true });
    const usage = { costUsd: minutes * 0.083, inputTokens: minutes * 31_000, outputTokens: minutes * 900 };
    return () => ada.updateRun(run.id, { usage, outcome: "finished" });
  }

  async function startCheck(kind: "tasks" | "last", taskIds: string[] = []) {
    const check = { runner, id: commitId(), kind, commit: commitId(), taskIds };
    await ada.recordCheck(id, check);
    return (passes = true) =>
      ada.recordCheck(id, {
        ...check,
        outcome: passes ? "passed" : "failed",
        output: passes ? "Tests  412 passed" : FAILURE,
      });
  }

  const planner = await take();
  const endPlanning = await startRun(planner, 4);
  await pass(240);
  await endPlanning();
  await planner.submit({
    plan: planOf(
      "Add the new billing client",
      "Record the old client's answers as fixtures",
      "Describe the new client in the manual",
      "Run the contract tests in CI",
      ...SERVICES.map((name) => ({ text: `Move the ${name} to the new client`, after: [0] })),
      { text: "Delete the old client", after: [4, 5, 6, 7, 8, 9, 10, 11] },
    ),
  });
  const tasks = await allPages((page) => ada.tasks({ ...page, job: id }));
  const [ci, refunds, payouts] = [tasks[3], tasks[5], tasks[6]];

  let now = 0;
  const busy = new Map<number | "lander", { until: number; end(): Promise<unknown> }>();
  async function work(worker: number) {
    const given = await take(worker);
    if (!given) return;
    const minutes = given.task.claim > 1 ? 5 : MINUTES[tasks.findIndex((task) => task.id === given.id)];
    const endRun = await startRun(given, minutes);
    const name = /^Move the (\w+)/.exec(given.task.title)?.[1] ?? "billing";
    const change = () =>
      given.id === ci.id
        ? given.change(".github/workflows/test.yml", "      - run: npm run test:contract", {
            askFirst: ['".github/workflows/test.yml" is one of CI\'s files'],
          })
        : given.change(`src/${name}/index.ts`, 'import { billing } from "../billing/client.js";');
    busy.set(worker, { until: now + minutes * 60 + worker * 7, end: () => endRun().then(change) });
  }
  async function landNext() {
    const { job, queue } = await ada.jobBoard(id);
    const [first] = queue;
    if (!first) return;
    const isFirstTry = (await ada.task(first.taskId)).claim === 1;
    if (first.taskId === payouts.id && isFirstTry) return sendBack("conflict");
    const endCheck = await startCheck("tasks", [first.taskId]);
    const passes = first.taskId !== refunds.id || !isFirstTry;
    const to = commitId();
    const landing = { runner, from: job.head, to, tasks: [{ taskId: first.taskId, queued: first.commit, commit: to }] };
    const blame = { runner, taskId: first.taskId, queued: first.commit, cause: "check", text: FAILURE } as const;
    const act = () =>
      passes ? ada.landTasks(id, { ...landing, checks: 1 }) : ada.sendBack(id, { ...blame, checks: 1 });
    busy.set("lander", { until: now + CHECK_SECONDS, end: () => endCheck(passes).then(act) });
  }
  for (;;) {
    for (let tries = 0; tries < 2 && !busy.has("lander"); tries++) await landNext();
    for (const worker of [0, 1, 2, 3]) if (!busy.has(worker)) await work(worker);
    const [next] = [...busy].sort(([, a], [, b]) => a.until - b.until);
    if (!next) break;
    const [who, { until, end }] = next;
    await pass(until - now);
    now = until;
    busy.delete(who);
    await end();
  }
  await pass(8 * 3600);

  async function morning() {
    await ada.reply((await ada.task(ci.id)).questionId, { text: "Approved.", verdict: "approved" });
    const endCheck = await startCheck("tasks", [ci.id]);
    await pass(CHECK_SECONDS);
    await endCheck();
    await land();
    await pass(15);
    const endLast = await startCheck("last");
    await pass(CHECK_SECONDS + 40);
    await endLast();
    await ada.reportHead(id, { runner, head: (await ada.job(id)).head, outcome: "passed", checks: 1 });
  }
  return { ...played, ci, refunds, morning };
}

/** 1,000 tasks and 100 workers: 800 tasks have landed, each with its run and check, and 100 are being worked on. */
export async function largeJob(server: TestServer) {
  const titles = Array.from({ length: 1000 }, (_, index) => `Move module ${index + 1}`);
  const played = await playedJob(server, { plan: planOf(...titles), maxTasks: 1000, budgetUsd: 500 }, 100);
  const { ada, id, workers } = played;
  const agentIds = workers.map(({ agent }) => agent.id);
  await server.sql(
    `with picked as (
       select *, now() - interval '85 min' + (n / 100) * interval '10 min' + (n % 7) * interval '10 s' as at
       from (select *, (row_number() over (order by position))::int - 1 as n from tasks where job_id = $1 and id <> $1) t where n < 800
     ), done as (
       update tasks set state = 'done', claim = 1, commit = md5(id) || 'abcdef01' where id in (select id from picked)
     ), ran as (
       insert into runs (workspace_id, id, task_id, claim, job_id, channel_id, agent_id, recorder_id, role, started_at, ended_at, outcome, cost_usd)
       select workspace_id, left(md5(id), 12), id, 1, $1, channel_id, ($2::text[])[n % 100 + 1], author_id, 'work', at,
         at + interval '5 min' + (n % 13) * interval '15 s', 'finished', 0.4 from picked
     ), checked as (
       insert into job_checks (workspace_id, job_id, id, lander, kind, commit, task_ids, started_at, ended_at, outcome)
       select workspace_id, $1, id, '', 'tasks', md5(id), array[id], now() - interval '80 min' + n * interval '5.9 s',
         now() - interval '80 min' + n * interval '5.9 s' + interval '4 s', 'passed' from picked
     ), waited as (
       insert into job_waits (workspace_id, job_id, task_id, kind, started_at, ended_at, outcome, commit)
       select workspace_id, $1, id, 'landing', at + interval '5 min', at + interval '9 min', 'done', md5(id) || 'abcdef01' from picked)
     update jobs set created_at = now() - interval '86 min', cost_usd = 320, checks = 800 where id = $1`,
    [id, agentIds],
  );
  const { assignments } = await ada.requestWork(id, {
    workers: agentIds.map((agentId) => ({ agentId })),
    leaseSeconds: 3600,
  });
  for (const { task } of assignments) await ada.startRun(task.id, { claim: task.claim, role: "work" });
  return { ...played, assignments };
}
