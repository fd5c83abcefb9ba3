import { expect, test } from "vitest";
import { allPages } from "../../client/index.js";
import { LIMITS } from "../../domain/limits.js";
import { chance } from "../faults/random.js";
import { useServer } from "../support/server.js";
import { commitId, planOf, playedJob } from "./protocol.js";

const server = useServer({ worker: false });
const MAX_TASKS = 5;
// Each task's runs, and the planner's in each round.
const MOST_RUNS = (MAX_TASKS + LIMITS.jobRounds) * LIMITS.taskRuns;

// The runner is honest. What its runs do, with their own token and to the worktree, is drawn at random.
test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "a job ends or waits on a person, whatever its agents do (seed %i)",
  async (seed) => {
    const played = await playedJob(server, { maxTasks: MAX_TASKS, doneWhen: "false" });
    const { ada, id, job, take, land, sendBack, reportHead, workers } = played;
    let draws = 0;
    const pick = (choices) => choices[Math.floor(chance(seed, "draw", draws++) * choices.length)];
    const anyTask = async () => pick((await ada.tasks({ job: id })).items) ?? { id };
    const mischief = [
      () => undefined,
      ({ run, id }) => run.finishTask(id, { text: "Done", noChange: pick([true, false]) }),
      ({ run }) => run.createTask(job.channel, { text: "More" }),
      async ({ run }) => run.createTask(job.channel, { text: "More", dependsOn: [(await anyTask()).id] }),
      ({ run, id }) => run.reply(id, { text: pick(["Why?", `@${workers[1].agent.name} why?`]), awaitingReply: true }),
      async ({ run }) => run.reply((await anyTask()).id, { text: "Because" }),
      async ({ run }) => run.reply((await anyTask()).id, { text: "Yes", verdict: "approved" }),
      async ({ run }) => run.reopenTask((await anyTask()).id, { text: "Again" }),
      ({ run }) => run.resumeJob(id, { maxTasks: 1000 }),
    ];
    const results = [
      {},
      { outcome: "failed" },
      { outcome: "rejected" },
      { askFirst: ["protected"] },
      { commit: undefined },
    ];

    let runs = 0;
    let board = await ada.jobBoard(id);
    for (; ["planning", "running"].includes(board.job.state) || board.next; board = await ada.jobBoard(id)) {
      if (board.next === "end") await reportHead(pick(["passed", "done_when"]));
      else if (board.next)
        await pick([land, () => sendBack("conflict"), () => sendBack("conflict"), () => sendBack("check")])();
      else {
        const held = await take(pick([0, 1]));
        expect(++runs).toBeLessThanOrEqual(MOST_RUNS);
        if (chance(seed, "behaves", runs) < 0.5)
          await pick(mischief)(held)?.catch((error) => expect(error.status).toBeLessThan(500));
        const left = held.role === "plan" ? { plan: planOf("A", { text: "B", after: "all" }) } : { commit: commitId() };
        await held.submit({ ...left, ...(chance(seed, "works", runs) < 0.25 && pick(results)) });
      }
    }

    const tasks = await allPages((page) => ada.tasks({ job: id, ...page }));
    expect(tasks.filter((task) => task.id !== id).length).toBeLessThanOrEqual(MAX_TASKS);
    expect(board.job.maxTasks).toBe(MAX_TASKS);
    if (board.job.state === "done") expect(tasks.filter(({ state }) => state !== "done")).toEqual([]);
    else if (board.job.state === "waiting") expect((await ada.digest()).needsYou).not.toEqual([]);
    else
      expect(board.job).toMatchObject({ state: "paused", reason: expect.stringContaining("constellation job resume") });
  },
);
