import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  fetchCommits,
  fetchHead,
  followBranch,
  followRemoteBranch,
  keepCommit,
  keepUnlanded,
  publishCommit,
  tidyRefs,
} from "../../git/jobs/index.js";
import { checkoutOf, cloneOf, commit, folderOf, git, put } from "../support/git.js";
import { jobRefs, open, project, remoteOf, START } from "./support.js";

const at = (head: string) => ({ id: "job", branch: "night", head });
const NO_TASKS = { landed: [], unlanded: [] };
const CURRENT = { state: "current" };

async function twoMachines() {
  const checkout = checkoutOf(START);
  const remote = remoteOf(checkout);
  return { ...(await project(checkout, "origin")), remote, other: await open(cloneOf(remote), "origin") };
}

test("the branch follows the head, but never back and never over a person's commit", async () => {
  const { repository, checkout, base, work } = await project();
  const one = await work("One", { one: "" });
  expect(await followBranch(repository, at(base))).toEqual(CURRENT);
  expect(await Promise.all([1, 2, 3].map(() => followBranch(repository, at(one))))).toEqual([
    CURRENT,
    CURRENT,
    CURRENT,
  ]);
  expect(await followBranch(repository, at(base))).toEqual({ state: "diverged", tip: one });
  git(checkout, "switch", "night");
  const mine = commit(checkout, "Mine");
  git(checkout, "switch", "-");
  expect(await followBranch(repository, at(await work("Two", { two: "" }, one)))).toEqual({
    state: "diverged",
    tip: mine,
  });
  expect(git(checkout, "rev-parse", "night")).toBe(mine);
});

test("a branch that the person has checked out, or is rebasing, stays, and the advice catches up", async () => {
  const { repository, checkout, base, work } = await project();
  const own = join(folderOf(), "own");
  git(checkout, "worktree", "add", "-b", "night", own, base);
  const head = await work("One", { one: "" });
  git(own, "-c", "sequence.editor=echo break >", "rebase", "-i", "HEAD");
  expect((await followBranch(repository, at(head))).state).toBe("checked_out");
  git(own, "rebase", "--continue");
  const { local } = await tidyRefs(repository, at(head), NO_TASKS);
  expect(git(checkout, "rev-parse", "night")).toBe(base);
  expect(jobRefs(checkout)).toEqual([`refs/constellation/job/head ${head}`]);
  git(own, ...local.advice.split(": git ")[1].split(" "));
  expect((await tidyRefs(repository, at(head), NO_TASKS)).local).toEqual(CURRENT);
  expect(jobRefs(checkout)).toEqual([]);
});

test("a tool's commit on the job's branch does not pass for a person's", async () => {
  const { repository, checkout, folder, base } = await project();
  await followBranch(repository, at(base));
  git(folder, "switch", "night");
  commit(folder, "Straight to the branch", { "a.txt": "unchecked" });
  expect(await followBranch(repository, at(base))).toEqual(CURRENT);
  expect(git(checkout, "rev-parse", "night")).toBe(base);
});

test("locks that a killed git left are removed", async () => {
  const { repository, checkout, base, work } = await project();
  const head = await work("One", { one: "" });
  await followBranch(repository, at(base));
  const locks = [
    "refs/heads/night",
    `refs/constellation/job/commits/${head}`,
    "refs/constellation/job/commits/other",
    "packed-refs",
  ].map((ref) => `.git/${ref}.lock`);
  for (const lock of locks) utimesSync(join(put(checkout, { [lock]: "" }), lock), 1, 1);
  await keepCommit(repository, "job", head);
  await tidyRefs(repository, at(head), NO_TASKS);
  expect(git(checkout, "rev-parse", "night")).toBe(head);
  expect(locks.filter((lock) => existsSync(join(checkout, lock)))).toEqual([]);
});

test("commits travel through the remote only once published", async () => {
  const { repository, other, work } = await twoMachines();
  const [shared, held] = [await work("Shared", { one: "" }), await work("Held", { two: "" })];
  await Promise.all([1, 2, 3].map(() => publishCommit(repository, "job", shared)));
  await keepCommit(repository, "job", held);
  const fetched = await Promise.all([1, 2, 3].map(() => fetchCommits(other, "job", [shared, held])));
  expect(fetched).toEqual([[held], [held], [held]]);
  expect(git(other.checkout, "log", "-1", "--format=%s", shared)).toBe("Shared");
  await expect(fetchHead(other, at(held))).rejects.toThrow("nor on origin");
});

test("the remote's branch follows too, and is never forced", async () => {
  const { repository, other, remote, base, work } = await twoMachines();
  expect(await followRemoteBranch(repository, at(base))).toEqual(CURRENT);
  const theirs = commit(other.checkout, "Theirs");
  git(other.checkout, "push", "origin", "HEAD:night");
  const head = await work("One", { one: "" });
  expect(await followRemoteBranch(repository, at(head))).toEqual({ state: "diverged", tip: theirs });
  expect(git(remote, "rev-parse", "night")).toBe(theirs);
});

test("at the end only the work that did not land keeps a ref, and the job can be taken up again elsewhere", async () => {
  const { repository, checkout, other, remote, work } = await twoMachines();
  const [head, failed, held] = [await work("1", { 1: "" }), await work("2", { 2: "" }), await work("3", { 3: "" })];
  for (const one of [head, failed]) await publishCommit(repository, "job", one);
  await keepCommit(repository, "job", held);
  await keepUnlanded(repository, "job", "landed", failed);
  await keepCommit(repository, "job2", head);
  const unlanded = Object.entries({ failed, held }).map(([task, one]) => ({ task, commit: one }));
  const late = await open(cloneOf(remote), "origin");
  await Promise.all(
    [repository, other].map((machine) => tidyRefs(machine, at(head), { landed: ["landed"], unlanded })),
  );
  const kept = [`refs/constellation/job/unlanded/failed ${failed}`, `refs/constellation/job/unlanded/held ${held}`];
  expect(jobRefs(checkout)).toEqual([...kept, `refs/constellation/job2/commits/${head} ${head}`]);
  for (const folder of [remote, other.checkout]) expect(jobRefs(folder)).toEqual([kept[0]]);
  for (const folder of [remote, checkout, other.checkout]) expect(git(folder, "rev-parse", "night")).toBe(head);
  await fetchHead(late, at(head));
  expect(await fetchCommits(late, "job", [failed])).toEqual([]);
});
