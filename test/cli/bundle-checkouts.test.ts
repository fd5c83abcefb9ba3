// Handing work over between checkouts that use git's rarer features.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeGaps } from "../../domain/bundle-notes.js";
import { checkoutOf, commit, folderOf, git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { handOver, head, read } from "./hand-over.js";

const setUp = handOver(useServer({ worker: false }));
const flags = (checkout) => git(checkout, "ls-files", "-v");

describe.each(["--assume-unchanged", "--skip-worktree"])("a file marked %s", (flag) => {
  test("keeps its edit, and the bundle is refused", async () => {
    const { sender, receiver, share, refusal } = await setUp({ "a.txt": "a\n" });
    git(receiver, "update-index", flag, "a.txt");
    put(receiver, { "a.txt": "mine\n" });
    commit(sender, "Change", { "a.txt": "theirs\n" });
    expect(await refusal(await share(), "in_the_way")).toContain("a.txt has changes that git is told to overlook");
  });

  test("is changed if it has no edit, and keeps its mark", async () => {
    const { sender, receiver, share, apply } = await setUp({ "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" });
    git(receiver, "update-index", flag, "a.txt", "b.txt", "c.txt");
    utimesSync(join(put(receiver, { "c.txt": "mine\n" }), "a.txt"), 1, 1);
    const marks = flags(receiver);
    commit(sender, "Change", { "a.txt": "theirs\n" });
    put(sender, { "b.txt": "half\n" });
    const { warnings } = await apply(await share());
    expect(["a.txt", "b.txt", "c.txt"].map((path) => read(receiver, path))).toEqual(["theirs\n", "half\n", "mine\n"]);
    expect(flags(receiver)).toBe(marks);
    expect(warnings).toEqual([expect.stringMatching(/^b\.txt .*overlook/)]);
  });

  test("is not shared, and both sides are told", async () => {
    const { sender, share, stored } = await setUp({ "a.txt": "a\n", "b.txt": "b\n" });
    git(sender, "update-index", flag, "a.txt", "b.txt");
    put(sender, { "a.txt": "only mine\n", "c.txt": "c\n" });
    const manifest = await share();
    expect(manifest.leftOut).toEqual([{ path: "a.txt", reason: expect.stringContaining("overlook") }]);
    expect(await stored(manifest)).not.toContain("only mine");
  });
});

test("an edit made while a bundle is being applied outlasts the refusal", async () => {
  const { sender, receiver, share, apply } = await setUp({ "a.txt": "a\n", "b.txt": "b\n" });
  commit(sender, "Change", { "a.txt": "theirs\n", "b.txt": "theirs\n" });
  // Git that edits a file just before the step that writes.
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const bin = folderOf({
    git: `#!/bin/sh\ncase "$*" in *unpack-objects*) echo mine > a.txt;; esac\nexec ${real} "$@"\n`,
  });
  execFileSync("chmod", ["+x", join(bin, "git")]);
  const [manifest, { PATH }] = [await share(), process.env];
  process.env.PATH = `${bin}:${PATH}`;
  await expect(apply(manifest).finally(() => (process.env.PATH = PATH))).rejects.toThrow("Nothing was applied");
  expect([read(receiver, "a.txt"), read(receiver, "b.txt")]).toEqual(["mine\n", "b\n"]);
});

describe.each([["--cone"], ["--cone", "--sparse-index"], ["--no-cone"]])("a sparse checkout (%s %s)", (...mode) => {
  const FILES = { "in/a.txt": "a\n", "out/b.txt": "b\n", "out/c.txt": "c\n" };
  const narrow = (checkout) => git(checkout, "sparse-checkout", "set", ...mode, "in");

  test("takes commits anywhere, and refuses uncommitted changes that it would not show", async () => {
    const { sender, receiver, share, apply, refusal } = await setUp(FILES);
    narrow(receiver);
    commit(sender, "Change", { "out/b.txt": "theirs\n", "out/new.txt": "new\n" });
    put(sender, { "in/a.txt": "half\n" });
    const inside = await share();
    rmSync(join(put(sender, { "out/b.txt": "half\n", "other/d.txt": "d\n" }), "out/c.txt"));
    expect(await refusal(await share(), "in_the_way")).toMatch(
      /sparse-checkout add.*other\/d.txt.*out\/b.txt.*out\/c.txt/s,
    );

    await apply(inside);
    expect([head(receiver), git(receiver, "status", "--short")]).toEqual([head(sender), "M in/a.txt"]);
    expect(existsSync(join(receiver, "out"))).toBe(false);
  });

  test("shares what it has, inside and outside, and deletes nothing that it lacks", async () => {
    const { sender, receiver, share, apply } = await setUp(FILES);
    narrow(sender);
    commit(sender, "Change", { "in/a.txt": "theirs\n" });
    put(sender, { "in/new.txt": "new\n", "other/d.txt": "d\n", "out/b.txt": "half\n" });
    expect((await apply(await share())).warnings).toEqual([]);
    expect(git(receiver, "status", "--short", "-uall")).toBe("M out/b.txt\n?? in/new.txt\n?? other/d.txt");
  });
});

test("both sides are told that the contents of a file in Git LFS do not travel", async () => {
  const { sender, share } = await setUp({ ".gitattributes": "*.bin filter=lfs -text\n", "a.txt": "a\n" });
  git(sender, "lfs", "install", "--local", "--skip-repo");
  commit(sender, "Add", { "one.bin": "one", "a.txt": "b\n" });
  put(sender, { "two.bin": "two" });
  expect(describeGaps(await share())).toEqual([
    expect.stringMatching(/one\.bin .*Git LFS/),
    expect.stringMatching(/two\.bin .*Git LFS/),
  ]);
});

test("both sides are told of a submodule's commit that is not pushed, and the receiver to update it", async () => {
  const { sender, share, apply } = await setUp();
  git(sender, "-c", "protocol.file.allow=always", "submodule", "add", checkoutOf({ "lib.txt": "1\n" }), "lib");
  commit(sender, "Add the library");
  expect((await share()).leftOut).toEqual([]);
  const unpushed = commit(join(sender, "lib"), "Change", { "lib.txt": "2\n" });
  commit(sender, "Move the library on");
  expect((await apply(await share())).warnings).toEqual([
    expect.stringMatching(`^Left out: lib .*${unpushed.slice(0, 7)}`),
    expect.stringContaining("git submodule update"),
  ]);
});

test("the merge commit is signed if the receiver signs commits, or nothing is applied", async () => {
  const { sender, receiver, share, apply, refusal } = await setUp();
  commit(sender, "Theirs", { "b.txt": "b\n" });
  commit(receiver, "Mine", { "c.txt": "c\n" });
  const key = join(folderOf(), "key");
  const settings = { "commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": key };
  for (const setting of Object.entries(settings)) git(receiver, "config", ...setting);
  const manifest = await share();
  expect(await refusal(manifest, "cannot_sign")).toContain("commit.gpgSign");

  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  await apply(manifest);
  const signers = join(folderOf({ signers: `* ${readFileSync(`${key}.pub`)}` }), "signers");
  expect(git(receiver, "-c", `gpg.ssh.allowedSignersFile=${signers}`, "log", "-1", "--format=%G?")).toBe("G");
});
