import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { candidateOf } from "../../git/jobs/index.js";
import { Checker } from "../../runner/landing/checker.js";
import { checkBase } from "../../runner/landing/index.js";
import { project, read } from "../git/support.js";
import { commit, git, put } from "../support/git.js";
import { benchOf } from "./support.js";

async function checking(setup: string | null, check: string) {
  const made = await project();
  const bench = benchOf(made.repository);
  const checker = new Checker(bench);
  const passes = async (id: string) =>
    (await checker.check("it", { setup, check, timeoutSeconds: 60 }, await candidateOf(made.repository, id))) ===
    undefined;
  return { ...made, bench, passes };
}

test("a base on which the set-up or the check fails is refused with the output and a hint", async () => {
  const { repository, checkout, base } = await project();
  const bench = benchOf(repository);
  put(checkout, { ".env": "" });
  const job = { base, check: "cat .env", timeoutSeconds: 60 };
  await expect(checkBase(bench, job)).rejects.toThrow(/The check ended with 1.*\.env: No such file.*--setup.*--copy/s);
  await expect(checkBase(bench, { ...job, setup: "no-such-program" })).rejects.toThrow(/The set-up ended with 127/);
  await expect(checkBase(bench, { ...job, check: "sleep 600", timeoutSeconds: 0.1 })).rejects.toThrow("ran for over");
  await checkBase({ ...bench, copies: [".env"] }, job);
  expect([existsSync(bench.folder), git(checkout, "worktree", "list").split("\n").length]).toEqual([false, 2]);
});

test("a set-up that mends a tracked file does not make its tree pass", async () => {
  const { base, work, passes, bench } = await checking("echo a > a.txt", "grep -qx a a.txt");
  expect([await passes(base), await passes(await work("Break", { "a.txt": "broken\n" }))]).toEqual([true, false]);
  expect(bench.said).toEqual([expect.stringContaining("changes tracked files")]);
});

test.each([null, "true"])("nothing that a check leaves is there for the next (set-up: %s)", async (setup) => {
  const check =
    "test ! -e cache && test ! -e stray && grep -qx a a.txt && mkdir cache && touch cache/x stray && echo x > a.txt";
  const { base, passes } = await checking(setup, check);
  expect([await passes(base), await passes(base)]).toEqual([true, true]);
});

test("the set-up's files stay, except after a tree that failed or when a file is deleted", async () => {
  const setup = 'test -e cache || echo cold >> "$NOTES/starts"; mkdir -p cache; cp src/* cache';
  const { checkout, base, work, passes, bench } = await checking(setup, "test -e cache/b.txt && test ! -e cache/bad");
  const coldStarts = () => read(bench.env.NOTES, "starts").trim().split("\n").length;
  const good = await work("Good", { "src/good": "" });
  expect([await passes(base), await passes(good), coldStarts()]).toEqual([true, true, 1]);
  expect([await passes(await work("Bad", { "src/bad": "" }, good)), await passes(good)]).toEqual([false, true]);
  git(checkout, "rm", "src/b.txt");
  expect(await passes(commit(checkout, "Delete what is needed", { "src/good": "" }))).toBe(false);
});
