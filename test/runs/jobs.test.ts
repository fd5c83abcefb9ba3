import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planOf, playedJob } from "../jobs/protocol.js";
import { useServer } from "../support/server.js";
import { refused } from "../tasks/support.js";
import { claude, runPlace } from "./support.js";

const server = useServer({ worker: false });

const spends = (usage: object) => `echo '${JSON.stringify(usage)}' > "$CONSTELLATION_REPORT"`;
const recordOf = (client, { task }) => ({ client, taskId: task.id, claim: task.claim });

test("only the runner records a job's runs, and the job adds up what they report", async () => {
  const { ada, id: jobId, workers, take, now } = await playedJob(server, { plan: planOf("One", "Two") });
  const [first, second] = [await take(0), await take(1)];
  await refused(first.run.startRun(first.id, { claim: first.task.claim, role: "work" }), "forbidden");
  const { run } = runPlace();
  await run(spends({ inputTokens: 100 }), { record: recordOf(ada, first) });
  expect(await now()).toMatchObject({ costUsd: null, tokens: 100 });

  const { id } = await ada.startRun(second.id, { claim: second.task.claim, role: "review" });
  await refused(second.run.updateRun(id, { usage: { costUsd: 0 }, outcome: "finished" }), "forbidden");
  await refused(second.run.appendLog(id, { offset: 0, text: "All is well\n" }), "forbidden");
  for (const costUsd of [0.5, 0.5, 2, 1]) await ada.updateRun(id, { usage: { costUsd, outputTokens: 7 } });
  expect(await now()).toMatchObject({ costUsd: 2, tokens: 107, runsWithoutCost: 1 });
  expect((await second.run.runs(second.id)).items).toMatchObject([
    { agent: { id: workers[1].agent.id }, role: "review" },
  ]);
  expect((await ada.jobReport(jobId)).text).toContain("107 tokens, $2.00 (cost not reported for 1 more run)");

  await ada.cancelJob(jobId);
  await ada.updateRun(id, { usage: { costUsd: 3 }, outcome: "interrupted" });
  expect(await now()).toMatchObject({ costUsd: 3 });
});

test.each([
  ["cost", { budgetUsd: 1 }, { costUsd: 1.25 }],
  ["tokens", { maxTokens: 1000 }, { inputTokens: 900, outputTokens: 100 }],
])("a job whose runs have reported its bound of %s starts no more", async (pausedFor, bound, usage) => {
  const { ada, take, now } = await playedJob(server, { plan: planOf("One", "Two"), ...bound });
  await runPlace().run(spends(usage), { record: recordOf(ada, await take(0)) });
  expect([await take(1), await now()]).toMatchObject([undefined, { state: "paused", pausedFor }]);
});

test("runs under way share what is left of the budget, and a tool is given its share", async () => {
  const { ada, take } = await playedJob(server, { plan: planOf("One", "Two", "Three"), budgetUsd: 9 }, 3);
  const [first, second, third] = [await take(0), await take(1), await take(2)];
  const start = ({ task }) => ada.startRun(task.id, { claim: task.claim, role: "work", wantsBudget: true });
  const [one, two] = [await start(first), await start(second)];
  expect([one, two]).toMatchObject([{ budgetUsd: 3 }, { budgetUsd: 3 }]);
  await ada.updateRun(one.id, { usage: { costUsd: 1 }, outcome: "finished" });
  await first.commit();

  const { run, install, bin } = runPlace();
  install("claude", [claude.ends("", 5.1, { subtype: "error_max_budget_usd" })], { exit: 1 });
  const program = { tools: ["claude-code"], args: [], restsUntil: new Map() };
  expect(await run(program, { record: recordOf(ada, third) })).toMatchObject({ outcome: "over_budget" });
  expect(await start(third)).toEqual({ id: null, budget: "shared_out" });
  await ada.updateRun(two.id, { usage: { costUsd: 3 }, outcome: "over_budget" });
  expect(await run(program, { record: recordOf(ada, third) })).toMatchObject({ outcome: "over_budget" });
  expect(readFileSync(join(bin, "claude.args"), "utf8").match(/--max-budget-usd \S+/g)).toEqual([
    "--max-budget-usd 5.0000",
  ]);
});
