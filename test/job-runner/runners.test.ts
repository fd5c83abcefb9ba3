import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { temporaryFolder } from "../support/cli.js";
import { GH } from "../support/gh.js";
import { cloneOf, folderOf, git, put } from "../support/git.js";
import { startBadLink } from "../support/network.js";
import { isRunning } from "../support/processes.js";
import { useServer } from "../support/server.js";
import { agent, planOf, project, withIdentity } from "./support.js";

const server = useServer({ worker: false });
const WRITES = 'echo x > "$NAME"';
const HANGS = `${WRITES}; echo $$ > "$NOTES/pid-$NAME"; exec sleep 600`;

function addOrigin(checkout: string) {
  const origin = folderOf();
  git(origin, "clone", "--bare", checkout, ".");
  git(checkout, "remote", "add", "origin", origin);
  return origin;
}

const otherMachine = (origin: string) => ({ folder: withIdentity(cloneOf(origin)), home: temporaryFolder() });

describe("several machines", () => {
  it("share a job through the remote, which sees no commit before its approval", async () => {
    const { checkout, owner, start, work, task, reaches, subjects } = await project(server);
    const origin = addOrigin(checkout);
    const job = await start(`${planOf("a", "b", "Last")}   - after: all\n`, { remote: "origin", protect: ["b"] });
    const agents = agent({ Last: "cat a b > c", "*": `await a.1; await b.1; ${WRITES}` });
    const other = otherMachine(origin);
    const working = [work(job, agents, { once: false }), work(job, agents, { once: false, at: other })];

    await reaches(job, "b", "waiting");
    const { pendingCommit, questionId } = await task(job, "b");
    expect(() => git(origin, "cat-file", "-e", pendingCommit)).toThrow();
    await owner.reply(questionId, { text: "Yes", verdict: "approved" });
    const [{ head }] = await Promise.all(working);

    expect(subjects(job).toSorted()).toEqual(["Last", "a", "b"]);
    for (const repository of [checkout, origin, other.folder]) {
      expect(git(repository, "rev-parse", job.branch)).toBe(head);
      expect(git(repository, "for-each-ref", "refs/constellation")).toBe("");
    }
  });

  it("all stop when the job is cancelled, and keep what was begun", async () => {
    const { checkout, cli, start, work, note, hasNote, expectTidy } = await project(server);
    const other = otherMachine(addOrigin(checkout));
    const job = await start(planOf("a", "b"), { remote: "origin" });
    const here = cli(["work", job.id, "--exec", agent({ "*": HANGS }), "--workers", "1"]);
    const there = work(job, agent({ "*": HANGS }), { at: other });
    await expect.poll(() => hasNote("pid-a") && hasNote("pid-b")).toBe(true);

    expect((await cli(["cancel", job.id])).stdout).toContain("is cancelled");
    expect(await here).toMatchObject({ code: 1, stderr: expect.stringContaining("Its check:\n  | true") });
    expect(await there).toMatchObject({ state: "cancelled" });
    expect(["a", "b"].filter((name) => isRunning(Number(note(`pid-${name}`))))).toEqual([]);
    for (const repository of [checkout, other.folder])
      expect(git(repository, "for-each-ref", "refs/constellation")).toMatch(/^\S+ commit\t\S+\/unlanded\/\w+$/);
    expectTidy(job);
  });

  it("need a remote, and the author's leave", async () => {
    const { checkout, cli, asPerson, start, work } = await project(server);
    const job = await start(planOf("a"), { channel: "general" });
    const agents = agent({ "*": "true" });
    const bob = await asPerson("bob");
    await expect(work(job, agents, { at: { client: bob } })).rejects.toThrow(/allow/);
    expect((await cli(["allow", job.id, "@bob"])).code).toBe(0);
    expect(await work(job, agents, { at: { client: bob } })).toMatchObject({ state: "waiting" });
    await expect(work(job, agents, { at: otherMachine(checkout) })).rejects.toThrow("has no --remote");
  });
});

describe("a runner", () => {
  it.each([
    ["SIGINT", 1],
    ["SIGKILL", null],
  ] as const)(
    "that ends on %s costs no attempt, and the next repairs the branch and carries on",
    async (signal, code) => {
      const { checkout, machine, start, work, task, note, hasNote, subjects, expectTidy } = await project(server);
      const job = await start("1. a\n2. b\n   - after: 1\n");
      const agents = agent({ a: WRITES, b: `if [ $RUN = 1 ]; then ${HANGS}; fi; ! ls b && echo y > c` });
      // The next runner must not have to wait for the leases.
      const first = machine.start(["job", "work", job.id, "--exec", agents, "--lease", "1h"], { cwd: checkout });
      await expect.poll(() => hasNote("pid-b") && subjects(job)).toEqual(["a"]);
      first.child.kill(signal);
      expect((await first.done).code).toBe(code);
      await expect.poll(() => isRunning(Number(note("pid-b")))).toBe(false);
      git(checkout, "branch", "--force", job.branch, job.base);

      expect(await work(job, agents)).toMatchObject({ state: "done" });
      expect(subjects(job)).toEqual(["a", "b"]);
      expect(await task(job, "b")).toMatchObject({ attempts: 0 });
      expect(git(checkout, "for-each-ref", "refs/constellation")).toBe("");
      expectTidy(job);
    },
  );

  it("loses no finished work while it cannot reach the server for longer than its lease", async () => {
    const { owner, notes, said, start, work, hasNote, reaches, subjects } = await project(server);
    const link = await startBadLink(server.url);
    const job = await start(planOf("a"));
    const at = { client: owner.with({ url: link.url }) };
    const working = work(job, agent({ a: `await go; ${WRITES}` }), { at, leaseSeconds: 3 });
    await expect.poll(() => hasNote("a.1")).toBe(true);

    link.isDown = true;
    link.cut();
    put(notes, { go: "" });
    await reaches(job, "a", "open");
    await expect.poll(() => said.join()).toContain("Cannot reach");
    link.isDown = false;
    expect(await working).toMatchObject({ state: "done" });
    expect([subjects(job), hasNote("a.2")]).toEqual([["a"], false]);
  });

  it("ends the run of a task that is cancelled, and goes on", async () => {
    const { owner, start, work, task, hasNote, subjects } = await project(server);
    const job = await start(planOf("a", "b"));
    const working = work(job, agent({ a: HANGS, b: WRITES }), { leaseSeconds: 3600 });
    await expect.poll(() => hasNote("pid-a")).toBe(true);
    await owner.cancelTask((await task(job, "a")).id);
    await working;
    expect(subjects(job)).toEqual(["b"]);
  });

  it("goes on with its other workers when one is paused, and holds off sleep while it works", async () => {
    const { owner, notes, said, start, work, task, hasNote, subjects } = await project(server);
    const inhibit = '#!/bin/sh\nwhile [ "$1" != cat ]; do shift; done; touch "$NOTES/awake"; "$@"; rm "$NOTES/awake"\n';
    const bin = folderOf({ "systemd-inhibit": inhibit, caffeinate: inhibit });
    for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
    const job = await start("1. a\n2. b\n   - after: 1\n");
    const at = { env: { PATH: `${bin}:${process.env.PATH}` } };
    const working = work(job, agent({ "*": `await go; ${WRITES}` }), { at, workers: 2 });
    await expect.poll(() => hasNote("a.1") && hasNote("awake")).toBe(true);

    await owner.updateAgent((await task(job, "a")).holder.id, { paused: true });
    put(notes, { go: "" });
    await working;
    expect(subjects(job)).toEqual(["a", "b"]);
    expect(said.join().match(/has landed as \w+: [ab]/g)).toHaveLength(2);
    await expect.poll(() => hasNote("awake")).toBe(false);
  });

  it("blames no task for a set-up that fails on its machine", async () => {
    const { notes, said, start, work, task } = await project(server);
    const job = await start(planOf("a"), { setup: '! cat "$NOTES/fault"' });
    put(notes, { fault: "The registry is down" });
    const working = work(job, agent({ a: WRITES }));
    await expect.poll(() => said.join()).toMatch(/rests for .*The registry is down/s);
    rmSync(join(notes, "fault"));
    expect(await working).toMatchObject({ state: "done" });
    expect(await task(job, "a")).toMatchObject({ attempts: 0 });
  });

  it("ends with --once when all that is left fails at once on every worker, and its owner is told why", async () => {
    const { owner, start, cli, task, subjects } = await project(server);
    const job = await start("1. a\n2. b\n   - after: 1\n");
    const exec = agent({ a: WRITES, b: "echo Please sign in; exit 1" });
    const { code, stderr } = await cli(["work", job.id, "--exec", exec, "--workers", "2", "--once"]);
    expect(stderr).toContain("every worker here keeps failing at once");
    expect(code).toBe(5);
    expect(subjects(job)).toEqual(["a"]);
    expect(await task(job, "b")).toMatchObject({ state: "open", attempts: 0 });
    expect(JSON.stringify(await owner.digest())).toContain("Please sign in");
  });
});

describe("job pr", () => {
  it("pushes the branch and opens a pull request with the report, or updates the open one", async () => {
    const { checkout, cli, owner, start, work, note } = await project(server);
    const origin = addOrigin(checkout);
    const bin = folderOf({ gh: GH });
    chmodSync(join(bin, "gh"), 0o755);
    const goal = "--draft $(touch x) `the` invoices";
    const job = await start(planOf("Move it"), { goal });
    const pr = () => cli(["pr", job.id], { env: { PATH: `${bin}:${process.env.PATH}` } });
    expect(await pr()).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing has landed") });
    const { head } = await work(job, agent({ "*": WRITES }));
    expect(() => git(origin, "cat-file", "-e", head)).toThrow();

    for (const verb of ["create", "edit"]) {
      expect(await pr()).toMatchObject({ code: 0, stdout: "https://github.test/ada/app/pull/7\n" });
      expect(note("body")).toBe(`${verb}\n${(await owner.jobReport(job.id)).text.trimEnd()}`);
    }
    expect(note("title")).toBe(goal);
    expect(git(origin, "rev-parse", job.branch)).toBe(head);
  });
});
