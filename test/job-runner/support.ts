import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { allPages } from "../../client/index.js";
import { parsePlan } from "../../domain/plans/index.js";
import { runJob } from "../../runner/jobs/run.js";
import { proposeJob, startJob } from "../../runner/jobs/start.js";
import { findRepository } from "../../runner/jobs/tidy.js";
import { CLI, Machine, temporaryFolder } from "../support/cli.js";
import { checkoutOf, type Files, git } from "../support/git.js";
import type { TestServer } from "../support/server.js";

/** Gives a checkout the identity that a job commits with. */
export function withIdentity(checkout: string) {
  git(checkout, "config", "user.name", "Ada");
  git(checkout, "config", "user.email", "ada@example.com");
  git(checkout, "config", "commit.gpgSign", "false");
  return checkout;
}

/**
 * A stand-in agent: a piece of shell for each task's title, or for the roles `plan` and `review`. It has the number of
 * this run in $RUN and its input in the file $INPUT, which stays in $NOTES.
 */
export function agent(scripts: Record<string, string>) {
  const cases = Object.entries(scripts).map(
    ([title, script]) => `${title === "*" ? title : `"${title}"`}) ${script};;`,
  );
  return `NAME=$CONSTELLATION_ROLE; [ $NAME = work ] && NAME=$CONSTELLATION_TASK_TITLE
    RUN=1; while [ -e "$NOTES/$NAME.$RUN" ]; do RUN=$((RUN + 1)); done
    INPUT="$NOTES/$NAME.$RUN"; cat > "$INPUT"
    await() { until [ -e "$NOTES/$1" ]; do sleep 0.05; done; }
    case "$NAME" in ${cases.join("\n")} esac`;
}

export const planOf = (...titles: string[]) => titles.map((title, index) => `${index + 1}. ${title}\n`).join("");

/** A person with a checkout, who runs jobs through the CLI or, for less processor time, in this process. */
export async function project(server: TestServer, files: Files = { "README.md": "A project\n" }) {
  const team = await server.team();
  const { owner } = team;
  const checkout = withIdentity(checkoutOf(files));
  const notes = temporaryFolder();
  const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: owner.token, NOTES: notes });
  const said: string[] = [];
  // For the logs of runs in this process.
  vi.stubEnv("CONSTELLATION_HOME", machine.home);
  onTestFinished(() => void vi.unstubAllEnvs());

  function contextOf({ folder = checkout, home = machine.home, client = owner, env = {} } = {}) {
    const stop = new AbortController();
    const log = { note: (line, quotation = "") => void said.push(`${line}\n${quotation}`), output: async () => {} };
    const all = { PATH: process.env.PATH, NOTES: notes, ...env };
    return { client, folder, home, env: all, cli: [process.execPath, CLI], log, signal: stop.signal, stop };
  }

  const tasks = (job) => allPages((page) => owner.tasks({ job: job.id, ...page }));
  const task = async (job, title: string) => (await tasks(job)).find((one) => one.title === title);
  return {
    ...team,
    checkout,
    notes,
    machine,
    said,
    tasks,
    task,
    /** A file that a stand-in left, such as the input of "Title.2". */
    note: (name: string) => readFileSync(join(notes, name), "utf8"),
    hasNote: (name: string) => existsSync(join(notes, name)),
    cli: (args: string[], options = {}) => machine.run(["job", ...args], { cwd: checkout, ...options }),
    subjects: (job) =>
      git(checkout, "log", "--reverse", "--format=%s", `${job.base}..${job.branch}`).split("\n").filter(Boolean),
    file: (job, path: string) => git(checkout, "show", `${job.branch}:${path}`),
    thread: async ({ id }) => (await allPages((page) => owner.thread(id, page))).map(({ text }) => text).join("\n"),
    reaches: (job, title: string, state: string) =>
      expect.poll(async () => (await task(job, title))?.state).toBe(state),

    async start(plan: string | undefined, terms = {}) {
      const context = contextOf();
      const request = { goal: "Move on", check: "true", plan: plan ? parsePlan(plan) : undefined, ...terms };
      return startJob(context, await proposeJob(checkout, request, context.signal));
    },

    /** As `job work --once`. The promise has a `stop`, which is its Ctrl-C. */
    work(job, exec: string, { at = {}, ...options } = {}) {
      const context = contextOf(at);
      const all = { program: { exec }, workers: 1, machine: "test", once: true, ...options };
      const done = owner.job(job.id).then(async (now) => runJob(context, now, await findRepository(context, now), all));
      const stop = () => {
        context.stop.abort("SIGINT");
        return done;
      };
      onTestFinished(() =>
        stop().then(
          () => undefined,
          () => undefined,
        ),
      );
      return Object.assign(done, { stop });
    },

    /** No worktree, no folder in the home, and no ref but those of unlanded work. */
    expectTidy(job) {
      expect(git(checkout, "worktree", "list").split("\n")).toHaveLength(1);
      expect(readdirSync(join(machine.home, "jobs"))).not.toContain(job.id);
      expect(git(checkout, "for-each-ref", `refs/constellation/${job.id}/commits`)).toBe("");
    },
  };
}
