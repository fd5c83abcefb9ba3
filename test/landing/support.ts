import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { publishCommit, type Repository } from "../../git/jobs/index.js";
import { Lander } from "../../runner/landing/index.js";
import { project, read } from "../git/support.js";
import { type Files, folderOf, git } from "../support/git.js";
import type { TestServer } from "../support/server.js";

/** Fails if there is a file named `bad…`, or both `left` and `right`. */
export const CHECK = "if ls bad* 2>/dev/null || { test -e left && test -e right; }; then echo It is broken; exit 1; fi";

/** Its commands can keep files in `$NOTES`. */
export function benchOf(repository: Repository, notes = folderOf()) {
  const said: string[] = [];
  const log = { note: (line: string) => void said.push(line), output: async () => {} };
  const env = { PATH: process.env.PATH, NOTES: notes };
  return { repository, folder: join(folderOf(), "lander"), copies: [], env, log, signal: repository.signal, said };
}

interface Options {
  check?: string;
  setup?: string;
  doneWhen?: string;
  checkout?: string;
  remote?: string;
  timeoutSeconds?: number;
}

/** A job of `size` tasks on the real server, whose workers are played by the test. */
export async function jobOf(server: TestServer, size: number, { check = CHECK, checkout, ...options }: Options = {}) {
  const made = await project(checkout, options.remote);
  const { owner } = await server.team();
  const notes = folderOf();
  const { id } = await owner.createJob({
    ...options,
    goal: "Move it",
    branch: "night",
    base: made.base,
    check: `git rev-parse HEAD >> "$NOTES/checked"; ${check}`,
    plan: { tasks: Array.from({ length: size }, (_, index) => ({ text: `Task ${index}` })) },
  });
  const { workers } = await owner.addWorkers(id, { machine: "one", count: 1 });
  const job = () => owner.job(id);

  /** Does the next open task, and queues its commit. */
  async function submit(files: Files, { publish = publishCommit, on = undefined } = {}) {
    const { assignments } = await owner.requestWork(id, { workers: [{ agentId: workers[0].agent.id }] });
    const [{ task, head }] = assignments;
    const commit = await made.work(task.title, files, on ?? head);
    await publish(made.repository, id, commit);
    await owner.submitTask(task.id, { claim: task.claim, outcome: "finished", text: "Done", commit });
    return task.id;
  }

  /** As a runner drives it. One that does not ask for the lease only follows. */
  async function startLander({
    repository = made.repository,
    asksForLease = true,
    leaseSeconds = 60,
    client = owner,
  } = {}) {
    const [stop, runner] = [new AbortController(), randomUUID()];
    const bench = benchOf(repository, notes);
    const lander = new Lander({ ...bench, signal: stop.signal, client, runner, jobId: id, leaseSeconds });
    if (asksForLease) lander.holdsLease((await owner.heartbeat(id, { runner, claims: [], leaseSeconds: 3600 })).lands);
    let board = await owner.jobBoard(id);
    const polling = (async () => {
      for (;;) {
        lander.see(board);
        board = await owner.with({ signal: stop.signal }).jobBoard(id, { after: board.version, wait: 20 });
      }
    })().catch(() => {});
    const ended = lander.run();
    const leave = () => owner.leaveJob(id, { runner, agentIds: [] });
    const kill = async () => {
      stop.abort();
      await Promise.all([ended, polling]);
    };
    onTestFinished(kill);
    const settled = async () => {
      lander.see(await owner.jobBoard(id));
      await lander.settled();
    };
    return { ended, settled, kill, leave, said: bench.said };
  }

  return {
    ...made,
    id,
    owner,
    notes,
    job,
    submit,
    startLander,
    checked: () => (existsSync(join(notes, "checked")) ? read(notes, "checked").trim().split("\n") : []),
    subjects: (folder = made.checkout) =>
      git(folder, "log", "--reverse", "--format=%s", `${made.base}..night`).split("\n"),
    threadOf: async (thread: string) => (await owner.thread(thread)).items.map(({ text }) => text).join("\n"),
    reaches: (state: object) => expect.poll(job).toMatchObject(state),
  };
}
