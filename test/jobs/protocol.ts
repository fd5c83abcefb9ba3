import { randomBytes } from "node:crypto";
import type { NewJob } from "../../client/index.js";
import type { TestServer } from "../support/server.js";

export const commitId = () => randomBytes(20).toString("hex");

export const planOf = (...tasks) => ({
  tasks: tasks.map((task) => (typeof task === "string" ? { text: task } : task)),
});

/** The bundle of a commit that adds one line to a file. */
export const diffOf = (commit: string, path: string, line = "added") => ({
  title: `Change ${path}`,
  git: { commit, commits: [{ file: "commits/001.patch", author: "Ada", subject: `Change ${path}` }] },
  files: [
    {
      path: "commits/001.patch",
      content: `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1 +1,2 @@\n kept\n+${line}\n`,
    },
  ],
});

/** A job whose runner is played by the test, call by call, with no git. */
export async function playedJob(server: TestServer, terms: Partial<NewJob> = {}, workerCount = 2) {
  const team = await server.team();
  const ada = team.owner;
  const job = await ada.createJob({
    goal: "Move it",
    branch: "job/move",
    base: commitId(),
    check: "npm test",
    ...terms,
  });
  const { id } = job;
  const { workers } = await ada.addWorkers(id, { machine: "laptop", count: workerCount });
  const runner = "runner";
  const beat = (claims = [], leaseSeconds = 3600) => ada.heartbeat(id, { runner, claims, leaseSeconds });
  await beat();

  /** The next task for a worker, with the client that its run has. */
  async function take(index = 0, leaseSeconds = 3600) {
    const { agent, token } = workers[index];
    const [given] = (await ada.requestWork(id, { workers: [{ agentId: agent.id }], leaseSeconds })).assignments;
    if (!given) return undefined;
    const { task } = given;
    const submit = (what = {}) =>
      ada.submitTask(task.id, { claim: task.claim, outcome: "finished", text: "Did it", ...what });
    return {
      ...given,
      id: task.id,
      run: server.client(token),
      submit,
      commit: (what = {}) => submit({ commit: commitId(), ...what }),
      /** A commit with its diff. */
      async change(path: string, line?: string, what = {}) {
        const commit = commitId();
        await ada.shareChanges(task.id, diffOf(commit, path, line), { claim: task.claim });
        return submit({ commit, ...what });
      },
    };
  }

  async function land() {
    const { job, queue } = await ada.jobBoard(id);
    const tasks = queue.map(({ taskId, commit }) => ({ taskId, queued: commit, commit: commitId() }));
    return ada.landTasks(id, { runner, from: job.head, to: tasks.at(-1).commit, tasks, checks: 1 });
  }

  async function sendBack(cause) {
    const [{ taskId, commit }] = (await ada.jobBoard(id)).queue;
    return ada.sendBack(id, { runner, taskId, queued: commit, cause, text: "src/a.js: it went wrong" });
  }

  const reportHead = async (outcome) =>
    ada.reportHead(id, { runner, head: (await ada.job(id)).head, outcome, text: "The output" });
  const now = () => ada.job(id);
  return { team, ada, job, id, workers, runner, beat, take, land, sendBack, reportHead, now };
}
