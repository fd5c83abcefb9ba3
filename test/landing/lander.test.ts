import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { keepCommit } from "../../git/jobs/index.js";
import { open, remoteOf, START } from "../git/support.js";
import { checkoutOf, cloneOf, commit, folderOf, git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { CHECK, jobOf } from "./support.js";

const server = useServer({ worker: false });

/** A check that stands still until the test lets it go on. */
const GATED = `until test -e "$NOTES/go"; do sleep 0.05; done; ${CHECK}`;

/** Commits to the job's branch as its owner would, and leaves it again. */
function commitToBranch(checkout: string, files) {
  const own = join(folderOf(), "own");
  git(checkout, "worktree", "add", own, "night");
  const made = commit(own, "Mine", files);
  git(checkout, "worktree", "remove", own);
  return made;
}

test("good tasks land in one check, with one commit each, and a last check ends the job", async () => {
  const { submit, startLander, job, subjects, checked, checkout, owner } = await jobOf(server, 3);
  const ids = [await submit({ one: "" }), await submit({ two: "" }), await submit({ two: "" })];
  await (await startLander()).ended;
  const { state, head, checks } = await job();
  expect({ state, checks, checked: checked() }).toEqual({ state: "done", checks: 2, checked: [head, head] });
  expect(subjects()).toEqual(["Task 0", "Task 1", "Task 2"]);
  const commits = await Promise.all(ids.map(async (id) => (await owner.task(id)).commit));
  expect(commits).toEqual(git(checkout, "rev-list", "--reverse", "HEAD..night").split("\n"));
});

test("of 32 tasks the bad ones go back with the output, and the branch is only ever at a checked commit", async () => {
  const { submit, startLander, job, subjects, checked, checkout, threadOf, owner } = await jobOf(server, 32);
  const names = { 0: "bad0", 9: "left", 13: "bad13", 20: "right", 31: "bad31" };
  const ids = [];
  for (let index = 0; index < 32; index++) ids.push(await submit({ [names[index] ?? `good${index}`]: "" }));
  await (await startLander()).settled();
  expect(await job()).toMatchObject({ tasks: { done: 28, open: 4 }, checks: checked().length, flakyChecks: 0 });
  expect(checked().length).toBeLessThanOrEqual(30);
  expect(subjects()).toHaveLength(28);
  for (const index of [0, 13, 20, 31]) {
    expect((await owner.task(ids[index])).state).toBe("open");
    expect(await threadOf(ids[index])).toContain("It is broken");
  }
  const visited = git(checkout, "log", "-g", "--format=%H", "night").split("\n").slice(0, -1);
  expect(checked()).toEqual(expect.arrayContaining(visited));
  for (const one of visited) expect(git(checkout, "ls-tree", "--name-only", one)).not.toMatch(/bad|right/);
});

test("a task goes back for a conflict with what has landed, but not with what failed", async () => {
  const { submit, startLander, subjects, threadOf } = await jobOf(server, 3);
  await submit({ "a.txt": "0\n", bad: "" });
  await submit({ "a.txt": "1\n" });
  const last = await submit({ "a.txt": "2\n" });
  await (await startLander()).settled();
  expect(subjects()).toEqual(["Task 1"]);
  expect(await threadOf(last)).toMatch(/conflict.*a\.txt/is);
});

test("a check that fails once on a good tree blames nobody and is counted", async () => {
  const { submit, startLander, job } = await jobOf(server, 2, {
    check: 'test -e "$NOTES/once" || ! touch "$NOTES/once"',
  });
  for (const name of ["one", "two"]) await submit({ [name]: "" });
  await (await startLander()).ended;
  expect(await job()).toMatchObject({ state: "done", tasks: { done: 2 }, flakyChecks: 1 });
});

test("a machine on which the head fails pauses the job, and its tasks land after the resume", async () => {
  const { id, submit, startLander, job, notes, owner, threadOf } = await jobOf(server, 2, {
    check: 'cat "$NOTES/database"',
  });
  for (const name of ["one", "two"]) await submit({ [name]: "" });
  const lander = await startLander();
  await lander.settled();
  expect(await job()).toMatchObject({ state: "paused", pausedFor: "machine", tasks: { landing: 2 } });
  expect(await threadOf(id)).toContain("No such file");
  put(notes, { database: "" });
  await owner.resumeJob(id, {});
  await lander.ended;
  expect(await job()).toMatchObject({ state: "done", tasks: { done: 2 } });
});

test("a task that is cancelled during its check does not land", async () => {
  const { submit, startLander, notes, owner, checked, subjects } = await jobOf(server, 2, { check: GATED });
  const first = await submit({ one: "" });
  await submit({ two: "" });
  const lander = await startLander();
  await expect.poll(checked).toHaveLength(1);
  await owner.cancelTask(first);
  put(notes, { go: "" });
  await lander.ended;
  expect(subjects()).toEqual(["Task 1"]);
});

test("cancelling the job ends a check that is under way", async () => {
  const { id, submit, startLander, owner, checked, job, base } = await jobOf(server, 1, { check: GATED });
  await submit({ one: "" });
  const lander = await startLander();
  await expect.poll(checked).toHaveLength(1);
  await owner.cancelJob(id);
  await lander.ended;
  expect((await job()).head).toBe(base);
});

test("a lander that has lost its lease without knowing lands nothing", async () => {
  const { submit, startLander, notes, checked, job, base, subjects } = await jobOf(server, 1, { check: GATED });
  await submit({ one: "" });
  const stale = await startLander();
  await expect.poll(checked).toHaveLength(1);
  await stale.leave();
  put(notes, { go: "" });
  await stale.settled();
  expect((await job()).head).toBe(base);
  await (await startLander()).ended;
  expect(subjects()).toEqual(["Task 0"]);
});

describe("the end", () => {
  test("a head that passes only with the set-up's old files pauses the job", async () => {
    const setup = "mkdir -p cache; cat a.txt >> cache/built";
    const { submit, startLander, job } = await jobOf(server, 2, { setup, check: "grep -qx a cache/built" });
    const lander = await startLander();
    for (const files of [{ one: "" }, { "a.txt": "other\n" }]) {
      await submit(files);
      await lander.settled();
    }
    expect(await job()).toMatchObject({ state: "paused", pausedFor: "last_check" });
  });

  test.each([
    ["goal", "done"],
    ["other", "planning"],
  ])("--done-when decides: with the file %s the job is %s", async (file, state) => {
    const { id, submit, startLander, job, threadOf } = await jobOf(server, 1, { doneWhen: "cat goal" });
    await submit({ [file]: "" });
    await (await startLander()).settled();
    expect((await job()).state).toBe(state);
    expect((await threadOf(id)).includes("goal: No such file")).toBe(state !== "done");
  });
});

describe("a person's commits to the branch", () => {
  async function afterOneTask(files) {
    const made = await jobOf(server, 2, { check: GATED });
    await made.submit({ "a.txt": "task\n" });
    const lander = await made.startLander({ leaseSeconds: 1 });
    await expect.poll(made.checked).toHaveLength(1);
    const mine = commitToBranch(made.checkout, files);
    put(made.notes, { go: "" });
    return { ...made, lander, mine };
  }

  test("are checked and merged", async () => {
    const { lander, job, checkout, mine, checked } = await afterOneTask({ mine: "" });
    await lander.settled();
    const { head } = await job();
    expect(git(checkout, "rev-parse", "night", "night^2")).toBe(`${head}\n${mine}`);
    expect(checked().at(-1)).toBe(head);
  });

  test.each([
    ["fail the check", { bad: "" }, "It is broken"],
    ["conflict", { "a.txt": "mine\n" }, "git merge"],
  ])("pause the job if they %s, and stay until the person takes them back", async (_, files, words) => {
    const { id, lander, job, checkout, mine, threadOf, owner, submit, subjects } = await afterOneTask(files);
    await lander.settled();
    expect(await job()).toMatchObject({ state: "paused", pausedFor: "branch" });
    expect(await threadOf(id)).toContain(words);
    expect(git(checkout, "rev-parse", "night")).toBe(mine);
    git(checkout, "branch", "--force", "night", "night^");
    await owner.resumeJob(id, {});
    await submit({ two: "" });
    await lander.ended;
    expect(subjects()).toEqual(["Task 0", "Task 1"]);
  });

  test("a branch that is checked out stays, while the job goes on", async () => {
    const { submit, startLander, job, checkout, base } = await jobOf(server, 1);
    git(checkout, "switch", "--create", "night");
    await submit({ one: "" });
    const lander = await startLander();
    await lander.ended;
    expect([(await job()).state, git(checkout, "rev-parse", "HEAD")]).toEqual(["done", base]);
    expect(lander.said).toEqual([expect.stringContaining("git merge --ff-only")]);
  });
});

describe("with a remote", () => {
  async function twoMachines(size: number) {
    const checkout = checkoutOf(START);
    const remote = remoteOf(checkout);
    const other = await open(cloneOf(remote), "origin");
    return { ...(await jobOf(server, size, { checkout, remote: "origin" })), remote, other };
  }

  test("another machine lands, every branch follows, and an approved commit is published by its machine", async () => {
    const { submit, startLander, other, remote, subjects, reaches } = await twoMachines(3);
    await submit({ one: "" });
    await submit({ two: "" }, { publish: keepCommit });
    const lander = await startLander({ repository: other });
    await lander.settled();
    expect(subjects(remote)).toEqual(["Task 0"]);
    const follower = await startLander({ asksForLease: false });
    await reaches({ tasks: { done: 2 } });
    await Promise.all([lander.settled(), follower.settled()]);
    for (const folder of [remote, other.checkout, undefined]) expect(subjects(folder)).toEqual(["Task 0", "Task 1"]);
  });

  test("a commit that no machine at work has goes back", async () => {
    const { submit, startLander, other, reaches } = await twoMachines(1);
    await submit({ one: "" }, { publish: keepCommit });
    await startLander({ repository: other, leaseSeconds: 0.2 });
    await reaches({ tasks: { open: 1 } });
  });

  test("a commit pushed to the branch is merged before the job ends", async () => {
    const { submit, startLander, remote, subjects } = await twoMachines(1);
    const lander = await startLander();
    await lander.settled();
    const theirs = cloneOf(remote);
    commit(theirs, "Theirs", { theirs: "" });
    git(theirs, "push", "origin", "HEAD:night");
    await submit({ one: "" });
    await lander.ended;
    expect(subjects(remote).sort()).toEqual(["Merge the commits made on night", "Task 0", "Theirs"]);
  });

  test("a commit that a run pushes to the branch pauses the job, and does not land", async () => {
    const { id, folder, startLander, job, base, threadOf } = await twoMachines(1);
    commit(folder, "Past the queue", { ".github/workflows/ci.yml": "" });
    git(folder, "push", "origin", "HEAD:refs/heads/night");
    await (await startLander()).settled();
    expect(await job()).toMatchObject({ pausedFor: "branch", head: base });
    expect(await threadOf(id)).toContain("A run has put");
  });

  test("a remote that stays away pauses the job, and the head stays where every machine can get it", async () => {
    const { submit, startLander, remote, reaches, base } = await twoMachines(1);
    await submit({ one: "" });
    rmSync(remote, { recursive: true });
    await startLander({ leaseSeconds: 0.1 });
    await reaches({ state: "paused", pausedFor: "machine", head: base, tasks: { landing: 1 } });
  });
});

test("each check is recorded with its tasks and its output, less what it prints of a denied file", async () => {
  const setup = "echo PASSWORD=open-sesame > .env";
  const made = await jobOf(server, 2, { setup, check: `cat .env; ${CHECK}; echo All well`, doneWhen: "true" });
  const { owner, id, submit, startLander, threadOf } = made;
  const [good, bad] = [await submit({ good: "" }), await submit({ bad: "" })];
  const lander = await startLander();
  await made.reaches({ tasks: { done: 1, open: 1 } });
  await owner.cancelTask(bad);
  await lander.ended;

  const checks = await Promise.all((await owner.jobTimeline(id)).checks.map((check) => owner.jobCheck(id, check.id)));
  expect(checks[0]).toMatchObject({
    taskIds: [good, bad],
    outcome: "failed",
    output: expect.stringContaining("It is broken"),
  });
  expect(checks[1]).toMatchObject({ taskIds: [good], outcome: "passed", output: expect.stringContaining("All well") });
  expect(checks.slice(-2).map(({ kind }) => kind)).toEqual(["last", "done_when"]);
  expect(JSON.stringify(checks) + (await threadOf(bad))).not.toContain("open-sesame");
});
