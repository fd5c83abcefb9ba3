import { execSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import which from "which";
import {
  applyCommit,
  commitWork,
  copyInto,
  fetchCommits,
  filesWithMarkers,
  publishCommit,
  readDiff,
  removeWorktrees,
  resetWorktree,
  stackCommits,
  undoSetup,
} from "../../git/jobs/index.js";
import { checkoutOf, cloneOf, commit, folderOf, git, put } from "../support/git.js";
import { open, project, read, remoteOf, START } from "./support.js";

const sh = (cwd: string, script: string) => execSync(script, { cwd, stdio: "pipe" });
const NESTED_COMMIT = "git add . && git -c user.name=T -c user.email=t@example.com commit -m x";
const CLASH =
  "git switch -c one && echo 1 > a.txt && git commit -am 1 && git switch -c two HEAD~ && echo 2 > a.txt && git commit -am 2";

/** Each is done after the tool has written new/file and changed src/b.txt. */
const MISCHIEF = {
  "leaves it uncommitted": "true",
  "commits twice": "git commit -am one && git add . && git commit -m two",
  "commits on a branch of its own": "git switch -c mine && git add . && git commit -m one",
  "starts a branch with no history": "git checkout --orphan mine",
  "amends the commit it started from": "git commit -a --amend -m other",
  "is killed inside git": 'touch "$(git rev-parse --git-path index.lock)" "$(git rev-parse --git-path HEAD.lock)"',
  "deletes the index": 'rm "$(git rev-parse --git-path index)"',
  "deletes .git": "rm .git",
  "deletes .git, which the person then prunes":
    'c=$(git rev-parse --git-common-dir) && rm .git && git --git-dir="$c" worktree prune',
  "starts the repository anew": "rm .git && git init",
  "makes an empty repository inside": "git init new",
  "makes a repository in a tracked folder": "git init src",
  "commits a repository inside": `(cd new && git init && ${NESTED_COMMIT}) && git add . && git commit -m nested`,
};

const WRECKAGE = {
  "a half-done merge": `${CLASH} && ! git merge one`,
  "a half-done rebase": `${CLASH} && ! git rebase one`,
  "a bisection": "git bisect start",
  "a hidden edit":
    "git update-index --skip-worktree a.txt && git update-index --assume-unchanged src/b.txt && echo x > a.txt",
  "a broken index": 'echo x > "$(git rev-parse --git-path index)"',
  "a nested repository": `mkdir deep && cd deep && git init && touch x && ${NESTED_COMMIT}`,
};

async function expectClean({ repository, folder, base, checkout }) {
  await resetWorktree(repository, folder, base);
  expect(git(folder, "status")).toMatch(
    /^(Not currently on any|HEAD detached) .*\nnothing to commit, working tree clean$/,
  );
  expect(git(folder, "rev-parse", "HEAD", "--git-common-dir")).toBe(`${base}\n${checkout}/.git`);
  expect(git(folder, "ls-files", "-v")).toBe("H .gitignore\nH a.txt\nH src/b.txt");
  expect(read(folder, "a.txt") + read(folder, "src/b.txt")).toBe("a\nb\n");
}

test.each(Object.entries(MISCHIEF))(
  "a tool that %s still gives one commit, and a clean worktree",
  async (_, script) => {
    const checkout = checkoutOf(START);
    commit(checkout, "Second");
    const made = await project(checkout);
    const { repository, folder, base } = made;
    sh(put(folder, { "new/file": "new\n", "src/b.txt": "changed\n", "cache/kept": "" }), script);
    const work = await commitWork(repository, folder, { parent: base, title: "# Move\n it", body: "Why" });
    expect(work.files.map(({ path, change }) => `${change} ${path}`)).toEqual(["added new/file", "changed src/b.txt"]);
    expect(git(checkout, "log", "-1", "--format=%P %an %B", work.commit)).toBe(`${base} Owner # Move it\n\nWhy`);
    await expectClean(made);
    expect(existsSync(join(folder, "cache/kept"))).toBe(true);
  },
);

test.each(Object.entries(WRECKAGE))("a reset clears %s and keeps ignored files", async (_, script) => {
  const made = await project();
  sh(put(made.folder, { "cache/kept": "" }), script);
  await expectClean(made);
  expect(readdirSync(made.folder).sort()).toEqual([".git", ".gitignore", "a.txt", "cache", "src"]);
});

test("a folder that is gone, or has become a link, is made again, and is never taken for a task's work", async () => {
  const made = await project();
  const mine = folderOf({ notes: "mine" });
  for (const damage of [() => {}, () => symlinkSync(mine, made.folder)]) {
    rmSync(made.folder, { recursive: true });
    damage();
    await expect(commitWork(made.repository, made.folder, { parent: made.base, title: "T" })).rejects.toThrow(
      "removed",
    );
    await expectClean(made);
  }
  expect(readdirSync(mine)).toEqual(["notes"]);
});

test("a tool that works on an older commit does not undo what has landed since", async () => {
  const { repository, folder, base, work } = await project();
  const parent = await work("Landed", { landed: "" });
  await resetWorktree(repository, folder, parent);
  sh(folder, `git switch -c fix ${base} && echo fixed > a.txt`);
  expect((await commitWork(repository, folder, { parent, title: "Fix" })).files).toMatchObject([{ path: "a.txt" }]);
});

test("many worktrees are made at once and removed, and all that is the person's stays as it was", async () => {
  const checkout = checkoutOf(START);
  const own = join(folderOf(), "on a disk that is unplugged");
  git(checkout, "worktree", "add", "--detach", own);
  rmSync(own, { recursive: true });
  git(put(checkout, { "a.txt": "stashed" }), "stash");
  git(put(checkout, { "a.txt": "staged" }), "add", ".");
  put(checkout, { "a.txt": "edited", ".git/hooks/post-checkout": `#!/bin/sh\ntouch '${checkout}/hooked'` });
  sh(checkout, "chmod +x .git/hooks/post-checkout");
  const repository = await open(checkout);
  const state = () => [
    ...["a.txt", ".git/index", ".git/config", ".git/HEAD"].map((file) => read(checkout, file)),
    ...["for-each-ref", "worktree list"].map((command) => git(checkout, ...command.split(" "))),
    readdirSync(checkout),
    readdirSync(join(checkout, ".git")),
  ];
  const before = state();
  const [parent, base] = [folderOf(), git(checkout, "rev-parse", "HEAD")];
  const folders = Array.from({ length: 16 }, (_, index) => join(parent, String(index)));
  await Promise.all(folders.map((folder) => resetWorktree(repository, folder, base)));
  expect(git(checkout, "worktree", "list").split("\n")).toHaveLength(18);
  expect(await commitWork(repository, folders[0], { parent: base, title: "Nothing" })).toBeUndefined();
  git(checkout, "fsck");
  rmSync(folders[1], { recursive: true });
  sh(put(folders[2], { "cache/locked/file": "" }), "chmod -R a-w cache");
  await removeWorktrees(repository, parent);
  expect(state()).toEqual(before);
  expect(existsSync(parent)).toBe(false);
});

test("a reset writes only the files that differ", async () => {
  const { folder, work } = await project();
  const written = () => statSync(join(folder, "src/b.txt")).mtimeMs;
  const first = written();
  await work("Two", { "a.txt": "2\n" }, await work("One", { "a.txt": "1\n" }));
  expect(written()).toBe(first);
});

test("what the set-up and --copy bring is no part of a task's work", async () => {
  const { repository, checkout, folder, base } = await project();
  const elsewhere = folderOf({ secrets: "linked" });
  symlinkSync(join(elsewhere, "secrets"), join(put(checkout, { "cache/key": "key" }), ".env"));
  symlinkSync(elsewhere, join(folder, "cache"));
  await copyInto(repository, folder, [".env", "cache/key", "cache/deleted"]);
  expect([read(folder, ".env"), read(folder, "cache/key")]).toEqual(["linked", "key"]);
  put(folder, { ".env": "overwritten by a run" });
  expect([readdirSync(elsewhere), read(elsewhere, "secrets")]).toEqual([["secrets"], "linked"]);

  sh(
    folder,
    "echo formatted > a.txt && rm src/b.txt && mkdir made && touch -t 200001010000 made/one made/two && git add .",
  );
  const setup = await undoSetup(repository, folder);
  expect(setup.restored).toEqual(["a.txt", "src/b.txt"]);
  expect(await commitWork(repository, folder, { parent: base, title: "T", setup })).toBeUndefined();
  put(folder, { "made/two": "edited", "made/three": "" });
  const { files } = await commitWork(repository, folder, { parent: base, title: "T", setup });
  expect(files.map(({ path }) => path)).toEqual(["made/three", "made/two"]);
});

test("an earlier commit is applied on a newer head, with markers where it conflicts", async () => {
  const { repository, folder, work } = await project();
  const earlier = await work("Mine", { "a.txt": "mine\n", "ünï: x": "new\n" });
  const parent = await work("Theirs", { "a.txt": "theirs\n" });
  await resetWorktree(repository, folder, parent);
  expect(await applyCommit(repository, folder, earlier)).toEqual(["a.txt"]);
  expect((await undoSetup(repository, folder)).restored).toEqual([]);
  expect(read(folder, "a.txt")).toMatch(/^<{7} .*theirs\n.*mine\n>{7} /s);
  const left = await commitWork(repository, folder, { parent, title: "Mine" });
  expect(await filesWithMarkers(repository, left.commit, ["a.txt", "ünï: x"])).toEqual(["a.txt"]);
  const resolved = await commitWork(repository, put(folder, { "a.txt": "both\n" }), { parent, title: "Mine" });
  expect(await filesWithMarkers(repository, resolved.commit, ["a.txt"])).toEqual([]);
  expect(String(await readDiff(repository, resolved.commit))).toMatch(/-theirs\n\+both\n.*\+new\n/s);
});

test("a landed commit is reverted", async () => {
  const { repository, folder, work } = await project();
  const landed = await work("One", { one: "1" });
  const parent = await work("Two", { two: "2" }, landed);
  await resetWorktree(repository, folder, parent);
  expect(await applyCommit(repository, folder, landed, { revert: true })).toEqual([]);
  const { files } = await commitWork(repository, folder, { parent, title: "Revert" });
  expect(files).toMatchObject([{ path: "one", change: "deleted" }]);
});

test("a stack has one commit for each task, and only a conflict with the head counts as one", async () => {
  const { repository, checkout, folder, work } = await project();
  const head = await work("Head", { "src/b.txt": "head\n" });
  const first = await work("First", { "a.txt": "1\n" }, head);
  const clashesWithFirst = await work("Later", { "a.txt": "2\n" });
  const clashesWithHead = await work("Back", { "src/b.txt": "other\n" });
  const same = await work("# Same", { "a.txt": "1\n" });
  const all = [first, clashesWithFirst, clashesWithHead, same];
  const { stacked, conflicts } = await stackCommits(repository, folder, head, all);
  expect([...conflicts]).toEqual([[clashesWithHead, ["src/b.txt"]]]);
  expect([...stacked.keys()]).toEqual([first, same]);
  expect(stacked.get(first)).toEqual({ commit: first, tree: git(checkout, "rev-parse", `${first}^{tree}`) });
  expect(git(checkout, "log", "--format=%s", stacked.get(same).commit)).toBe("# Same\nFirst\nHead\nStart");
});

describe("ordinary repositories", () => {
  test("a sparse checkout's worktrees hold the whole tree", async () => {
    const checkout = checkoutOf({ ...START, "docs/c.txt": "c\n" });
    git(checkout, "sparse-checkout", "init", "--cone");
    const { folder, work } = await project(checkout);
    const made = await work("T", { "src/b.txt": "changed" });
    expect(git(checkout, "diff", "--name-status", "HEAD", made)).toBe("M\tsrc/b.txt");
    expect([folder, checkout].map((top) => existsSync(join(top, "docs")))).toEqual([true, false]);
  });

  test("a shallow clone works and publishes", async () => {
    const origin = checkoutOf(START);
    commit(origin, "Second");
    const [remote, shallow] = [remoteOf(origin), folderOf()];
    git(shallow, "clone", "--depth=1", pathToFileURL(remote).href, ".");
    const { repository, folder, base, work } = await project(shallow, "origin");
    const commits = [await work("One", { one: "" }), await work("Two", { two: "" })];
    const top = (await stackCommits(repository, folder, base, commits)).stacked.get(commits[1]).commit;
    await publishCommit(repository, "job", top);
    expect(git(remote, "log", "--format=%s", top)).toBe("Two\nOne\nSecond\nStart");
  });

  test("submodules are there and are reset, without the network", async () => {
    const [checkout, library] = [checkoutOf(START), checkoutOf({ "lib.txt": "lib\n" })];
    git(checkout, "-c", "protocol.file.allow=always", "submodule", "add", library, "vendor/lib");
    commit(checkout, "Add the library");
    rmSync(library, { recursive: true });
    const config = read(checkout, ".git/modules/vendor/lib/config");
    const { repository, folder, base, work } = await project(checkout);
    put(folder, { "vendor/lib/lib.txt": "patched", "vendor/lib/built": "" });
    await undoSetup(repository, folder);
    expect(read(folder, "vendor/lib/lib.txt") + read(folder, "vendor/lib/built")).toBe("lib\n");
    put(folder, { "vendor/lib/lib.txt": "edited" });
    await expect(commitWork(repository, folder, { parent: base, title: "T" })).rejects.toThrow(
      "submodule: vendor/lib.",
    );
    const made = await work("T", { "a.txt": "changed" });
    expect(read(folder, "vendor/lib/lib.txt")).toBe("lib\n");
    git(folder, "submodule", "update", "--init");
    expect(git(folder, "status", "--porcelain")).toBe("M  a.txt");
    expect(git(checkout, "diff", "--name-only", "HEAD", made)).toBe("a.txt");
    expect(read(checkout, ".git/modules/vendor/lib/config")).toBe(config);
  });

  test.runIf(which.sync("git-lfs", { nothrow: true }))("large files travel with their commit", async () => {
    const checkout = checkoutOf({ ".gitattributes": "*.bin filter=lfs -text\n" });
    const other = cloneOf(remoteOf(checkout));
    for (const one of [checkout, other]) {
      git(one, "remote", "set-url", "origin", pathToFileURL(git(one, "remote", "get-url", "origin")).href);
      git(one, "lfs", "install", "--local");
    }
    const { repository, work } = await project(checkout, "origin");
    const made = await work("T", { "model.bin": "large" });
    expect(git(checkout, "show", `${made}:model.bin`)).toContain("oid sha256:");
    await publishCommit(repository, "job", made);
    const there = await project(other, "origin");
    await fetchCommits(there.repository, "job", [made]);
    await resetWorktree(there.repository, there.folder, made);
    expect(read(there.folder, "model.bin")).toBe("large");
  });
});
